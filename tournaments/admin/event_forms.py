"""The forms that describe an event: its details, format, options and entrants."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.admin.announcing import ANNOUNCED, AnnouncingForm, announced_as_typed
from tournaments.admin.entrants import PLAIN_KINDS
from tournaments.admin.option_fields import option_field
from tournaments.admin.option_sets import OptionSet
from tournaments.admin.sport_fields import event_sport_fields
from tournaments.admin.value_fields import is_chosen
from tournaments.admin.zone_question import converts_clock_times
from tournaments.board.wording import format_title
from tournaments.engine.formats.base import Format
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.sports.options import SportOptions
from tournaments.exchange.entrant_list import as_pasted_text, read_pasted_entrants
from tournaments.exchange.people_list import (
    parties_as_text,
    people_as_text,
    read_pasted_parties,
    read_pasted_people,
)
from tournaments.exchange.reading.sheet import Reading
from tournaments.forms import FlatChoices
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import (
    FORMATS,
    HOSTS,
    MATCH_GAMES,
    OF_ANY_MATCH,
    GameChoice,
    game_in,
    hosting_of,
)
from tournaments.hosts.people import EntryList
from tournaments.models import Entrant, Event, EventPack, League, SavedPack, User
from tournaments.services.entrants.participants import listed_entrants
from tournaments.services.events.editing import has_the_games_own_entrants
from tournaments.services.events.setup import Details, Setup, time_zones
from tournaments.services.games.packs import NamedPack, opened, pack_named

_KEPT = "kept"


class DetailsForm(AnnouncingForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    visibility = forms.ChoiceField(
        label=_("Visibility"),
        choices=Event.Visibility.choices,
        initial=Event.Visibility.PUBLIC,
        help_text=_(
            "An unlisted event is in no list, and opens for anyone with its link. Choose that from the start "
            "for a link that can’t be guessed. A private event is seen only by those who run it."
        ),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=FlatChoices(lambda: [(zone, zone) for zone in time_zones()]),
        initial="UTC",
    )

    def details(self, before: Event | League | None = None) -> Details:
        """`before` gives what the form doesn't ask, and its date to the second if that wasn't touched."""
        typed = {name: self.cleaned_data[name] for name in ("name", "visibility", "time_zone", *ANNOUNCED)}
        if before is None:
            return Details(**typed)
        keeps_moments = typed["time_zone"] == before.time_zone or converts_clock_times(self)
        if keeps_moments and typed["starts_at"] == announced_as_typed(before)["starts_at"]:
            del typed["starts_at"]
        return replace(Details.of(before), **typed)

    def setup(self) -> Setup | None:
        return None


def _formats_sharing_options() -> list[list[Format[Any]]]:
    families = defaultdict(list)
    for event_format in FORMATS.values():
        families[event_format.options].append(event_format)
    return list(families.values())


def _option_field_name(format_name: str, option: str) -> str:
    if option in OF_ANY_MATCH and format_name not in HOSTS:
        return f"match-{option}"
    family = next(family for family in _formats_sharing_options() if FORMATS[format_name] in family)
    return f"{family[0].name if len(family) == 1 else 'preset'}-{option}"


class SetupForm(DetailsForm):
    """Holds every format's options. Only those of the chosen format are shown and read."""

    format = forms.ChoiceField(
        label=_("Format"), choices=lambda: [(name, format_title(name)) for name in FORMATS]
    )
    entrants = forms.CharField(
        label=_("Entrants"),
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        strip=False,
        required=False,
        help_text=_(
            "One on each line, best seed first. You can paste cells from a spreadsheet, "
            "with a first row naming the columns: name, group, seed, rating, club, members, kind. "
            "Leave it empty to let people sign up."
        ),
    )
    kind = forms.ChoiceField(
        label=_("Entrants are"),
        choices=PLAIN_KINDS,
        initial=Entrant.Kind.HUMAN,
        help_text=_("Unless the list says otherwise. Matches between bank teams are simulated."),
    )
    managers = forms.CharField(
        label=_("Managers"),
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
        required=False,
        help_text=_("One name on each line, clockwise round the table."),
    )
    bots = forms.IntegerField(
        label=_("Bots to add"), min_value=0, max_value=100, required=False, help_text=_("For online play.")
    )
    random_seed = forms.CharField(
        label=_("Random seed"),
        required=False,
        help_text=_(
            "Leave it empty for a fair draw. Whoever knows the seed can work out every draw and deal."
        ),
    )

    plain_formats = [name for name in FORMATS if name not in HOSTS]
    game_formats = list(HOSTS)
    managed_formats = [name for name, host in HOSTS.items() if "managers" in host.people.fields]
    party_formats = [name for name, host in HOSTS.items() if "members" in host.people.fields]

    def __init__(self, *args: Any, user: User, based_on: Event | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user, self._based_on = user, based_on
        self._own_packs: dict[str, list[SavedPack]] = defaultdict(list)
        for pack in user.packs.all():
            self._own_packs[pack.game].append(pack)
        self._its_game = game_in(based_on.format, based_on.options) if based_on else ""
        self.option_sets = [self._add_options(family) for family in _formats_sharing_options()]
        self._add_game_choice()
        for option, field in event_sport_fields():
            self.add_field(f"match-{option}", field)
        of_sports = [self[f"match-{option}"] for option in SportOptions.model_fields]
        self.option_sets.insert(0, OptionSet(self.plain_formats, of_sports))

    def _add_game_choice(self) -> None:
        """Every ordinary format shares these."""
        for option, info in GameChoice.model_fields.items():
            self.add_field(f"match-{option}", option_field(info, default_varies=False))
        self.option_sets.append(OptionSet(self.plain_formats, [self["match-game"]]))
        for game in MATCH_GAMES:
            self.add_field(f"{game}-pack", self._pack_field(game))
            self.option_sets.append(OptionSet([game], [self[f"{game}-pack"]]))
        self.option_sets.insert(-len(MATCH_GAMES), OptionSet(list(MATCH_GAMES), [self["match-mode"]]))

    def _add_options(self, family: list[Format[Any]]) -> OptionSet:
        names = []
        for option, info in family[0].options.model_fields.items():
            if (name := _option_field_name(family[0].name, option)).startswith("match-"):
                continue
            names.append(name)
            varies = any(option in event_format.defaults for event_format in family)
            listed = self._listed_in_packs(family[0].name, option) if info.annotation == list[str] else []
            self.add_field(names[-1], option_field(info, default_varies=varies, listed=listed))
        if (game := family[0].name) in HOSTS:
            names.append(f"{game}-pack")
            self.add_field(names[-1], self._pack_field(game))
        return OptionSet([event_format.name for event_format in family], [self[name] for name in names])

    def _listed_in_packs(self, game: str, option: str) -> list[str]:
        host, stored = HOSTS[game], list[SavedPack | EventPack](self._own_packs[game])
        stored += [self._based_on.pack] if self._based_on and self._its_game == game else []
        packs = [host.game.house_pack, *(opened(game, one).pack for one in stored)]
        return list(dict.fromkeys(name for pack in packs for name in host.choices_for(option, pack)))

    def _pack_field(self, game: str) -> forms.Field:
        """The pack that was saved last comes first."""
        own = [(f"own:{pack.name}", pack.name) for pack in self._own_packs[game]]
        kept = [(_KEPT, _("As in %s") % self._based_on)] if self._its_game == game else []
        choices = [*kept, *own, ("", _("The house pack"))]
        help_text = _("The cards and board numbers. Make your own under Packs.")
        return forms.ChoiceField(
            label=_("Pack"), choices=choices, initial=choices[0][0], required=False, help_text=help_text
        )

    def _pack(self, game: str) -> NamedPack | None:
        chosen = self.cleaned_data.get(f"{game}-pack")
        if chosen == _KEPT and self._based_on:
            return opened(game, self._based_on.pack)
        return pack_named(self._user, game, chosen.removeprefix("own:")) if chosen else None

    def clean(self) -> None:
        chosen = {self.cleaned_data.get("format"), self.cleaned_data.get("match-game")}
        for option_set in self.option_sets:
            if chosen.isdisjoint(option_set.formats):
                for field in option_set.fields:
                    self.errors.pop(field.name, None)
            elif (builder := option_set.builder) and self.cleaned_data.get(builder.name, True) is None:
                self.add_error(builder.name, _("Use a ready-made chain, or add a stage."))

    def field_for(self, path: str) -> str | None:
        if path.startswith("options."):
            path = _option_field_name(self.data["format"], path.removeprefix("options."))
        return super().field_for(path)

    def _entry_list(self, host: type[AnyHost] | None) -> EntryList:
        typed, reading = self.cleaned_data, Reading(notices=self.notices)
        if host is None:
            return EntryList(read_pasted_entrants(typed["entrants"], typed["kind"], reading=reading), ())
        if "members" in host.people.fields:
            entrants = read_pasted_parties(typed["entrants"])
        else:
            entrants = read_pasted_entrants(
                typed["entrants"],
                kinds={Entrant.Kind.HUMAN, *host.entrant_kinds},
                reading=reading,
                has_teams=False,
            )
        managers = read_pasted_people(typed["managers"]) if "managers" in host.people.fields else ()
        return host.people.with_bots(EntryList(entrants, managers), typed["bots"] or 0)

    def changed_options(self) -> dict[str, Any]:
        name, changed = self.cleaned_data["format"], self.changed_data
        fields = {option: _option_field_name(name, option) for option in FORMATS[name].option_fields}
        typed = {option: self.cleaned_data[field] for option, field in fields.items() if field in changed}
        return {option: value for option, value in typed.items() if value is not None}

    def setup(self) -> Setup:
        typed, name = self.cleaned_data, self.cleaned_data["format"]
        fields = {option: _option_field_name(name, option) for option in FORMATS[name].option_fields}
        options = {
            option: typed[field]
            for option, field in fields.items()
            if name in HOSTS
            or option in GameChoice.model_fields
            or is_chosen(self.fields[field], typed[field])
        }
        if not (game := game_in(name, options)):
            del options["mode"]
        entrants, managers = self._entry_list(HOSTS.get(game))
        return Setup(
            name,
            entrants,
            {option: value for option, value in options.items() if value is not None},
            typed["random_seed"],
            managers,
            self._pack(game),
        )


def as_typed(event: Event) -> dict[str, Any]:
    """What would be typed into the form to get this event, but for its seed."""
    initial = {name: getattr(event, name) for name in ("name", "visibility", "time_zone", "format")}
    initial |= announced_as_typed(event)
    initial |= {_option_field_name(event.format, name): value for name, value in event.options.items()}
    entrants = list(event.entrants.exclude(kind=Entrant.Kind.AUTOMA))
    hosting = hosting_of(event)
    initial["entrants"] = "" if has_the_games_own_entrants(event) else as_pasted_text(entrants)
    if "members" in hosting.people.fields and not hosting.people.has_teams:
        initial["entrants"] = parties_as_text(listed_entrants(event))
    initial["managers"] = people_as_text(event.participants.filter(entrant=None))
    return initial
