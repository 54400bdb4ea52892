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
    fields = [spec.field[name] for name in spec.key[1:]]

    def key_hash(*values: Any) -> int:
        return xxh3_64_intdigest("\x1f".join(map(comparable, fields, values)).encode("utf-8", "replace")) >> 1

    return rows.mapped(key_hash, *spec.key[1:])
