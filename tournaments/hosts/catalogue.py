"""Every format, the games' included, and the host of an event."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import AfterValidator, create_model

from common.errors import BadInput
from common.options import Options, described, without_nulls
from games.core.packs import Pack, read_stored_pack
from tournaments.engine import formats
from tournaments.engine.formats import stages
from tournaments.engine.formats.base import Format
from tournaments.engine.rules import SportRules
from tournaments.engine.sports.options import SportOptions
from tournaments.engine.stages.chain import stage_fault
from tournaments.hosts.base import AnyHost, Document, HostOptions
from tournaments.hosts.challengers.host import ChallengersHost
from tournaments.hosts.circuit.host import CircuitHost
from tournaments.hosts.cuphead.host import CupheadHost
from tournaments.hosts.format_host import FormatHost
from tournaments.hosts.forms import ResultForm, ScoreForm
from tournaments.hosts.golden_cup.host import GoldenCupHost
from tournaments.hosts.hosting import ORDINARY, Hosting
from tournaments.hosts.people import People
from tournaments.hosts.places_form import PlacesForm
from tournaments.hosts.sport_forms import sport_form, terms_of_match
from tournaments.hosts.wizards_cup.host import WizardsCupHost
from tournaments.hosts.world_cup.host import WorldCupHost
from tournaments.models import Event

_ALL: list[type[AnyHost]] = [WorldCupHost, GoldenCupHost, ChallengersHost, WizardsCupHost, CupheadHost]

HOSTS = {host.game.name: host for host in _ALL}
MATCH_GAMES = {name: host.game.title for name, host in HOSTS.items() if not host.is_a_format}


def _is_played_as_a_match(name: str | None) -> str | None:
    if name is not None and name not in MATCH_GAMES:
        raise ValueError(_("A match can be a game of: %s.") % ", ".join(MATCH_GAMES))
    return name


class GameChoice(HostOptions):
    """The options that every ordinary format gains."""

    game: Annotated[
        str | None,
        described(gettext_noop("Game"), gettext_noop("Makes each match a game of it."), MATCH_GAMES),
        AfterValidator(_is_played_as_a_match),
    ] = None


OF_ANY_MATCH = {*GameChoice.model_fields, *SportOptions.model_fields}  # options that ordinary formats share
_GAMES = {name: host.format() for name, host in HOSTS.items() if issubclass(host, FormatHost)}
STAGE_FORMATS = {one.name: one for one in (*formats.PLAIN, *_GAMES.values()) if one.structure}
_ORDINARY = {**formats.FORMATS, stages.NAME: stages.chain_format(list(STAGE_FORMATS.values()))}
# By each format's own options. Formats that share those share these too.
_WITH_A_GAME: dict[type[Options], Any] = {
    plain.options: create_model(plain.options.__name__, __base__=(GameChoice, plain.options))
    for plain in _ORDINARY.values()
}
FORMATS: dict[str, Format[Any]] = {
    **{name: replace(plain, options=_WITH_A_GAME[plain.options]) for name, plain in _ORDINARY.items()},
    **_GAMES,
}


def find_format(name: str, host: AnyHost | None = None) -> Format[Any]:
    """A game's format draws from its host's pack."""
    if name in MATCH_GAMES:
        message = _("That game is played as a match. Choose any knockout or table, with the option game=%s.")
        raise BadInput({"format": message % name})
    if name not in FORMATS:
        message = _("There is no format called %(name)r. Choose from %(known)s.")
        raise BadInput({"format": message % {"name": name, "known": ", ".join(FORMATS)}})
    if isinstance(host, FormatHost):
        return replace(FORMATS[name], build=lambda draw, _options: host.stages(draw))
    return FORMATS[name]


def _game_stages(options: Mapping[str, Any]) -> list[tuple[int, Mapping[str, Any]]]:
    """Return those of a chain's stages that are games, with their positions. The options may be unchecked."""
    given = options.get("stages")
    return [
        (position, stage)
        for position, stage in enumerate(given if isinstance(given, list | tuple) else ())
        if isinstance(stage, Mapping) and isinstance(name := stage.get("format"), str)
        if name in _GAMES and name in STAGE_FORMATS
    ]


def game_in(format_name: str, options: Mapping[str, Any]) -> str:
    """The name of the tabletop game, if there is one."""
    chosen = options.get("game")
    if format_name in HOSTS:
        return format_name
    for _position, stage in _game_stages(options):
        return str(stage["format"])
    return chosen if isinstance(chosen, str) and chosen in MATCH_GAMES else ""


def has_a_game_of_its_own(event: Event) -> bool:
    """Whether a game has stages in it, and isn't just what its matches are. It reads no pack."""
    return game_in(event.format, event.options) in _GAMES


def host_for(format_name: str, options: Mapping[str, Any], pack: Pack | None = None) -> AnyHost | None:
    chosen = find_format(format_name).read_options(options)
    if games := _game_stages(options):
        return _host_of_a_chain(chosen, games, pack)
    if host := HOSTS.get(game_in(format_name, options)):
        if options.get("sport"):
            raise BadInput({"options.sport": _("A tabletop game has its own scoring, so it takes no sport.")})
        own = {name: value for name, value in chosen if name in host.options_type.model_fields}
        return host(host.options_type.model_construct(**own), pack or host.game.house_pack)
    if chosen.mode == "online":
        raise BadInput({"options.mode": _("Only a tabletop game is played online. Choose the game too.")})
    return None


def _host_of_a_chain(
    chain: Any, games: Sequence[tuple[int, Mapping[str, Any]]], pack: Pack | None
) -> AnyHost:
    position, stage = games[-1]
    if games[1:] or chain.game:
        raise stage_fault(stage["name"], _("An event has only one tabletop game, in one stage."))
    online = {"mode": "online"} if chain.mode == "online" else {}
    host = host_for(stage["format"], without_nulls(stage.get("options") or {}) | online, pack)
    assert isinstance(host, CircuitHost)
    host.join_chain(chain.stages, position)
    return host


def host_of(event: Event) -> AnyHost | None:
    if host := HOSTS.get(game_in(event.format, event.options)):
        pack = read_stored_pack(host.game.pack_type, event.pack.content)
        return host_for(event.format, event.options, pack)
    return None


def hosting_of(event: Event) -> Hosting:
    return host_of(event) or ORDINARY


def people_of(event: Event) -> People:
    """Reads no pack."""
    return HOSTS.get(game_in(event.format, event.options), ORDINARY).people


def result_form(
    host: AnyHost | None, board: Document, match: Document, rules: SportRules | None = None, **binding: Any
) -> ResultForm:
    """`rules` are those of the match's sport, for a caller that has no board to read them from."""
    if host and host.covers_match(match):
        return host.result_form(board, match, **binding)
    if "by_places" in match:
        gone = {entrant["id"] for entrant in board.get("entrants", ()) if entrant["withdrawn"]}
        return PlacesForm(match, gone, **binding)
    if "sport" not in match:
        return ScoreForm(match, best_of=match["best_of"], **binding)
    return sport_form(match, terms_of_match(match, rules or _sport_rules(board, match)), **binding)


def _sport_rules(board: Document, match: Document) -> SportRules:
    stages = [stage for stage in board["stages"] if "sport" in stage]
    if any(stage["sport"] != stages[0]["sport"] for stage in stages):
        stages = [stage for stage in stages if any(one["id"] == match["id"] for one in stage["matches"])]
    return SportRules(**stages[0]["sport"])
