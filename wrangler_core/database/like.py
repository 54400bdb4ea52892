"""LIKE with a person's text, which stays text: SQL Server treats `[` as a wildcard too."""

import re
from typing import Any

from sqlalchemy import ColumnElement, Dialect, TypeDecorator, Unicode, literal


class _Pattern(TypeDecorator[str]):
    """Brackets are T-SQL's other way to escape, and the one that Babelfish honours straight after a `%`."""

    impl = Unicode
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value and dialect.name == "mssql":
            return re.sub(r"!(.)", lambda escaped: "!!" if escaped[1] == "!" else f"[{escaped[1]}]", value)
        return value


def starts_with(column: ColumnElement[Any], text: str) -> ColumnElement[bool]:
    return column.like(literal(_escaped(text) + "%", _Pattern), escape="!")


def contains(column: ColumnElement[Any], text: str) -> ColumnElement[bool]:
    return column.like(literal(f"%{_escaped(text)}%", _Pattern), escape="!")


def _escaped(text: str) -> str:
    return re.sub(r"[!%_\[]", r"!\g<0>", text)
