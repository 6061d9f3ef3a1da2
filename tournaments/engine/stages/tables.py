"""The kinds of stage that rank their entrants in tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, partial

from tournaments.engine.event import LiveStage, Qualifier
from tournaments.engine.fide.stage import follows_fide, tournament_of
from tournaments.engine.fide.tiebreaks import Tiebreaks
from tournaments.engine.ledger import Ledger
from tournaments.engine.matches import OPEN, LiveMatch, MatchState
from tournaments.engine.paths import EntrantId, Origin, Source
from tournaments.engine.plan import MatchPlan, StagePlan
from tournaments.engine.qualification import Tie
from tournaments.engine.rules import Intake
from tournaments.engine.stages.kind import Changed, Kind, Seat, Tier
from tournaments.engine.view import EventView


class Tables(Kind):
    """Groups whose matches are all known from the start."""

    can_carry = True

    def tiers(self, plan: StagePlan) -> list[Tier]:
        sizes = Counter(berth.group for berth in plan.berths)
        tiers = [
            Tier(group, place, place, place)
            for group, members in plan.groups.items()
            for place in range(1, (len(members) or sizes[group]) + 1)
        ]
        return sorted(tiers, key=lambda tier: tier.first)

    def seats(self, matches: Sequence[MatchPlan], groups: Mapping[Source, str]) -> dict[Source, Seat]:
        width = len(set(groups.values()))
        return {source: Seat(((groups[source], 0),), index // width) for index, source in enumerate(groups)}

    def counted(
        self, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> tuple[list[MatchState], bool]:
        met = view.not_to_meet_again(stage)
        states = (match.state for match in matches if match.state.entrants == match.state.occupants)
        return [state for state in states if not met or frozenset(state.entrants) not in met], False

    def complete(
        self, ledger: Ledger, view: EventView, stage: LiveStage, matches: Sequence[LiveMatch]
    ) -> None:
        for entrant, _number in self.half_byes(view, stage, matches):
            ledger.enter_half_bye(entrant)
        if stage.rules.table and follows_fide(stage.rules):
            read = partial(tournament_of, view, stage, matches)
            ledger.measures = Tiebreaks(stage.rules.table.ranking.criteria, read)

    def meetings(self, matches: Callable[[], Sequence[LiveMatch]]) -> Callable[[MatchPlan], Hashable]:
        """A pair's first meeting is one, in whichever group and round, and their second another."""

        @cache
        def numbered() -> dict[str, int]:
            times: Counter[frozenset[Source]] = Counter()
            found = {}
            for match in matches():
                times[pair := frozenset(match.plan.sources)] += 1
                found[match.plan.key] = times[pair]
            return found

        return lambda plan: numbered()[plan.key]

    def may_have_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> bool:
        were_open = sum(match.state.status in OPEN for match in changed)
        return bool(changed) and view.event.count_open(were_open + 1, stage) <= were_open

    def groups_decided(self, view: EventView, stage: LiveStage, changed: Changed) -> Collection[str]:
        """A group with an open match that hasn't changed was unfinished, and still is."""
        groups = {match.plan.group for match in changed}
        were_open = Counter(match.plan.group for match in changed if match.state.status in OPEN)
        still_open = view.event.open_by_group(stage, groups) - were_open if groups else Counter()
        return groups - still_open.keys()

    def ties(self, view: EventView, stage: LiveStage) -> list[Tie]:
        return view.tables(stage).ties()

    def decides(self, plan: MatchPlan, intake: Intake) -> bool:
        return True

    def qualifiers(
        self, view: EventView, stage: LiveStage, intake: Intake, *, by_record: bool
    ) -> list[Qualifier | None] | None:
        tables = view.tables(stage)
        sizes = Counter(plan.group for plan in view.berths(stage).plans) if stage.has_berths else Counter()
        found: list[Qualifier | None] = []
        for place in range(intake.first, intake.last + 1):
            if (holders := tables.holders_of(place, by_record=by_record)) is None:
                return None
            found += [
                Qualifier(entrant, Origin(stage.position, group, place, place)) if entrant else None
                for group, entrant in holders
                if entrant or place <= max(sizes[group], len(tables.groups[group]))
            ]
        return found

    def places_held(self, view: EventView, stage: LiveStage) -> dict[EntrantId, range]:
        tables, held = view.tables(stage), dict[EntrantId, range]()
        for table in tables.tables.values():
            first = 1
            for tier in table.tiers():
                level = [
                    row.entrant for row in tier if row.entrant not in tables.ledger.departures.passed_over
                ]
                places, first = range(first, first + len(level)), first + len(level)
                held |= {entrant: places for entrant in level if entrant in tables.destinations}
        return held

    def order(self, view: EventView, stage: LiveStage, *, by_whole_rounds: bool) -> list[list[EntrantId]]:
        by_rank = defaultdict(list)
        for table in view.tables(stage).tables.values():
            for row in table.rows:
                by_rank[row.rank].append(row.entrant)
        return [by_rank[rank] for rank in sorted(by_rank)]


class OneMatchGroups(Tables):
    """Each group is decided by one match among all its members."""

    columns = "total"


class Leaderboard(Tables):
    """One-sided matches, each entrant's in order."""

    never_ends = True
    lists_matches = False
    columns = "points"

    def waits_for(self, matches: Sequence[LiveMatch]) -> Mapping[str, frozenset[str]]:
        last_of: dict[EntrantId, str] = {}
        found = {}
        for match in matches:
            found[match.plan.key] = frozenset(last_of[one] for one in match.state.entrants if one in last_of)
            last_of.update(dict.fromkeys(match.state.entrants, match.plan.key))
        return found


# Only the games have these.
TILES, ONE_MATCH_GROUPS, LEADERBOARD = Tables("rounds"), OneMatchGroups("groups"), Leaderboard("leaderboard")
