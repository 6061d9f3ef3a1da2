from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.chance import Chance
from common.errors import BadInput, Conflict
from games.core.game import View
from games.world_cup.game import GAME
from games.world_cup.layout import Layout, lay_out
from games.world_cup.line_up import board_for, draw_owners, share_of_teams
from games.world_cup.managers import as_names
from games.world_cup.options import Choices, WorldCupOptions
from games.world_cup.pack import WorldCupPack
from games.world_cup.scoring import Score
from tournaments.engine.departures import Departures
from tournaments.engine.ledger import GameLedger
from tournaments.engine.matches import LiveMatch
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.scores import Scoreline
from tournaments.hosts.base import Document, Facts, HostedEvent, Publicity
from tournaments.hosts.details import refuse_a_score_changed_alone
from tournaments.hosts.format_host import FormatHost
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.pack_sheet import PackSheet
from tournaments.hosts.people import EntryList, Managers
from tournaments.hosts.world_cup import managers, results, setup, sheets, tables
from tournaments.hosts.world_cup.forms import CardsForm, OwnersForm
from tournaments.hosts.world_cup.managers import MANAGER, Ownership
from tournaments.hosts.world_cup.meanings import meanings
from tournaments.hosts.world_cup.story import WorldCupStory
from tournaments.models import Entrant, Participant


