"""An event's options in the words of the admin's labels, for its history."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from pydantic.fields import FieldInfo

from common.phrases import joined
from common.phrases import phrase as _
from tournaments.engine.criteria import STEPS
from tournaments.engine.criterion_words import step_title
from tournaments.engine.named_rankings import NAMED_RANKINGS, RANKING_TITLES
from tournaments.engine.rules import Ranking
from tournaments.engine.sports import sport_named
from tournaments.engine.sports.words import Words
from tournaments.engine.stages.chain import same_stages
from tournaments.hosts.catalogue import FORMATS
from tournaments.services.events.source_wording import source_in_words

Options = Mapping[str, Any]
_Rules = dict[str, tuple[str, str]]  # by each rule's name, its label and its value


def describe_format(format_name: str, options: Options) -> str:
    """Return its title, with the options that were given and any stages."""
    chosen = [one for name, one in _rules(format_name, options).items() if name in options]
    return _with_details(_(FORMATS[format_name].title), chosen, map(_describe_stage, _stages(options)))


def changed_rules(format_name: str, old: Options, new: Options) -> Iterator[tuple[str, str, str]]:
    """Yield each rule that differs: its label, what it was and what it is."""
    yield from _differences(_rules(format_name, old), _rules(format_name, new))
    for was, stage in stages_side_by_side(old, new):
        if was and stage:
            # Under a new format, an option that the old one lacks is told only if it was chosen.
            unset = dict.fromkeys(stage.get("options", {}), ("", ""))
            for label, before, after in _differences(unset | _stage_rules(was), _stage_rules(stage)):
                yield joined(", ", [stage["name"], label]), before, after
        else:
            yield _("Stages"), _describe_stage(was) if was else "", _describe_stage(stage) if stage else ""


def stages_side_by_side(old: Options, new: Options) -> list[tuple[Options | None, Options | None]]:
    """Return each stage as it was and as it is: the new ones in order, then those that were removed."""
    were, are = _stages(old), _stages(new)
    found = same_stages([stage["name"] for stage in were], [stage["name"] for stage in are])
    kept = [(None if at is None else were[at], stage) for at, stage in zip(found, are, strict=True)]
    return [*kept, *((stage, None) for at, stage in enumerate(were) if at not in found)]


def _stages(options: Options) -> list[Options]:
    return list(options.get("stages") or ())


def _differences(old: _Rules, new: _Rules) -> Iterator[tuple[str, str, str]]:
    for name, (label, after) in new.items():
        if name in old and (before := old[name][1]) != after:
            yield label, before, after


def _rules(format_name: str, options: Options) -> _Rules:
    chosen = FORMATS[format_name]
    sport = sport_named(options.get("sport"))
    values = {**chosen.defaults, **sport.options, **options}
    return {
        name: (_(option.title or name), _in_words(values.get(name, option.default), option, sport.words))
        for name, option in chosen.option_fields.items()
        if name != "stages"
    }


def _stage_rules(stage: Options) -> _Rules:
    sources = (
        source_in_words(one.get("stage"), one["first"], one.get("last"), one.get("best"), has_groups=False)
        for one in stage.get("from", ())
    )
    return {
        "name": (_("Stage’s name"), stage["name"]),
        "format": (_("Played as"), _(FORMATS[stage["format"]].title)),
        "from": (_("Takes from"), joined(", ", sources)),
        "carry": (_("Carry results"), _("Yes") if stage.get("carry") else _("No")),
        **_rules(stage["format"], stage.get("options", {})),
    }


def _describe_stage(stage: Options) -> str:
    rules, given = _stage_rules(stage), {**stage, **stage.get("options", {})}
    chosen = [one for name, one in rules.items() if name in given and name != "name"]
    return _with_details(stage["name"], chosen)


def _with_details(title: str, rules: Iterable[tuple[str, str]], more: Iterable[str] = ()) -> str:
    details = joined("; ", [*(joined(": ", rule) for rule in rules), *more])
    return _("%(title)s (%(details)s)") % {"title": title, "details": details} if details else title


def _in_words(value: Any, option: FieldInfo, words: Words) -> str:
    if value is None:
        return _("Not set")
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    titles: Mapping[Any, str] = {}
    if isinstance(option.json_schema_extra, dict):
        titles = dict(cast(Any, option.json_schema_extra["labels"]))
    elif option.annotation is Ranking:
        steps = {step: step_title(step, words) for step in STEPS}
        titles = steps if isinstance(value, list | tuple) else RANKING_TITLES
        if isinstance(value, Ranking):
            name = next((name for name, ranking in NAMED_RANKINGS.items() if ranking == value), None)
            value, titles = (name, RANKING_TITLES) if name else (value.criteria, steps)
    parts = value if isinstance(value, list | tuple) else [value]
    return joined(", ", (_(titles[part]) if titles and part in titles else str(part) for part in parts))
