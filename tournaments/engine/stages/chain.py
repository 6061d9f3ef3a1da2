"""Plans a chain of stages: who flows where, how large each stage is, and which places it plays for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count, groupby

from common.errors import BadInput
from common.phrases import joined
from common.text import gettext as _
from tournaments.engine.fixtures import in_fewest_rounds
from tournaments.engine.groups import group_name
from tournaments.engine.names import name_key
from tournaments.engine.paths import Berth, EntrantId, Named, Origin, Seed, Source
from tournaments.engine.plan import BerthPlan, Draw, Entry, MatchPlan, StagePlan
from tournaments.engine.rules import EntryRules, Intake
from tournaments.engine.stages.apart import Sitter, kept_apart
from tournaments.engine.stages.kind import Tier, origin_of
from tournaments.engine.stages.placings import places_of
from tournaments.engine.stages.rebinding import rebound, with_keys_prefixed
from tournaments.engine.stages.table_numbers import with_tables

TO_THE_END = 10**6  # as an intake's last place


@dataclass(frozen=True)
class Link:
    """One stage of a chain. Its structure is built over a draw of seeds 1, 2, 3 and on."""

    structure: Callable[[Draw], StagePlan]
    name: str = ""  # by default, the structure's own
    intakes: Sequence[Intake] = ()  # with none, it takes everyone who doesn't join later
    carry: bool = False


def chained(draw: Draw, links: Sequence[Link], *, is_custom: bool = False) -> list[StagePlan]:
    """In the organiser's own chain a refusal names its stage, and each stage's keys are marked as its own."""
    chain = _Chain(draw, links)
    marks = _marks(links, draw.drawn) if is_custom else range(len(links))
    ends: list[int] = []  # the position of each link's last stage
    for link, mark in zip(links, marks, strict=True):
        intakes = [
            one if one.stage is None else one.model_copy(update={"stage": ends[one.stage]})
            for one in link.intakes
        ]
        with _naming(link, is_custom):
            plan = chain.plan(replace(link, intakes=intakes), mark)
        position = len(chain.plans)
        rules = plan.rules if mark == position else plan.rules.model_copy(update={"mark": mark})
        plan = replace(plan, name=link.name or plan.name, rules=rules)
        for one in (replace(plan, sequel=()), *(_following(one, plan, position) for one in plan.sequel)):
            chain.plans.append(with_keys_prefixed(one, key_prefix(mark)) if is_custom else one)
        ends.append(len(chain.plans) - 1)
    return with_tables(chain.plans)


def _following(plan: StagePlan, first: StagePlan, position: int) -> StagePlan:
    """Return a stage of the sequel to `first`, which is at that position."""
    assert plan.rules.entry
    intakes = (
        one.model_copy(update={"stage": position + (one.stage or 0)}) for one in plan.rules.entry.intakes
    )
    entry = plan.rules.entry.model_copy(update={"intakes": tuple(intakes)})
    moved = replace(
        plan,
        name=joined(": ", [first.name, plan.name]),
        rules=plan.rules.model_copy(update={"entry": entry}),
        berths=tuple(
            BerthPlan(group, origin._replace(stage=position + (origin.stage or 0)))
            for group, origin in plan.berths
        ),
    )
    return _with_band(moved, places_of(first.rules.band)[: len(places_of(plan.rules.band))])


def key_prefix(mark: int) -> str:
    return f"T{mark + 1}." if mark else ""


def same_stages(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """Return where each new name's stage was: it is known by its name or, if renamed, by its position."""
    was, wanted = list(map(name_key, old)), list(map(name_key, new))
    renamed = {position for position, name in enumerate(was) if name not in wanted}
    return [
        was.index(name) if name in was else position if position in renamed else None
        for position, name in enumerate(wanted)
    ]


def _marks(links: Sequence[Link], drawn: Sequence[tuple[str, int]]) -> list[int]:
    names, marks = [name for name, _mark in drawn], [mark for _name, mark in drawn]
    unused = (mark for mark in count() if mark not in marks)
    return [
        next(unused) if at is None else marks[at] for at in same_stages(names, [one.name for one in links])
    ]


