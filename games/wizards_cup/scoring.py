"""Who has won a game, at a table or online."""

from collections.abc import Sequence

TOKENS_TO_WIN = 2


def is_final_score(tokens: Sequence[int]) -> bool:
    """2–2 is one, since both players can win the same round."""
    return len(tokens) == 2 and min(tokens) >= 0 and max(tokens) == TOKENS_TO_WIN


def winning_side(tokens: Sequence[int], totals: Sequence[int] | None) -> int | None:
    """At 2–2 the team of lower total Value wins. None for a shared victory, or one that isn't known yet."""
    if not is_final_score(tokens):
        return None
    if tokens[0] != tokens[1]:
        return tokens.index(TOKENS_TO_WIN)
    if totals is None or totals[0] == totals[1]:
        return None
    return totals.index(min(totals))
