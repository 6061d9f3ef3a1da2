"""Brings a started event's stages into line with a new plan.

The stored draw may have been reseeded or read from a file, so it is never compared with a plan. Two plans of
the same field are compared instead, and only what differs between them is done.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from django.db.models import Exists, F, OuterRef, Q

from common.errors import Conflict
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.fide.stage import follows_fide
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.pairing import Note
from tournaments.engine.paths import UNDECIDED, Named, Seed
from tournaments.engine.plan import Draw, Entry, Fixture, MatchPlan, StagePlan
from tournaments.engine.rules import FOOTBALL
from tournaments.hosts.catalogue import find_format
from tournaments.models import EntrantFact, LogEntry, Match, Move, Play
from tournaments.services.change import Change
from tournaments.services.events.drawing import draw_of, store_stage
from tournaments.services.events.moving_stages import link_positions, move_stages, moved_rules, new_positions
from tournaments.services.games.dealing import deal_pods
from tournaments.services.games.stand_ins import stand_ins_of, store_stand_ins, with_placeholders
from tournaments.services.pairing.first_rounds import delete_matches, pair_at_once
from tournaments.services.pairing.planned_matches import free_numbers, store_matches
from tournaments.services.results.advancing import draw_changed
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import FILE_KEY, StoredMatch


def plans_for(change: Change, newcomers: Sequence[Entry] = ()) -> list[StagePlan]:
    """Return the stages that the event's present options give its present field."""
    draw, host = _present_draw(change, newcomers), change.format_host
    if host:
        draw = with_placeholders(draw, len(host.stand_ins(draw)))
    return find_format(change.event.format, host).plan(draw, change.event.options)


def _present_draw(change: Change, newcomers: Sequence[Entry] = ()) -> Draw:
    """It has no stand-ins."""
    draw, pools = draw_of(change.event), _pools_of_late_seeds(change)
    entries = (
        replace(one, group=pools[one.seed], is_late=True) if one.seed in pools else one
        for one in draw.entries
        if not one.is_a_stand_in
    )
    draw = replace(draw, entries=(*entries, *newcomers))
    seeds = {entry.id: entry.seed for entry in draw.entries}
    fixtures = tuple(
        Fixture(match.plan.key, seeds[home.entrant], seeds[away.entrant], match.plan.round)
        for match in change.matches(change.event.matches.filter(key__startswith=FILE_KEY))
        for home, away in [match.plan.sources]
        if isinstance(home, Named) and isinstance(away, Named) and not change.stages[0].kind.pairer
    )
    listed = [change.stages[at] for at in link_positions(change.stages)]
    has_fixed_lines = any(stage.rules.entry and not stage.has_berths for stage in listed)
    drawn = tuple((str(stage.name), stage.mark) for stage in listed)
    return replace(draw, fixtures=fixtures, keeps_clubs_apart=not has_fixed_lines, drawn=drawn)


def _pools_of_late_seeds(change: Change) -> dict[int, str]:
    """Return, by seed, which of several brackets side by side each late entrant joined."""
    noted = change.event.matches.exclude(pool="").exclude(notes=[])
    return {
        max(source.number for source in match.plan.sources if isinstance(source, Seed)): match.plan.pool or ""
        for match in change.matches(noted)
        if Note.LATE_ENTRY in match.plan.notes
    }


def replan(
    change: Change,
    before: Sequence[StagePlan],
    after: Sequence[StagePlan],
    *,
    recounted: Collection[int] = (),
    joined: int | None = None,
    deals_again: bool = False,
) -> None:
    """Mend each stage, or else draw it again.

    `recounted` has those whose number of rounds was changed. `joined` is one that has taken in a latecomer.
    With `deals_again` a game is drawn again even if its matches stay the same.
    """
    stand_ins = change.format_host.stand_ins(_present_draw(change)) if change.format_host else []
    places = new_positions(change.stages, after)
    redrawn, dropped = set(range(len(after))), []
    for stage, old in zip(change.stages, before, strict=True):
        position = places.get(stage.position)
        # What a game has dealt is stored under its position.
        is_a_new_game = stage.kind.holds_pods and (deals_again or position != stage.position)
        if position is not None and not is_a_new_game:
            old, new = replace(old, rules=moved_rules(old.rules, places)), after[position]
            has_lost_its_groups = stage.rules.entry and any(s in dropped for s in stage.rules.entry.sources)
            if position == joined or (_can_be_mended(old, new) and not has_lost_its_groups):
                if position == joined:
                    _grow(change, stage, new)
                else:
                    _mend_matches(change, stage, old, new)
                _mend_rules(change, stage, old, new, is_recounted=position in recounted)
                redrawn.remove(position)
                continue
        if stage.kind.is_of_pods:
            _check_game_is_open(change, stage, is_moved=position not in (None, stage.position))
        elif begun_matches(change, stage):
            raise _begun(stage, is_removed=position is None)
        dropped.append(stage.position)
        if position is not None:
            _note_new_draw(change, stage, position, after[position].name)

    has_lost_its_game = any(change.stages[position].kind.holds_pods for position in dropped)
    for position in reversed(dropped):
        delete_matches(change, change.state().matches_in(change.stages[position]))
        change.stage_rows[position].delete()
    change.stage_rows[:] = [row for row in change.stage_rows if row.position not in dropped]
    if has_lost_its_game:
        EntrantFact.objects.filter(entrant__event=change.event).delete()
        change.sides.former_names.update(stand_ins_of(change.event).values_list("id", "name"))
        stand_ins_of(change.event).delete()
    if new_pods := [position for position in sorted(redrawn) if after[position].kind.holds_pods]:
        after = store_stand_ins(change.event, stand_ins, after)
    move_stages(change, places, len(before), after)
    for position in sorted(redrawn):
        store_stage(change, position, after[position])
    for position in sorted(redrawn):
        _add(change, change.stages[position], after[position].matches)
        if change.stages[position].kind.pairer and not change.stages[position].has_berths:
            pair_at_once(change, change.stages[position])
    draw_changed(change)
    deal_pods(change, [position for position in new_pods if not change.stages[position].has_berths])
    fit_in(change)


