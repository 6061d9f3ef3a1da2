"""What an organiser and the players are told when a match's sides are not those that they expected."""

import pytest

from tests.support.cup import Cup, names_in
from tournaments.engine.new_entrants import NewEntrant
from tournaments.services.errors import VoidsResults

pytestmark = pytest.mark.django_db


def test_a_voided_match_names_those_who_must_now_play_it():
    cup = Cup.started("single-elimination", "abcd").play("a 1-0 d", "b 1-0 c", "a 1-0 b")
    with pytest.raises(VoidsResults) as preview:
        cup.play("d 1-0 a")
    assert list(map(tuple, preview.value.new_sides)) == [("Match 3", "a v b", "d v b")]


def test_an_opening_round_says_where_it_has_kept_clubs_apart():
    cup = Cup.started("single-elimination", [NewEntrant(n, club="Owls" * (n in "bg")) for n in "abcdefgh"])
    noted = {"".join(sorted(names_in(one))): bool(one["notes"]) for one in cup.matches(status="ready")}
    assert "bg" not in noted
    assert noted == {pair: pair not in ("ah", "cf", "de") for pair in noted}


def test_a_top_cut_says_where_it_has_kept_clubs_apart():
    field = [NewEntrant(name, club="Owls" * (name in "ad")) for name in "abcd"]
    cup = Cup.started("swiss", field, rounds=1, top_cut=4, ranking=["points", "scored"])
    cup.play("a 4-1 c", "b 3-0 d")
    noted = {
        "".join(sorted(side["name"] for side in match["sides"])): [note["code"] for note in match["notes"]]
        for match in cup.matches(status="ready")
    }
    assert noted == {"ac": ["clubs-apart"], "bd": ["clubs-apart"]}
