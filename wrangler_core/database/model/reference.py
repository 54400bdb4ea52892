"""Reference codes, entity parents and the master well reference."""

from sqlalchemy import Column, Integer, Table, Unicode

from wrangler_core.database.model.base import WellId, Word, metadata

CODE_TABLES = {
    name: Table(
        name,
        metadata,
        Column("code", Unicode(80), primary_key=True),
        Column("description", Unicode(200)),
        Column("load_id", Integer),
    )
    for name in ("dv_r_well_status", "dv_r_well_type", "dv_r_datum", "dv_r_uom")
}

# A remembered word on a code that is not listed: `standard` replaces it, and NULL blanks it.
code_decision = Table(
    "code_decision",
    metadata,
    Column("code_table", Word, primary_key=True),
    Column("value", Unicode(80), primary_key=True),
    Column("standard", Unicode(80)),
)

business_associate = Table(
    "dv_business_associate",
    metadata,
    Column("ba_id", Word, primary_key=True),
    Column("name", Unicode(255), nullable=False),
)

field = Table(
    "dv_field",
    metadata,
    Column("field_id", Word, primary_key=True),
    Column("name", Unicode(255), nullable=False),
)

# Every folded name that is known to mean an entity: its own, and those that a person matched to it.
entity_name = Table(
    "entity_name",
    metadata,
    Column("kind", Word, primary_key=True),
    Column("name_key", Unicode(255), primary_key=True),
    Column("entity_id", Word, nullable=False),
)

well_master = Table(
    "ref_well_master",
    metadata,
    Column("uwi", WellId, primary_key=True),
)