def _check_game_is_open(change: Change, stage: LiveStage, *, is_moved: bool) -> None:
    """Online a game begins when it is dealt, and at a table with its first result."""
    if not (change.event.plays.exists() or begun_matches(change, stage)):
        return
    message = (
        _("The game in “%s” has begun, so no stage can be added or removed ahead of it.")
        if is_moved
        else _("The game in “%s” has begun, so its options, players and seats are fixed.")
    )
    raise Conflict(message % stage.name, code="stage_begun")


def _note_new_draw(change: Change, stage: LiveStage, position: int, name: str) -> None:
    """Log it, and keep the stage from starting before its players were told to come."""
    matches = [match for match in change.state().matches_in(stage) if match.is_to_be_played]
    starts = [match.slot.starts_at for match in matches if match.slot.starts_at]
    if starts and change.event.day:
        change.held_until[position] = min(starts)
        what = _("drawn again, and its matches have new times and tables")
    else:
        what = _("drawn again, and its matches have lost their dates") if starts else _("drawn again")
    change.log(LogEntry.Action.PAIRING_CHANGED, subject=name, after=what)


def _frame(plan: StagePlan) -> tuple[object, ...]:
    entry, sport = plan.rules.entry, plan.rules.sport or FOOTBALL
    drawn_by = sport.numbers_tables, follows_fide(plan.rules)
    return plan.kind, plan.groups, len(plan.berths), entry and (entry.intakes, entry.carry), drawn_by


def _can_be_mended(old: StagePlan, new: StagePlan) -> bool:
    """Whether they differ only in matches' lengths and tables, and in some of a bracket's that one lacks."""
    was, wanted = ({one.key: replace(one, best_of=1, table=None) for one in p.matches} for p in (old, new))
    shared, every = was.keys() & wanted.keys(), was | wanted
    return (
        _frame(old) == _frame(new)
        and bool(shared or not every)
        and all(was[key] == wanted[key] for key in shared)
        and all(every[key].group is None for key in every.keys() - shared)
    )


def begun_matches(change: Change, stage: LiveStage) -> set[str]:
    """Return the keys of those with a result, a running score or a game in play."""
    moves = Move.objects.filter(play__match=OuterRef("pk"), play__status=Play.Status.LIVE)
    matches = Match.objects.filter(round__stage=change.stage_rows[stage.position])
    begun = matches.filter(Q(result__isnull=False) | Q(status=Status.PLAYING) | Exists(moves))
    return set(begun.values_list("key", flat=True))


def _begun(stage: LiveStage, *, is_removed: bool = False) -> Conflict:
    message = (
        _("“%s” has begun, so it can't be removed. To rename it, change nothing else ahead of it.")
        if is_removed
        else _("“%s” has begun, so only its points, ranking, rounds and matches not yet played can change.")
    )
    return Conflict(message % stage.name, code="stage_begun")


