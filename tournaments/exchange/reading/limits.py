"""Bounds on what is read, each well above the largest event. docs/files.md states them."""

MEGABYTE = 2**20
MAX_SHEET_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_EXPORT_BYTES = 256 * MEGABYTE
MAX_UPLOAD_BYTES = 64 * MEGABYTE
MAX_ROWS = 50_000
MAX_LISTED = 10_000  # rows of entrants or people, with those that repeat
MAX_LINES = 2**20  # with the empty ones, of which a spreadsheet may save all it has
MAX_CELL_LENGTH = 1_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_ROWS_ABOVE_THE_HEADER = 50
MAX_FAULTS_SHOWN = 1_000
