"""The one reader: from the bytes of a file, or pasted text, to numbered rows under known columns."""
