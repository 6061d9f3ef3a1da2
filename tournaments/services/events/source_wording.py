"""Says whom a stage takes."""

from common.phrases import ordinal
from common.phrases import phrase as _


def source_in_words(
    stage: str | None,
    first: int,
    last: int | None,
    best: int | None,
    *,
    has_groups: bool,
    of_pods: bool = False,
) -> str:
    """With no stage they are the event's seeds, and with no `last` they run to the end."""
    if stage is None:
        if first == last:
            return _("Seed %d") % first
        seeds = _("Seeds %(first)d to %(last)d") if last else _("Seeds from %(first)d down")
        return seeds % {"first": first, "last": last}
    places: str = ordinal(first)
    if first != last:
        span = _("%(first)s to %(last)s") if last else _("%(first)s and below")
        places = span % {"first": places, "last": ordinal(last or first)}
    text = _("%(places)s of each group in %(stage)s") if has_groups else _("%(places)s in %(stage)s")
    if has_groups and of_pods:
        text = _("%(places)s of each pod in %(stage)s")
    text %= {"places": places, "stage": stage}
    return _("%(source)s: the best %(count)d") % {"source": text, "count": best} if best else text
