"""Byes and absences: those that the organiser gives, and the half-point byes that players ask for."""

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.board.half_byes import half_byes_open
from tournaments.engine.event import LiveStage
from tournaments.models import Entrant, Event, LogEntry, SitOut
from tournaments.models.phrases import as_phrase
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing, changing_from_seat
from tournaments.services.events.field import planned_stages
from tournaments.services.pairing.proposals import paired_stage, stage_named
from tournaments.services.pairing.rounds import pair_round_again
from tournaments.services.results.advancing import tables_changed

HALF_BYE = SitOut.Kind.HALF_BYE


def set_sit_out(
    event_id: int,
    entrant_id: int,
    number: int,
    kind: SitOut.Kind | None,
    *,
    by: Actor,
    confirm: Confirmation = False,
    stage_name: str = "",
) -> None:
    """With no kind, the entrant plays after all. For a round that is paired but unplayed, it pairs again.

    A half-point bye can also be given or taken away for a round that the entrant has missed.
    """
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant = change.entrant(entrant_id)
        stage, paired = _stage_and_rounds_paired(change, entrant, stage_name)
        if not 1 <= number <= (rounds := stage.rules.paired_rounds):
            raise BadInput({"round": _("This event has rounds 1 to %d.") % rounds})
        if kind == HALF_BYE and not stage.kind.takes_half_byes(stage.rules):
            raise BadInput({"kind": _("A half-point bye counts as a draw, and these matches have none.")})
        if (before := _kinds(entrant, stage).get(number)) == kind:
            return
        _store(change, entrant, stage, number, before, kind)
        if number > paired:
            return
        if HALF_BYE in (before, kind) and _stays_out(change, entrant, stage, number, kind):
            tables_changed(change)
        else:
            pair_round_again(change, change.stages[stage.position], number, mend=True)


def ask_for_half_bye(key: str, number: int, *, wanted: bool = True) -> None:
    """A player asks for one, or takes it back. Asking again changes nothing."""
    with changing_from_seat(key) as (change, person):
        if person.entrant is None or person.entrant.departure:
            raise Conflict(_("You aren't playing in this event."), code="no_half_bye")
        stage, paired = _stage_and_rounds_paired(change, person.entrant, "")
        kinds = _kinds(person.entrant, stage)
        if (kinds.get(number) == HALF_BYE) == wanted:
            return
        if 1 <= number <= paired:
            raise Conflict(_("Round %d is already paired. Ask the organiser.") % number, code="no_half_bye")
        is_in = len(change.stages) < 2 or stage.name == own_stage(change, person.entrant)
        most = stage.rules.half_byes if is_in and stage.kind.takes_half_byes(stage.rules) else 0
        if wanted and number not in half_byes_open(most, stage.rules.paired_rounds, paired, kinds)["rounds"]:
            message = _("You can't ask for a half-point bye in round %d. Ask the organiser.")
            if most and list(kinds.values()).count(HALF_BYE) >= most:
                message = _(
                    "You have no half-point bye left for round %d. Take one back, or ask the organiser."
                )
            raise Conflict(message % number, code="no_half_bye")
        _store(change, person.entrant, stage, number, kinds.get(number), HALF_BYE if wanted else None)


def _kinds(entrant: Entrant, stage: LiveStage) -> dict[int, str]:
    """By round."""
    return dict(entrant.sit_outs.filter(stage=stage.position).values_list("round_number", "kind"))


def _store(
    change: Change, entrant: Entrant, stage: LiveStage, number: int, before: str | None, kind: str | None
) -> None:
    entrant.sit_outs.filter(stage=stage.position, round_number=number).delete()
    if kind:
        entrant.sit_outs.create(stage=stage.position, round_number=number, kind=kind)
    change.log(
        LogEntry.Action.SAT_OUT,
        subject=_("%(name)s, round %(round)d") % {"name": entrant.name, "round": number},
        before=_sit_out_in_words(SitOut.Kind(before), stage) if before else "",
        after=_sit_out_in_words(SitOut.Kind(kind), stage) if kind else "",
    )


def _stays_out(change: Change, entrant: Entrant, stage: LiveStage, number: int, kind: str | None) -> bool:
    """Whether they have no match in that paired round, and this gives them none."""
    matches = [match for match in change.state().matches_in(stage) if match.plan.round >= number]
    if kind == SitOut.Kind.BYE or any(
        m.plan.round == number and entrant.pk in m.state.entrants for m in matches
    ):
        return False
    return kind is not None or any(match.plan.round > number or match.state.result for match in matches)


def _sit_out_in_words(kind: SitOut.Kind, stage: LiveStage) -> str:
    is_no_win = kind == SitOut.Kind.BYE and stage.rules.places
    return _("Awarded bye: a table’s average points") if is_no_win else as_phrase(kind.label)


def _stage_and_rounds_paired(change: Change, entrant: Entrant, stage_name: str) -> tuple[LiveStage, int]:
    """Unless the stage is named, it is the entrant's own."""
    if change.event.status == Event.Status.DRAFT:
        plans = enumerate(planned_stages(change.event))
        stages = [LiveStage(at, one.name, one.kind, one.rules) for at, one in plans if one.kind.pairer]
        if not stages:
            raise Conflict(_("Only Swiss and pods are paired round by round."), code="not_swiss")
        stage = stage_named(stages, stage_name) if stage_name else stages[0]
        return stage, 0
    stage = paired_stage(change.event, change.view(), stage_name or own_stage(change, entrant))
    return stage, change.state().rounds_in(stage)


def own_stage(change: Change, entrant: Entrant) -> str:
    """Return the name of their latest stage that is paired round by round."""
    return next((one.name for one in reversed(change.stages_of(entrant)) if one.kind.pairer), "")
