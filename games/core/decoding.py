"""Turns the bytes of a file that someone saved into text."""

import charset_normalizer


def decoded(content: bytes) -> charset_normalizer.CharsetMatch | None:
    """The text is its `str`. None if the bytes are not UTF-8, UTF-16 or Windows-1252."""
    # Left to choose among all encodings, the library misreads short files.
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    )
    # Its own best goes by the look of the text, and takes a UTF-8 minus sign for three letters.
    return max(matches, key=lambda match: match.multi_byte_usage, default=None)
