"""What a team is worth, in Fame, from now to the end of the game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from games.core.game import View
from games.golden_cup.bot_odds import Defense, goals_from, odds_of, shots_by_slot
from games.golden_cup.bot_prospects import prospects
from games.golden_cup.bot_team import TOKEN_WORTH, Team, Written, likely_tokens
from games.golden_cup.effects import LEVELS
from games.golden_cup.match import BREAK_TOKENS
from games.golden_cup.pack import DIE_FACES, ROUNDS, SLOTS
from games.golden_cup.state import FINAL

# What a Champion brings to a match: Fame by trigger, and numbers by kind of deed.
Talents: TypeAlias = Mapping[str, float]
LineUp: TypeAlias = Sequence[Talents | None]  # from slot 1 to slot 4+. None is a base Champion

_CARDS_A_ROUND = 0.85
_COIN = 1.5
_STEP = 0.17  # improving a token by 1, in each match
_ICONS_A_CARD = 0.45
_DEVELOPMENTS_A_ROUND = 0.25  # of the Scout, and again of the Stadium
_MODIFIERS = ("dice", "score", "attack", "defense-per-token", "defense-per-attack")
_OUTSIDE_MATCHES = ("played", "income", "icon-played", "develops", "end")
# Roughly, for choosing who sits out and who shoots most.
_SHOOTING = {"dice": 0.6, "score": 1.4, "shoots": 1.2, "scores": 0.8, "misses": 0.4}
_ANYWHERE = {
    "attack": 1.2,
    "opposing-attack": -1.4,
    "defense-per-token": 0.4,
    "defense-per-attack": 0.35,
    "you-attack": 3.0,
    "you-score": 1.5,
    "you-defend": 1.3,
    "opponent-attacks": 3.0,
    "you-win": 0.45,
    "you-draw": 0.2,
    "you-lose": 0.35,
}


class _Stakes(NamedTuple):
    rivalry: float  # how much a point of the opponent's Fame costs us
    final: float  # what winning the final is worth


_HEAD_TO_HEAD, _IN_COMPANY = _Stakes(0.8, 10.0), _Stakes(0.3, 16.0)


def rough_worth(talents: Talents) -> float:
    return sum((_SHOOTING.get(kind) or _ANYWHERE[kind]) * amount for kind, amount in talents.items())


def _as_a_shooter(talents: Talents) -> float:
    return sum(_SHOOTING.get(kind, 0) * amount for kind, amount in talents.items())


class Appraisal:
    def __init__(self, view: View) -> None:
        you, players = view["you"], view["players"]
        self.round: int = view["round"]
        self._later = max(0, ROUNDS - self.round)
        self._board, self._supporters = you["board"], you["supporters"]
        self._hits = [len(faces) / DIE_FACES for faces in view["slot_faces"]]
        self._stakes = _HEAD_TO_HEAD if len(players) == 2 else _IN_COMPANY
        others = [player for entrant, player in enumerate(players) if entrant != you["seat"]]
        self._rival = max(others, key=lambda player: player["fame"] or 0)
        self._opponent = self._rival if you["opponent"] is None else players[you["opponent"]]

    def of(self, team: Team) -> float:
        return team.fame + self._matches(team) + self._coins(team) + self._triggers(team) + self._end(team)

    def goal(self, team: Team, effect: Written) -> float:
        """The Fame that an end-game effect is likely to give."""
        fame: int = sum(deed["amount"] for deed in effect["deeds"])
        return fame * team.times(effect, self._later * _CARDS_A_ROUND)

    def _end(self, team: Team) -> float:
        goals = [*team.effects("end"), *(card["effects"][0] for card in self._supporters)]
        return sum(self.goal(team, effect) for effect in goals)

    def _coins(self, team: Team) -> float:
        def extra(rounds_on: float) -> float:
            return sum(
                deed["amount"] * team.times(effect, rounds_on * _CARDS_A_ROUND)
                for effect in team.effects("income")
                for deed in effect["deeds"]
                if deed["do"] == "coins"
            )

        incomes, track = self._board["stadium_income"][team.stadium :], self._board["finance_fame"]
        last = incomes[0] + extra(self._later) + (0 if self._later else team.sponsors)
        last = max(0, min(last, len(track) - 1))
        # Until the last round, where on the track it will end is too unsure to count the steps.
        worth: float = last * track[-1] / (len(track) - 1) if self._later else track[int(last)]
        whole, part = divmod(extra(max(0, self._later - 1) / 2), 1)
        for coins, share in ((int(whole), 1 - part), (int(whole) + 1, part)):
            raised = tuple(min(income + coins, len(track) - 1) for income in incomes)
            worth += share * prospects(self.round + 1, team.scout, raised, team.sponsors)
        return worth

    def _triggers(self, team: Team) -> float:
        """Those that later purchases and incomes will set off."""
        later, worth = self._later, 0.0
        left = {"scout": len(LEVELS) - 1 - team.scout, "stadium": len(LEVELS) - 1 - team.stadium}
        for effect in (effect for card in team.champions for effect in card["effects"]):
            if effect["when"] == "icon-played":
                occasions = later * _CARDS_A_ROUND * _ICONS_A_CARD
            elif effect["when"] == "develops":
                levels = (count for name, count in left.items() if effect.get("only", name) == name)
                occasions = sum(min(count, later * _DEVELOPMENTS_A_ROUND) for count in levels)
            elif effect["when"] == "income":
                occasions = later
            else:
                continue
            times = team.times(effect, later * _CARDS_A_ROUND / 2)
            worth += occasions * times * sum(_price(deed, later / 2 + 1) for deed in effect["deeds"])
        return worth

    # Matches

    def _matches(self, team: Team) -> float:
        """This one, the next, one that stands for all the rest, and the final."""
        later = self._later
        counted = [(0, 1), (1, min(1, later)), ((later + 2) // 2, later - 1), (later + 1, 1)]
        return sum(
            count * self.match(team, self._likely_line_up(team, rounds_on), rounds_on)
            for rounds_on, count in counted
            if count > 0 and self.round + rounds_on <= FINAL
        )

    def talents(self, team: Team, card: Written, rounds_on: int = 0) -> Talents:
        talents: dict[str, float] = defaultdict(float)
        for effect in card["effects"]:
            if (when := effect["when"]) in _OUTSIDE_MATCHES:
                continue
            times = team.times(effect, min(rounds_on, self._later) * _CARDS_A_ROUND)
            for deed in effect["deeds"]:
                if deed["do"] in _MODIFIERS:
                    kind = "opposing-attack" if when == "opponent-attacks" else deed["do"]
                    talents[kind] += times * deed["amount"]
                elif self.round + rounds_on < FINAL:
                    talents[when] += times * _price(deed, self._later - rounds_on + 1)
        return talents

    def _likely_line_up(self, team: Team, rounds_on: int) -> LineUp:
        newcomers: list[Talents] = [{}] * round(min(rounds_on, self._later) * _CARDS_A_ROUND)
        everyone = [*(self.talents(team, card, rounds_on) for card in team.champions), *newcomers]
        slotted = sorted(sorted(everyone, key=rough_worth)[-SLOTS:], key=_as_a_shooter)
        return [*[None] * (SLOTS - len(slotted)), *slotted]

    def match(self, team: Team, line_up: LineUp, rounds_on: int = 0) -> float:
        other, number = self._rival if rounds_on else self._opponent, self.round + rounds_on
        ours, theirs = (
            likely_tokens(tokens, team.supply, min(rounds_on, self._later))
            for tokens in (team.tokens, tuple(other["tokens"]))
        )
        length = self._board["field_lengths"][min(number, ROUNDS) - 1]
        drawn = min(1, length / (len(ours) + len(theirs) + BREAK_TOKENS))
        total: dict[str, float] = defaultdict(float)
        for talents in line_up:
            for kind, amount in (talents or {}).items():
                total[kind] += amount

        attacks = _attacks(ours, total["attack"])
        shots = [drawn * count for count in shots_by_slot(attacks, Defense(_strengths(theirs)))]
        hits = [_hit(hit, talents or {}) for hit, talents in zip(self._hits, line_up, strict=True)]
        scored = goals_from(shots, hits, len(attacks))
        against = _attacks(theirs, total["opposing-attack"])
        defense = Defense(
            _strengths(ours), round(total["defense-per-token"]), round(total["defense-per-attack"])
        )
        faced = [drawn * count for count in shots_by_slot(against, defense)]
        odds = odds_of(scored, goals_from(faced, self._hits, len(against)))
        if number == FINAL:
            return self._stakes.final * (odds.win + odds.draw / 2)

        worth = odds.win * (3 + team.scout) + odds.lead + 2 * odds.draw
        their_fame = odds.loss * (3 + LEVELS.index(other["scout"])) + odds.deficit + 2 * odds.draw
        occasions = {
            "you-attack": drawn * len(attacks),
            "you-score": scored.mean,
            "you-defend": drawn
            * len(against)
            * len(defense.tokens)
            / (len(against) + len(defense.tokens) + 1),
            "opponent-attacks": drawn * len(against),
            "you-win": odds.win,
            "you-draw": odds.draw,
            "you-lose": odds.loss,
        }
        worth += sum(count * total[when] for when, count in occasions.items())
        worth += sum(count * _a_shot(hit, who) for count, hit, who in zip(shots, hits, line_up, strict=True))
        return worth - self._stakes.rivalry * their_fame


def _attacks(tokens: Sequence[int], bonus: float) -> tuple[int, ...]:
    return tuple(token + round(bonus) for token in tokens if token > 0)


def _strengths(tokens: Sequence[int]) -> tuple[int, ...]:
    return tuple(-token for token in tokens if token < 0)


def _hit(with_one_die: float, talents: Talents) -> float:
    miss: float = (1 - with_one_die) ** (1 + talents.get("dice", 0))
    return 1 - miss * (1 - min(1, talents.get("score", 0)))


def _a_shot(hit: float, talents: Talents | None) -> float:
    """The Fame that comes of taking it."""
    if talents is None:
        return -1
    return talents.get("shoots", 0) + hit * talents.get("scores", 0) + (1 - hit) * talents.get("misses", 0)


def _price(deed: Written, matches_left: float) -> float:
    """Of a deed that is too far off to try on the team. The final is one of the matches left."""
    amount: int = deed["amount"]
    if deed["do"] == "add-token":
        return TOKEN_WORTH[deed["value"]] * matches_left
    return amount * {
        "fame": 1.0,
        "sponsor": _COIN if matches_left > 1 else 0.5,
        "improve": _STEP * matches_left,
        "discard-token": -TOKEN_WORTH[2] * matches_left,
    }.get(deed["do"], 0.0)
