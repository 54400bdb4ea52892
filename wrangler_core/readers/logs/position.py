"""A well's position from a log's header. One that its own state or country contradicts is named, and left out."""

import re
from collections.abc import Mapping
from contextlib import suppress

from wrangler_core.readers.header import HeaderBuilder
from wrangler_core.readers.logs.items import Item
from wrangler_core.values.coordinates import datum_of, is_projected, read_degrees, to_wgs84, unit_of
from wrangler_core.values.crs_text import crs_in_text
from wrangler_core.values.numbers import number_text, read_number
from wrangler_core.values.problems import BadValue, Problem
from wrangler_core.values.regions import Region, find_country, find_state, state_of_api
from wrangler_core.values.units import convert
from wrangler_core.values.well_ids import scheme_of


def offer_position(builder: HeaderBuilder, facts: Mapping[str, list[Item]]) -> None:
    for offer, first, second in ((_offer_degrees, "latitude", "longitude"), (_offer_grid, "x", "y")):
        if facts[first] and facts[second]:
            try:
                if offer(builder, facts[first][0], facts[second][0], facts["crs"]):
                    return
            except BadValue as error:
                stated = f'"{facts[first][0].value[:40]}" and "{facts[second][0].value[:40]}"'
                builder.problems.append(
                    Problem(f"its position was left empty: {stated} {error}", facts[first][0].place)
                )


def _crs(items: list[Item]) -> str | None:
    labels = {"epsg": "EPSG ", "utm": "UTM ", "utmz": "UTM "}
    return crs_in_text("\n".join(labels.get(item.key, f"{item.key}: ") + item.value for item in items))


def _offer_degrees(builder: HeaderBuilder, north: Item, east: Item, crs_items: list[Item]) -> bool:
    latitude, longitude = _degrees(north, "south", "north"), _degrees(east, "west", "east")
    if not latitude or not longitude:
        return False
    _check(builder, latitude, longitude)
    builder.offer("surface_latitude", number_text(latitude), north.place)
    builder.offer("surface_longitude", number_text(longitude), east.place)
    if crs := _crs(crs_items):
        builder.offer("source_crs", datum_of(crs), crs_items[0].place)
    return True


def _degrees(item: Item, negative: str, positive: str) -> float | None:
    """A description such as LONGITUDE WEST gives the sign that the number lacks."""
    degrees = read_degrees(item.value)
    said = f"{item.unit} {item.description}".casefold()
    unsigned = not re.search(r"^-|^[NSEW]|[NSEW]\b|(th|st)\b", item.value, re.I)
    if degrees and unsigned and negative in said and not re.search(rf"{positive}|neg|[-+=]", said):
        return -degrees
    return degrees


def _offer_grid(builder: HeaderBuilder, east: Item, north: Item, crs_items: list[Item]) -> bool:
    x, y = read_number(east.value), read_number(north.value)
    if not x or not y:
        return False
    crs = _crs(crs_items)
    if crs is None or not is_projected(crs):
        raise BadValue("are in a coordinate system that the header does not name")
    if abs((convert(1, east.unit, unit_of(crs)) or 1) - 1) > 0.001:
        raise BadValue(f"are in {east.unit}, which is not the unit of {crs}")
    position = to_wgs84(x, y, crs)
    _check(builder, position.latitude, position.longitude)
    builder.offer("source_x", east.value, east.place)
    builder.offer("source_y", north.value, north.place)
    builder.offer("source_crs", crs, crs_items[0].place)
    return True


def _check(builder: HeaderBuilder, latitude: float, longitude: float) -> None:
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise BadValue("are not a latitude and a longitude")
    region = _region(builder.header.values)
    if region and not region.contains(latitude, longitude):
        rivals = [
            (y * north, x * east) for y, x in ((latitude, longitude), (longitude, latitude)) for north, east in _SIGNS
        ]
        likely = next((f"; it may be {y:.6f}, {x:.6f}" for y, x in rivals if region.contains(y, x)), "")
        raise BadValue(f"lie outside {region.name}{likely}")


_SIGNS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _region(values: Mapping[str, str | float]) -> Region | None:
    uwi, scheme = str(values.get("uwi", "")), None
    with suppress(BadValue):
        scheme = scheme_of(uwi)
    country = find_country(str(values.get("country", "Canada" if scheme == "canadian" else "")))
    state = state_of_api(uwi[:2]) if scheme == "api" else find_state(str(values.get("province_state", "")))
    return state if state and (country is None or country.name == state.country) else country
