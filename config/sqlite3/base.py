"""Makes each write to SQLite wait for its turn, and keep it until its commit has returned.

Left to itself, SQLite has a waiting writer sleep and try again, so a newcomer can overtake it for seconds.

It also keeps SQLite's WAL-reset bug (https://sqlite.org/wal.html#walresetbug) out of reach. Before 3.51.3,
which is later than many Pythons ship, a write during another connection's checkpoint could corrupt the file.
A checkpoint runs inside a commit, but after SQLite's own lock is released, so only this turn covers both.
"""

import re
import sqlite3
from typing import Any

from django.db.backends.sqlite3 import base

from config.sqlite3.turns import Turns, turns_at

_WRITES = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE|REPLACE)\b", re.IGNORECASE)


class DatabaseWrapper(base.DatabaseWrapper):
    _turns: Turns | None = None  # while this connection has the turn

    def create_cursor(self, name: str | None = None) -> "_Cursor":
        cursor: _Cursor = self.connection.cursor(factory=_Cursor)
        cursor.database = self
        return cursor

    def take_turn_for(self, query: str) -> None:
        if self._turns or not _WRITES.match(query) or self.is_in_memory_db():
            return
        turns = turns_at(str(self.settings_dict["NAME"]))
        if not turns.take(self.settings_dict["OPTIONS"]["timeout"]):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_BUSY, "SQLITE_BUSY"
            raise error
        self._turns = turns

    def end_turn(self, *, is_closed: bool = False) -> None:
        """Give the turn back, unless a transaction is still open."""
        if self._turns and (is_closed or not self.connection.in_transaction):
            turns, self._turns = self._turns, None
            turns.give_back()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self.end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.end_turn(is_closed=True)


class _Cursor(base.SQLiteCursorWrapper):
    database: DatabaseWrapper

    def execute(self, query: str, params: Any = None) -> Any:
        return self._in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._in_turn(super().executemany, query, param_list)

    def _in_turn(self, run: Any, query: str, parameters: Any) -> Any:
        self.database.take_turn_for(query)
        try:
            return run(query, parameters)
        finally:
            if self.description is None:  # a write that returns rows commits only once they are read
                self.database.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.database.end_turn()
