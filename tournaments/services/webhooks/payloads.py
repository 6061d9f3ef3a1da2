"""A change's news for programs: the bodies of Standard Webhooks."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.utils import timezone
from pydantic_core import to_json

from tournaments.board.winners import champions_of, winners_of
from tournaments.models import Event
from tournaments.services.webhooks.news import News, Type

_MATCHES_IN_A_PART = 250  # about 250 kB, where web servers often take 1 MB

Data = dict[str, Any]


def json_messages(news: News) -> Iterator[tuple[Type, str]]:
    for of_type in Type:
        for data in _data(news, of_type):
            yield of_type, json_body(news.event, of_type, data)


def json_body(event: Event, of_type: Type, data: Data) -> str:
    timestamp = timezone.now().strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    data = {"event": event.slug, "event_version": event.version, **data}
    return to_json({"type": of_type.value, "timestamp": timestamp, "data": data}).decode()


def _data(news: News, of_type: Type) -> Iterator[Data]:
    match of_type:
        case Type.ENTRANT_ADDED | Type.ENTRANT_CHANGED | Type.ENTRANT_LEFT:
            for pk in news.ids(of_type):
                yield {"entrant": news.entrants.get(pk) or {"id": pk, "name": news.before.entrants[pk].name}}
        case Type.EVENT_STARTED if news.has_started:
            yield {"name": news.event.name}
        case Type.EVENT_REOPENED if news.has_reopened:
            yield {"name": news.event.name}
        case Type.MATCH_REMOVED:
            for pk in news.ids(of_type):
                gone = news.before.matches[pk]
                yield {"match": {"id": pk, "key": gone.key, "number": gone.number}}
        case Type.MATCH_FINISHED:
            for one in news.matches(of_type):
                yield {"stage": news.stage_name(one), "match": one, "corrected": news.is_corrected(one)}
        case Type.MATCH_VOIDED | Type.MATCH_READY | Type.MATCH_CALLED | Type.MATCH_CHANGED:
            yield from ({"stage": news.stage_name(one), "match": one} for one in news.matches(of_type))
        case Type.ROUND_PAIRED:
            yield from _rounds(news)
        case Type.EVENT_OVERFLOWED if news.left_out:
            yield {"left_out": news.left_out}
        case Type.EVENT_FINISHED if news.has_finished:
            yield {
                "name": news.event.name,
                "finished_early": news.event.closed,
                "champions": champions_of(news.board),
                "winners": winners_of(news.board),
                "placings": news.after.placings,
            }


def _rounds(news: News) -> Iterator[Data]:
    paired = news.matches(Type.ROUND_PAIRED)
    for (stage, number), group in groupby(paired, lambda match: (news.stage_name(match), match["round"])):
        matches = list(group)
        starts = range(0, len(matches), _MATCHES_IN_A_PART)
        for part, start in enumerate(starts, 1):
            some = matches[start : start + _MATCHES_IN_A_PART]
            yield {"stage": stage, "round": number, "part": part, "parts": len(starts), "matches": some}
