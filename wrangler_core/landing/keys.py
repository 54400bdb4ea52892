"""When two rows are the same row, and when two values are the same value."""

from typing import Any

from xxhash import xxh3_64_intdigest

from wrangler_core.database.rows import Rows
from wrangler_core.database.specs import DataTable, Field
from wrangler_core.values.text import fold

# Reports round a half upwards, and binary fractions can fall just short of one.
_NUDGE = 1e-9


def rounded(number: float, decimals: int) -> float:
    return round(number + _NUDGE, decimals) + 0.0


def comparable(field: Field, value: Any) -> str:
    if value is None:
        return ""
    return repr(rounded(value, field.decimals)) if field.is_numeric else fold(value)


def same_value(field: Field, a: Any, b: Any) -> bool:
    return a == b or comparable(field, a) == comparable(field, b)


def row_keys(spec: DataTable, rows: Rows) -> list[int]:
    """A hash of each row's key after its first column, which the index holds as it is."""
    parts = []
    for name in spec.key[1:]:
        texts = {value: comparable(spec.field[name], value) for value in set(rows[name])}
        parts.append(map(texts.__getitem__, rows[name]))
    joined = list(map("\x1f".join, zip(*parts, strict=True))) or [""] * len(rows)
    hashes = {text: xxh3_64_intdigest(text.encode("utf-8", "replace")) >> 1 for text in set(joined)}
    return list(map(hashes.__getitem__, joined))
