"""A game's cards and board numbers, as data."""

import json
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar, cast

import tomli_w
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictStr, ValidationError
from pydantic_core import ErrorDetails, to_json

from common.errors import BadInput
from common.options import reason_for
from common.text import gettext as _
from games.core.decoding import decoded

MAX_PACK_BYTES = 500_000
_FAULTS_LISTED = 20
# tomllib takes a kilobyte for each part of a dotted key, and more by the square of a key's length.
_MOST_DOTS, _MOST_DOTS_IN_A_LINE = 20_000, 100

Path: TypeAlias = tuple[str | int, ...]


def _printable(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text or not text.isprintable():
        raise ValueError(_("Give a name, in printable characters."))
    return text


Name = Annotated[StrictStr, Field(max_length=60), AfterValidator(_printable)]


def whole(least: int, most: int) -> Any:
    return Field(strict=True, ge=least, le=most)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Pack(Part):
    """Each game's own also has `game`, fixed to the game's name."""

    format: Literal[1]

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self  # it never changes, so copies of a state can share it

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True, by_alias=True)

    def as_toml(self) -> str:
        return tomli_w.dumps(self.as_data())


PackT = TypeVar("PackT", bound=Pack)


class BadPack(BadInput):
    def __init__(self, faults: Sequence[tuple[Path, str]]) -> None:
        self.faults = faults
        lines = [f"{_place(path)}: {reason}" if path else reason for path, reason in faults[:_FAULTS_LISTED]]
        if len(faults) > len(lines):
            lines.append(_("And %d more.") % (len(faults) - len(lines)))
        super().__init__({"pack": lines})


def read_pack(pack_type: type[PackT], data: Mapping[str, Any]) -> PackT:
    try:
        return pack_type.model_validate(data)
    except ValidationError as invalid:
        errors = invalid.errors()
        # A list also counts as short for each faulty member, which misleads.
        holders = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
        faults = [
            (e["loc"], _reason(e)) for e in errors if e["type"] != "too_short" or e["loc"] not in holders
        ]
        # In another game's pack, or a later release's, every other fault is noise.
        raise BadPack([f for f in faults if f[0] in (("format",), ("game",))] or faults) from invalid


def read_stored_pack(pack_type: type[PackT], data: Mapping[str, Any]) -> PackT:
    """Every read and write of a game needs its pack, and a big one is slow to check."""
    return cast(PackT, _read_json(pack_type, to_json(data)))  # quicker than json.dumps


@lru_cache(maxsize=32)
def _read_json(pack_type: type[Pack], text: bytes) -> Pack:
    return read_pack(pack_type, json.loads(text))


def read_pack_file(pack_type: type[PackT], content: bytes) -> PackT:
    if len(content) > MAX_PACK_BYTES:
        raise BadPack([((), _("A pack holds at most %d kB.") % (MAX_PACK_BYTES // 1000))])
    if (text := decoded(content)) is None:
        raise BadPack([((), _("This isn't text that can be read. Save the file as UTF-8."))])
    dots = [line.count(".") for line in str(text).split("\n")]
    if sum(dots) > _MOST_DOTS or max(dots) > _MOST_DOTS_IN_A_LINE:
        message = _("A pack holds at most %(all)d dots, and %(line)d in one line.")
        raise BadPack([((), message % {"all": _MOST_DOTS, "line": _MOST_DOTS_IN_A_LINE})])
    try:
        data = tomllib.loads(str(text))
    except (ValueError, RecursionError) as error:
        raise BadPack([((), _("This isn't a TOML file: %s.") % error)]) from error
    return read_pack(pack_type, data)


def check_names_differ(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if (key := unicodedata.normalize("NFKC", name).casefold()) in seen:
            raise ValueError(_("“%s” is listed twice.") % seen[key])
        seen[key] = name


def _reason(error: ErrorDetails) -> str:
    plainer = {"missing": _("This is missing."), "extra_forbidden": _("A pack has no such key.")}
    return plainer.get(error["type"]) or reason_for(error)


def _place(path: Path) -> str:
    return ", ".join(
        _("item %d") % (part + 1) if isinstance(part, int) else part for part in path if part != "[key]"
    )


def check_keys(part: Part, kind: str, among: set[str], needed: set[str], optional: set[str]) -> None:
    """For a part whose other keys depend on its kind."""
    given = {key for key in among if getattr(part, key) != type(part).model_fields[key].default}
    if missing := needed - given:
        raise ValueError(_("“%(kind)s” needs the key %(key)s.") % {"kind": kind, "key": min(missing)})
    if extra := given - needed - optional:
        raise ValueError(_("“%(kind)s” doesn't take the key %(key)s.") % {"kind": kind, "key": min(extra)})
