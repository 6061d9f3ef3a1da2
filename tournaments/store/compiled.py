"""Queries whose SQL is built once. Django takes several times as long to build a small one as to run it."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, Generic, TypeAlias, TypeVar

from django.db import connection
from django.db.models import Expression, F, Lookup, QuerySet

Given: TypeAlias = Any  # a query's argument: an id, or text, or for `OneOf` a collection of ids
Row = TypeVar("Row")


class _Argument(Expression):
    def __init__(self, index: int, encoded: Callable[[Any], object] = lambda value: value) -> None:
        super().__init__()
        self.index, self.encoded = index, encoded

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class OneOf(Lookup[Any]):
    """Like `__in`, with the same SQL for any number of ids."""

    prepare_rhs = False

    def __init__(self, column: str, ids: Given) -> None:
        super().__init__(F(column), ids)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        ids = _Argument(self.rhs.index, lambda ids: json.dumps(list(ids)))
        return f"{self.process_lhs(compiler, connection)[0]} IN (SELECT value FROM json_each(%s))", [ids]

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        ids = _Argument(self.rhs.index, list)
        return f"{self.process_lhs(compiler, connection)[0]} = ANY(%s)", [ids]


class Compiled(Generic[Row]):
    """Decorates a function that returns whole rows or a `values_list`. Calling it runs the query."""

    def __init__(self, query: Callable[..., QuerySet[Any, Row]]) -> None:
        self._query, self._compiled = query, cache(self._compile)

    def __call__(self, *arguments: int | str | Collection[int]) -> list[Row]:
        return self.converted(self.unconverted(*arguments), *arguments)

    def converted(self, rows: list[Any], *arguments: object) -> list[Row]:
        compiler, _sql, _parameters, converters = self._compiled(len(arguments), connection.vendor)
        if converters:
            rows = list(map(tuple, compiler.apply_converters(rows, converters)))
        if not compiler.query.default_cols:
            return rows
        annotations = list(compiler.query.annotation_select)  # their columns come last
        names = [column.target.attname for column, _sql, alias in compiler.select if alias not in annotations]
        made = [compiler.query.model.from_db(connection.alias, names, row[: len(names)]) for row in rows]
        if annotations:
            for one, row in zip(made, rows, strict=True):
                vars(one).update(zip(annotations, row[len(names) :], strict=True))
        return made

    def unconverted(self, *arguments: int | str | Collection[int]) -> list[Any]:
        """Return the rows as the database gives them, with dates and JSON unparsed."""
        _compiler, sql, parameters, _converters = self._compiled(len(arguments), connection.vendor)
        values: Any = [p.encoded(arguments[p.index]) if isinstance(p, _Argument) else p for p in parameters]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    def _compile(self, count: int, _vendor: str) -> tuple[Any, str, Sequence[Any], Any]:
        """It is kept by vendor, since an installation on PostgreSQL reads throwaway SQLite databases too."""
        compiler: Any = self._query(*map(_Argument, range(count))).query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        return compiler, sql, parameters, compiler.get_converters([one[0] for one in compiler.select])
