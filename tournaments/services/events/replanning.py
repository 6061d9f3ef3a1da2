"""Brings a started event's stages into line with a new plan.

The stored draw may have been reseeded or read from a file, so it is never compared with a plan. Two plans of
the same field are compared instead, and only what differs between them is done.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from common.errors import Conflict
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.paths import UNDECIDED, Named
from tournaments.engine.plan import Fixture, MatchPlan, StagePlan
from tournaments.hosts.catalogue import find_format
from tournaments.models import Match, SitOut
from tournaments.services.change import Change
from tournaments.services.events.drawing import draw_of, store_stage
from tournaments.services.pairing.first_rounds import delete_matches, pair_first_round
from tournaments.services.pairing.planned_matches import free_numbers, store_matches
from tournaments.services.results.advancing import draw_changed
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch

FILE_KEY = "F-"  # begins the key of a match that a file brought


def plans_for(change: Change, options: Mapping[str, Any]) -> list[StagePlan]:
    """Return the stages that these options give the event's present field."""
    draw = draw_of(change.event)
    seeds = {entry.id: entry.seed for entry in draw.entries}
    fixtures = tuple(
        Fixture(match.plan.key, seeds[home.entrant], seeds[away.entrant], match.plan.round)
        for match in change.matches(change.event.matches.filter(key__startswith=FILE_KEY))
        for home, away in [match.plan.sources]
        if isinstance(home, Named) and isinstance(away, Named) and not change.stages[0].kind.pairs_rounds
    )
    has_fixed_lines = any(stage.rules.entry and not stage.has_berths for stage in change.stages)
    draw = replace(draw, fixtures=fixtures, keeps_clubs_apart=not has_fixed_lines)
    return find_format(change.event.format).plan(draw, options)


def replan(
    change: Change,
    before: Sequence[StagePlan],
    after: Sequence[StagePlan],
    *,
    recounted: Collection[int] = (),
    keep_first: bool = False,
) -> None:
    """A stage that hasn't begun is drawn again. `recounted` has those whose number of rounds was changed."""
    redrawn: set[int] = set()
    for position, (old, new) in enumerate(zip_longest(before, after)):
        stage = change.stages[position] if position < len(change.stages) else None
        if stage and old and new:
            has_lost_its_groups = stage.rules.entry and not redrawn.isdisjoint(stage.rules.entry.sources)
            is_same = (keep_first and not position) or (
                _structure(old) == _structure(new) and not has_lost_its_groups
            )
            if is_same or _has_begun(change, stage):
                if not is_same:
                    _mend_matches(change, stage, old, new)
                _mend_rules(change, stage, old, new, is_recounted=position in recounted)
                continue
        elif stage and _has_begun(change, stage):
            raise _begun(stage)
        redrawn.add(position)

    for position in sorted(redrawn & set(range(len(change.stages))), reverse=True):
        delete_matches(change, change.state().matches_in(change.stages[position]))
        change.stage_rows[position].delete()
    del change.stage_rows[len(after) :]
    _forget_what_no_stage_takes(change, after)
    for position in sorted(redrawn & set(range(len(after)))):
        store_stage(change, position, after[position])
    for position in sorted(redrawn & set(range(len(after)))):
        _add(change, change.stages[position], after[position].matches)
        if change.stages[position].kind.pairs_rounds and not change.stages[position].has_berths:
            pair_first_round(change, change.stages[position])
    draw_changed(change)
    fit_in(change)


def _structure(plan: StagePlan) -> tuple[object, ...]:
    entry = plan.rules.entry
    return plan.kind, plan.matches, plan.groups, len(plan.berths), entry and (entry.intakes, entry.carry)


def _has_begun(change: Change, stage: LiveStage) -> bool:
    matches = Match.objects.filter(round__stage=change.stage_rows[stage.position])
    return matches.filter(Q(result__isnull=False) | Q(status=Status.PLAYING)).exists()


