from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.chance import Chance
from common.errors import BadInput
from games.challengers.beach import Half
from games.challengers.game import GAME
from games.challengers.options import ChallengersOptions, Choices
from games.challengers.pack import ChallengersPack
from games.challengers.scoring import deal_robot, deal_tosses, starting_side
from games.challengers.wording import option_text
from games.core.game import View
from tournaments.engine.matches import PLAYABLE, LiveMatch, Status
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.scores import Line, Scoreline
from tournaments.hosts.base import Document, Facts, HostedEvent, Publicity
from tournaments.hosts.challengers import sheets, tally
from tournaments.hosts.challengers.forms import DeckForm, WinnerForm
from tournaments.hosts.challengers.lineups import Lineup, fresh_piles, played_out, read_deck
from tournaments.hosts.challengers.meanings import meanings
from tournaments.hosts.challengers.story import ChallengersStory
from tournaments.hosts.challengers.tally import TROPHY, Record, records_of, round_of, trophies_are_secret
from tournaments.hosts.circuit.boards import game_of_match, is_against_the_stand_in
from tournaments.hosts.circuit.host import CircuitHost
from tournaments.hosts.circuit.sheets import schedule_grids
from tournaments.hosts.circuit.splitting import CircuitOptions
from tournaments.hosts.circuit.tally import TOTAL, Tally, against_the_stand_in, counted, stand_in_of
from tournaments.hosts.details import read_shape, with_details
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.pack_sheet import PackSheet
from tournaments.hosts.people import EntryList
from tournaments.models import Participant

_TOSSES, _DECK = "tosses", "deck"  # facts: every entrant's coin tosses, and the Robot's cards


class EventOptions(Choices, CircuitOptions):
    pass


