"""How a field is split over tables."""


def even_sizes(players: int, tables: int) -> list[int]:
    """Return sizes that differ by at most one, the largest first."""
    each, more = divmod(players, tables)
    return [each + 1] * more + [each] * (tables - more)


def table_sizes(players: int, seats: int, fewest: int) -> list[int]:
    """Return the fewest tables that seat everyone. Where none do, they are full and the rest sit out."""
    tables = -(-players // seats)
    if players < tables * fewest:
        return [seats] * (tables - 1)
    return even_sizes(players, tables) if tables else []
