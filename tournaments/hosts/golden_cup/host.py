from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.chance import Chance
from common.errors import BadInput
from games.golden_cup.automa import SOLO_LEVELS, corrected_team_in, deal_track, team_in
from games.golden_cup.game import GAME
from games.golden_cup.match import Pitch, Squad
from games.golden_cup.options import Choices, GoldenCupOptions
from games.golden_cup.pack import ROUNDS, GoldenCupPack
from games.golden_cup.state import FINAL
from tournaments.engine.matches import LiveMatch
from tournaments.engine.scores import Scoreline
from tournaments.hosts.base import Document, Facts, HostedEvent
from tournaments.hosts.circuit.boards import game_of_match, is_against_the_stand_in
from tournaments.hosts.circuit.host import CircuitHost
from tournaments.hosts.circuit.sheets import schedule_grids
from tournaments.hosts.circuit.splitting import CircuitOptions
from tournaments.hosts.circuit.tally import (
    Tally,
    against_the_stand_in,
    in_the_rounds,
    players_in,
    stand_in_of,
)
from tournaments.hosts.details import read_shape, with_details
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.golden_cup import sheets, tally
from tournaments.hosts.golden_cup.forms import GoalsForm, TeamForm
from tournaments.hosts.golden_cup.lineups import Lineup, automa_corrections, played_out
from tournaments.hosts.golden_cup.meanings import meanings
from tournaments.hosts.golden_cup.story import GoldenCupStory
from tournaments.hosts.golden_cup.tally import TRACK
from tournaments.hosts.pack_sheet import PackSheet


class EventOptions(Choices, CircuitOptions):
    pass


class GoldenCupHost(CircuitHost[EventOptions, GoldenCupPack]):
    game = GAME
    options_type = EventOptions
    templates = "games/golden_cup"
    story = GoldenCupStory
    blurb = gettext_noop(
        "Build a football team of fantastic Champions, and play six matches drawn from a bag."
    )
    box_seats = 6
    stand_in_name = gettext_noop("Automa")
    points_title = gettext_noop("Fame")
    what_to_count = gettext_noop(
        "Enter each player’s whole total: their Fame tokens, their Champions’ end-game effects, the Fame on "
        "the finance track for one more income, and their Supporter. Cupboard’s figure has only the matches."
    )
    table_title = gettext_noop("Field")
    tile_title = gettext_noop("Match tile")
    counts = asked = tally.COUNTS
    lots = "die-roll"
    criteria_titles = {
        "champions": gettext_noop("Champions played"),
        "gold": gettext_noop("Gold Champions"),
        "silver": gettext_noop("Silver Champions"),
        "die-roll": gettext_noop("Order by die roll"),
    }

    @property
    def on_house_numbers(self) -> bool:
        own, house = self.pack, GAME.house_pack
        return not own.box_numbers and (
            own.slot_faces == house.slot_faces or own.field_lengths == house.field_lengths
        )

    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> GoldenCupOptions:
        choices = self.options.model_dump(include=set(Choices.model_fields))
        return GoldenCupOptions(**choices, tiles=self.tiles_held(hosted), waits_for_ready=True)

    def dealt_at_a_table(self, hosted: HostedEvent, chance: Chance) -> Facts:
        automa, players = stand_in_of(hosted), len(players_in(hosted))
        return (
            {automa.pk: {TRACK: deal_track(self.pack, players, self.options.difficulty, chance)}}
            if automa
            else {}
        )

    def tally(self, hosted: HostedEvent) -> Tally:
        if hosted.state:
            return tally.refereed(hosted, hosted.state)
        return tally.at_a_table(hosted, SOLO_LEVELS[self.options.difficulty].scout)

    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        return with_details(given, match, tally.Details)

    def read_lineup(self, hosted: HostedEvent, match: LiveMatch, given: object) -> Any:
        against_the_stand_in(hosted, match)
        if given is None:
            raise BadInput({"lineup": _("Give the player's tokens and four slots.")})
        return read_shape(Lineup, given, "lineup").model_dump(mode="json")

    def simulate(self, hosted: HostedEvent, match: LiveMatch, lineup: Any, chance: Chance) -> Scoreline:
        side, player, automa = against_the_stand_in(hosted, match)
        own, is_final = Lineup(**lineup), match.plan.group is None
        number = ROUNDS if is_final else match.plan.round
        track = hosted.facts[automa.pk][TRACK]
        corrections = automa_corrections(
            (other.plan.round, line.details)
            for other in in_the_rounds(hosted)
            if other.state.result
            for line in other.state.result.scoreline.lines
        )
        team = own.automa_tokens or corrected_team_in(number, track, corrections)
        if team != team_in(number, track):
            own = own.model_copy(update={"automa_tokens": team})
        squads = [Squad(automa.name, team)]
        squads.insert(side, own.squad(player.name))
        pitch = Pitch(
            self.pack.field_lengths[number - 1], self.pack.slot_faces, self.options.spend_defense_on_miss
        )
        noted: dict[str, object] = {"house_numbers": self.on_house_numbers}
        return played_out(own, side, squads, pitch, chance, is_final=is_final, noted=noted)

    @property
    def can_know_secrets(self) -> bool:
        return self.is_refereed  # at a table, the cards are in people's hands

    def secrets(self, hosted: HostedEvent) -> list[tuple[str, str]]:
        state = hosted.state
        if state is None or state.round == FINAL:
            return []
        held = []
        for player in state.players[: state.seats]:
            cards = [self.pack.champions[card].name for card in player.hand]
            cards += [_("Supporter: %s") % self.pack.supporters[card].name for card in player.supporters]
            held.append((player.name, ", ".join(cards)))
        return held

    def meanings(self) -> Iterable[Meaning]:
        return meanings(self.pack)

    def result_form(self, board: Document, match: Document, **binding: Any) -> GoalsForm:
        return GoalsForm(game_of_match(board, match), match, **binding)

    def lineup_form(self, board: Document, match: Document, **binding: Any) -> TeamForm | None:
        if self.is_refereed or not is_against_the_stand_in(board, match):
            return None
        return TeamForm(game_of_match(board, match), match, self.on_house_numbers, **binding)

    @classmethod
    def pack_sheet(cls, pack: GoldenCupPack) -> PackSheet:
        grids = [*sheets.match_grids(), *sheets.other_grids(pack), *schedule_grids(pack, _(cls.table_title))]
        return PackSheet(pack.as_data() | {"box_numbers": True}, grids)

    def box_sheet(self, board: Document) -> PackSheet:
        grids = [*sheets.match_grids(), *self.pods_tile_grids(board)]
        return PackSheet(self.pack.as_data() | {"box_numbers": True}, grids)
