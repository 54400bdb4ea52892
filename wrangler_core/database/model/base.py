"""The metadata, and column types that mean the same in both databases."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, MetaData, TypeDecorator, Unicode
from sqlalchemy.dialects.mssql import DATETIME2
from sqlalchemy.types import UserDefinedType

CATALOG_SCHEMA = "file_catalog"
"""SQLite has no schemas, so its connections translate this one away."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# In SQLite only a column declared INTEGER is the row's own key.
RowId = BigInteger().with_variant(Integer(), "sqlite")
InventoryId = Unicode(40)
WellId = Unicode(40)
Word = Unicode(40)
LongText = Unicode()
Timestamp = DateTime().with_variant(DATETIME2(), "mssql")  # type: ignore[no-untyped-call]


class _DateColumn(UserDefinedType[str]):
    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "DATE"


class IsoDate(TypeDecorator[str]):
    """A DATE column that Python sees as `yyyy-mm-dd`, so that rows pass through JSON unchanged."""

    impl = _DateColumn
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else str(value)


def now() -> datetime:
    """Times are stored in UTC."""
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)
