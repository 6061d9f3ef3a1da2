"""What must hold for every registered game.

A game's `conformance.py`, in its folder here, gives `VARIANTS` (sets of options), `PLAYTHROUGH` (the
players and options of its committed game) and `scramble(state, seat, picker)`, which changes whatever
that seat may not know. A co-operative game also sets `SEATS_SHARE_ALL`: it hides things only from everyone.
"""

import json
import os
import random
import re
from copy import deepcopy
from importlib import import_module
from pathlib import Path

import pytest

from common.errors import Refusal
from games.core.game import REFEREE
from games.core.packs import read_pack_file
from games.core.registry import all_games
from games.core.sitting import Sitting
from tests.support.marks import exhaustive_unless
from tests.support.playing import random_moves, sit_down
from tests.support.shared import shared

SEEDS = int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))
CLOSE_LOOKS = 6  # in each game, on average
USUAL_VARIANTS = 3
every_game = pytest.mark.parametrize("game", all_games().values(), ids=list(all_games()))


def package_of(game):
    return type(game).__module__.split(".")[1]


def spec_of(game):
    return import_module(f"tests.games.{package_of(game)}.conformance")


def every_table():
    for game in all_games().values():
        for variant, options in enumerate(spec_of(game).VARIANTS):
            counts = game.player_counts(game.options_type(**options))
            for players in counts:
                is_usual = players == counts[min(1, len(counts) - 1)] or (variant, players) == (0, counts[0])
                is_usual &= variant < USUAL_VARIANTS
                for seed in range(SEEDS):
                    name = f"{game.name}-variant{variant}-{players}-players-seed{seed}"
                    yield pytest.param(
                        game, options, players, name, id=name, marks=exhaustive_unless(is_usual)
                    )


def as_stored(value):
    """PostgreSQL hands back JSON with its keys in an order of its own."""
    return json.loads(json.dumps(value), object_pairs_hook=lambda pairs: dict(reversed(pairs)))


def reloaded(sitting):
    game = sitting.game
    state = game.load(as_stored(game.save(sitting.state)), game.state_version, game.house_pack)
    return Sitting(game, state, sitting.names, sitting.seed, sitting.moves_made.copy())


@pytest.mark.parametrize(("game", "options", "players", "seed"), list(every_table()))
def test_a_random_game_keeps_to_the_protocol(game, options, players, seed):
    sitting, picker = sit_down(game, players, seed, **options), random.Random(seed)
    moves, results = [], {}
    for seat, action in random_moves(sitting, seed):
        assert len(moves) < 20_000, "the game doesn't end"
        moves.append((seat, action))
        for result in game.results(sitting.state):
            assert results.setdefault(result.number, result) == result, "a result was changed"
    assert len(game.results(sitting.state)) >= max(1, len(results))
    assert len(game.ranks(sitting.state)) == players

    replay = sit_down(game, players, seed, **options)
    close_looks = {0, len(moves) - 1, *picker.sample(range(len(moves)), min(CLOSE_LOOKS, len(moves)))}
    for number, (seat, action) in enumerate(moves):
        if number in close_looks:
            replay = check_save_and_load(replay)
            check_listed_actions_work(replay, seat, picker)
            check_a_choice_can_be_taken_back(replay, seat, picker)
            check_unlisted_actions_are_refused(replay, picker.sample(moves, min(5, len(moves))), picker)
            check_secrets_are_kept(replay, seat, picker)
        replay.move(seat, action)
    assert check_save_and_load(replay).state == sitting.state


def check_save_and_load(sitting):
    loaded = reloaded(sitting)
    assert loaded.state == sitting.state
    return loaded


def check_listed_actions_work(sitting, seat, picker):
    actions = sitting.actions(seat)
    assert actions == as_stored(actions)
    assert len({action["label"] for action in actions}) == len(actions) <= 200
    assert len(sitting.actions(REFEREE)) <= 1
    for action in picker.sample(actions, min(3, len(actions))):
        trial = reloaded(sitting)
        account = trial.move(seat, trial.listed(seat, as_stored(action)))
        assert all(isinstance(line, str) for line in account)


