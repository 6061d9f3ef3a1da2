"""Tells a match or a shoot-out step by step, in words and for drawing."""

from collections.abc import Sequence
from typing import Any

from common.text import gettext as _
from games.core.game import Step
from games.core.telling import changes
from games.golden_cup.match import Drawn, Pitch, Shot, Squad, goals_in
from games.golden_cup.tokens import token_name
from games.golden_cup.wording import slot_name


def account_of(
    played: Sequence[Drawn], squads: Sequence[Squad], pitch: Pitch, *, fame_counts: bool = True
) -> list[Step]:
    steps: list[Step] = []
    shown: list[dict[str, Any]] = [{}, {}]
    for number, drawn in enumerate(played, 1):
        goals, waiting = goals_in(played[:number]), _waiting(played[:number], pitch)
        sides = [
            {"slots": _slots(squad, pitch), "goals": goals[side], "defense": waiting[side]}
            | {"drawn": _drawn(drawn) if side == drawn.side else None}
            for side, squad in enumerate(squads)
        ]
        piece, text = "–", _("A Break token: nothing happens.")
        if drawn.side is not None:
            piece = _signed(drawn.token)
            text = _token_told(drawn, squads, shown[1 - drawn.side].get("defense", ()))
            if drawn.shot:
                text += " " + _shot_told(drawn.shot, squads[drawn.side], goals)
                if fame_counts and squads[drawn.side].slots[drawn.shot.slot].base:
                    text += " " + _("The empty slot costs 1 Fame.")
        steps.append(Step(side=drawn.side, piece=piece, text=text, sides=changes(shown, sides)))
        shown = sides
    return steps


def account_of_kicks(kicks: Sequence[Drawn], squads: Sequence[Squad], pitch: Pitch) -> list[Step]:
    steps: list[Step] = []
    shown: list[dict[str, Any]] = [{}, {}]
    for number, kick in enumerate(kicks, 1):
        assert kick.side is not None
        assert kick.shot
        goals, kicker = goals_in(kicks[:number]), squads[kick.side]
        sides = [
            {"slots": _slots(squad, pitch), "penalties": goals[side], "defense": []}
            | {"drawn": _drawn(kick) if side == kick.side else None}
            for side, squad in enumerate(squads)
        ]
        text = _("Penalty for %s.") % kicker.name + " " + _shot_told(kick.shot, kicker, goals)
        if len(kicks) == 1:
            text = _("Neither side can miss a penalty. %s wins the die roll.") % kicker.name
        steps.append(Step(side=kick.side, piece=_("Pen"), text=text, sides=changes(shown, sides)))
        shown = sides
    return steps


def _slots(squad: Squad, pitch: Pitch) -> list[dict[str, Any]]:
    return [
        {"champion": slot.champion, "empty": slot.base, "faces": list(faces)}
        for slot, faces in zip(squad.slots, pitch.faces, strict=True)
    ]


def _drawn(drawn: Drawn) -> dict[str, Any]:
    shot = drawn.shot and {
        "slot": drawn.shot.slot,
        "dice": list(drawn.shot.rolled),
        "goal": drawn.shot.scored,
    }
    return {"token": drawn.token, "value": drawn.value, "shot": shot}


def _waiting(played: Sequence[Drawn], pitch: Pitch) -> list[list[int]]:
    """Return each side's Defense tokens that are drawn and not yet spent."""
    waiting: list[list[int]] = [[], []]
    for drawn in played:
        if drawn.side is not None and drawn.token < 0:
            waiting[drawn.side].append(drawn.token)
        elif drawn.side is not None and pitch.spends_defense(drawn.shot):
            waiting[1 - drawn.side].clear()
    return waiting


def _token_told(drawn: Drawn, squads: Sequence[Squad], defense: Sequence[int]) -> str:
    assert drawn.side is not None
    told = f"{squads[drawn.side].name}: {token_name(drawn.token)}"
    if drawn.token < 0:
        return _("%s. It waits for the next Attack.") % told
    by_effects = drawn.value - drawn.token - sum(defense)
    reasons = [_("%s for Defense") % _signed(sum(defense))] * bool(defense)
    reasons += [_("%s for Champions’ effects") % _signed(by_effects, "+")] * bool(by_effects)
    if reasons:
        told = _("%(sum)s, makes %(value)s") % {
            "sum": ", ".join([told, *reasons]),
            "value": _signed(drawn.value),
        }
    return f"{told}." if drawn.shot else _("%s. Blocked.") % told


def _shot_told(shot: Shot, squad: Squad, goals: Sequence[int]) -> str:
    slot = _("Slot %s") % slot_name(shot.slot)
    about = {
        "shooter": f"{champion} ({slot.lower()})" if (champion := squad.slots[shot.slot].champion) else slot,
        "dice": ", ".join(map(str, shot.rolled)),
        "score": f"{goals[0]}–{goals[1]}",
    }
    if not shot.scored:
        return _("%(shooter)s rolls %(dice)s and misses.") % about
    if shot.rolled:
        return _("%(shooter)s rolls %(dice)s and scores: %(score)s.") % about
    return _("%(shooter)s scores with no roll: %(score)s.") % about


def _signed(number: int, sign: str = "") -> str:
    return f"{number:{sign}d}".replace("-", "−")
