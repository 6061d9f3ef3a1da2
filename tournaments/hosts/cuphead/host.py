from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.errors import BadInput, Conflict
from common.phrases import phrase
from games.core.game import View
from games.cuphead.campaign import leaderboard
from games.cuphead.effects import BOSSES, Seconds
from games.cuphead.game import GAME
from games.cuphead.options import Choices, CupheadOptions
from games.cuphead.pack import MOST_PLAYERS, CupheadPack
from tournaments.engine.criteria import POINTS
from tournaments.engine.departures import Departures
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.ledger import GameLedger, Measure, Record
from tournaments.engine.matches import LiveMatch, Status
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.paths import EntrantId, Named
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import Ranking, StageRules, TableRules
from tournaments.engine.scores import Scoreline
from tournaments.engine.stages.tables import LEADERBOARD
from tournaments.hosts.base import Document, Facts, HostedEvent, HostOptions, Publicity
from tournaments.hosts.cuphead.forms import BattleForm, SheetForm
from tournaments.hosts.cuphead.meanings import meanings
from tournaments.hosts.cuphead.parties import KITS, Party, parties_in
from tournaments.hosts.cuphead.results import read_result
from tournaments.hosts.cuphead.save_sheets import read_sheets
from tournaments.hosts.cuphead.sheets import pack_sheet
from tournaments.hosts.cuphead.story import CupheadStory
from tournaments.hosts.details import refuse_a_score_changed_alone
from tournaments.hosts.format_host import FormatHost
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.hosting import OrganiserAction
from tournaments.hosts.modes import MatchByMatch
from tournaments.hosts.pack_sheet import PackSheet
from tournaments.hosts.people import EntryList, Parties
from tournaments.models import Entrant, Participant

_GRADES = "best-grades"
_LOSSES_THAT_STOP_BOTS = 3


class EventOptions(Choices, HostOptions):
    pass


