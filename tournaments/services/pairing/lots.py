"""Enters the lots of a bracket whose halves are drawn, in place of those that Cupboard drew."""

from collections.abc import Collection

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.models import LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation, changing
from tournaments.services.results.advancing import tables_changed


def enter_lots(
    event_id: int,
    upper_half: Collection[int],
    *,
    by: Actor,
    confirm: Confirmation = False,
) -> None:
    """Each of these entrants takes the upper half, and whoever shares their lot the lower. The rest stay."""
    with changing(event_id, by=by, confirm=confirm) as change:
        stage = next((one for one in change.stages if one.rules.entry and one.rules.entry.lots), None)
        if stage is None or stage.rules.entry is None:
            raise Conflict(_("This event's bracket has no lots."), code="no_lots")
        if not (berths := change.state().berths(stage)).are_known:
            raise Conflict(_("The lots come once the table is final."), code="not_due")
        seeds = {int(holder.entrant): holder.seed for holder in berths.holders.values()}
        if not seeds.keys() >= set(upper_half):
            raise BadInput({"upper_half": _("List only entrants who are in the bracket.")})
        given = dict(lot_for_upper_half(seeds[entrant], "organiser") for entrant in upper_half)
        if len(given) < len(upper_half):
            raise BadInput({"upper_half": _("Of two who share a lot, only one takes the upper half.")})
        lots = tuple(given.get(index, lot) for index, lot in enumerate(stage.rules.entry.lots))
        if lots != stage.rules.entry.lots:
            entry = stage.rules.entry.model_copy(update={"lots": lots})
            change.stage_rows[stage.position].set_rules(stage.rules.model_copy(update={"entry": entry}))
            names = change.event.entrants.filter(pk__in=upper_half).values_list("name", flat=True)
            change.log(
                LogEntry.Action.DECIDED, subject=_("Upper half of the bracket"), after=", ".join(names)
            )
            tables_changed(change)
