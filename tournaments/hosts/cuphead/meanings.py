"""Cuphead's terms and cards."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.cuphead.pack import CupheadPack
from games.cuphead.wording import effect_text, item_text, kind_name
from tournaments.hosts.glossary import Meaning, terms


def meanings(pack: CupheadPack) -> Iterator[Meaning]:
    for item in pack.items.values():
        yield Meaning(item.name, item_text(item), kind_name(item.kind))
    for wallop in pack.wallops:
        yield Meaning(wallop.name, effect_text(wallop.effect), _("Wallop card"))
    for number, boss in enumerate(pack.bosses, 1):
        text = " ".join([boss.note, *map(effect_text, boss.effects)]).strip()
        yield Meaning(boss.name, text or _("It has no rule of its own."), _("Boss %d") % number)
    yield from terms(
        {
            _("Health"): _(
                "You lose 1 for each Attack card that you don’t dodge. If anyone is left at 0 and can’t be "
                "revived, the party loses. Each that is left scores 10."
            ),
            _("Dodge, dodge"): _(
                "Put dice that show all of an Attack card’s icons under it, and it doesn’t hurt you."
            ),
            _("Shot, shot, shots, shoot"): _(
                "A shoot die in the spare space of a card that you dodge. It takes 1 Health from the Boss, "
                "or what your Weapon says."
            ),
            _("EX"): _("One of your six dice. A shot with it uses your Weapon’s EX attack."),
            _("Parry token, Parry tokens, Parry"): _(
                "Dodging a Parry card earns one, and you hold at most 3. One revives a teammate, or buys "
                "Health when you play solo. Each that is left scores 5."
            ),
            _("Wallop card, Wallop cards, Wallop"): _(
                "An Attack card marked Wallop can’t hurt you. Dodge it anyway to draw a Wallop card, which "
                "helps once. Each that is left scores 5."
            ),
            _("Time token, Time tokens"): _(
                "The party takes one whenever the Attack pile runs out. Each costs 10 points."
            ),
            _("Attack card, Attack cards, Attack pile"): _(
                "Three or four are shown each round. Each has the icons that dodge it."
            ),
            _("Phase, phase"): _("A Boss has several, each with its own Health and Attack cards."),
            _("Knockout"): _(
                "Beating a Boss’s last phase. It earns a grade and coins, and unlocks the next Boss."
            ),
            _("Grade, grade, grades"): _(
                "From A+ down to F, by the battle’s score and the size of the party."
            ),
            _("Weapon, Charm, Super Art"): _(
                "Equipment. You may have one of each kind equipped in a battle."
            ),
        }
    )