class WorldCupHost(FormatHost[setup.EventOptions, WorldCupPack]):
    """The entrants are the teams. Their seeds are their places on the board: A1, B1, C1 and onward."""

    game = GAME
    options_type = setup.EventOptions
    templates = "games/world_cup"
    story = WorldCupStory
    blurb = gettext_noop("Own national teams in secret, and lay the cards that decide the tournament.")
    entrant_kinds = (Entrant.Kind.TEAM,)
    people = Managers()
    places_by_whole_rounds = True
    box_shapes_the_draw = True
    criteria_titles = tables.CRITERIA_TITLES

    @property
    def has_secrets(self) -> bool:
        return self.is_refereed or self.options.deal_flags

    def entry_list(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> EntryList:
        teams = setup.checked_teams(entrants, self.options, self.pack)
        setup.check_managers(managers, self.options, self._layout(len(teams)).board)
        return EntryList(teams, managers)

    def own_entrants(self) -> list[NewEntrant]:
        with suppress(BadInput):  # listed teams overrule a year that doesn't fit the board
            return setup.checked_teams([], self.options, self.pack)
        return []

    def seed_order(self, draw: Draw) -> list[EntrantId]:
        return setup.placement(draw, self.pack)

    def stages(self, draw: Draw) -> list[StagePlan]:
        return setup.stages(draw, self._layout(len(draw.entries)))

    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> WorldCupOptions:
        choices = self.options.model_dump(include=set(Choices.model_fields))
        return WorldCupOptions(**choices, teams=[entrant.name for entrant in hosted.entrants])

    def dealt_at_a_table(self, hosted: HostedEvent, chance: Chance) -> Facts:
        if not self.options.deal_flags:
            return {}
        board, names = self._layout(len(hosted.entrants)).board, self._ownership(hosted).names
        owners = as_names(draw_owners(self.options, board, len(names), chance), names)
        return {team.pk: {MANAGER: owner} for team, owner in zip(hosted.entrants, owners, strict=True)}

    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        ids, ratings = [entrant.pk for entrant in hosted.entrants], self._ratings(hosted)
        teams = [ids.index(entrant) for entrant in match.state.entrants]
        in_order = teams if match.plan.group else self._ownership(hosted).tournament.by_label(teams)
        precedence = [teams.index(team) for team in in_order]
        result = results.completed(
            given, [ratings[t] for t in teams], precedence, self.options.cards_per_field
        )
        if any("cards" in line.details for line in given.lines):
            refuse_a_score_changed_alone(given, result, match)
        return result

    def read_lineup(self, hosted: HostedEvent, match: LiveMatch, given: object) -> Any:
        return results.checked_lineup(given, len(match.state.entrants), self.options.cards_per_field)

    def simulate(self, hosted: HostedEvent, match: LiveMatch, lineup: Any, chance: Chance) -> Scoreline:
        drawn = results.with_cards_drawn(lineup, self.pack.deck(), self.options.cards_per_field, chance)
        return self.read_result(hosted, match, drawn)

    def read_facts(self, hosted: HostedEvent, given: Facts) -> Facts:
        self.mode.check_takes_results()
        if self.options.deal_flags:
            raise Conflict(_("Cupboard dealt the flags, so it knows the owners."), code="dealt")
        teams_each = self._teams_each(len(hosted.entrants), len(hosted.participants))
        return self._ownership(hosted).checked(given, teams_each)

    def ledger(self, hosted: HostedEvent, departures: Departures) -> GameLedger:
        return tables.group_ledger(hosted, departures)

    def publicity(self, hosted: HostedEvent) -> Publicity:
        ownership, ratings = self._ownership(hosted), self._ratings(hosted)
        layout, owners, revealed = (
            ownership.tournament.layout,
            ownership.public_owners(),
            ownership.revealed(),
        )
        entrants = {
            entrant.pk: {
                MANAGER: owners[team],
                "details": {
                    "rating": list(ratings[team]),
                    "position": layout.group_fields[team] if hosted.matches else None,
                    "revealed": team in revealed,
                },
            }
            for team, entrant in enumerate(hosted.entrants)
        }
        worth = self.pack.board(layout.board).points
        return Publicity(entrants, ownership.summary(ratings, worth, self.options.team_scoring))

    def table_view(self, hosted: HostedEvent, participant: Participant) -> View:
        ownership = self._ownership(hosted)
        owners = ownership.secret_owners() if self.options.deal_flags else ownership.public_owners()
        tournament, ratings = ownership.tournament, self._ratings(hosted)
        teams = [
            {
                "name": hosted.entrants[team].name,
                "rating": list(ratings[team]),
                "position": tournament.layout.group_fields[team],
                "eliminated": team in tournament.eliminated(),
            }
            for team, owner in enumerate(owners)
            if owner == participant.name
        ]
        return {"teams": teams}

    def secrets(self, hosted: HostedEvent) -> list[tuple[str, str]]:
        ownership = self._ownership(hosted)
        known = zip(hosted.entrants, ownership.secret_owners(), ownership.public_owners(), strict=True)
        return [(team.name, owner) for team, owner, public in known if owner and not public]

    @classmethod
    def managers_places(cls, board: Document) -> Mapping[str, int]:
        return {row["name"]: row["rank"] for row in board["game"]["summary"]["managers"] if row["rank"]}

    @classmethod
    def summary_lines(cls, board: Document) -> list[str]:
        return managers.summary_lines(board["game"]["summary"])

    def seen_from_seat(self, board: Document, entrant: int | None) -> object:
        groups_are_over = [
            all(match["status"] == "done" for match in s["matches"]) for s in board["stages"][:1]
        ]
        return groups_are_over, None if self.is_refereed else self.story.on_screen(board)

    def meanings(self) -> Iterable[Meaning]:
        return meanings()

    def result_form(self, board: Document, match: Document, **binding: Any) -> CardsForm:
        return CardsForm(board, match, **binding)

    lineup_form = result_form

    def facts_form(self, board: Document, **binding: Any) -> OwnersForm | None:
        teams, managers = len(board["entrants"]), len(board["managers"])
        if not managers or self.options.deal_flags:
            return None
        return OwnersForm(board, has_a_bank=teams > managers * self._teams_each(teams, managers), **binding)

    @classmethod
    def pack_sheet(cls, pack: WorldCupPack) -> PackSheet:
        return sheets.whole_sheet(pack)

    def box_sheet(self, board: Document) -> PackSheet:
        teams = [entrant["name"] for entrant in board["entrants"]]
        return sheets.event_sheet(self.pack, self._layout(len(teams)).board, teams, self.options.team_scoring)

    def _layout(self, teams: int) -> Layout:
        board = board_for(self.options, teams)
        return lay_out(board, self.pack.board(board).bracket)

    def _ratings(self, hosted: HostedEvent) -> list[Score]:
        return [self.pack.rating(entrant.name) for entrant in hosted.entrants]

    def _ownership(self, hosted: HostedEvent) -> Ownership:
        layout, longer = self._layout(len(hosted.entrants)), self.options.longer_version
        return Ownership(hosted, tables.tournament_of(hosted, layout, longer_version=longer))

    def _teams_each(self, teams: int, managers: int) -> int:
        return share_of_teams(self.options, self._layout(teams).board, managers or 1)
