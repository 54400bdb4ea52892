"""Wells that lie where they should not. A repair is suggested, and never applied unasked."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, select

from wrangler_core.database.bulk import AnyRow
from wrangler_core.database.model import data_table, mirror_table
from wrangler_core.values.coordinates import is_projected
from wrangler_core.values.regions import Region, find_country, find_state, state_of_api
from wrangler_core.values.well_ids import scheme_of

_COLUMNS = ("uwi", "well_name", "country", "province_state", "source_x", "source_y", "source_crs")
_POSITION = ("surface_latitude", "surface_longitude")


@dataclass(frozen=True)
class LocationFlag:
    uwi: str
    well_name: str | None
    problem: str
    latitude: float
    longitude: float
    repair: str | None = None
    repaired_latitude: float | None = None
    repaired_longitude: float | None = None
    crs: str | None = None
    """The datum in which the repaired coordinates are stated."""


def location_flags(connection: Connection, uwi: str | None = None) -> list[LocationFlag]:
    """Landed wells, and the headers that are held because their coordinates give no position."""
    wells, held = data_table("dv_well"), mirror_table("dv_well")
    unplaced = (held.c.surface_latitude.is_(None), held.c.source_x.is_not(None), held.c.source_y.is_not(None))
    still_absent = held.c.uwi.not_in(select(wells.c.uwi))
    queries = (
        select(*wells.c[*_COLUMNS, *_POSITION]),
        select(*held.c[*_COLUMNS, *_POSITION]).where(*unplaced, still_absent),
    )
    rows = (row for query in queries for row in connection.execute(query.filter_by(uwi=uwi) if uwi else query))
    return list({row.uwi: flag for row in rows if row.uwi and (flag := _flag(row))}.values())


def _flag(well: AnyRow) -> LocationFlag | None:
    x, y, region = well.source_x, well.source_y, _region(well)
    in_degrees = max(abs(x), abs(y)) <= 180 and not (well.source_crs and is_projected(well.source_crs))
    latitude, longitude = (y, x) if well.surface_latitude is None else (well.surface_latitude, well.surface_longitude)
    if x == y == 0:
        return LocationFlag(well.uwi, well.well_name, "it lies at 0,0", 0, 0)
    if well.surface_latitude is None and not in_degrees:
        return None
    if region is None and abs(latitude) > 90 >= abs(longitude):
        problem = "its latitude is over 90°"
    elif region and not region.contains(latitude, longitude):
        problem = f"it lies outside {region.name}"
    else:
        return None
    for repair, north, east in _repairs(y, x) if in_degrees else ():
        if region.contains(north, east) if region else abs(north) <= 90:
            return LocationFlag(
                well.uwi, well.well_name, problem, latitude, longitude, repair, north, east, well.source_crs
            )
    return LocationFlag(well.uwi, well.well_name, problem, latitude, longitude)


def _region(well: AnyRow) -> Region | None:
    country, state = find_country(well.country), find_state(well.province_state)
    if state and (country is None or state.country == country.name):
        return state
    return country or (state_of_api(well.uwi[:2]) if scheme_of(well.uwi) == "api" else None)


def _repairs(latitude: float, longitude: float) -> Iterator[tuple[str, float, float]]:
    yield "swap latitude and longitude", longitude, latitude
    yield "change the sign of the longitude", latitude, -longitude
    yield "change the sign of the latitude", -latitude, longitude
    yield "change the sign of both", -latitude, -longitude
    yield "swap them, and change the sign of the longitude", longitude, -latitude
    yield "swap them, and change the sign of the latitude", -longitude, latitude
