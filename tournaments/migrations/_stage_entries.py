"""Turns the rules of a table that sent entrants on into those of a stage that takes them.

A migration and the upgrade of exports both use it, so it must never change.
"""

from typing import Any

_Rules = dict[str, Any]


def with_entries(stages: list[_Rules]) -> list[_Rules]:
    """The stages are one event's, in order."""
    upgraded, sending = [], None
    for old in stages:
        rules = {"best_of": old["best_of"], "paired_rounds": old["swiss_rounds"], "table": old["table"]}
        if sending:
            places, thirds = sending["places"], sending["thirds"]
            intakes = [{"stage": 0, "first": 1, "last": places}]
            best = len(thirds["opponents"]) if thirds else 0
            if thirds:
                intakes.append({"stage": 0, "first": places + 1, "last": places + 1, "best": best})
            rules["entry"] = {
                "intakes": intakes,
                "has_berths": False,
                "thirds": thirds,
                "facing_next": sending["facing_next"],
            }
            rules["band"] = [[1, places * len(sending["groups"]) + best]]
        upgraded.append(rules)
        sending = old["advancement"]
    return upgraded
