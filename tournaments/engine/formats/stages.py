"""The organiser's own chain of stages."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainValidator

from common.errors import BadInput
from common.options import Options, without_nulls
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_ENTRANTS, MAX_STAGES, MAX_TITLE_LENGTH
from tournaments.engine.names import checked_text, name_key, shortened
from tournaments.engine.plan import Draw, StagePlan
from tournaments.engine.rules import Intake
from tournaments.engine.stages.chain import TO_THE_END, Link, chained, stage_fault

NAME = "stages"
_STAGE_FIELDS = ("name", "format", "options", "from", "carry")
_SOURCE_FIELDS = ("stage", "first", "last", "best")
_MOST_SOURCES = 2 * MAX_STAGES


class _Chain(Format[Any]):
    """Its sport is each stage's, unless the stage names its own or is a tabletop game."""

    def read_options(self, given: Mapping[str, Any]) -> Any:
        sport = self.read_sport(given).model_dump(exclude_none=True, warnings=False)
        if sport and isinstance(stages := given.get("stages"), list | tuple):
            given = {**given, "stages": _Inheriting(stages, sport)}
        return super().read_options(given)

    def with_sport(self, plan: StagePlan, given: Mapping[str, Any]) -> StagePlan:
        return plan


class _Inheriting(NamedTuple):
    stages: object
    sport: Mapping[str, Any]  # the options of the whole event


def chain_format(formats: Sequence[Format[Any]]) -> Format[Any]:
    """Return the format whose stages may be of any of these that has a structure."""
    usable = {one.name: one for one in formats if one.structure}

    def read(value: object) -> tuple[Link, ...]:
        try:
            given = value if isinstance(value, _Inheriting) else _Inheriting(value, {})
            return _links(given.stages, given.sport, usable)
        except BadInput as refusal:
            raise ValueError(" ".join(refusal.messages)) from refusal

    class StagesOptions(Options):
        stages: Annotated[
            Any,
            PlainValidator(read),
            Field(
                title=gettext_noop("Stages"),
                description=gettext_noop("In playing order, each with where its entrants come from."),
                validate_default=True,
            ),
        ] = None

    def build(draw: Draw, options: StagesOptions) -> list[StagePlan]:
        return chained(draw, options.stages, is_custom=True)

    return _Chain(NAME, gettext_noop("Your own chain of stages"), StagesOptions, build, takes_groups=True)


def _links(value: object, sport: Mapping[str, Any], formats: Mapping[str, Format[Any]]) -> tuple[Link, ...]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_STAGES:
        raise _refusal(_("Give a list of 1 to %d stages, each with a name and a format.") % MAX_STAGES)
    names = [_name_of(given, number) for number, given in enumerate(value, 1)]
    links = []
    for position, (name, given) in enumerate(zip(names, value, strict=True)):
        try:
            links.append(_link(given, position, names, sport, formats))
        except BadInput as refusal:
            problems = (
                f"{path.removeprefix('options.')}: {text}" if "." in path else text
                for path, texts in refusal.errors.items()
                for text in texts
            )
            raise stage_fault(name, " ".join(problems)) from refusal
    return tuple(links)


def _refusal(message: str) -> BadInput:
    return BadInput({NAME: message})


def _name_of(given: object, number: int) -> str:
    if not (isinstance(given, Mapping) and isinstance(given.get("name"), str) and name_key(given["name"])):
        raise _refusal(_("Stage %d needs a name.") % number)
    return checked_text(NAME, given["name"], longest=MAX_TITLE_LENGTH)


def _link(
    given: Mapping[str, Any],
    position: int,
    names: Sequence[str],
    sport: Mapping[str, Any],
    formats: Mapping[str, Format[Any]],
) -> Link:
    _check_fields(given, _STAGE_FIELDS)
    given = without_nulls(given)
    keys, options, sources = list(map(name_key, names)), given.get("options", {}), given.get("from", [])
    if keys.index(keys[position]) < position:
        raise _refusal(_("An earlier stage has the same name."))
    chosen = formats.get(given["format"]) if isinstance(given.get("format"), str) else None
    if chosen is None or chosen.structure is None:
        raise _refusal(_("Choose its format from %s.") % ", ".join(formats))
    if not isinstance(options, Mapping):
        raise _refusal(_("Its “options” must be an object."))
    if not isinstance(sources, list | tuple) or len(sources) > _MOST_SOURCES or (position and not sources):
        raise _refusal(
            _("Say where its entrants come from, in a list “from” of 1 to %d sources.") % _MOST_SOURCES
        )
    if not isinstance(carry := given.get("carry", False), bool):
        raise _refusal(_("Its “carry” must be true or false."))
    intakes = [_intake(source, position, keys) for source in sources]
    if chosen.takes_a_sport and options.get("sport") in (None, sport.get("sport")):
        options = {**sport, **options}
    structure = partial(_structure, chosen, chosen.read_options(options), options)
    return Link(structure, names[position], intakes, carry)


def _structure(chosen: Format[Any], options: Options, given: Mapping[str, Any], draw: Draw) -> StagePlan:
    assert chosen.structure
    return chosen.with_sport(chosen.structure(chosen.in_its_sport(draw, given), options), given)


def _intake(source: object, position: int, keys: Sequence[str]) -> Intake:
    if not isinstance(source, Mapping):
        raise _refusal(_("Each of its sources must be an object with “first” and “last”."))
    _check_fields(source, _SOURCE_FIELDS)
    first, last, best, name = (source.get(field) for field in ("first", "last", "best", "stage"))
    for number in (first, *(one for one in (last, best) if one is not None)):
        if type(number) is not int or not 1 <= number <= MAX_ENTRANTS:
            raise _refusal(_("“first”, “last” and “best” are whole numbers from 1 to %d.") % MAX_ENTRANTS)
    if last is not None and last < first:
        raise _refusal(_("It takes places %(first)d to %(last)d. Give the better place first.") % source)
    if name is None:
        return Intake(stage=None, first=first, last=last or TO_THE_END, best=best)
    if not isinstance(name, str) or name_key(name) not in keys:
        raise _refusal(
            _("It takes from “%s”, and there is no such stage.") % shortened(str(name), MAX_TITLE_LENGTH)
        )
    if (stage := keys.index(name_key(name))) >= position:
        raise _refusal(_("It takes from “%s”, which doesn't come before it.") % name)
    return Intake(stage=stage, first=first, last=last or TO_THE_END, best=best)


def _check_fields(given: Mapping[str, Any], known: Sequence[str]) -> None:
    for field in (field for field in given if field not in known):
        message = _("There is no field “%(field)s”. The fields are %(known)s.")
        raise _refusal(message % {"field": shortened(field, MAX_TITLE_LENGTH), "known": ", ".join(known)})
