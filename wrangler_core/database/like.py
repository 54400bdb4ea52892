"""LIKE with a person's text, which stays text: SQL Server treats `[` as a wildcard too."""

import re
from typing import Any

from sqlalchemy import ColumnElement


def starts_with(column: ColumnElement[Any], text: str) -> ColumnElement[bool]:
    return column.like(_escaped(text) + "%", escape="!")


def contains(column: ColumnElement[Any], text: str) -> ColumnElement[bool]:
    return column.like(f"%{_escaped(text)}%", escape="!")


def _escaped(text: str) -> str:
    return re.sub(r"[!%_\[]", r"!\g<0>", text)
