"""Pairs a Swiss round by weighted matching."""

from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.players import Pairing, Player
from tournaments.engine.pairing.rounds import pair_players

__all__ = ["Note", "Pairing", "Player", "pair_players"]
