"""Splits a field that is too large for one game into pods, and plans the games that follow from them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import Field

from common.chance import Chance
from common.errors import BadInput
from common.options import described
from common.phrases import phrase as _
from common.text import gettext_noop
from games.core.circuit import CircuitPack, deal_tiles, seats_for
from tournaments.engine.groups import drawn_groups, group_name
from tournaments.engine.knockout import Knockout, knockout_stage
from tournaments.engine.limits import MAX_STAGES
from tournaments.engine.paths import Berth, EntrantId, Named, Nobody, Origin, Place, Seed, Source
from tournaments.engine.plan import BerthPlan, Draw, MatchPlan, StagePlan
from tournaments.engine.rules import EntryRules, Intake, StageRules
from tournaments.engine.stages.pod_games import POD_FINALS, POD_ROUNDS, places_in_pods
from tournaments.engine.stages.rebinding import prefixed
from tournaments.hosts.base import HostOptions
from tournaments.hosts.circuit.draw import round_matches

MOST_PLAYERS = 256

_Count = Annotated[int, Field(ge=1, le=MOST_PLAYERS)]


class CircuitOptions(HostOptions):
    pod_size: Annotated[
        Annotated[int, Field(ge=2, le=MOST_PLAYERS)] | None,
        described(
            gettext_noop("Players in a pod"),
            gettext_noop(
                "Splits the field into games of at most so many. Leave empty to split it only if it is "
                "too large for one game."
            ),
        ),
    ] = None
    advance: Annotated[
        _Count | None,
        described(
            gettext_noop("Going on from each pod"), gettext_noop("Leave empty to fill one final game.")
        ),
    ] = None
    boxes: Annotated[
        _Count | None,
        described(
            gettext_noop("Boxes"),
            gettext_noop("How many you have. A field that needs more is then refused."),
        ),
    ] = None


class Level(NamedTuple):
    """Games that are played side by side. The last level is the final game."""

    sizes: dict[str, int]  # by the pod's name. The final game has none
    advance: int = 0  # from each


def levels_for(players: int, options: CircuitOptions, most: int, box_seats: int) -> list[Level]:
    """Return just one for a field that isn't split. One game takes `most` players."""
    if (options.pod_size or 0) > most:
        raise BadInput({"options.pod_size": _("One game takes at most %d players.") % most})
    size, names, levels = options.pod_size or box_seats, map(group_name, count()), list[Level]()
    while players > (most if levels else options.pod_size or most):
        if (pods := min(-(-players // size), players // 2)) < 2:  # nobody plays alone
            break
        smallest, larger = divmod(players, pods)
        if not levels and (options.advance or 0) >= smallest + bool(larger):
            message = _("The smallest pod has %(smallest)d players, so at most %(most)d can go on from each.")
            about = {"smallest": smallest, "most": smallest - (not larger)}
            raise BadInput({"options.advance": message % about})
        advance = max(1, min(options.advance or max(size, box_seats) // pods, smallest - 1))
        advance = advance if levels else options.advance or advance
        levels.append(Level({next(names): smallest + (at < larger) for at in range(pods)}, advance))
        players = pods * advance
        if 2 * len(levels) >= MAX_STAGES:
            raise BadInput({"options.advance": _("That makes too many rounds of pods. Let fewer go on.")})
    return [*levels, Level({"": players})]


def boxes_needed(levels: Sequence[Level], box_seats: int) -> int:
    return max(sum(-(-size // box_seats) for size in level.sizes.values()) for level in levels)


def odd_pods(plans: Sequence[StagePlan]) -> list[str]:
    """Return the names of those that need a stand-in, in playing order."""
    matches = (match for plan in plans if plan.kind.holds_pods for match in plan.matches)
    return list(dict.fromkeys(match.group or "" for match in matches if Nobody() in match.sources))


def with_stand_ins(plans: Sequence[StagePlan], stand_ins: Sequence[EntrantId]) -> list[StagePlan]:
    """Seat them in the odd pods, in order."""
    of_pod = dict(zip(odd_pods(plans), stand_ins, strict=True))

    def seated(match: MatchPlan) -> MatchPlan:
        sources = (Named(of_pod[match.group or ""]) if one == Nobody() else one for one in match.sources)
        return replace(match, sources=tuple(sources))

    return [
        replace(one, matches=[*map(seated, one.matches)]) if one.kind.holds_pods else one for one in plans
    ]


def pod_stages(draw: Draw, levels: Sequence[Level], pack: CircuitPack, rules: StageRules) -> list[StagePlan]:
    """Return each level's rounds and finals. An odd pod's last seat is left for its stand-in."""
    plans: list[StagePlan] = []
    for number, level in enumerate(levels):
        position, band = len(plans), ((1, sum(level.sizes.values())),)
        names = _names(number, is_last=not level.advance)
        rounds = StagePlan(names[0], POD_ROUNDS, rules.model_copy(update={"band": band}), [])
        rounds, seats = (
            _fed(rounds, level, levels[number - 1], position) if number else _seeded(rounds, level, draw)
        )
        tiles = {
            name: tuple(deal_tiles(seats_for(size), Chance(draw.random_seed, "tiles", position, name)))
            for name, size in level.sizes.items()
        }
        matches, finals = _matches(seats, tiles, pack)
        entry = EntryRules(
            intakes=(Intake(stage=position, first=1, last=2),),
            has_berths=False,
            facing_next=tuple((name, 1) for name in level.sizes),
        )
        plans += [
            replace(rounds, matches=matches, rules=rounds.rules.model_copy(update={"tiles": tiles})),
            StagePlan(names[1], POD_FINALS, StageRules(entry=entry, band=band), finals),
        ]
    return plans


def _names(number: int, *, is_last: bool) -> tuple[str, str]:
    if is_last:
        return _("Final game"), _("Final")
    if number:
        return _("Pods %d") % (number + 1), _("Pod finals %d") % (number + 1)
    return _("Pods"), _("Pod finals")


def _seeded(plan: StagePlan, level: Level, draw: Draw) -> tuple[StagePlan, dict[str, list[Source]]]:
    """The seeds go to and fro. The last of them fill whichever pods are the larger."""
    players = draw.entries
    whole_rows = min(level.sizes.values()) * len(level.sizes)
    drawn = drawn_groups(replace(draw, entries=players[:whole_rows], by_lot=False), len(level.sizes))
    pods = dict(zip(level.sizes, drawn.values(), strict=True))
    for pod, entry in zip(pods.values(), players[whole_rows:], strict=False):
        pod.append(entry)
    groups = {name: [entry.id for entry in pod] for name, pod in pods.items()}
    return replace(plan, groups=groups), {name: [Seed(one.seed) for one in pod] for name, pod in pods.items()}


def _fed(
    plan: StagePlan, level: Level, earlier: Level, position: int
) -> tuple[StagePlan, dict[str, list[Source]]]:
    """The winners are spread first, then the runners-up, and those of one pod are kept apart."""
    rounds, last = position - 2, earlier.advance
    intakes = places_in_pods(rounds + 1, 1, last)
    seats: dict[str, list[Source]] = {name: [] for name in level.sizes}
    come_from: dict[str, list[str]] = {name: [] for name in level.sizes}
    berths = []
    for place, source in ((place, source) for place in range(1, last + 1) for source in earlier.sizes):
        with_room = (name for name, size in level.sizes.items() if len(seats[name]) < size)
        name = min(with_room, key=lambda name: (len(seats[name]), come_from[name].count(source)))
        berths.append(BerthPlan(name, Origin(rounds, source, place, place)))
        seats[name].append(Berth(len(berths)))
        come_from[name].append(source)
    rules = plan.rules.model_copy(update={"entry": EntryRules(intakes=tuple(intakes), by_record=False)})
    return replace(plan, rules=rules, groups={name: [] for name in seats}, berths=tuple(berths)), seats


def _matches(
    seats: dict[str, list[Source]],
    tiles: dict[str, tuple[int, ...]],
    pack: CircuitPack,
) -> tuple[list[MatchPlan], list[MatchPlan]]:
    """Return the rounds and the finals. Each pod has tables of its own, and plays its final on the first."""
    matches, finals, tables = list[MatchPlan](), list[MatchPlan](), 0
    for name, players in seats.items():
        sources = [*players, Nobody()] if len(players) % 2 else players
        prefix = f"{name}." if name else ""
        matches += [
            replace(prefixed(match, prefix), group=name, table=tables + (match.table or 0))
            for match in round_matches(sources, tiles[name], pack)
        ]
        [final] = knockout_stage([Place(name, 1), Place(name, 2)], Knockout()).matches
        finals.append(replace(prefixed(final, prefix), pool=name or None, table=tables + 1))
        tables += len(sources) // 2
    return sorted(matches, key=lambda match: match.round), finals
