"""Wizards Cup's terms and cards."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.wizards_cup.elements import chart, element_name
from games.wizards_cup.pack import WizardsPack
from games.wizards_cup.wording import power_text, type_name
from tournaments.hosts.glossary import Meaning, terms
from tournaments.hosts.story import listed


def meanings(pack: WizardsPack) -> Iterator[Meaning]:
    for card in pack.wizards:
        about = [_("Value %d") % card.value, element_name(card.element), type_name(card.power.type)]
        label = _("Dormant until beaten") if card.power.type == "dormant" else about[-1]
        yield Meaning(card.name, power_text(card.power), " · ".join(about), label=label)
    for row in chart():
        beats, loses_to = (listed([element_name(one) for one in row[key]]) for key in ("beats", "loses_to"))
        named = {"beats": beats or _("no Element"), "loses_to": loses_to or _("no Element")}
        text = _("It beats %(beats)s, and loses to %(loses_to)s.") % named
        yield Meaning(element_name(row["element"]), text, _("Element"))
    yield from terms(
        {
            _("Value, Values"): _(
                "A Wizard’s number. If no power or Element decides a duel, the higher Value wins, and at "
                "equal Values both lose. At 2–2, the team with the lower total Value wins the game."
            ),
            _("Element, Elements"): _(
                "A stronger Element wins whatever the Values. Water beats Fire, Fire beats Nature and Nature "
                "beats Water. All three beat Light, which beats Shadow. Void is never beaten by Element."
            ),
            _("Victory token, Victory tokens"): _(
                "Whoever has a Wizard left takes the round’s token. It takes two to win."
            ),
            _("Immediate"): _("This power acts once, as its Wizard enters the duel."),
            _("Permanent"): _("This power applies for as long as its Wizard is duelling."),
            _("Dormant"): _(
                "This power applies after its Wizard has lost, while it is on top of your discard pile."
            ),
            _("Waiting card, Waiting"): _(
                "The sixth Wizard of your team. It plays only if a power brings it in."
            ),
            _("Duel zone"): _("Where two Wizards meet. The winner stays, and the loser is discarded."),
            _("Discard pile, discard pile"): _(
                "Your beaten Wizards, face up. Only the top one’s Dormant power applies."
            ),
        }
    )
