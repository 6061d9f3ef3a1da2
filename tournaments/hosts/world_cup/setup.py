"""The teams, the managers and the draw."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated

from django.utils.translation import gettext_noop

from common.chance import Chance
from common.errors import BadInput
from common.options import described
from common.phrases import phrase as _
from games.world_cup.history import OTHER_NAMES
from games.world_cup.layout import GROUP_SIZE, GROUPS, THIRDS_THROUGH, BoardName, Layout
from games.world_cup.line_up import board_for, manager_counts, placed_by_rating, teams_of_the_year
from games.world_cup.managers import BANK
from games.world_cup.options import Choices
from games.world_cup.pack import WorldCupPack
from tournaments.engine.knockout import Knockout, after_the_tables
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.paths import BestThird, EntrantId, Place, Seed, Source
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import Ranking, StageRules, TableRules, ThirdsRules
from tournaments.engine.stages.tables import ONE_MATCH_GROUPS
from tournaments.hosts.base import HostOptions
from tournaments.hosts.world_cup.tables import GROUP_CRITERIA, THIRDS_CRITERIA
from tournaments.models import Entrant, Participant


class _Dealing(HostOptions):
    deal_flags: Annotated[
        bool,
        described(
            gettext_noop("Cupboard deals the flags"),
            gettext_noop(
                "At a table: each manager sees their teams on their phone, and nobody types owners."
            ),
        ),
    ] = False


class EventOptions(Choices, _Dealing):
    pass


def checked_teams(given: Sequence[NewEntrant], options: EventOptions, pack: WorldCupPack) -> list[NewEntrant]:
    """Under the names that the pack has for them."""
    if not given:
        return [NewEntrant(name, Entrant.Kind.TEAM) for name in teams_of_the_year(options, pack)]
    board = board_for(options, len(given))
    known = {name_key(other): name for other, name in OTHER_NAMES.items()}
    known |= {name_key(team.name): team.name for team in pack.teams}
    if faults := [fault for team in given if (fault := _fault_in(team, known))]:
        raise BadInput({"entrants": faults})
    sizes = Counter(team.group for team in given)
    if sizes.keys() != {""} and sizes != dict.fromkeys(GROUPS[board], GROUP_SIZE):
        message = _("To place teams by hand, put four in each of the groups A to %s, in order of position.")
        raise BadInput({"entrants": message % GROUPS[board][-1]})
    return [NewEntrant(known[name_key(team.name)], Entrant.Kind.TEAM, team.group) for team in given]


def _fault_in(team: NewEntrant, known: dict[str, str]) -> str:
    if name_key(team.name) not in known:
        close = get_close_matches(name_key(team.name[:100]), known, n=1)
        hint = _("Did you mean %s?") % known[close[0]] if close else _("Add it to a pack of your own.")
        return _("“%(name)s” is not one of the game's teams. %(hint)s") % {"name": team.name, "hint": hint}
    if team.kind not in (Entrant.Kind.HUMAN, Entrant.Kind.TEAM):
        return _("%s: who owns a team is drawn in secret, so its kind is “team”.") % team.name
    if team.rating is not None:
        return _("%s: ratings come from the pack, so give none here.") % team.name
    return ""


def check_managers(managers: Sequence[NewParticipant], options: EventOptions, board: BoardName) -> None:
    at_a_table, counts = options.mode == "table", manager_counts(options, board)
    if at_a_table and not (managers or options.deal_flags or options.team_scoring):
        return  # only the teams' results are kept
    if len(managers) not in counts:
        raise BadInput({"managers": _wrong_number(len(managers), options, board)})
    if any(name_key(manager.name) == BANK for manager in managers):
        raise BadInput({"managers": _("“bank” stands for the teams that nobody owns. Choose another name.")})
    if at_a_table and any(manager.kind == Participant.Kind.BOT for manager in managers):
        raise BadInput({"managers": _("A bot can't hold cards at a table. Bots play online.")})


def _wrong_number(count: int, options: EventOptions, board: BoardName) -> str:
    teams = GROUP_SIZE * len(GROUPS[board])
    about = {"count": count, "teams": teams, "each": options.teams_each}
    if options.teams_each and count * options.teams_each > teams:
        return _("%(count)d managers can't have %(each)d teams each from a field of %(teams)d.") % about
    return _("This board takes 2 to %(teams)d managers, not %(count)d.") % about


def placement(draw: Draw, pack: WorldCupPack) -> list[EntrantId]:
    """The teams for A1, B1, C1 and onward."""
    entries = draw.entries
    if entries[0].group:
        groups = [[e.id for e in entries if e.group == name] for name in sorted({e.group for e in entries})]
        return [team for position in zip(*groups, strict=True) for team in position]
    ratings = [pack.rating(entry.name) for entry in entries]
    return [entries[team].id for team in placed_by_rating(ratings, Chance(draw.random_seed, "placement"))]


def stages(draw: Draw, layout: Layout) -> list[StagePlan]:
    groups = {name: [draw.entries[team] for team in layout.teams_in(name)] for name in layout.groups}
    matches = [
        MatchPlan(f"group-{name}", 1, _("Group stage"), tuple(Seed(entry.seed) for entry in entries), name)
        for name, entries in groups.items()
    ]
    slots = THIRDS_THROUGH[layout.board]
    thirds = ThirdsRules(criteria=THIRDS_CRITERIA, opponents=(None,) * slots, by_rank=True) if slots else None
    rules = StageRules(table=TableRules(ranking=Ranking(criteria=GROUP_CRITERIA)))
    members = {name: [entry.id for entry in entries] for name, entries in groups.items()}
    lines = [_source(half.entry) for game in layout.games for half in game.halves if half.entry]
    return [
        StagePlan(_("Group stage"), ONE_MATCH_GROUPS, rules, matches, members),
        after_the_tables(lines, Knockout(places=4), thirds=thirds),
    ]


def _source(entry: str) -> Source:
    group, place = entry[0], int(entry[1])
    return BestThird(place - 1, ranked=True) if group == "X" else Place(group, place)