def check_a_choice_can_be_taken_back(sitting, seat, picker):
    """Wherever the game offers that, it leaves the game as it was."""
    trial, game = reloaded(sitting), sitting.game
    trial.move(seat, picker.choice(trial.actions(seat)))
    if (undo := (trial := reloaded(trial)).take_back(seat)) and undo != sitting.take_back(seat):
        trial.move(seat, trial.listed(seat, as_stored(undo)))
        assert game.save(trial.state) == game.save(sitting.state)


def check_unlisted_actions_are_refused(sitting, other_moves, picker):
    def unlabelled(action):
        return {name: part for name, part in action.items() if name != "label"}

    before = sitting.game.save(sitting.state)
    for seat in {*sitting.waiting_for()[:2], picker.randrange(len(sitting.names))}:
        listed = list(map(unlabelled, sitting.actions(seat)))
        mangled = [
            {**action, name: junk}
            for action in listed[:1]
            for name in (*action, "extra")
            for junk in (None, -1, "?", [[]], {"a": 1})
        ]
        for action in [{}, *mangled, *(unlabelled(action) for _seat, action in other_moves)]:
            if action not in listed:
                with pytest.raises(Refusal, match=r"\w+"):
                    sitting.listed(seat, action)
    assert sitting.game.save(sitting.state) == before


def check_secrets_are_kept(sitting, mover, picker):
    game = sitting.game
    for seat in {None, picker.randrange(len(sitting.names)), None if mover == REFEREE else mover}:
        other = deepcopy(sitting.state)
        spec_of(game).scramble(other, seat, picker)
        view = game.view(sitting.state, seat)
        assert game.view(other, seat) == view == as_stored(view)
        assert game.results(other) == game.results(sitting.state)
        if seat is not None:
            assert game.actions(other, seat) == game.actions(sitting.state, seat)
            assert game.told(other, seat) == game.told(sitting.state, seat)


@every_game
def test_scrambling_changes_what_is_hidden_from_a_seat(game):
    """Or the check on secrets would prove nothing."""
    sitting = sit_down(game, 2, **spec_of(game).VARIANTS[0])
    noticed = 0
    for number, _move in enumerate(random_moves(sitting, 1)):
        other = deepcopy(sitting.state)
        spec_of(game).scramble(other, 0, random.Random(number))
        if getattr(spec_of(game), "SEATS_SHARE_ALL", False):
            noticed += other != sitting.state
        else:
            noticed += game.view(other, 1) != game.view(sitting.state, 1)
        if noticed > 2:
            break
    assert noticed > 2


@every_game
@pytest.mark.sweep
def test_bots_choose_listed_actions_and_replay_the_committed_game(game):
    """After a deliberate change, set CUPBOARD_TEST_REWRITE=1 and read the difference."""
    players, options = spec_of(game).PLAYTHROUGH
    sitting, lines = sit_down(game, players, "playthrough", **options), []
    while move := sitting.automatic_move(range(players)):
        seat, action = move
        assert action in sitting.actions(seat)
        lines.append(f"{'Referee' if seat == REFEREE else sitting.names[seat]}: {action['label']}")
        lines += (f"    {line}" for line in sitting.move(seat, action))
    assert sitting.is_over
    text = "\n".join([*lines, f"Ranks: {game.ranks(sitting.state)}", ""])
    committed = Path(__file__).parent / package_of(game) / "playthrough.txt"
    if os.environ.get("CUPBOARD_TEST_REWRITE"):
        committed.write_text(text, "utf-8")
    assert text == committed.read_text("utf-8")


@every_game
def test_the_house_pack_survives_a_download_and_an_upload(game):
    assert read_pack_file(game.pack_type, game.house_pack.as_toml().encode()) == game.house_pack


@every_game
def test_every_rule_ruling_and_example_has_a_test(game):
    package = package_of(game)
    rules = shared(f"rules/{package.replace('_', '-')}.md").read_text("utf-8")
    numbered = set(re.findall(r"\*\*([A-Z]{2}-[RE]?\d+)\*\*", rules))
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parents[1].rglob("test_*.py"))
    marked = set(re.findall(r"[A-Z]{2}-[RE]?\d+", "".join(re.findall(r"mark\.rules\(([^)]*)\)", tests))))
    assert len(numbered) > 50
    assert numbered - marked == set()