def _begun(stage: LiveStage) -> Conflict:
    message = _("“%s” has begun, so only its points, ranking, rounds and matches not yet played can change.")
    return Conflict(message % stage.name, code="stage_begun")


def _mend_matches(change: Change, stage: LiveStage, old: StagePlan, new: StagePlan) -> None:
    """A bracket may gain or lose matches that aren't played, and any such match may change its length."""
    was, wanted = ({match.key: match for match in plan.matches} for plan in (old, new))
    stored = {match.plan.key: match for match in change.state().matches_in(stage)}
    differing = {key for key in was.keys() | wanted.keys() if was.get(key) != wanted.get(key)}
    for key in differing:
        if key in was and key in wanted:
            may_change = replace(was[key], best_of=wanted[key].best_of) == wanted[key]
        else:
            may_change = (was.get(key) or wanted[key]).group is None
        if not may_change or (key in stored and stored[key].state.result):
            raise _begun(stage)
    if _structure(replace(old, matches=new.matches)) != _structure(new):
        raise _begun(stage)
    delete_matches(change, [stored[key] for key in differing - wanted.keys() if key in stored])
    for key in differing & wanted.keys() & stored.keys():
        _set_length(stored[key], wanted[key].best_of)
    _add(change, stage, [match for key, match in wanted.items() if key in differing and key not in stored])


def _set_length(match: StoredMatch, best_of: int) -> None:
    """A result that is being typed for the old length goes stale."""
    Match.objects.filter(pk=match.id).update(best_of=best_of, version=F("version") + 1)
    match.plan, match.version = replace(match.plan, best_of=best_of), match.version + 1


def _mend_rules(
    change: Change, stage: LiveStage, old: StagePlan, new: StagePlan, *, is_recounted: bool
) -> None:
    differing = {name: value for name, value in new.rules if value != getattr(old.rules, name)}
    differing.pop("paired_rounds", None)
    if is_recounted and stage.kind.pairs_rounds:
        differing["paired_rounds"] = new.rules.paired_rounds
        _drop_rounds_after(change, stage, new.rules.paired_rounds)
    if differing.pop("entry", None) and stage.rules.entry and stage.rules.entry.thirds and new.rules.entry:
        differing["entry"] = stage.rules.entry.model_copy(update={"thirds": new.rules.entry.thirds})
    if "best_of" in differing and stage.kind.pairs_rounds:
        for match in change.state().matches_in(stage):
            if not match.state.result:
                _set_length(match, new.rules.best_of)
    row = change.stage_rows[stage.position]
    row.name = new.name if new.name != old.name else row.name
    row.set_rules(stage.rules.model_copy(update=differing))


def _drop_rounds_after(change: Change, stage: LiveStage, last: int) -> None:
    matches = [match for match in change.state().matches_in(stage) if match.plan.round > last]
    for match in (match for match in matches if match.state.result):
        message = _("Round %(round)d of “%(stage)s” has a result, so there can't be fewer rounds.")
        raise Conflict(message % {"round": match.plan.round, "stage": stage.name}, code="stage_begun")
    delete_matches(change, matches)
    change.stage_rows[stage.position].rounds.filter(number__gt=last).delete()


def _forget_what_no_stage_takes(change: Change, plans: Sequence[StagePlan]) -> None:
    paired = [position for position, plan in enumerate(plans) if plan.kind.pairs_rounds]
    SitOut.objects.filter(entrant__event=change.event).exclude(stage__in=paired).delete()
    change.event.adjustments.exclude(
        stage__in=[at for at, plan in enumerate(plans) if plan.rules.table]
    ).delete()


def _add(change: Change, stage: LiveStage, plans: Sequence[MatchPlan]) -> None:
    """Their sides are looked up afterwards."""
    numbers = islice(free_numbers(change, stage), len(plans))
    waiting = [
        LiveMatch(plan, number, MatchState((UNDECIDED,) * len(plan.sources)), stage.position)
        for plan, number in zip(plans, numbers, strict=True)
    ]
    store_matches(change, stage, waiting)
