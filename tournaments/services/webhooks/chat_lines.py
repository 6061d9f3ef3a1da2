"""A change's news for people, as plain text: results, pairings, called matches and the champion."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import bidirectional

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.board import wording
from tournaments.board.chains import group_of, pool_of, within
from tournaments.board.shapes import BoardMatch, BoardSide
from tournaments.board.timetable import where_played
from tournaments.board.winners import champions_of, winners_of
from tournaments.models import Event
from tournaments.services.webhooks.news import News, Type

_MOST_CHAMPIONS = 8
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Post(NamedTuple):
    type: Type
    heading: str
    lines: list[str]


def chat_posts(news: News) -> Iterator[Post]:
    byes = [m for m in news.matches(Type.ROUND_PAIRED) if m["status"] == "bye" and news.is_newly_paired(m)]
    for of_type, title, say, matches in (
        (Type.MATCH_VOIDED, _("Results taken back"), _voided, news.matches(Type.MATCH_VOIDED)),
        (Type.MATCH_FINISHED, _("Results"), _result, news.matches(Type.MATCH_FINISHED)),
        (Type.MATCH_READY, _("Pairings"), _pairing, [*news.matches(Type.MATCH_READY), *byes]),
        (Type.MATCH_CALLED, _("Called to play"), _pairing, news.matches(Type.MATCH_CALLED)),
    ):
        lines = [f"{_title(news, match)}: {say(news, match)}" for match in matches]
        if more := news.left_out.get(of_type):
            message = ngettext("%d more is on the event's page.", "%d more are on the event's page.", more)
            lines.append(message % more)
        if lines:
            yield Post(of_type, _heading(news.event, title), lines)
    if news.has_finished and _has_new_winners(news):
        yield Post(Type.EVENT_FINISHED, _heading(news.event, _("Finished")), _winners(news))


def trial_post(event: Event) -> Post:
    line = _("Pairings, called matches, results and the champion will appear here.")
    return Post(Type.TEST, _heading(event, _("Test")), [line])


def _heading(event: Event, title: str) -> str:
    return within(_isolated(event.name), title)


def _isolated(name: str) -> str:
    """As `<bdi>` does on a page, keep a right-to-left name from reordering the scores around it."""
    name = name.translate(_DIRECTION_MARKS)
    return f"\u2068{name}\u2069" if any(bidirectional(char) in ("R", "AL") for char in name) else name


def _title(news: News, match: BoardMatch) -> str:
    stage = _isolated(news.stage_name(match)) if news.stored.stages[1:] else ""
    where = where_played(match, news.stored.host) if match["status"] in ("ready", "playing") else ""
    group = "" if group_of(match) in match["label"] else group_of(match)
    return within(stage, pool_of(match), group, match["label"], where)


def _name(side: BoardSide) -> str:
    return _isolated(wording.side_name(side))


def _pairing(news: News, match: BoardMatch) -> str:
    names = [_name(side) for side in match["sides"] if not side["bye"]]
    if match["status"] == "bye":
        return f"{', '.join(names)} ({wording.bye_title(match).lower()})"
    if len(match["sides"]) == 2 and "by_places" not in match:
        return _("%(home)s v %(away)s") % {"home": names[0], "away": names[1]}
    return ", ".join(names)


def _voided(news: News, match: BoardMatch) -> str:
    """It names those whose result it was, since others may stand in the match now."""
    entrants = news.before.entrants
    sides = news.before.matches[match["id"]].sides
    return ", ".join(_isolated(entrants[pk].name) for pk in sides if pk in entrants)


def _result(news: News, match: BoardMatch) -> str:
    sides = match["sides"]
    if len(sides) == 2 and "by_places" not in match:
        score = wording.match_score(match)
        text = f"{_name(sides[0])} {score} {_name(sides[1])}" if score else _pairing(news, match)
        winners = [_name(side) for side in sides if side["entrant"] == match["winner"] and not score]
        notes = [*(_("%s won") % name for name in winners), wording.aggregate_note(match)]
    elif len(sides) == 1:  # against the game itself
        text, notes = (_("%s won") if match["winner"] else _("%s lost")) % _name(sides[0]), []
        notes += [wording.points_in_words(sides[0]["score"])] if sides[0]["score"] else []
    else:
        text, notes = ", ".join(_placed(side) for side in sorted(sides, key=_place) if not side["bye"]), []
    notes += [_isolated(wording.match_note(match)), _("corrected") if news.is_corrected(match) else ""]
    return f"{text} ({noted})" if (noted := ", ".join(filter(None, notes))) else text


def _place(side: BoardSide) -> float:
    """Infinite for one who has none."""
    place: int | None = side.get("place") or side.get("details", {}).get("place")
    return place if place and not side["forfeit"] else float("inf")


def _placed(side: BoardSide) -> str:
    place, score = _place(side), wording.score_text(side)
    return ("" if place == float("inf") else f"{place}. ") + _name(side) + (f" ({score})" if score else "")


def _has_new_winners(news: News) -> bool:
    before, after = (
        {r["entrant"] for r in one.placings if r["rank"] == 1} for one in (news.before, news.after)
    )
    return news.before.status != Event.Status.FINISHED or before != after


def _winners(news: News) -> list[str]:
    board = news.board
    champions = list(map(_isolated, champions_of(board)))
    names = ", ".join(champions[:_MOST_CHAMPIONS]) + (", …" if champions[_MOST_CHAMPIONS:] else "")
    lines = [(_("Sharing first place: %s") if champions[1:] else _("Champion: %s")) % names] if names else []
    lines += [_("Winner: %s") % name for name in map(_isolated, winners_of(board)) if name not in champions]
    lines += [f"{_isolated(stage)}: {_isolated(name)}" for stage, name in wording.other_winners(board)]
    return lines or [_("It ended with no champion.")]
