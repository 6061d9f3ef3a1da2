"""Fans and trophies, from the results at a table or from the refereed game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import StrictBool

from games.challengers.scoring import FINAL, Trophy, Winnings, is_won_outright
from games.challengers.state import State
from games.core.packs import whole
from tournaments.engine.matches import LiveMatch, Status
from tournaments.hosts.base import Document, HostedEvent
from tournaments.hosts.challengers.lineups import Lineup
from tournaments.hosts.circuit.tally import (
    TOTAL,
    Tally,
    counted,
    in_the_rounds,
    players_in,
    ranked,
    refereed_tally,
    rounds_are_over,
    stand_in_of,
    uncounted,
)
from tournaments.hosts.details import Shape

COUNTS = ("trophies", "latest-trophy")
TROPHY = "trophy"  # the detail that may be secret


class Details(Shape):
    trophy: Annotated[int | None, whole(0, 99)] = None  # the fans on its back
    fans: Annotated[int | None, whole(0, 99)] = None  # tokens, from the draft and from effects
    lineup: Lineup | None = None  # if a worker played it
    house_cards: StrictBool | None = None


def round_of(match: LiveMatch) -> int:
    return FINAL if match.plan.group is None else match.plan.round


@dataclass
class Record:
    """One entrant's results so far. A trophy whose fans nobody entered counts as 0."""

    winnings: Winnings = field(default_factory=Winnings)
    tokens_by_round: dict[int, int] = field(default_factory=dict)
    lost_rounds: set[int] = field(default_factory=set)

    def ledger(self, *, hidden: bool, total: int | None = None) -> list[Document]:
        entries: list[tuple[int | None, str, int | None]] = []
        for number in range(1, FINAL):
            if tokens := self.tokens_by_round.get(number):
                entries.append((number, _("Fan tokens"), tokens))
            won = (trophy for trophy in self.winnings.trophies if trophy.round == number)
            entries += [(number, _("Trophy"), None if hidden else trophy.fans or None) for trophy in won]
        if total is not None:
            entries.append((None, _("As counted at the table"), total - self.winnings.total))
        lines: list[Document] = []
        running = 0
        for when, reason, change in entries:
            running += change or 0
            lines.append({"round": when, "reason": reason, "change": change, "total": running})
        return lines


def records_of(hosted: HostedEvent) -> tuple[dict[int, Record], bool]:
    """Also whether a lead has won, which is known only while every trophy's fans have been entered.

    One that the table played on from doesn't count.
    """
    players, all_known, lead_has_won = players_in(hosted), True, False
    keepers = players if players[1:] else hosted.entrants
    records = {entrant.pk: Record() for entrant in hosted.entrants}
    for match in in_the_rounds(hosted):
        outcome = match.state.outcome if match.state.status is Status.DONE else None
        if outcome is None:
            all_known = False
            continue
        for entrant, line in zip(outcome.entrants, outcome.scoreline.lines, strict=True):
            record, won = records[entrant], entrant == match.state.winner
            if not won:
                record.lost_rounds.add(match.plan.round)
            if any(keeper.pk == entrant for keeper in keepers):
                record.tokens_by_round[match.plan.round] = line.details.get("fans", 0)
                record.winnings.tokens += line.details.get("fans", 0)
                record.winnings.trophies += [Trophy(match.plan.round, line.details.get(TROPHY, 0))] * won
                all_known &= not won or bool(line.details.get(TROPHY))
        totals = [record.winnings.total for record in records.values()]
        lead_has_won = all_known and is_won_outright(len(players), totals)
    return records, lead_has_won


def trophies_are_secret(hosted: HostedEvent) -> bool:
    as_if_open = replace(hosted, closed=False) if hosted.secrets_kept else hosted
    return len(players_in(hosted)) > 2 and not rounds_are_over(as_if_open)


def at_a_table(hosted: HostedEvent) -> Tally:
    (records, lead_has_won), hidden = records_of(hosted), trophies_are_secret(hosted)
    totals = counted(hosted, TOTAL)
    points, details, counts = _public(hosted, records, hidden, totals)
    robot = stand_in_of(hosted)
    robot_unknown = robot is not None and not all(won.fans for won in records[robot.pk].winnings.trophies)
    estimated = bool(uncounted(hosted, stand_in_too=robot_unknown)) and not lead_has_won
    is_final = lead_has_won or (rounds_are_over(hosted) and not estimated)
    no_final = is_final and len(players_in(hosted)) <= 2
    return Tally(
        points,
        details,
        counts,
        is_final,
        no_final,
        estimated,
        hidden,
        awaits_the_stand_ins_total=robot_unknown,
    )


def refereed(hosted: HostedEvent, state: State) -> Tally:
    hidden = trophies_are_secret(hosted)
    return refereed_tally(
        hosted,
        *_public(hosted, refereed_records(hosted, state), hidden, {}),
        is_partly_hidden=hidden,
    )


def refereed_records(hosted: HostedEvent, state: State) -> dict[int, Record]:
    """The game knows of tokens from a draft before that round's result does."""
    records, _lead = records_of(hosted)
    for entrant, player in zip(hosted.entrants, state.players, strict=True):
        record = records[entrant.pk]
        record.winnings = player.winnings
        if unrecorded := player.winnings.tokens - sum(record.tokens_by_round.values()):
            record.tokens_by_round[player.round] = unrecorded
    return records


def _public(
    hosted: HostedEvent, records: Mapping[int, Record], hidden: bool, totals: Mapping[int, int]
) -> tuple[dict[int, int], dict[int, Document], dict[str, dict[int, int]]]:
    points, details = {}, dict[int, Any]()
    counts: dict[str, dict[int, int]] = {name: {} for name in COUNTS}
    for pk in (entrant.pk for entrant in ranked(hosted)):
        winnings = records[pk].winnings
        points[pk] = totals.get(pk, winnings.tokens if hidden else winnings.total)
        details[pk] = {
            "fan_tokens": winnings.tokens,
            "trophy_rounds": [trophy.round for trophy in winnings.trophies],
            "ledger": records[pk].ledger(hidden=hidden, total=totals.get(pk)),
        }
        for name, value in zip(COUNTS, winnings.tiebreaks, strict=True):
            counts[name][pk] = value
    return points, details, counts
