"""Finding text within text, which the two databases spell differently."""

from typing import Any

from sqlalchemy import Integer
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Position(FunctionElement[int]):
    """`Position(text, sought)` counts from 1, and is 0 when `sought` is absent."""

    type = Integer()
    inherit_cache = True


@compiles(Position)
def _instr(element: Position, compiler: SQLCompiler, **options: Any) -> str:
    return f"instr({compiler.process(element.clauses, **options)})"


@compiles(Position, "mssql")
def _charindex(element: Position, compiler: SQLCompiler, **options: Any) -> str:
    text, sought = element.clauses
    return f"CHARINDEX({compiler.process(sought, **options)}, {compiler.process(text, **options)})"
