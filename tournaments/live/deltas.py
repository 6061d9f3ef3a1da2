"""Says how a page differs from an earlier version of it, line by line. source.js puts it together again."""

_SHORTEST_COPIED = 16  # naming a shorter line costs more than sending it


def delta(old: str, new: str) -> list[str | list[int]]:
    """Return the new text's pieces, to be joined by line breaks: text, or the bounds of a slice of old lines.

    It takes one pass. difflib finds shorter answers, but takes seconds over a page's many equal lines.
    """
    lines = old.split("\n")
    places = {line: place for place, line in enumerate(lines) if len(line) >= _SHORTEST_COPIED}
    pieces: list[str | list[int]] = []
    run: list[int] | None = None
    for line in new.split("\n"):
        if run and run[1] < len(lines) and lines[run[1]] == line:
            run[1] += 1
        elif (place := places.get(line)) is not None:
            pieces.append(run := [place, place + 1])
        else:
            run = None
            pieces.append(line)
    return pieces
