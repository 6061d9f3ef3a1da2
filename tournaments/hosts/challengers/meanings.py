"""The terms and cards of Challengers!"""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.challengers.pack import Card, ChallengersPack
from games.challengers.view import card_text
from games.challengers.wording import effect_text
from tournaments.hosts.glossary import Meaning, terms


def meanings(pack: ChallengersPack) -> Iterator[Meaning]:
    namesakes: dict[str, list[Card]] = defaultdict(list)
    for card in pack.cards:
        namesakes[card.name].append(card)
    for name, cards in namesakes.items():
        powers = ", ".join(map(str, sorted({card.power for card in cards})))
        text = " ".join(dict.fromkeys(filter(None, map(card_text, cards)))) or _("It has no effect.")
        yield Meaning(name, text, " · ".join(filter(None, [_("Power %s") % powers, cards[0].set])))
    for trainer in pack.trainers:
        yield Meaning(trainer.name, effect_text(trainer.effect), _("Trainer"))
    yield from terms(
        {
            _("Flag, flag, possession"): _(
                "One card holds the flag. The other player reveals cards until their power adds up to as "
                "much. Their last card then holds the flag, with only its own power."
            ),
            _("Bench, bench, seat, seats"): _(
                "When you lose the flag, the cards that took it go to your bench. It has six seats, and "
                "cards of one name share a seat. If a card finds no seat, you lose the match."
            ),
            _("Fans, fans, fan"): _(
                "Your score, from trophies, draft options and card effects. After round 7 the two with most "
                "fans play the final."
            ),
            _("Trophy, trophy, trophies"): _(
                "A match’s winner takes one. It is worth fans, and more in later rounds. With three or more "
                "players, only its owner sees how many until round 7 is over."
            ),
            _("Power, power, base power"): _(
                "The number on a card. Its base power is that number before any bonus."
            ),
            _("Attack, attack"): _("The cards that you reveal while the other player holds the flag."),
            _("No flag win"): _("It happens when this card is revealed and your attack is still too weak."),
            _("Flag loss"): _("It happens when this card holds the flag and loses it."),
            _("Exhaust pile, exhaust pile"): _(
                "Cards there take no seat on the bench. They are back for the next match."
            ),
            _("Deck Phase, draft"): _(
                "Before each match you draw five cards from pile A, B or C and pick some. You may redraw "
                "once, and then remove any cards from your deck."
            ),
            _("Level, level, pile"): _(
                "Cards come from three piles. A has the weakest, and C the strongest."
            ),
            _("Set, set, sets")
            + "".join(f", {name}" for name in {card.set: 0 for card in pack.cards} if name): _(
                "Each card belongs to a set. Some effects count the cards of a set, or help them."
            ),
            _("Trainer"): _("A personal power that you keep all game."),
            _("Robot"): _("The game’s own player, which makes up an odd number. Its deck never changes."),
        }
    )
