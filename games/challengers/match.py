"""Plays a match, step by step, as far as the next choice that a player has."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from common.chance import Chance
from common.text import gettext as _
from games.challengers.account import Teller
from games.challengers.beach import MOST_STEPS, SEATS, Beach, Half, Piece, Reading, Todo
from games.challengers.effects import Deed, Destination, Effect, Trigger
from games.challengers.wording import destination_name
from games.core.game import Action
from games.core.piles import Pile


def begin(halves: Sequence[Half], round_number: int, starter: int, chance: Chance) -> Beach:
    for half in halves:
        half.deck = chance.shuffled(sorted(half.deck))
    return Beach(list(halves), round_number, [Todo("reveal", starter)])


@dataclass(frozen=True)
class Question(Reading):
    """What the step that is next leaves to its player."""

    @property
    def chooser(self) -> int | None:
        return self.beach.agenda[0].side if self.beach.agenda else None

    def effect(self, todo: Todo) -> Effect:
        return self.cards[todo.card].effects[todo.effect]

    def deed(self, todo: Todo) -> Deed:
        return self.effect(todo).steps[todo.deed]

    def owner(self, todo: Todo, deed: Deed) -> int:
        return todo.side if deed.whose == "own" else 1 - todo.side

    def choices(self) -> list[Action]:
        """The Robot takes the first: it declines, keeps the order, or takes the first target."""
        todo = self.beach.agenda[0]
        if todo.kind == "effect":
            effect, name = self.effect(todo), self.cards[todo.card].name
            if not (effect.is_offered and self.times(todo.side, effect) and self._can_pay(todo, effect.cost)):
                return []
            return [
                {"label": _("Don't use %s") % name, "use": False},
                {"label": _("Use %s") % name, "use": True},
            ]
        if todo.kind == "sort":
            return self._ways_to_sort(todo)
        if todo.kind == "deed" and self.deed(todo).do == "move":
            return self._ways_to_move(todo)
        return []

    def targets(self, todo: Todo, deed: Deed) -> list[int]:
        owner = self.owner(todo, deed)
        half = self.half(owner)
        if deed.source == "this":
            return [todo.card] * (todo.card in (*half.zone("attack"), *half.falling, *half.passing))
        lying = {"deck-top": half.deck[:1], "deck-bottom": half.deck[-1:]}.get(deed.source or "")
        return self.among(owner, half.zone(deed.source or "") if lying is None else lying, deed.cards)

    def _can_pay(self, todo: Todo, cost: Deed | None) -> bool:
        if cost is None or cost.source == "pile":
            return True
        if cost.source in ("deck-top", "deck-bottom"):
            deck = self.half(todo.side, cost.whose).deck
            end = deck[: cost.amount] if cost.source == "deck-top" else deck[-cost.amount :]
            held = self.among(self.owner(todo, cost), end, cost.cards)
        else:
            held = self.targets(todo, cost)
        return len({self.cards[c].name for c in held} if cost.source == "seat" else held) >= cost.amount

    def _ways_to_move(self, todo: Todo) -> list[Action]:
        deed = self.deed(todo)
        assert deed.to
        about = {"to": destination_name(deed.to)}
        if deed.source == "pile" or deed.source in ("deck-top", "deck-bottom") or deed.unseen:
            there = deed.source == "pile" or self.targets(todo, deed)
            ways: list[Action] = [{"label": _("Send a card %(to)s") % about, "send": None}] if there else []
        else:
            found = self.targets(todo, deed)
            distinct = list(dict.fromkeys(sorted(found) if deed.source == "deck" else found))
            if deed.source == "seat":
                distinct = list({self.cards[card].name: card for card in distinct}.values())
            ways = [
                {"label": _("Send %(card)s %(to)s") % {**about, "card": self.title(card)}, "send": card}
                for card in distinct[: 1 if deed.every else None]
            ]
        return [{"label": _("Move no more"), "stop": True}, *ways] if ways and deed.up_to else ways

    def _ways_to_sort(self, todo: Todo) -> list[Action]:
        """The card that was taken last goes back first, and where it came from."""
        deed = self.deed(todo)
        options = sorted(set(deed.options), key=lambda option: (option != deed.source, option))
        return [
            {
                "label": _("Send %(card)s %(to)s") % {"card": self.title(card), "to": destination_name(to)},
                "put": card,
                "to": to,
            }
            for card in dict.fromkeys(reversed(self.half(todo.side, deed.whose).looked_at))
            for to in options
        ]

    def title(self, card: int) -> str:
        return f"{self.cards[card].name} ({self.cards[card].power})"


@dataclass(frozen=True)
class Match(Question, Teller):
    piles: Mapping[str, Pile]
    chance: Chance

    def run(self, answer: Action | None = None) -> None:
        """Stops at the end, or at a choice for a side that isn't the Robot."""
        beach = self.beach
        while beach.agenda:
            todo = beach.agenda[0]
            if beach.steps > MOST_STEPS and todo.kind in ("effect", "deed"):
                beach.agenda.pop(0)
                continue
            choices = self.choices()
            if answer is None and choices[1:] and not self.half(todo.side).is_robot:
                return
            beach.agenda.pop(0)
            self._take(todo, answer or (choices[0] if choices else None))
            answer, beach.steps = None, beach.steps + 1
            if beach.steps == MOST_STEPS + 1 and beach.agenda:
                self.tell(None, "!", _("This could go on for ever, so the cards lose their effects."))

    def _take(self, todo: Todo, answer: Action | None) -> None:
        match todo.kind:
            case "reveal":
                self._reveal(todo.side)
            case "compare":
                self._compare(todo.side, todo.card)
            case "bench":
                self._bench(todo.side)
            case "land":
                self._stop_passing(todo)
            case "effect":
                self._start_effect(todo, answer)
            case "sort":
                self._sort(todo, answer)
            case _:
                self._do(todo, answer)

    def _next(self, *steps: Iterable[Todo]) -> None:
        if self.beach.winner is None:
            self.beach.agenda[:0] = [todo for some in steps for todo in some]

    def _triggered(self, side: int, card: int, when: Trigger) -> list[Todo]:
        return [Todo("effect", side, card, index) for index, _effect in self.effects(card, when)]

    def _lose(self, side: int, reason: str) -> None:
        about = {"loser": self.half(side).name, "winner": self.half(1 - side).name}
        self.tell(1 - side, "★", f"{reason % about} " + _("%(winner)s wins.") % about)
        self.beach.winner, self.beach.agenda = 1 - side, []

    # The match's own steps

    def _reveal(self, side: int) -> None:
        half, holder = self.half(side), self.half(1 - side).holder
        if not half.deck:
            return self._lose(side, _("%(loser)s has no card left."))
        piece = Piece(half.deck.pop(0), half.next_bonuses, half.next_givers)
        half.next_bonuses, half.next_givers = [], []
        half.attack.append(piece)
        about = {"name": half.name, "card": self.cards[piece.card].name}
        self.tell(side, str(self.base_power(side, piece.card)), _("%(name)s reveals %(card)s.") % about)
        attacked = self._triggered(1 - side, holder.card, "attacked") if holder else []
        return self._next(
            self._triggered(side, piece.card, "revealed"), attacked, [Todo("compare", side, piece.card)]
        )

    def _compare(self, side: int, card: int) -> None:
        half, other = self.half(side), self.half(1 - side)
        about = {"total": self.sum_of(side), "needed": self.sum_of(1 - side)}
        if not half.attack or (other.holder and self.total(side) < self.total(1 - side)):
            self.tell_of_the_attack(side, _("The attack has %(total)s, and needs %(needed)s.") % about)
            failed = self._triggered(side, card, "no-flag") if other.holder else []
            return self._next(failed, [Todo("reveal", side)])
        lost = self._triggered(1 - side, other.holder.card, "flag-lost") if other.holder else []
        other.falling = [*([other.holder.card] if other.holder else []), *other.beneath]
        other.holder, other.beneath = None, []
        half.holder, half.beneath, half.attack = half.attack[-1], half.zone("attack")[:-1], []
        told = {**about, "card": self.cards[half.holder.card].name, "power": self.sum_of(side)}
        taken = (
            _("%(card)s takes the flag with %(total)s against %(needed)s, and holds it with %(power)s.")
            if other.falling
            else _("%(card)s holds the flag with %(power)s.")
        )
        self.tell_of_the_attack(side, taken % told)
        won = self._triggered(side, half.holder.card, "flag-won")
        return self._next(lost, won, [Todo("bench", 1 - side), Todo("reveal", 1 - side)])

    def _bench(self, side: int) -> None:
        if falling := self.half(side).falling:
            self._next([Todo("bench", side)])
            self._send(side, falling.pop(0), "bench")

    def _send(self, side: int, card: int, to: Destination) -> None:
        """Its effects on the way come before it lands, so they can still make room for it."""
        due = []
        if to in ("bench", "exhaust") and self.beach.winner is None:
            for index, effect in self.effects(card, "benched" if to == "bench" else "exhausted"):
                times = self.times(side, effect)
                for number, deed in enumerate(effect.deeds if times else ()):
                    if deed.do == "divert" and deed.to:
                        to = deed.to
                        about = {"card": self.cards[card].name, "to": destination_name(to)}
                        self.tell(side, "→", _("%(card)s goes %(to)s instead.") % about)
                    else:
                        due.append(Todo("deed", side, card, index, number, deed.amount * times))
        if due:
            self.half(side).passing.append(card)
            self._next(due, [Todo("land", side, card, to=to)])
        else:
            self._land(side, card, to)

    def _stop_passing(self, todo: Todo) -> None:
        assert todo.to
        passing = self.half(todo.side).passing
        if todo.card in passing:  # its effect may have sent it elsewhere
            passing.remove(todo.card)
            self._land(todo.side, todo.card, todo.to)

    def _land(self, side: int, card: int, to: Destination) -> None:
        half = self.half(side)
        if to == "removed" and half.gathered():  # a deck keeps its last card
            if pile := self.piles.get(self.cards[card].level):
                pile.discard([card])
        elif to == "deck-top":
            half.deck.insert(0, card)
        else:
            half.zone("exhaust" if to == "removed" else to).append(card)
        if to == "bench" and self.beach.winner is None:
            self.tell_of_the_bench(side, card)
            if self.seats_taken(side) > SEATS:
                self._lose(side, _("%(loser)s has no seat left on the bench."))

    # Effects

    def _start_effect(self, todo: Todo, answer: Action | None) -> None:
        effect = self.effect(todo)
        times = self.times(todo.side, effect)
        if times and (not effect.is_offered or (answer and answer["use"])):
            self._next(
                todo._replace(
                    kind="deed", deed=index, amount=deed.amount * (1 if deed is effect.cost else times)
                )
                for index, deed in enumerate(effect.steps)
            )

    def _do(self, todo: Todo, answer: Action | None) -> None:
        deed, half, name = self.deed(todo), self.half(todo.side), self.cards[todo.card].name
        if deed.do == "power":
            self._give_power(todo, deed)
        elif deed.do == "fans":
            half.fans += todo.amount
            self.tell(
                todo.side, "♥", _("%(card)s wins fans: %(count)d.") % {"card": name, "count": todo.amount}
            )
        elif deed.do == "lose":
            self._lose(todo.side, name.replace("%", "%%") + ": " + _("%(loser)s gives up."))
        elif deed.do == "look":
            owner = self.half(todo.side, deed.whose)
            for _card in range(min(todo.amount, len(owner.deck))):
                owner.looked_at.append(owner.deck.pop(0 if deed.source == "deck-top" else -1))
            self._next([todo._replace(kind="sort")])
        elif deed.do == "move" and answer and "send" in answer:
            self._move(todo, deed, answer["send"])

    def _give_power(self, todo: Todo, deed: Deed) -> None:
        half, bonus = self.half(todo.side), (deed.during, todo.amount)
        if deed.gives == "next":
            half.next_bonuses.append(bonus)
            half.next_givers.append(todo.card)
            return
        if deed.gives == "this":
            pieces = [piece for piece in half.pieces if piece.card == todo.card][-1:]
        else:
            wanted = self.among(todo.side, [piece.card for piece in half.pieces], deed.cards)
            pieces = [piece for piece in half.pieces if piece.card in wanted]
        for piece in pieces:
            piece.bonuses.append(bonus)
            piece.givers.append(todo.card)

    def _move(self, todo: Todo, deed: Deed, chosen: int | None) -> None:
        assert deed.to
        owner = self.owner(todo, deed)
        # All at once, or the next weakest would follow the weakest, and a card could be moved again.
        at_once = deed.source == "this" or (deed.every and deed.source not in ("deck-top", "deck-bottom"))
        if deed.source == "pile":
            moved = self.piles[deed.level or ""].draw(1, self.chance)
        else:
            moved = self.targets(todo, deed)
            if not at_once:
                moved = [moved[self.chance.below(len(moved))] if chosen is None else chosen]
            if deed.source == "seat":
                names = {self.cards[card].name for card in moved}
                moved = [card for card in self.half(owner).bench if self.cards[card].name in names]
            for card in moved:
                self._lift(self.half(owner), card, deed)
        if moved and not at_once and (todo.amount > 1 or deed.every):
            self._next([todo._replace(amount=todo.amount - 1)])
        hidden = deed.source in ("deck", "deck-top", "deck-bottom", "pile") and deed.to not in (
            "bench",
            "exhaust",
        )
        for card in moved:
            self._tell_of_a_move(todo, owner, None if hidden else card, deed.to)
            self._send(owner, card, deed.to)

    def _lift(self, half: Half, card: int, deed: Deed) -> None:
        if deed.source == "deck-bottom":
            half.deck.pop()
        elif deed.source == "this" and card in (*half.passing, *half.falling):
            (half.passing if card in half.passing else half.falling).remove(card)
        elif deed.source in ("this", "attack"):
            del half.attack[max(index for index, piece in enumerate(half.attack) if piece.card == card)]
        else:
            half.zone(deed.source or "").remove(card)

    def _sort(self, todo: Todo, answer: Action | None) -> None:
        if answer:
            owner = self.owner(todo, self.deed(todo))
            looked_at = self.half(owner).looked_at
            del looked_at[max(index for index, card in enumerate(looked_at) if card == answer["put"])]
            self._next([todo])
            self._tell_of_a_move(
                todo, owner, answer["put"] if answer["to"] == "exhaust" else None, answer["to"]
            )
            self._send(owner, answer["put"], answer["to"])

    def _tell_of_a_move(self, todo: Todo, owner: int, card: int | None, to: Destination) -> None:
        about = {
            "source": self.cards[todo.card].name,
            "card": _("a card") if card is None else self.cards[card].name,
            "owner": self.half(owner).name,
            "to": destination_name(to),
        }
        self.tell(todo.side, "→", _("%(source)s sends %(card)s of %(owner)s’s %(to)s.") % about)
