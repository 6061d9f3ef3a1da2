"""Swiss pairing: by FIDE's Dutch system in chess, and otherwise by Cupboard's own rules."""

from collections.abc import Hashable, Sequence

from common.chance import Chance
from tournaments.engine.event import LiveStage
from tournaments.engine.fide import dutch
from tournaments.engine.fide.stage import follows_fide
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.pairer import Pairer
from tournaments.engine.pairing.players import Pairing, Player
from tournaments.engine.pairing.rounds import pair_players
from tournaments.engine.rules import StageRules
from tournaments.engine.view import EventView


class InTwos(Pairer):
    def pair(
        self,
        view: EventView,
        stage: LiveStage,
        number: int,
        playing: Sequence[Player],
        sitting_out: Sequence[Player],
    ) -> list[Pairing]:
        if not follows_fide(stage.rules):
            return _by_own_rules(stage, number, playing, sitting_out)
        tournament = dutch.before_round(view, stage, number)
        if pairings := dutch.dutch_round(tournament, {player.id for player in playing}):
            return pairings
        why = Note.TOO_MANY_FOR_DUTCH if len(tournament.players) > dutch.MOST_PLAYERS else Note.NOT_DUTCH
        return _by_own_rules(stage, number, playing, sitting_out, why)

    def pair_in_haste(
        self,
        view: EventView,
        stage: LiveStage,
        number: int,
        playing: Sequence[Player],
        sitting_out: Sequence[Player],
    ) -> list[Pairing]:
        return _by_own_rules(stage, number, playing, sitting_out, Note.TOO_MANY_FOR_DUTCH)

    def may_take_long(self, rules: StageRules, players: int) -> bool:
        return follows_fide(rules) and players > dutch.PAIRED_AT_ONCE

    def long_task(self, view: EventView, stage: LiveStage, number: int) -> Hashable | None:
        tournament = dutch.before_round(view, stage, number) if follows_fide(stage.rules) else None
        return tournament if tournament and dutch.takes_long(tournament) else None

    def numbers_tables(self, rules: StageRules) -> bool:
        return rules.sport is not None and rules.sport.numbers_tables

    def pair_roughly(self, rules: StageRules, field: Sequence[Player], chance: Chance) -> list[Pairing]:
        """Each score group's top half meets its bottom half, or else the nearest whom they haven't met."""
        waiting, pairings = sorted(field, key=lambda player: (player.points, -player.seed)), []
        if len(waiting) % 2:
            waiting.remove(rests := min(waiting, key=lambda player: player.met[None]))
            pairings.append(Pairing(rests.id, None))
        while waiting:
            best = waiting.pop()
            level = next(
                (n for n, one in enumerate(reversed(waiting)) if one.points != best.points), len(waiting)
            )
            start = len(waiting) - 1 - level // 2
            order = (
                (*range(start, len(waiting)), *range(start - 1, -1, -1))
                if best.met[waiting[start].id]
                else [start]
            )
            index = next((at for at in order if not best.met[waiting[at].id]), start)
            pairings.append(Pairing(best.id, waiting.pop(index).id))
        return pairings

    def tables_for(self, rules: StageRules, players: int) -> int:
        return players // 2

    def byes_for(self, rules: StageRules, players: int) -> int:
        return players % 2


def _by_own_rules(
    stage: LiveStage, number: int, playing: Sequence[Player], sitting_out: Sequence[Player], *why: Note
) -> list[Pairing]:
    """The top table says why, if other rules were due."""
    rounds_after = stage.rules.paired_rounds - number
    top, *others = pair_players(playing, rounds_after=rounds_after, sitting_out=sitting_out)
    return [top._replace(notes=(*why, *top.notes)), *others]
