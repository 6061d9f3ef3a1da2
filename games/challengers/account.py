"""Tells a match as it is played, in words and for drawing."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from common.text import gettext as _
from games.challengers.beach import SEATS, Piece, Reading
from games.core.game import Step
from games.core.telling import changes, sides_after


@dataclass(frozen=True)
class Teller(Reading):
    def tell(self, side: int | None, piece: str, text: str) -> None:
        account = self.beach.account
        sides = changes(sides_after(account), [self._shown(0), self._shown(1)])
        account.append(Step(side=side, piece=piece, text=text, sides=sides))

    def tell_of_the_attack(self, side: int, text: str) -> None:
        """It joins the reveal's step, if no effect has come between."""
        if not self._was_just_revealed(side):
            return self.tell(side, "⚑", text)
        reveal = self.beach.account.pop()
        return self.tell(side, reveal["piece"], f"{reveal['text']} {text}")

    def tell_of_the_bench(self, side: int, card: int) -> None:
        """Cards that fall one after another share a step."""
        account, seat = self.beach.account, self.seats_taken(side)
        earlier = (
            account.pop()["text"] + " " if (account[-1]["side"], account[-1]["piece"]) == (side, "↓") else ""
        )
        about = {"card": self.cards[card].name, "name": self.half(side).name, "seats": seat, "all": SEATS}
        if seat > SEATS:
            text = _("%(card)s finds no seat on %(name)s’s bench.")
        elif earlier:
            text = _("So does %(card)s: %(seats)d of %(all)d.")
        else:
            text = _("%(card)s goes to %(name)s’s bench: %(seats)d of %(all)d seats taken.")
        self.tell(side, "↓", earlier + text % about)

    def sum_of(self, side: int) -> str:
        """Return a side's power in words, with its parts if it has several."""
        parts = [
            part
            for piece in self.half(side).pieces
            for part in (
                f"{self.cards[piece.card].name} {self.base_power(side, piece.card)}",
                *(_("%(bonus)s from %(from)s") % bonus for bonus in self._bonuses(side, piece)),
            )
        ]
        return f"{self.total(side)} ({', '.join(parts)})" if parts[1:] else str(self.total(side))

    def _was_just_revealed(self, side: int) -> bool:
        last = self.beach.account[-1]
        return last["side"] == side and last["piece"].isdigit()

    def _bonuses(self, side: int, piece: Piece) -> list[dict[str, str]]:
        totals = Counter[str]()
        for giver, amount in self.bonuses(side, piece):
            source = _("the Trainer") if self.half(side).trainer else _("an effect")
            if giver is not None:
                source = _("its own effect") if giver == piece.card else self.cards[giver].name
            totals[source] += amount
        return [{"bonus": f"{amount:+d}".replace("-", "−"), "from": name} for name, amount in totals.items()]

    def _shown(self, side: int) -> dict[str, Any]:
        """Return what both players can see of one half."""
        half, wide = self.half(side), self.on_two_seats(side)
        cards = [
            {"name": self.cards[piece.card].name, "power": self.base_power(side, piece.card)}
            | {"bonuses": self._bonuses(side, piece)}
            for piece in half.pieces
        ]
        benched = Counter(self.cards[card].name for card in half.bench)
        return {
            "deck": len(half.deck) + len(half.looked_at),
            "play": {"flag": half.holder is not None, "cards": cards, "total": self.total(side)},
            "bench": [
                {"name": name, "copies": n, "seats": 1 + (name in wide)} for name, n in benched.items()
            ],
        }