@contextmanager
def _naming(link: Link, is_custom: bool) -> Iterator[None]:
    try:
        yield
    except BadInput as refusal:
        if not is_custom:
            raise
        raise stage_fault(link.name, " ".join(refusal.messages)) from refusal


def stage_fault(name: str, problem: str) -> BadInput:
    return BadInput(
        {"options.stages": _("Stage “%(name)s”: %(problem)s") % {"name": name, "problem": problem}}
    )


def _refusal(message: str) -> BadInput:
    return BadInput({"options": message})


class _Chain:
    def __init__(self, draw: Draw, links: Sequence[Link]) -> None:
        self.draw, self.plans = draw, list[StagePlan]()
        self._taken_by: dict[tuple[int | None, int], str] = {}
        size = len(draw.entries)
        asked = [(link, one) for link in links for one in link.intakes if one.stage is None]
        seeds = {seed: link for link, one in asked for seed in range(one.first, min(one.last, size) + 1)}
        self._the_rest = [seed for seed in range(1, size + 1) if seed not in seeds]

        def height(seed: int) -> tuple[int, int]:
            """Seeds who join others later come from the top."""
            joins_others = seed in seeds and any(one.stage is not None for one in seeds[seed].intakes)
            return 0 if joins_others else 1, seed

        self._place_of_seed = {seed: n for n, seed in enumerate(sorted(range(1, size + 1), key=height), 1)}

    def plan(self, link: Link, mark: int) -> StagePlan:
        if not self.plans and link.intakes and self._the_rest:
            raise _refusal(
                _("No stage takes seed %d. Leave out the first stage’s “from”.") % self._the_rest[0]
            )
        if any(intake.stage is not None for intake in link.intakes):
            return self._fed(link, mark)
        if link.carry:
            raise _refusal(_("It follows no stage, so it has no results to carry."))
        seeds = [origin.first for intake in link.intakes for origin in self._seeds(intake, link)]
        plan = self._drawn(link, seeds if link.intakes else self._the_rest, mark)
        band = [self._place_of_seed[seed] for seed in seeds or self._the_rest]
        return plan if len(band) == len(self.draw.entries) else _with_band(plan, band)

    def _drawn(self, link: Link, seeds: Sequence[int], mark: int) -> StagePlan:
        """Plan a stage whose entrants are known at the start."""
        _check_enough(len(seeds))
        own_seed = {seed: own for own, seed in enumerate(seeds, 1)}
        entries, fixtures = self.draw.entries, self.draw.fixtures
        if len(seeds) < len(entries) or any(seed != own for seed, own in own_seed.items()):
            entries = tuple(replace(entries[seed - 1], seed=own) for seed, own in own_seed.items())
            fixtures = tuple(
                replace(one, home=own_seed[one.home], away=own_seed[one.away])
                for one in fixtures
                if one.home in own_seed and one.away in own_seed
            )
        seed = f"{self.draw.random_seed} {mark}" if mark else self.draw.random_seed
        plan = link.structure(Draw(entries, seed, fixtures, sport=self.draw.sport))
        if plan.kind.holds_pods and list(seeds) != sorted(seeds):  # a game seats them in the event's order
            return self._drawn(link, sorted(seeds), mark)
        if not fixtures and self.draw.keeps_clubs_apart and not plan.kind.holds_pods:
            plan = _with_clubs_apart(plan, entries)
        return rebound(plan, {Seed(own): Seed(seed) for seed, own in own_seed.items() if seed != own})

    def _seeds(self, intake: Intake, link: Link) -> list[Origin]:
        size = len(self.draw.entries)
        if intake.best:
            raise _refusal(_("Seeds are in order already, so they take no “best”."))
        if intake.first > size or size < intake.last < TO_THE_END:
            message = _("There are too few entrants for seed %(seed)d: the event has %(size)d.")
            raise _refusal(message % {"seed": max(intake.first, intake.last % TO_THE_END), "size": size})
        seeds = range(intake.first, min(intake.last, size) + 1)
        self._claim(None, seeds, link)
        return [Origin(None, "", seed, seed) for seed in seeds]

    def _claim(self, stage: int | None, places: range, link: Link) -> None:
        for place in places:
            if (other := self._taken_by.get((stage, place))) is not None:
                about = {
                    "place": place,
                    "other": other,
                    "source": "" if stage is None else self.plans[stage].name,
                }
                if stage is None:
                    raise _refusal(
                        _("Seed %(place)d is taken twice. It already goes to “%(other)s”.") % about
                    )
                message = _("Place %(place)d of “%(source)s” is taken twice. It already goes to “%(other)s”.")
                raise _refusal(message % about)
            self._taken_by[stage, place] = link.name

    def _fed(self, link: Link, mark: int) -> StagePlan:
        intakes, origins, band = list[Intake](), list[Origin](), list[int]()
        for intake in link.intakes:
            if intake.stage is None:
                seeds = self._seeds(intake, link)
                intakes.append(Intake(stage=None, first=intake.first, last=seeds[-1].first))
                origins += seeds
                band += [self._place_of_seed[seed.first] for seed in seeds]
                continue
            source = self.plans[intake.stage]
            tiers = source.kind.tiers(source)
            plain, taken = self._places(intake, intake.stage, tiers, link)
            above = sum(tier.size for tier in tiers if tier.first < intake.first)
            places = places_of(source.rules.band) or range(1, len(self.draw.entries) + 1)
            band += places[above : above + len(taken)]
            intakes += [part for one in plain for part in source.kind.intakes(one)]
            origins += taken
        _check_enough(len(origins))

        plan = link.structure(self._draw_of(origins, mark))
        sources = [self.plans[intake.stage].kind for intake in intakes if intake.stage is not None]
        if link.carry and not (plan.kind.can_carry and any(kind.can_carry for kind in sources)):
            raise _refusal(
                _("Results are carried only from a table into a table, where two play each match.")
            )
        together = self._groups_together(origins, len(plan.groups)) if link.carry else None
        if together and plan.kind.all_play_all:
            plan = self._without_those_who_met(
                link.structure(self._draw_of(origins, mark, together)), origins
            )
        else:
            together, origins = None, [o._replace(group=None) if o.group else o for o in origins]
        entry = EntryRules(
            at_one_table=plan.rules.places is not None and len(plan.matches) == 1,
            intakes=tuple(intakes),
            carry=link.carry,
            by_record=not (together or plan.kind.holds_pods),
        )
        return _with_band(_with_berths(plan, origins, entry), band)

    def _places(
        self, intake: Intake, stage: int, tiers: Sequence[Tier], link: Link
    ) -> tuple[list[Intake], list[Origin]]:
        """Return the intake as whole places and at most one cut, and each entrant's origin."""
        about = {"source": self.plans[stage].name, "most": max(tier.last for tier in tiers)}
        taken = [tier for tier in tiers if tier.first <= intake.last and tier.last >= intake.first]
        if not taken or max(tier.bound for tier in tiers) < intake.last < TO_THE_END:
            raise _refusal(
                _("There are too few entrants: “%(source)s” has only places 1 to %(most)d.") % about
            )
        for tier in taken:
            if tier.first < intake.first or tier.last > intake.last:
                message = _(
                    "Places %(first)d to %(last)d of “%(source)s” are shared. Take all of them, or none."
                )
                raise _refusal(message % {**about, **tier._asdict()})
        self._claim(stage, range(intake.first, max(tier.last for tier in taken) + 1), link)
        origins = [origin_of(tier, stage) for tier in taken for _each in range(tier.size)]
        if (intake.best or 0) > len(origins):
            message = _("There are too few entrants: those places of “%(source)s” hold only %(count)d.")
            raise _refusal(message % {**about, "count": len(origins)})
        origins, left_out = origins[: intake.best], origins[intake.best or len(origins) :]
        last = origins[-1].first
        bound = max(tier.bound for tier in taken if tier.first == last)
        if not left_out or left_out[0].first != last:
            return [Intake(stage=stage, first=intake.first, last=bound)], origins
        whole = [origin for origin in origins if origin.first < last]
        cut = Intake(stage=stage, first=last, last=bound, best=len(origins) - len(whole))
        intakes = [Intake(stage=stage, first=intake.first, last=last - 1), cut] if whole else [cut]
        return intakes, [*whole, *(origin._replace(group=None) for origin in origins[len(whole) :])]

    def _draw_of(self, origins: Sequence[Origin], mark: int, groups: Sequence[str] = ()) -> Draw:
        entries = (
            Entry(EntrantId(n), n, groups[n - 1] if groups else "") for n in range(1, len(origins) + 1)
        )
        return Draw(tuple(entries), f"{self.draw.random_seed} {mark}", by_lot=False)

    def _groups_together(self, origins: Sequence[Origin], count: int) -> list[str] | None:
        """Return each berth's group, if whole groups can go on together, so that their results carry."""
        sources = list(dict.fromkeys((origin.stage, origin.group) for origin in origins))
        if any(
            stage is None or group is None or not self.plans[stage].rules.table for stage, group in sources
        ):
            return None
        if len(sources) % count or len(sources) == count:
            return None
        names = {
            source: group_name(n * count // len(sources)) * (count > 1) for n, source in enumerate(sources)
        }
        return [names[origin.stage, origin.group] for origin in origins]

    def _without_those_who_met(self, plan: StagePlan, origins: Sequence[Origin]) -> StagePlan:
        def have_met(match: MatchPlan) -> bool:
            one, other = (
                origins[source.entrant - 1] for source in match.sources if isinstance(source, Named)
            )
            return one[:2] == other[:2] and self.plans[one.stage or 0].kind.all_play_all

        return in_fewest_rounds(plan, [match for match in plan.matches if not have_met(match)])


def _check_enough(count: int) -> None:
    if count < 2:
        raise _refusal(_("There are too few entrants: a stage needs at least two, and this has %d.") % count)


def _with_band(plan: StagePlan, places: Sequence[int]) -> StagePlan:
    runs = [list(run) for _gap, run in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])]
    band = tuple((run[0][1], run[-1][1]) for run in runs)
    return replace(plan, rules=plan.rules.model_copy(update={"band": band}))


