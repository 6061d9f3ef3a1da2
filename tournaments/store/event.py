"""A stored event, as the engine reads it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter, itemgetter

from django.db.models import Count, QuerySet

from tournaments.engine.departures import Departures, Leaver
from tournaments.engine.event import Berths, Ending, EventState, LiveStage, Pod, Qualifier
from tournaments.engine.ledger import GameLedger
from tournaments.engine.matches import OPEN, LiveMatch
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId, Origin
from tournaments.engine.plan import BerthPlan, Entry
from tournaments.engine.ranking import Verdict
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.hosts.format_host import FormatHost
from tournaments.hosts.hosting import ORDINARY
from tournaments.models import Decision, Entrant, Event, LogEntry, Match, Side, SitOut, Stage
from tournaments.store import queries
from tournaments.store.matches import StoredMatch, ids_of, load_outcomes, matches_with
from tournaments.store.plays import read_hosted_event, read_hosted_pod

_LONGEST_ID_LIST = 500


def entry_of(entrant: Entrant) -> Entry:
    club = entrant.club and name_key(entrant.club)
    return Entry(
        EntrantId(entrant.pk),
        entrant.seed,
        entrant.given_group,
        entrant.name,
        club=club,
        is_a_stand_in=entrant.kind == Entrant.Kind.AUTOMA,
    )


class StoredEvent(EventState[StoredMatch]):
    """It keeps what it has read, so take a new one after a write.

    `known` holds the matches by id, and may be shared. `unsaved` is history that is yet to be stored.
    """

    def __init__(
        self,
        event: Event,
        rows: Sequence[Stage] | None = None,
        known: dict[int, StoredMatch] | None = None,
        unsaved: Sequence[LogEntry] = (),
    ) -> None:
        self.event, self.rows = event, queries.stages_of(event) if rows is None else rows
        self.stages = [row.live for row in self.rows]
        self.closed, self.won_outright = event.closed, event.won_outright
        self._known, self._unsaved = {} if known is None else known, unsaved
        self._whole_stages: dict[int, Sequence[StoredMatch]] = {}
        self._berths: dict[int, Berths] = {}

    @cached_property
    def host(self) -> AnyHost | None:
        return host_of(self.event)

    @cached_property
    def leavers(self) -> Mapping[EntrantId, Leaver]:  # type: ignore[override]
        hosting = self.host or ORDINARY
        return self.departed() if hosting.mode.leavers_forfeit or hosting.in_a_chain else {}

    def leavers_in(self, stage: LiveStage) -> Mapping[EntrantId, Leaver]:
        hosting = self.host or ORDINARY
        return self.leavers if hosting.mode.leavers_forfeit or not hosting.covers(stage) else {}

    def departed(self) -> Mapping[EntrantId, Leaver]:
        rows = queries.leavers(self.event.pk)
        return {EntrantId(pk): Leaver(stage, passed_over, struck) for pk, stage, passed_over, struck in rows}

    @cached_property
    def entrant_rows(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in queries.entrants_of(self.event)}

    @cached_property
    def _entries(self) -> dict[EntrantId, Entry]:
        return {EntrantId(pk): entry_of(entrant) for pk, entrant in self.entrant_rows.items()}

    def entrants(self) -> Mapping[EntrantId, Entry]:
        return self._entries

    def has_read(self, matches: Sequence[StoredMatch]) -> None:
        """Take these for all of the event's matches, and read none again."""
        for stage in self.stages:
            self._whole_stages[stage.position] = [one for one in matches if one.stage == stage.position]

    def matches(self, wanted: QuerySet[Match]) -> list[StoredMatch]:
        return self.matches_with(ids_of(wanted.order_by()))

    def matches_with(self, ids: Iterable[int]) -> list[StoredMatch]:
        """Return them in the order of their numbers. Each is read only once."""
        ids = set(ids)
        self._known.update((match.id, match) for match in matches_with(ids - self._known.keys()))
        return sorted((self._known[pk] for pk in ids if pk in self._known), key=attrgetter("number"))

    def matches_of(self, sides: QuerySet[Side]) -> list[StoredMatch]:
        return self.matches_with(sides.values_list("match_id", flat=True))

    def _in(self, stage: LiveStage) -> QuerySet[Match]:
        matches = self.event.matches.all()
        return matches.filter(round__stage=self.rows[stage.position]) if self.rows[1:] else matches

    def _groups(self, stage: LiveStage, names: Collection[str] | None) -> dict[int, str]:
        if names is None:
            return dict(queries.groups(self.rows[stage.position].pk))
        return dict(self.rows[stage.position].groups.filter(name__in=names).values_list("id", "name"))

    def matches_in(self, stage: LiveStage, groups: Collection[str] | None = None) -> Sequence[StoredMatch]:
        if groups is not None:
            return self.matches(Match.objects.filter(group_id__in=self._groups(stage, groups)))
        if stage.position not in self._whole_stages:
            ids = queries.matches_of_stage(self.rows[stage.position].pk)
            self._whole_stages[stage.position] = self.matches_with(pk for (pk,) in ids)
        return self._whole_stages[stage.position]

    def followers(self, matches: Collection[StoredMatch]) -> Iterable[StoredMatch]:
        feeders = {match.id for match in matches}
        if whole := self._whole_stages.get(next(iter(matches)).stage):
            return [one for one in whole if any(feeder.id in feeders for feeder in one.feeders.values())]
        return self.matches_with(pk for (pk,) in queries.matches_after(feeders))

    def fed_by_groups(self, stage: LiveStage, groups: Collection[str]) -> Sequence[StoredMatch]:
        return self.matches_of(Side.objects.filter(path__from_group_id__in=self._groups(stage, groups)))

    def count_open(self, most: int, stage: LiveStage | None = None, assured: range | None = None) -> int:
        if stage is None and most == 1:
            return len(queries.an_open_match(self.event.pk))
        matches = (self._in(stage) if stage else self.event.matches).filter(status__in=OPEN).order_by()
        if assured:
            matches = matches.filter(assured_place__gte=assured.start, assured_place__lt=assured.stop)
        return len(matches.values_list("id")[:most])

    def open_by_group(self, stage: LiveStage, groups: Collection[str]) -> Counter[str]:
        names = self._groups(stage, groups)
        still_open = Match.objects.filter(group_id__in=names, status__in=OPEN).order_by()
        return Counter({names[pk]: n for pk, n in still_open.values_list("group_id").annotate(Count("id"))})

    def rounds_in(self, stage: LiveStage) -> int:
        if (whole := self._whole_stages.get(stage.position)) is not None:
            return max((match.plan.round for match in whole), default=0)
        return self.rows[stage.position].rounds.count()

    def members(self, stage: LiveStage, groups: Collection[str] | None = None) -> dict[str, list[EntrantId]]:
        names = self._groups(stage, groups)
        members: dict[str, list[EntrantId]] = {name: [] for name in names.values()}
        for group, entrant in queries.members(names):
            members[names[group]].append(EntrantId(entrant))
        return members

    def berths(self, stage: LiveStage) -> Berths:
        if stage.position not in self._berths:
            row = self.rows[stage.position]
            rows = queries.berths(row.pk)
            plans = tuple(BerthPlan(group, Origin(*expected)) for group, expected, *_holder in rows)
            holders = {
                number: Qualifier(entrant, Origin(*origin), seed)
                for number, (*_plan, entrant, origin, seed) in enumerate(rows, 1)
                if entrant
            }
            self._berths[stage.position] = Berths(plans, holders, row.is_filled)
        return self._berths[stage.position]

    def verdicts(self, stage: LiveStage) -> Sequence[Verdict]:
        rows = queries.decided_places(self.rows[stage.position].pk)
        return [
            Verdict({EntrantId(row[3]): row[4] for row in places}, kind == Decision.Kind.LOTS, reason)
            for (_, kind, reason), places in groupby(rows, itemgetter(0, 1, 2))
        ]

    def adjustments(self, stage: LiveStage) -> Mapping[EntrantId, float]:
        totals: dict[EntrantId, float] = defaultdict(float)
        for row in queries.adjustments(self.event.pk):
            if row.stage == stage.position:
                totals[EntrantId(row.entrant_id)] += float(row.points)
        return totals

    @cached_property
    def sit_outs(self) -> list[tuple[EntrantId, int, int, str]]:
        """Each has its entrant, stage, round and kind."""
        return queries.sit_outs(self.event.pk)

    def half_byes(self, stage: LiveStage) -> Collection[tuple[EntrantId, int]]:
        wanted = stage.position, SitOut.Kind.HALF_BYE
        return [(entrant, number) for entrant, at, number, kind in self.sit_outs if (at, kind) == wanted]

    def endings(self, entrants: Collection[EntrantId]) -> Sequence[Ending]:
        """Whenever a result leaves a match, the history names it and says why."""
        stored = self.event.history.filter(result_before__isnull=False)
        if len(entrants) <= _LONGEST_ID_LIST:
            stored = LogEntry.objects.filter(result_before__lines__entrant__in=entrants)
        rows = [
            *stored.order_by("id").values_list("match", "result_before", "action"),
            *(
                (one.match_id, one.result_before_id, one.action)
                for one in self._unsaved
                if one.result_before_id
            ),
        ]
        if not any(action == LogEntry.Action.VOIDED for _match, _result, action in rows):
            return []
        outcomes = load_outcomes({result for _match, result, _action in rows})
        matches = {one.id: one for one in self.matches_with(row[0] for row in rows if row[0])}
        return [
            Ending(matches[match], outcomes[result], action == LogEntry.Action.VOIDED)
            for match, result, action in rows
            if match in matches
        ]

    @property
    def is_scored_by_a_game(self) -> bool:
        return isinstance(self.host, FormatHost)

    def game_ledger(
        self, matches: Sequence[LiveMatch], departures: Departures, pod: Pod | None = None
    ) -> GameLedger:
        assert isinstance(self.host, FormatHost)
        hosted = read_hosted_pod(self.event, pod) if pod else read_hosted_event(self.event, matches)
        return self.host.ledger(hosted, departures)
