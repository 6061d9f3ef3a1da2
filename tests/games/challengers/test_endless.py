"""No pack can make a match or a Deck Phase run for ever."""

import os
import random
from collections import Counter
from typing import get_args

import pytest
from pydantic import ValidationError

from games.challengers.effects import Count, Deed, Destination, During, Effect, Source, Trigger
from games.challengers.game import GAME
from games.challengers.wording import effect_text
from games.core.piles import Pile
from tests.support.challengers import (
    WALL,
    Bout,
    act,
    card,
    do,
    move,
    number_of,
    on,
    pack_with,
    printed,
    table,
)
from tests.support.marks import seeds
from tests.support.playing import random_moves

SEEDS = int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))
IN_A_MATCH = [when for when in get_args(Trigger) if when not in ("picked", "activated")]
AGAIN = on("no-flag", move("this", "deck-top"))


@pytest.mark.parametrize(
    "sides",
    [
        ([WALL], [card(0, AGAIN)]),
        ([card(1, on("revealed", move("this", "deck-top")))], [1]),
        [[card(1, on("benched", do("divert", to="deck-bottom")))]] * 2,
        [[card(1, on("flag-lost", move("this", "deck-top")))]] * 2,
        ([card(1, on("benched", move("this", "bench")))], [1]),
        ([card(1, on("revealed", move("deck-top", "deck-bottom", every=True))), 1], [1]),
    ],
)
def test_a_loop_is_cut_short_and_the_match_played_out(sides):
    bout = Bout(*sides)
    assert bout.beach.winner is not None
    assert bout.story.count("lose their effects") == 1
    assert [len(half.gathered()) for half in bout.beach.halves] == [len(side) for side in sides]


def test_a_player_cannot_choose_to_go_round_for_ever():
    bout = Bout([WALL], [card(0, {**AGAIN, "optional": True})])
    for _turn in range(1000):
        if bout.labels:
            bout.choose("Use Hero")
    assert bout.beach.winner == 0


def test_fans_that_breed_stay_few_enough_to_store():
    breeding = on("revealed", *[do("fans", 12)] * 4, for_each={"count": "fans"})
    assert 1 < Bout([WALL], {"deck": [card(0, breeding, AGAIN)], "fans": 1}).second.fans * 7 < 2**31


def test_a_card_that_draws_itself_does_not_hold_up_the_draft():
    again = on("picked", move("deck", "removed", cards={"name": "Hero"}), do("draw-and-pick", level="A"))
    sitting = table(pack=pack_with(printed("Hero", 1, again)))
    player = sitting.state.players[0]
    player.offer[0], sitting.state.piles["A"] = number_of(sitting, "Hero"), Pile([])
    act(sitting, pick=player.offer[0])
    assert (player.owed, player.picks_left) == ([], 2)


def some_of(picker, chance, **keys):
    return {key: picker.choice(values) for key, values in keys.items() if picker.random() < chance}


def any_filter(picker):
    numbers = dict.fromkeys(("power", "at_least", "at_most"), range(5))
    return some_of(picker, 0.12, set=["Set 6"], level=["A", "starter"], name=["N1"], lowest=[True], **numbers)


def any_count(picker, **keys):
    kind = picker.choice(get_args(Count.model_fields["count"].annotation))
    count = {"count": kind, **some_of(picker, 0.3, whose=["opponent"], **keys)}
    zone = picker.choice(["deck", "bench", "exhaust", "attack"])
    return count | ({"zone": zone, "cards": any_filter(picker)} if kind == "cards" else {})


def any_deed(picker, kind=None):
    kind = kind or picker.choice([*get_args(Deed.model_fields["do"].annotation), *["move"] * 6, "look"])
    to, level = picker.choice(get_args(Destination)), picker.choice("ABC")
    deed = do(kind, picker.choice([1, 1, 1, 2, 3, 12]))
    if kind == "move":
        source, to = picker.choice([(picker.choice(get_args(Source)), to)] * 4 + [("deck", "removed")])
        deed |= some_of(picker, 0.2, whose=["opponent"], up_to=[True], every=[True], unseen=[True])
        deed |= {"level": level} if source == "pile" else some_of(picker, 0.4, cards=[any_filter(picker)])
        return deed | {"source": source, "to": to}
    if kind == "look":
        options = picker.sample(["deck-top", "deck-bottom", "exhaust"], picker.randint(1, 3))
        deed |= some_of(picker, 0.3, whose=["opponent"])
        return deed | {"source": picker.choice(["deck-top", "deck-bottom"]), "options": options}
    if kind == "power":
        keys = {"gives": ["next", "matching"], "during": get_args(During), "cards": [any_filter(picker)]}
        return deed | some_of(picker, 0.5, amount=[-3], **keys)
    return deed | {"divert": {"to": to}, "draw-and-pick": {"level": level}}.get(kind, {})


