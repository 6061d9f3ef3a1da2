from tournaments.hosts.places_form import PlacesForm


def places(*typed):
    side = {"bye": False, "name": "A", "entrant": 1, "score": None, "place": None, "forfeit": False}
    match = {"id": 1, "version": 1, "sides": [side] * len(typed), "by_places": {"lowest_wins": False}}
    data = {
        f"{part}_{seat}": value
        for seat, one in enumerate(typed)
        for part, value in zip(("score", "place"), one, strict=True)
    }
    form = PlacesForm(match, data=data | {"version": 1})
    assert form.is_valid()
    return [line.place for line in form.scoreline().lines]


def test_the_last_in_an_order_needs_no_tap():
    assert places(("", "2"), ("", ""), ("", "1")) == [2, 3, 1]
    assert places(("", "1"), ("", ""), ("", "")) == [1, None, None]


def test_a_tiebreak_holds_when_another_score_overtakes_both():
    assert places((20, "1"), (20, "2"), (25, "")) == [2, 3, None]
