from itertools import combinations

import pytest

from tests.support.cup import Cup
from tournaments.pages.bracket_parts import cut_bracket
from tournaments.pages.drawings import brackets_of

pytestmark = pytest.mark.django_db


def parts_of(cup, rounds):
    return [part for drawing in brackets_of(cup.board) for part in cut_bracket(drawing, rounds)]


def test_64_entrants_make_four_quarters_that_lead_to_the_closing_rounds():
    *quarters, closing = parts_of(Cup.started("single-elimination", 64, third_place=True), rounds=4)
    assert [len(part.cards) for part in quarters] == [8 + 4 + 2 + 1] * 4
    assert closing.headings == ["Quarter-final", "Semi-final", "Final"]
    assert [match["label"] for match in closing.matches[-2:]] == ["Final", "Third place"]
    first, second = (match["number"] for match in closing.matches if match["label"] == "Semi-final")
    onward = [card.leads_to for part in quarters for card in part.cards if card.leads_to]
    assert onward == [first, first, second, second]


@pytest.mark.parametrize("entrants", [2, 3, 4, 5, 17, 37])
@pytest.mark.parametrize("format_name", ["single-elimination", "double-elimination"])
def test_every_real_match_is_in_a_part_and_no_two_overlap(format_name, entrants):
    options = {"third_place": True} if format_name == "single-elimination" and entrants > 3 else {}
    cup = Cup.started(format_name, entrants, **options)
    real = {match["id"] for match in cup.matches() if not any(side["bye"] for side in match["sides"])}
    for rounds in (4, 5):
        parts = parts_of(cup, rounds)
        assert real <= {match["id"] for part in parts for match in part.matches}
        for part in parts:
            assert len(part.headings) <= rounds
            assert part.rows <= 2 ** (rounds - 1)
            assert all(
                a.column != b.column or abs(a.row - b.row) >= 1 for a, b in combinations(part.cards, 2)
            )