class ChallengersHost(CircuitHost[EventOptions, ChallengersPack]):
    game = GAME
    options_type = EventOptions
    templates = "games/challengers"
    story = ChallengersStory
    blurb = gettext_noop("Draft a deck, and watch it capture the flag in seven matches.")
    draws_its_own_lots = True
    box_seats = 8
    stand_in_name = gettext_noop("Robot")
    points_title = gettext_noop("Fans")
    what_to_count = gettext_noop(
        "Enter each player’s whole total: their fan tokens, and the fans on the backs of their trophies. "
        "Cupboard’s figure has only what was entered with the results."
    )
    table_title = gettext_noop("Beach")
    tile_title = gettext_noop("Tournament plan")
    counts = tally.COUNTS
    lots = "random-draw"
    criteria_titles = {
        "trophies": gettext_noop("Trophies"),
        "latest-trophy": gettext_noop("Latest trophy: round"),
        "random-draw": gettext_noop("Order by random draw"),
    }

    @property
    def on_house_cards(self) -> bool:
        return self.pack.sets == GAME.house_pack.sets

    @property
    def has_secrets(self) -> bool:
        return True  # at a table, the trophies' fans and the coin tosses to come

    def entry_list(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> EntryList:
        self.options.sets_in_play(self.pack)
        if self.options.is_solo_only and entrants[1:]:
            option = "solo_cards" if self.options.solo_cards else "difficulty"
            raise BadInput(
                {f"options.{option}": _("Difficulties 4 and 5 and the SOLO cards are for solo play.")}
            )
        return super().entry_list(entrants, managers)

    def printed_on_tiles(self, round_number: int) -> Document:
        options = self.pack.draft[round_number - 1]
        note = f", {_('or')} ".join(map(option_text, options))
        return {"draft": [option.model_dump() for option in options], "note": note}

    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> ChallengersOptions:
        choices = self.options.model_dump(include=set(Choices.model_fields))
        return ChallengersOptions(**choices, tiles=self.tiles_held(hosted))

    def dealt_at_a_table(self, hosted: HostedEvent, chance: Chance) -> Facts:
        tosses = deal_tosses(len(hosted.entrants), chance)
        facts = {entrant.pk: {_TOSSES: own} for entrant, own in zip(hosted.entrants, tosses, strict=True)}
        if robot := stand_in_of(hosted):
            facts[robot.pk][_DECK] = deal_robot(self.pack, self.options, chance)
        return facts

    def tally(self, hosted: HostedEvent) -> Tally:
        return tally.refereed(hosted, hosted.state) if hosted.state else tally.at_a_table(hosted)

    def publicity(self, hosted: HostedEvent) -> Publicity:
        public, (records, _lead) = super().publicity(hosted), records_of(hosted)
        starters, busy = {}, set[int]()
        for match in hosted.matches:  # who starts is known once both have played their earlier matches
            sides = match.state.entrants
            known = len(sides) == 2 and busy.isdisjoint(sides) and match.state.status is not Status.CANCELLED
            starters[match.number] = {
                "starter": sides[self._starter(hosted, match, records)] if known else None
            }
            busy.update(sides if match.state.status in PLAYABLE else ())
        entrants = dict(public.entrants)
        if (robot := stand_in_of(hosted)) and (deck := hosted.facts.get(robot.pk, {}).get(_DECK)):
            names = {_DECK: [self.pack.cards[card].name for card in deck]}
            entrants[robot.pk] = {**entrants[robot.pk], "details": entrants[robot.pk]["details"] | names}
        secret = [TROPHY] * trophies_are_secret(hosted)
        return public._replace(entrants=entrants, matches=starters, secret_details=secret)

    def _starter(self, hosted: HostedEvent, match: LiveMatch, records: dict[int, Record]) -> int:
        ids, sides = [entrant.pk for entrant in hosted.entrants], match.state.entrants
        state = hosted.state
        tosses = [state.tosses[ids.index(pk)] if state else hosted.facts[pk][_TOSSES] for pk in sides]
        return starting_side(round_of(match), [records[pk].winnings for pk in sides], tosses)

    def table_view(self, hosted: HostedEvent, participant: Participant) -> View:
        """A player may always see their own trophies."""
        pk = participant.entrant_id or 0
        record = records_of(hosted)[0][pk]
        ledger = record.ledger(hidden=False, total=counted(hosted, TOTAL).get(pk))
        trophies = [trophy._asdict() for trophy in record.winnings.trophies]
        return {**super().table_view(hosted, participant), "ledger": ledger, "trophies": trophies}

    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        scores = sorted(-1 if line.score is None else line.score for line in given.lines)
        if len(scores) == 2 and scores != [0, 1] and not given.forfeited:
            raise BadInput({"sides.score": _("A match has only a winner. Give the scores 1 and 0.")})
        if match.plan.group is None:  # the final has no trophy
            lines = (replace(line, details={**line.details, TROPHY: None}) for line in given.lines)
            given = replace(given, lines=tuple(lines))
        result = with_details(given, match, tally.Details)
        for side, line in enumerate(result.lines):
            if line.details.get(TROPHY) and side != result.winning_side:
                raise BadInput({"sides.details.trophy": _("The trophy goes to the winner.")})
        return result

    def read_lineup(self, hosted: HostedEvent, match: LiveMatch, given: object) -> Any:
        against_the_stand_in(hosted, match)
        if given is None:
            raise BadInput({"lineup": _("Give the player's deck.")})
        lineup = read_shape(Lineup, given, "lineup")
        read_deck(lineup, self.pack)
        return lineup.model_dump(mode="json", exclude_none=True)

    def simulate(self, hosted: HostedEvent, match: LiveMatch, lineup: Any, chance: Chance) -> Scoreline:
        side, player, robot = against_the_stand_in(hosted, match)
        own, number = Lineup(**lineup), round_of(match)
        cards, deck = read_deck(own, self.pack)
        earlier = [other for other in hosted.matches if round_of(other) < number]
        records, _lead = records_of(replace(hosted, matches=earlier))
        halves = []
        for entrant, held in ((robot, hosted.facts[robot.pk][_DECK]), (player, deck))[:: 1 if side else -1]:
            won, lost = records[entrant.pk].winnings, number - 1 in records[entrant.pk].lost_rounds
            tokens = won.tokens + (entrant is player) * own.fans
            halves.append(
                Half(entrant.name, list(held), tokens, len(won.trophies), lost, is_robot=entrant is robot)
            )
        piles = fresh_piles(self.pack, self.options.sets_in_play(self.pack))
        beach = played_out(cards, halves, number, self._starter(hosted, match, records), piles, chance)
        lines = []
        for each, (pk, half) in enumerate(zip(match.state.entrants, beach.halves, strict=True)):
            details: dict[str, Any] = {"fans": min(99, half.fans - records[pk].winnings.tokens)}
            details |= {"lineup": lineup, "house_cards": self.on_house_cards} if each == side else {}
            lines.append(Line(int(each == beach.winner), details=details))
        return Scoreline(tuple(lines), account=beach.account)

    def secrets(self, hosted: HostedEvent) -> list[tuple[str, str]]:
        records, _lead = records_of(hosted)
        held = []
        for index, entrant in enumerate(hosted.entrants):
            trophies = records[entrant.pk].winnings.trophies if trophies_are_secret(hosted) else []
            parts = [_("round %(round)d: %(fans)d fans") % won._asdict() for won in trophies if won.fans]
            if hosted.state:
                parts += [self.pack.cards[card].name for card in hosted.state.players[index].deck]
            held += [(entrant.name, ", ".join(parts))] * bool(parts)
        return held

    @classmethod
    def choices_for(cls, option: str, pack: ChallengersPack) -> list[str]:
        has_two_basics = sum(card_set.basic for card_set in pack.sets) > 1
        return [card_set.name for card_set in pack.sets if has_two_basics or not card_set.basic]

    def meanings(self) -> Iterable[Meaning]:
        return meanings(self.pack)

    def result_form(self, board: Document, match: Document, **binding: Any) -> WinnerForm:
        return WinnerForm(game_of_match(board, match), match, **binding)

    def lineup_form(self, board: Document, match: Document, **binding: Any) -> DeckForm | None:
        if self.is_refereed or not is_against_the_stand_in(board, match):
            return None
        return DeckForm(game_of_match(board, match), match, self.pack, self.on_house_cards, **binding)

    @classmethod
    def pack_sheet(cls, pack: ChallengersPack) -> PackSheet:
        grids = [*sheets.plan_grids(pack), sheets.robot_grid(pack), *schedule_grids(pack, _(cls.table_title))]
        return PackSheet(pack.as_data(), grids)

    def box_sheet(self, board: Document) -> PackSheet:
        return PackSheet(self.pack.as_data(), [sheets.robot_grid(self.pack), *self.pods_tile_grids(board)])
