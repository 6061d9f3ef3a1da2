"""A match is told with its sums, and with how each half lies after each step."""

from games.core.telling import sides_after
from tests.support.challengers import Bout, card, do, on

CHEER = card(2, on("on-the-bench", do("power", 1, gives="matching", during="attack")), name="Cheer")
RELAY = card(1, on("revealed", do("power", 2, gives="next")), name="Relay")


def test_each_bonus_is_told_with_its_source_and_each_benched_card_with_its_seat():
    steps = Bout([CHEER, RELAY, card(3, name="Last")], [card(7, name="Wall")]).beach.account
    assert steps[2]["text"].startswith("Cheer goes to ")
    assert steps[2]["text"].endswith("bench: 1 of 6 seats taken.")
    assert steps[3]["text"].endswith("The attack has 2 (Relay 1, +1 from Cheer), and needs 7.")
    assert steps[4]["text"].endswith(
        "Last takes the flag with 8 (Relay 1, +1 from Cheer, Last 3, +2 from Relay, +1 from Cheer) against "
        "7, and holds it with 5 (Last 3, +2 from Relay)."
    )
    attacker, holder = sides_after(steps[:4])
    relay = {"name": "Relay", "power": 1, "bonuses": [{"bonus": "+1", "from": "Cheer"}]}
    assert attacker["play"] == {"flag": False, "cards": [relay], "total": 2}
    assert (attacker["deck"], attacker["bench"]) == (1, [{"name": "Cheer", "copies": 1, "seats": 1}])
    assert (holder["play"]["flag"], holder["play"]["total"]) == (True, 7)