class CupheadHost(FormatHost[EventOptions, CupheadPack]):
    game = GAME
    options_type = EventOptions
    templates = "games/cuphead"
    story = CupheadStory
    blurb = gettext_noop("Roll dice against the clock to dodge a Boss’s attacks and shoot back.")
    usual_players = 2
    demo_players = 1
    people = Parties()
    online_mode = MatchByMatch()
    above_a_table_seat = ("pages/seat/_overdue.html",)  # it has a result form of its own
    criteria_titles = {_GRADES: gettext_noop("Grade points")}

    @property
    def has_secrets(self) -> bool:
        return False  # everyone sees the same table, and each die and card is drawn as it is needed

    def allowed_actions(self, *, started: bool) -> Collection[OrganiserAction]:
        return OrganiserAction.EDIT_ENTRANTS, OrganiserAction.WITHDRAW, OrganiserAction.PIN

    def entry_list(self, entrants: Sequence[NewEntrant], managers: Sequence[NewParticipant]) -> EntryList:
        check_field_size(len(entrants), fewest=1)
        return EntryList([self.admitted(entrant) for entrant in entrants], ())

    def admitted(self, entrant: NewEntrant) -> NewEntrant:
        """One that lists no members plays solo."""
        if entrant.kind not in self.entrant_kinds:
            raise BadInput({"entrants": _("A party is human or bot, not %r.") % entrant.kind})
        members = entrant.members or (NewParticipant(entrant.name, entrant.kind),)
        if len(members) > MOST_PLAYERS:
            message = _("A party has 1 to 4 members, and “%(name)s” has %(count)d.")
            raise BadInput({"entrants": message % {"name": entrant.name[:60], "count": len(members)}})
        are_bots = [member.kind == Participant.Kind.BOT for member in members]
        if any(are_bots) and not self.is_refereed:
            raise BadInput({"entrants": _("A bot can't roll dice at a table. Bots play online.")})
        return replace(
            entrant, members=members, kind=Entrant.Kind.BOT if all(are_bots) else Entrant.Kind.HUMAN
        )

    def stages(self, draw: Draw) -> list[StagePlan]:
        rules = StageRules(table=TableRules(ranking=Ranking(criteria=(POINTS, _GRADES))))
        first_battles = [_battle(entry.id, entry.seed, 1) for entry in draw.entries]
        everyone = {"": [entry.id for entry in draw.entries]}
        return [StagePlan(phrase(gettext_noop("Leaderboard")), LEADERBOARD, rules, first_battles, everyone)]

    def further_matches(self, read: Callable[[], HostedEvent]) -> list[MatchPlan]:
        """A party always has a next battle, into which its next result goes."""
        return [
            _battle(pk, party.entrant.seed, len(party.matches) + 1)
            for pk, party in parties_in(read()).items()
            if not party.has_a_next_battle and _fights_on(party)
        ]

    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> CupheadOptions:
        assert match
        party = parties_in(hosted)[match.state.entrants[0]]
        return CupheadOptions(
            timer=self._timer(party), battles=tuple(party.battles), kits=tuple(party.kits), asks_again=True
        )

    def _timer(self, party: Party) -> Seconds:
        return battles[-1].timer if (battles := party.battles) else self.options.timer

    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        party = parties_in(hosted)[match.state.entrants[0]]
        result = read_result(party, match, given, self.pack, self.options.timer)
        if "grade" in given.lines[0].details:  # it was read from the board, so its score is no placeholder
            refuse_a_score_changed_alone(given, result, match)
        return result

    def read_lineup(self, hosted: HostedEvent, match: LiveMatch, given: object) -> Any:
        raise Conflict(_("Bots fight only in an online event."), code="not_in_this_game")

    def read_facts(self, hosted: HostedEvent, given: Facts) -> Facts:
        parties = parties_in(hosted)
        return {
            pk: read_sheets(parties[pk], facts, self.pack, is_refereed=self.is_refereed)
            for pk, facts in given.items()
        }

    def ledger(self, hosted: HostedEvent, departures: Departures) -> GameLedger:
        records, grade_points = {}, dict[EntrantId, float]()
        for pk, party in parties_in(hosted).items():
            battles = party.battles
            standing, won = leaderboard(battles), sum(battle.won for battle in battles)
            records[EntrantId(pk)] = Record(
                len(battles), won, 0, len(battles) - won, 0, 0, 0, standing.beaten
            )
            grade_points[EntrantId(pk)] = standing.grade_points
        return GameLedger(
            records, {_GRADES: Measure(grade_points)}, () if departures.closed else records, departures
        )

    def publicity(self, hosted: HostedEvent) -> Publicity:
        parties = parties_in(hosted)
        entrants = {
            pk: {
                "details": {
                    "grades": list(leaderboard(party.battles).grades),
                    "sheets": party.sheet_documents(self.pack),
                }
            }
            for pk, party in parties.items()
        }
        # Shown as ready, one of these would be taken for the party's next battle.
        cleared = {
            match.number: {"status": Status.CANCELLED.value, "cleared": True}
            for party in parties.values()
            for match in party.cleared
        }
        summary = {"bosses": [boss.name for boss in self.pack.bosses]}
        return Publicity(entrants, summary, matches=cleared, secret_details=[KITS])

    def table_view(self, hosted: HostedEvent, participant: Participant) -> View:
        party = parties_in(hosted)[participant.entrant_id or 0]
        return party.sheet_documents(self.pack)[party.members.index(participant)]

    def seen_from_seat(self, board: Document, entrant: int | None) -> object:
        """Return the party's own sheets, and the leaderboard as it is shown."""
        parties = {party["id"]: party for party in board["entrants"]}
        rows = (row for stage in board["stages"] for row in stage["groups"][0]["standings"])
        return parties[entrant], [
            (
                row["rank"],
                row["shared"],
                row["name"],
                row["withdrawn"],
                party["members"],
                party["details"]["grades"],
            )
            for row in rows
            for party in [parties[row["entrant"]]]
        ]

    @classmethod
    def summary_lines(cls, board: Document) -> list[str]:
        grades = {party["name"]: party["details"]["grades"] for party in board["entrants"]}
        return [
            _("Best grades, by Boss"),
            *(f"{name}: {' '.join(g or '·' for g in best)}" for name, best in grades.items()),
        ]

    def meanings(self) -> Iterable[Meaning]:
        return meanings(self.pack)

    def result_form(self, board: Document, match: Document, **binding: Any) -> BattleForm:
        return BattleForm(board, match, self.options.timer, **binding)

    def own_facts_form(self, board: Document, person: Participant, **binding: Any) -> SheetForm:
        return SheetForm(board, person, self.pack, only_notes=self.is_refereed, **binding)

    @classmethod
    def pack_sheet(cls, pack: CupheadPack) -> PackSheet:
        return pack_sheet(pack, in_full=True)

    def box_sheet(self, board: Document) -> PackSheet:
        return pack_sheet(self.pack, in_full=False)


def _battle(party: int, seed: int, number: int) -> MatchPlan:
    return MatchPlan(
        f"B{seed}-{number}",
        number,
        phrase(gettext_noop("Battle %d")) % number,
        (Named(EntrantId(party)),),
        group="",
    )


def _fights_on(party: Party) -> bool:
    """Bots by themselves stop at the last Boss, or after a run of losses."""
    if party.entrant.departure or not all(member.is_bot for member in party.members):
        return not party.entrant.departure
    battles = party.battles
    lately = [battle.won for battle in battles[-_LOSSES_THAT_STOP_BOTS:]]
    return leaderboard(battles).beaten < BOSSES and lately != [False] * _LOSSES_THAT_STOP_BOTS