def _with_berths(plan: StagePlan, origins: Sequence[Origin], entry: EntryRules) -> StagePlan:
    group_of = {member: name for name, members in plan.groups.items() for member in members}
    numbers = range(1, len(origins) + 1)
    berths: dict[Source, Source] = {s: Berth(n) for n in numbers for s in (Seed(n), Named(EntrantId(n)))}
    return replace(
        rebound(replace(plan, groups={name: [] for name in plan.groups}), berths),
        rules=plan.rules.model_copy(update={"entry": entry}),
        berths=tuple(BerthPlan(group_of.get(EntrantId(n)), origins[n - 1]) for n in numbers),
    )


def _with_clubs_apart(plan: StagePlan, entries: Sequence[Entry]) -> StagePlan:
    """Groups that the organiser gave stay as they are."""
    if not shares_a_club(entries) or (plan.groups and (len(plan.groups) == 1 or entries[0].group)):
        return plan
    group_of = {member: name for name, members in plan.groups.items() for member in members}
    sources = [Named(entry.id) if plan.groups else Seed(entry.seed) for entry in entries]
    groups: dict[Source, str] = {s: group_of.get(e.id, "") for s, e in zip(sources, entries, strict=True)}
    seats = list(plan.kind.seats(plan.matches, groups).values())
    has_pools = any(match.pool for match in plan.matches)
    sitters = [
        Sitter((seat.band, entry.group * has_pools), club=entry.club)
        for seat, entry in zip(seats, entries, strict=True)
    ]
    taken = kept_apart(sitters, seats)
    return rebound(plan, {sources[seat]: sources[index] for index, seat in enumerate(taken) if seat != index})


def shares_a_club(entries: Sequence[Entry]) -> bool:
    clubs = [entry.club for entry in entries if entry.club]
    return len(set(clubs)) < len(clubs)
