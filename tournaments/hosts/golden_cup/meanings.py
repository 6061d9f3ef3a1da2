"""Golden Cup's terms and cards."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.golden_cup.pack import GoldenCupPack
from games.golden_cup.wording import effect_text, level_name
from tournaments.hosts.glossary import Meaning, terms


def meanings(pack: GoldenCupPack) -> Iterator[Meaning]:
    for card in pack.champions:
        about = " · ".join([level_name(card.deck), *card.icons])
        yield Meaning(card.name, " ".join(map(effect_text, card.effects)), about)
    for supporter in pack.supporters:
        yield Meaning(supporter.name, effect_text(supporter.effect), _("Supporter"))
    income = dict(zip(("bronze", "silver", "gold"), pack.stadium_income, strict=True))
    texts = {
        _("Fame"): _(
            "Your score. A win earns 3, 4 or 5 with a Bronze, Silver or Gold Scout, plus the goal "
            "difference. A draw earns 2. After round 6 the two with most Fame play the final."
        ),
        _("Coins, coins, coin, income"): _(
            "You get new coins every round, from your Stadium, Champions and Sponsor tokens. Any that you "
            "don’t spend are lost. After round 6 your income is counted once more, and earns Fame."
        ),
        _("Scout"): _(
            "Its level is the deck that you draw Champions from. It also sets what a win earns: 3 Fame at "
            "Bronze, 4 at Silver and 5 at Gold."
        ),
        _("Stadium"): _(
            "It pays your coins: %(bronze)d a round at Bronze, %(silver)d at Silver and %(gold)d at Gold. "
            "A new level pays from the next round."
        )
        % income,
        _("Champion, Champions"): _(
            "A card that joins your team for 3 coins. It fills a slot, and its effects apply. With more than "
            "four, the others sit out the match."
        ),
        _("Supporter"): _("A secret card, which earns you Fame after round 6."),
        _("Sponsor"): _("A Sponsor token changes your next income, once."),
        _("Attack"): _(
            "A token that makes a shot when it is drawn. Its number, less the opponent’s waiting Defense, is "
            "the slot that shoots. At 0 or less it is blocked."
        ),
        _("Defense"): _(
            "A token that waits once it is drawn, and is taken off each of the opponent’s Attacks until one "
            "is blocked or scores."
        ),
        _("Break"): _("A token that does nothing. The bag has four."),
        _("Slot, slot, slots, base Champion"): _(
            "Your team has four slots, and each scores on its own die faces. A shot from a slot with no "
            "Champion card, by its base Champion, costs you 1 Fame even if it scores."
        ),
        _("Field"): _("The row of tokens drawn from the bag. The match ends when it is full."),
        _("Icons, icon, icons") + "".join(f", {icon}" for icon in pack.icons): _(
            "Each Champion has one or more icons. They do nothing by themselves, but some cards count them."
        ),
        _("Automa"): _("The game’s own team, which makes up an odd number. It gains tokens every round."),
    }
    yield from terms(texts)