def any_effect(picker, triggers):
    when = picker.choice(triggers)
    while True:
        extras = some_of(
            picker,
            0.2,
            optional=[True],
            cost=[any_deed(picker, "move")],
            provided=[any_count(picker, at_least=[1, 2], at_most=[0, 3])],
            for_each=[any_count(picker, per=[2], most=[3])],
        )
        effect = on(when, *(any_deed(picker) for _deed in range(picker.randint(1, 2))), **extras)
        try:
            assert effect_text(Effect.model_validate(effect)).endswith(".")
        except ValidationError:
            continue
        return effect


def in_piles(piles):
    return [number for pile in piles.values() for number in pile.cards + pile.discards]


@pytest.mark.parametrize("seed", seeds(12 * SEEDS, usual=4))
def test_matches_of_random_cards_end_with_every_card_accounted_for(seed):
    picker = random.Random(seed)
    cards = [
        card(
            n % 5, *(any_effect(picker, IN_A_MATCH) for _e in range(n % 3 + 1)), name=f"N{n % 9}", set="Set 6"
        )
        for n in range(12)
    ]
    for _match in range(8):
        decks = [picker.choices(cards, k=picker.randint(1, 10)) for _side in range(2)]
        pile = picker.choices(cards, k=3)
        bout = Bout(decks[0], {"deck": decks[1], "is_robot": picker.random() < 0.3}, pile=pile)
        for _choice in range(2000):
            if bout.beach.winner is not None:
                break
            assert len(bout.labels) > 1
            bout.match.run(picker.choice(bout.match.choices()))
        assert (bout.beach.winner in (0, 1), bout.beach.agenda) == (True, [])
        gathered = [half.gathered() for half in bout.beach.halves]
        assert all(gathered)
        found = Counter(bout.cards[number] for number in gathered[0] + gathered[1] + in_piles(bout.piles))
        assert found == Counter(decks[0] + decks[1] + pile)


@pytest.mark.parametrize("seed", seeds(8 * SEEDS, usual=4))
def test_games_of_random_cards_end_with_every_card_accounted_for(seed):
    picker = random.Random(seed)
    extras = [
        printed(
            f"N{n}", n % 5, any_effect(picker, ["picked"]), any_effect(picker, IN_A_MATCH), level="ABC"[n % 3]
        )
        for n in range(9)
    ]
    pack = pack_with(*extras, trainer=any_effect(picker, ["activated"]))
    sitting = table(2 + seed % 2, str(seed), pack, trainers=True)
    state = sitting.state
    for level in "ABC":
        state.piles[level] = Pile([number_of(sitting, c["name"]) for c in extras if c["level"] == level] * 4)
    stock = Counter(in_piles(state.piles))
    for count, _move in enumerate(random_moves(sitting, seed)):
        assert count < 20_000
        assert all(player.deck for player in state.players)
    assert state.over
    held = [
        number
        for player in state.players
        for number in player.deck
        if pack.cards[number].level in state.piles
    ]
    assert Counter(held + in_piles(state.piles)) == stock
    assert GAME.load(GAME.save(state), GAME.state_version, pack) == state


@pytest.mark.parametrize("seed", seeds(4 * SEEDS, usual=2))
def test_bots_finish_a_game_of_random_cards(seed):
    picker = random.Random(seed)
    extras = [
        printed(
            f"N{n}", n % 5, any_effect(picker, ["picked"]), any_effect(picker, IN_A_MATCH), level="ABC"[n % 3]
        )
        for n in range(9)
    ]
    pack = pack_with(*extras, trainer=any_effect(picker, ["activated"]))
    sitting = table(2, str(seed), pack, trainers=True)
    for level in "ABC":
        cards = [number_of(sitting, c["name"]) for c in extras if c["level"] == level]
        sitting.state.piles[level] = Pile(cards * 4)
    for _move in range(20_000):
        if not (made := sitting.automatic_move([0, 1])):
            break
        sitting.move(made[0], sitting.listed(*made))
    assert sitting.state.over