def _mend_matches(change: Change, stage: LiveStage, old: StagePlan, new: StagePlan) -> None:
    """A bracket may gain or lose matches that haven't begun, and any with no result may change its length."""
    was, wanted = ({one.key: replace(one, table=None) for one in plan.matches} for plan in (old, new))
    if not (differing := {key for key in was.keys() | wanted.keys() if was.get(key) != wanted.get(key)}):
        return
    stored = {match.plan.key: match for match in change.state().matches_in(stage)}
    for key in differing & begun_matches(change, stage):
        if key not in wanted:
            raise _begun(stage)
        if stored[key].state.result:
            message = _(
                "“%(stage)s” has begun, and match %(match)d has a result, so it keeps its length. "
                "To make only a knockout’s later rounds longer, give its finals a best-of."
            )
            raise Conflict(message % {"stage": stage.name, "match": stored[key].number}, code="stage_begun")
    delete_matches(change, [stored[key] for key in differing - wanted.keys() if key in stored])
    kept = differing & wanted.keys() & stored.keys()
    for best_of in {wanted[key].best_of for key in kept}:
        _set_length([stored[key] for key in kept if wanted[key].best_of == best_of], best_of)
    _add(change, stage, [one for one in new.matches if one.key in differing and one.key not in stored])


def _grow(change: Change, stage: LiveStage, new: StagePlan) -> None:
    """With one more in a bracket there may be more places to play for. Everyone's first match stays."""
    wanted = [match for match in new.matches if match.group is None]
    stored = {match.plan.key: match for match in change.state().matches_in(stage)} if wanted else {}
    for plan in (plan for plan in wanted if plan.key in stored):
        match = stored[plan.key]
        if (match.plan.label, match.plan.bracket) != (plan.label, plan.bracket):
            Match.objects.filter(pk=match.id).update(label=plan.label, bracket=plan.bracket or "")
            match.plan = replace(match.plan, label=plan.label, bracket=plan.bracket)
        if match.plan.best_of != plan.best_of and not match.state.result:
            _set_length([match], plan.best_of)
    if added := [plan for plan in wanted if plan.key not in stored]:
        _add(change, stage, added)


def _set_length(matches: Sequence[StoredMatch], best_of: int) -> None:
    """A result that is being typed for the old length goes stale."""
    rows = Match.objects.filter(pk__in=[match.id for match in matches])
    rows.update(best_of=best_of, version=F("version") + 1)
    for match in matches:
        match.plan, match.version = replace(match.plan, best_of=best_of), match.version + 1


def _mend_rules(
    change: Change, stage: LiveStage, old: StagePlan, new: StagePlan, *, is_recounted: bool
) -> None:
    differing = {name: value for name, value in new.rules if value != getattr(old.rules, name)}
    differing.pop("paired_rounds", None)
    differing.pop("mark", None)
    was, wanted = (plan.rules.places and plan.rules.places.lowest_wins for plan in (old, new))
    if was != wanted and any(match.state.result for match in change.state().matches_in(stage)):
        message = _(
            "“%s” has results whose places follow their scores. Clear them to change which score wins."
        )
        raise Conflict(message % stage.name, code="stage_begun")
    sports = [plan.rules.sport or FOOTBALL for plan in (old, new)]
    is_another_sport = sports[0].name != sports[1].name and not all(one.is_football for one in sports)
    if is_another_sport and not new.rules.places and begun_matches(change, stage):
        message = _(
            "“%s” has results that were scored by another sport's rules. Clear them, "
            "or load your file again as a new event with this sport."
        )
        raise Conflict(message % stage.name, code="stage_begun")
    if is_recounted and stage.kind.pairer:
        differing["paired_rounds"] = new.rules.paired_rounds
        _drop_rounds_after(change, stage, new.rules.paired_rounds)
    if differing.pop("entry", None) and stage.rules.entry and stage.rules.entry.thirds and new.rules.entry:
        differing["entry"] = stage.rules.entry.model_copy(update={"thirds": new.rules.entry.thirds})
    if "best_of" in differing and stage.kind.pairer:
        unplayed = [match for match in change.state().matches_in(stage) if not match.state.result]
        _set_length(unplayed, new.rules.best_of)
    row = change.stage_rows[stage.position]
    row.name = new.name if new.name != old.name else row.name
    row.set_rules(stage.rules.model_copy(update=differing))


def _drop_rounds_after(change: Change, stage: LiveStage, last: int) -> None:
    matches = [match for match in change.state().matches_in(stage) if match.plan.round > last]
    begun = begun_matches(change, stage)
    for match in (match for match in matches if match.plan.key in begun):
        message = _("Round %(round)d of “%(stage)s” has begun, so there can't be fewer rounds.")
        raise Conflict(message % {"round": match.plan.round, "stage": stage.name}, code="stage_begun")
    delete_matches(change, matches)
    change.stage_rows[stage.position].rounds.filter(number__gt=last).delete()


def _add(change: Change, stage: LiveStage, plans: Sequence[MatchPlan]) -> None:
    """Their sides are looked up afterwards."""
    numbers = islice(free_numbers(change, stage), len(plans))
    waiting = [
        LiveMatch(plan, number, MatchState((UNDECIDED,) * len(plan.sources)), stage.position)
        for plan, number in zip(plans, numbers, strict=True)
    ]
    store_matches(change, stage, waiting)
