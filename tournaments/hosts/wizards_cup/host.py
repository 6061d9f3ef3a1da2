from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.wizards_cup.elements import ELEMENTS, chart
from games.wizards_cup.game import GAME
from games.wizards_cup.options import WizardsOptions
from games.wizards_cup.pack import WizardsPack
from tournaments.engine.matches import LiveMatch
from tournaments.engine.scores import Scoreline
from tournaments.hosts.base import Document, Host, HostedEvent, HostOptions, Publicity
from tournaments.hosts.glossary import Meaning
from tournaments.hosts.pack_sheet import Cell, Grid, PackSheet
from tournaments.hosts.wizards_cup.meanings import meanings
from tournaments.hosts.wizards_cup.results import TokensForm, read_result
from tournaments.hosts.wizards_cup.story import WizardsStory


class WizardsCupHost(Host[HostOptions, WizardsPack]):
    game = GAME
    options_type = HostOptions
    templates = "games/wizards_cup"
    story = WizardsStory
    blurb = gettext_noop("Pick six Wizards, put them in order, and outguess your opponent in the duels.")

    def game_options(self, hosted: HostedEvent, match: LiveMatch | None) -> WizardsOptions:
        assert match
        return WizardsOptions(needs_winner=match.plan.group is None, best_of=match.plan.best_of)

    def read_result(self, hosted: HostedEvent, match: LiveMatch, given: Scoreline) -> Scoreline:
        return read_result(given, best_of=match.plan.best_of, needs_winner=match.plan.group is None)

    def publicity(self, hosted: HostedEvent) -> Publicity:
        return Publicity({}, {"elements": chart()})

    def meanings(self) -> Iterable[Meaning]:
        return meanings(self.pack)

    def result_form(self, board: Document, match: Document, **binding: Any) -> TokensForm:
        return TokensForm(match, match["best_of"], **binding)

    @classmethod
    def pack_sheet(cls, pack: WizardsPack) -> PackSheet:
        choices = {"element": [(element, element.title()) for element in ELEMENTS]}
        rows = [
            (
                str(index + 1),
                [Cell(("wizards", index, key), choices.get(key, ())) for key in ("name", "value", "element")],
            )
            for index in range(len(pack.wizards))
        ]
        columns = [_("Name"), _("Value"), _("Element")]
        return PackSheet(
            pack.as_data(), [Grid(_("Wizards"), _("Powers come by upload."), ("wizards",), columns, rows)]
        )
