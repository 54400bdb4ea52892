"""Outlines and tracks as GeoJSON, in a file's own coordinates and in WGS84."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from wrangler_core.readers.reading import Geometry
from wrangler_core.values.coordinates import to_wgs84
from wrangler_core.values.problems import BadValue

Point = tuple[float, float]
T = TypeVar("T")
_TRACK_POINTS = 250


def thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spread, with both ends kept."""
    if len(items) <= most:
        return list(items)
    return [items[position * (len(items) - 1) // (most - 1)] for position in range(most)]


def track(points: Sequence[Point]) -> Geometry | None:
    moved = [list(point) for position, point in enumerate(points) if not position or point != points[position - 1]]
    if len(moved) < 2:
        return {"type": "Point", "coordinates": moved[0]} if moved else None
    return {"type": "LineString", "coordinates": thinned(moved, _TRACK_POINTS)}


def hull(points: Iterable[Point]) -> Geometry | None:
    """The convex outline, by Andrew's monotone chain. Points in a line give that line."""
    ordered = sorted(set(points))
    ring = _half_hull(ordered)[:-1] + _half_hull(ordered[::-1])[:-1]
    if len(ring) < 3:
        return track(ring or ordered)
    return {"type": "Polygon", "coordinates": [[list(point) for point in thinned([*ring, ring[0]], _TRACK_POINTS)]]}


def _half_hull(points: list[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def points_of(geometry: Geometry) -> Iterator[Point]:
    for part in geometry.get("geometries", ()):
        yield from points_of(part)
    yield from _points(geometry.get("coordinates", ()))


def _points(nested: Sequence[Any]) -> Iterator[Point]:
    if nested and isinstance(nested[0], int | float):
        if math.isfinite(nested[0] + nested[1]):
            yield nested[0], nested[1]
    else:
        for part in nested:
            yield from _points(part)


def in_wgs84(geometry: Geometry, crs: str | None, most_points: int = _TRACK_POINTS) -> Geometry:
    """Raises BadValue when any of it lies outside the area of `crs`. Each line keeps at most `most_points`."""

    def place(x: float, y: float) -> list[float]:
        if not math.isfinite(x + y):
            raise BadValue("are not numbers")
        position = to_wgs84(x, y, crs)
        return [round(position.longitude, 6), round(position.latitude, 6)]

    if "geometries" in geometry:
        return {"type": geometry["type"], "geometries": [in_wgs84(x, crs, most_points) for x in geometry["geometries"]]}
    return {"type": geometry["type"], "coordinates": _placed(geometry["coordinates"], place, most_points)}


def _placed(nested: Sequence[Any], place: Callable[[float, float], list[float]], most_points: int) -> list[Any]:
    if nested and isinstance(nested[0], int | float):
        return place(nested[0], nested[1])
    is_line = nested and nested[0] and isinstance(nested[0][0], int | float)
    return [_placed(part, place, most_points) for part in (thinned(nested, most_points) if is_line else nested)]
