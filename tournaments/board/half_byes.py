"""The half-point byes that a player may ask for, or take back."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from common.errors import BadInput
from tournaments.board.current import CurrentBoard
from tournaments.board.shapes import HalfByes
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry
from tournaments.hosts.catalogue import find_format
from tournaments.models import SitOut


class _Terms(NamedTuple):
    stage: int
    most: int
    rounds: int
    paired: int


def half_byes_open(most: int, rounds: int, paired: int, kinds: Mapping[int, str]) -> HalfByes:
    """`kinds` has the player's sit-outs, by round. The last round decides the prizes, so it has none."""
    own = sorted(number for number, kind in kinds.items() if kind == SitOut.Kind.HALF_BYE)
    left = max(0, most - len(own))
    return {
        "left": left,
        "rounds": [number for number in range(paired + 1, rounds) if left and number not in kinds],
        "asked": [number for number in own if paired < number <= rounds],
    }


def half_byes_of(current: CurrentBoard, entrant: int) -> HalfByes | None:
    if (terms := current.once(_terms).get(entrant)) is None:
        return None
    kinds = current.once(_kinds).get((entrant, terms.stage), {})
    found = half_byes_open(terms.most, terms.rounds, terms.paired, kinds)
    return found if found["rounds"] or found["asked"] else None


def _kinds(current: CurrentBoard) -> dict[tuple[int, int], dict[int, str]]:
    kinds: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
    for row in current.board["sit_outs"]:
        kinds[row["entrant"], row["stage"]][row["round"]] = row["kind"]
    return kinds


def _terms(current: CurrentBoard) -> dict[int, _Terms]:
    """By entrant, those of their latest stage that has half-point byes."""
    if current.board["status"] != "running":
        return _before_the_start(current) if current.board["status"] == "draft" else {}
    found: dict[int, _Terms] = {}
    for position, stage in enumerate(current.board["stages"]):
        if "half_byes" in stage:
            paired = max((match["round"] for match in stage["matches"]), default=0)
            terms = _Terms(position, stage["half_byes"], stage["rounds"], paired)
            found |= {
                row["entrant"]: terms for row in stage["groups"][0]["standings"] if not row["withdrawn"]
            }
    return found


def _before_the_start(current: CurrentBoard) -> dict[int, _Terms]:
    """Only where the whole field starts in paired rounds, which take little planning."""
    event, playing = current.event, [one["id"] for one in current.board["entrants"] if not one["withdrawn"]]
    if current.host or not ((chosen := find_format(event.format, None)).kind and chosen.kind.pairer):
        return {}
    entries = tuple(Entry(EntrantId(pk), seed) for seed, pk in enumerate(playing, 1))
    try:
        plan = chosen.plan(Draw(entries, ""), event.options)[0]
    except BadInput:
        return {}
    terms = _Terms(0, plan.rules.half_byes, plan.rules.paired_rounds, 0)
    return dict.fromkeys(playing, terms) if plan.kind.takes_half_byes(plan.rules) else {}
