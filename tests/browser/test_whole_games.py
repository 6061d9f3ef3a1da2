"""Each game, played to its end on a small phone. What the seat told is compared with the board."""

import pytest

from tests.support.first_timer import SMALL_PHONE, FirstTimer
from tests.support.hall import matches_of, seat_links

pytestmark = pytest.mark.browser

ONLINE = {"mode": "online"}
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


def against_bots(count):
    return [{"name": "Ann"}, *({"name": f"Bot {n}", "kind": "bot"} for n in range(1, count + 1))]


@pytest.fixture
def sit_down(hall, open_page):
    def seated(format_name, entrants, seed="1", options=None, **more):
        board = hall.started(
            format_name, entrants, options=ONLINE | (options or {}), random_seed=seed, **more
        )
        return board, FirstTimer(open_page(seat_links(hall, board)["Ann"], **SMALL_PHONE))

    return seated


def as_told_to_ann(match, with_score=True):
    """Return how the verdict on a match must begin."""
    sides = sorted(
        match["sides"], key=lambda side: (side["name"] != "Ann", side["entrant"] != match["winner"])
    )
    own, other = sides
    verb, link = ("won", "against") if own["entrant"] == match["winner"] else ("lost", "to")
    verb, link = (verb, link) if match["winner"] else ("drew", "with")
    score = f"{own['score']}–{other['score']} " if with_score else ""
    if own["penalties"] is not None:
        score = f"{own['penalties']}–{other['penalties']} on penalties "
    return f"{'You' if own['name'] == 'Ann' else own['name']} {verb} {score}{link} {other['name']}"


def check_every_match_was_told(player, matches, **how):
    verdicts = (verdict for _title, verdict, _all in player.told)
    for match in matches:
        assert any(verdict.startswith(as_told_to_ann(match, **how)) for verdict in verdicts), player.told


def check_the_ending(ending, placings):
    [winner] = (row["name"] for row in placings if row["rank"] == 1)
    [rank] = (row["rank"] for row in placings if row["name"] == "Ann")
    assert ending.strip().startswith("You win" if winner == "Ann" else f"{winner} wins")
    assert f"{ORDINALS[rank]} of {len(placings)}" in ending


def anns(matches):
    return [match for match in matches if "Ann" in (side["name"] for side in match["sides"])]


@pytest.mark.parametrize(("game", "rounds"), [("golden-cup", 6), ("challengers", 7)])
def test_a_game_of_rounds_and_a_final(hall, sit_down, game, rounds):
    board, ann = sit_down(game, against_bots(2))
    ending = ann.play()
    *others, final = matches_of(hall, board)
    assert len(anns(others)) == rounds
    check_every_match_was_told(ann, [*anns(others), final], with_score=game == "golden-cup")
    announced = "You are in the final" if anns([final]) else "You missed the final"
    assert ann.told[rounds][:2] == (f"After {rounds} rounds", announced)
    check_the_ending(ending, hall.finished_board(board["slug"])["placings"])
    assert "The final:" in ending


def test_wizards_cup(hall, sit_down):
    board, ann = sit_down("single-elimination", against_bots(3), options={"game": "wizards-cup"})
    ending = ann.play()
    played = anns(matches_of(hall, board))
    check_every_match_was_told(ann, played)
    tokens = [step for match in played for step in match["account"] if "Victory token" in step["text"]]
    final = matches_of(hall, board)[-1]
    check_every_match_was_told(ann, [final])
    rounds = ann.told if anns([final]) else ann.told[:-1]
    assert all(step["text"].rstrip(".") in seen for step, (*_, seen) in zip(tokens, rounds, strict=True))
    check_the_ending(ending, hall.finished_board(board["slug"])["placings"])


def test_the_world_cup_game(hall, sit_down):
    board, ann = sit_down("world-cup-game", [], managers=against_bots(3))

    def look(at):
        moment = ann.page.locator(".moment[data-showing]")
        if at == "result" and moment.locator(".moment-head").inner_text().strip() == "Semi-final":
            left_in_view.append(moment.locator(".box:visible").inner_text())
            assert moment.evaluate("moment => moment.getAnimations({ subtree: true }).length") == 0

    ann.look, left_in_view = look, []
    ending = ann.play()
    [semi_finals] = (everything for title, _verdict, everything in ann.told if title == "Semi-final")
    assert ("★" in left_in_view[0]) == ("★" in semi_finals)
    seen = "\n".join(everything for *_, everything in ann.told).replace("★", "").replace("\xa0", " ")
    matches = matches_of(hall, board)
    assert len(matches) == 6 + 16
    for match in matches:
        names = [side["name"] for side in sorted(match["sides"], key=lambda side: side["details"]["place"])]
        order = ", ".join(f"{place}. {name}" for place, name in enumerate(names, 1))
        assert (order if match["group"] else " beat ".join(names)) in seen
    summary = hall.finished_board(board["slug"])["game"]["summary"]
    [own] = (row for row in summary["managers"] if row["name"] == "Ann")
    assert summary["champion"] in ending
    assert f"{ORDINALS[own['rank']]} of 4" in ending


def test_cuphead(hall, sit_down):
    def greedily(offered):
        """Take any die that helps, and roll at most four times a round."""
        placings = [one for one in offered if not one["inBar"] and " on card " in one["label"]]
        rolls.append(not placings and offered[0]["label"] == "Roll" and sum(rolls) < 4)
        if placings or rolls[-1]:
            return (placings or offered)[0]
        rolls.clear()
        return [one for one in offered if one["inBar"]][-1]

    (board, ann), rolls = sit_down("cuphead", against_bots(0)), []
    ann.pick = greedily
    ann.play(until=lambda: len(ann.told) == 2)
    for match, (title, verdict, _all) in zip(matches_of(hall, board), ann.told, strict=False):
        details = match["sides"][0]["details"]
        assert title == match["label"]
        assert verdict.endswith(f"grade {details['grade']}") if "grade" in details else "You lost" in verdict
    hall.api("POST", f"events/{board['slug']}/finish/", {})
    ann.page.locator("main > .verdict").wait_for(state="attached")
    assert "Parties rank by Bosses beaten" in ann.play()
