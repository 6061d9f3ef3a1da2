"""Works out a format's options from a file's tables of several."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from common.options import without_nulls
from tournaments.engine.fixtures import first_free_rounds
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_POD_ROUNDS, MAX_SEATS
from tournaments.engine.places import PlaceTerms
from tournaments.engine.stages.kind import FileTable
from tournaments.exchange.file_matches import FIELD, FileMatch, ResultsFile
from tournaments.exchange.placing import by_round_reached, in_playing_order
from tournaments.exchange.tables_file import two_sided

_MOST_NAMED = 5


def with_options_shown(
    event_format: Format[Any], options: Mapping[str, Any], file: ResultsFile, notices: list[str]
) -> Mapping[str, Any]:
    """Return the given options, and whichever others the tables show."""
    if not ((kind := event_format.kind) and kind.takes_tables):
        return options
    given, rows = without_nulls(options), by_round_reached(in_playing_order(file.matches))
    if not (any(row.names[2:] for row in rows) or "seats" in given or file.options.get("seats")):
        raise two_sided()
    lowest_wins = bool(given["lowest_wins"]) if "lowest_wins" in given else _lowest_wins(rows)
    numbers = first_free_rounds([(row.name_keys, row.round) for row in rows])
    tables = [
        FileTable(
            number,
            bool(row.in_knockout),
            _places(row, lowest_wins=lowest_wins) or dict.fromkeys(row.name_keys),
        )
        for row, number in zip(rows, numbers, strict=True)
    ]
    if numbers.count(max(numbers)) == 1 < numbers.count(1) and len(rows[-1].names) == given.get(
        "final_table"
    ):
        tables[-1] = tables[-1]._replace(is_knockout=True)  # the final, listed as one more round
    shown = kind.options_for_tables(tables) | ({"lowest_wins": True} if lowest_wins else {})
    shown |= {name: max(shown[name], stated) for name, stated in file.options.items() if name in shown}
    shown["seats"] = min(MAX_SEATS, max(shown["seats"], len(given.get("place_points", ()))))
    if shown.get("rounds", 0) > MAX_POD_ROUNDS:
        message = _("The file has %(count)d rounds, and the most is %(most)d.")
        raise BadInput({FIELD: message % {"count": shown["rounds"], "most": MAX_POD_ROUNDS}})
    fields = event_format.options.model_fields
    if unusual := [name for name in shown if name not in given and shown[name] != fields[name].default]:
        listed = ", ".join(f"{name}={shown[name]}".lower() for name in unusual)
        hint = [_("If more rounds are to come, give their number.")] * ("rounds" in unusual)
        notices.append(" ".join([_("These options were taken from the file: %s.") % listed, *hint]))
    if kind.pairer:
        notices += _left_without_a_table([table for table in tables if not table.is_knockout], file)
    return {**shown, **given}


def _places(row: FileMatch, *, lowest_wins: bool) -> dict[str, int | None]:
    """Nobody has one if it has no result, or a wrong one, which is refused later."""
    if not row.scoreline:
        return {}
    try:
        lines = PlaceTerms(lowest_wins=lowest_wins).checked(row.scoreline, [False] * len(row.names)).lines
    except BadInput:
        return {}
    return {key: line.place for key, line in zip(row.name_keys, lines, strict=True)}


def _lowest_wins(rows: Sequence[FileMatch]) -> bool:
    """Whether the places beside the scores all say so."""
    placed = [row for row in rows if row.scoreline and row.scoreline.is_placed]
    return all(_places(row, lowest_wins=True) for row in placed) and not all(
        _places(row, lowest_wins=False) for row in placed
    )


def _left_without_a_table(tables: Sequence[FileTable], file: ResultsFile) -> list[str]:
    """A few may have gone home. A table's worth suggests that rows are missing, or that it is a final."""
    last = max((table.round for table in tables), default=0)
    before, now = ({key for t in tables if t.round == n for key in t.places} for n in (last - 1, last))
    resting = {bye.listed.name_keys[0] for bye in file.byes if bye.round == last}
    names = {key: name for row in file.matches for key, name in zip(row.name_keys, row.names, strict=True)}
    if (
        len(
            missing := [
                name for key, name in names.items() if key in before and key not in now and key not in resting
            ]
        )
        < 3
    ):
        return []
    message = _(
        "Round %(round)d has no table for %(names)s. If they are still to play, list their tables too. "
        "If it is a final, write Final as its round."
    )
    named = ", ".join(missing[:_MOST_NAMED] + ["…"] * (len(missing) > _MOST_NAMED))
    return [message % {"round": last, "names": named}]
