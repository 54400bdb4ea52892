"""Who produced what, and when."""

from wrangler_core.database.specs import UWI, WELL, DataTable, Field, Kind, Parent, derived, measure, units

_ENTITY = (*derived(Field("prod_entity_id", Kind.IDENT, 250)), UWI, Field("pool"), Field("field_name"))
_FLUIDS = ("oil", "gas", "water", "condensate", "water_injected", "gas_injected")

PRODUCTION_ENTITIES = DataTable(
    "dv_prod_entity",
    "production entities",
    _ENTITY,
    key=("prod_entity_id",),
    required=(),
    one_of=("uwi", "field_name"),
    parents=(WELL,),
    loadable=False,
)

# Agencies book corrections as negative volumes, so those have no floor.
VOLUMES = DataTable(
    "dv_prod_volume",
    "production volumes",
    (
        *_ENTITY,
        Field("period_start", Kind.MONTH_OR_DATE),
        Field("period_type", Kind.IDENT, 20),
        *(measure(f"{fluid}_volume", f"{fluid}_uom", low=None) for fluid in _FLUIDS),
        *units(*(f"{fluid}_uom" for fluid in _FLUIDS)),
        measure("days_on", None, 0, 366),
        measure("hours_on", None, 0, 366 * 24),
    ),
    key=("prod_entity_id", "period_type", "period_start"),
    required=("period_start", "period_type"),
    one_of=("uwi", "field_name"),
    parents=(WELL, Parent(PRODUCTION_ENTITIES.name, PRODUCTION_ENTITIES.key)),
)
