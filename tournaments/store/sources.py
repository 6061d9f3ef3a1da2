"""A side's source as `BracketPath` columns, and back."""

from collections.abc import Mapping
from typing import Any, assert_never

from tournaments.engine.paths import (
    Berth,
    BestThird,
    EitherWinner,
    Finisher,
    Loser,
    Named,
    Nobody,
    Place,
    Replay,
    SameSide,
    Seed,
    Source,
    Winner,
)
from tournaments.models import BracketPath

Kind = BracketPath.Kind


def path_columns(
    source: Source, match_ids: Mapping[str, int], group_ids: Mapping[str, int]
) -> dict[str, Any]:
    match source:
        case Nobody():
            return {"kind": Kind.NOBODY}
        case Named(entrant):
            return {"kind": Kind.NAMED, "entrant_id": entrant}
        case Seed(number):
            return {"kind": Kind.SEED, "number": number}
        case Winner(key):
            return {"kind": Kind.WINNER, "from_match_id": match_ids[key]}
        case Loser(key):
            return {"kind": Kind.LOSER, "from_match_id": match_ids[key]}
        case Finisher(key, place):
            return {"kind": Kind.FINISHER, "from_match_id": match_ids[key], "number": place}
        case Replay(key, side):
            return {"kind": Kind.REPLAY, "from_match_id": match_ids[key], "number": side}
        case SameSide(key, side):
            return {"kind": Kind.SAME_SIDE, "from_match_id": match_ids[key], "number": side}
        case Berth(number):
            return {"kind": Kind.BERTH, "number": number}
        case Place(group, place):
            return {"kind": Kind.PLACE, "from_group_id": group_ids[group], "number": place}
        case BestThird(slot, ranked=True):
            return {"kind": Kind.RANKED_THIRD, "number": slot}
        case BestThird(slot, groups):
            return {"kind": Kind.BEST_THIRD, "number": slot, "group_names": list(groups)}
        case EitherWinner(usual, instead, if_third_from):
            return {"kind": Kind.EITHER_WINNER, "group_names": [usual, instead, if_third_from]}
        case _:
            assert_never(source)


# What `source_from` takes, as lookups from a side.
SOURCE_LOOKUPS = (
    "path__kind",
    "path__number",
    "path__entrant_id",
    "path__from_match__key",
    "path__from_group__name",
    "path__group_names",
)


def source_from(*columns: Any) -> Source:
    stored_kind, number, entrant, match_key, group, group_names = columns
    match kind := Kind(stored_kind):
        case Kind.NOBODY:
            return Nobody()
        case Kind.NAMED:
            return Named(entrant)
        case Kind.SEED:
            return Seed(number)
        case Kind.WINNER:
            return Winner(match_key)
        case Kind.LOSER:
            return Loser(match_key)
        case Kind.FINISHER:
            return Finisher(match_key, number)
        case Kind.REPLAY:
            return Replay(match_key, number)
        case Kind.SAME_SIDE:
            return SameSide(match_key, number)
        case Kind.BERTH:
            return Berth(number)
        case Kind.PLACE:
            return Place(group, number)
        case Kind.BEST_THIRD:
            return BestThird(number, tuple(group_names))
        case Kind.RANKED_THIRD:
            return BestThird(number, ranked=True)
        case Kind.EITHER_WINNER:
            return EitherWinner(*group_names)
        case _:
            assert_never(kind)
