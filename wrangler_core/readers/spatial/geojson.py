"""GeoJSON. It is in WGS84 unless it names a CRS, as files from before RFC 7946 may."""

import json
import os
import re
from pathlib import Path
from typing import Any

from wrangler_core.readers.outlines import points_of
from wrangler_core.readers.reading import Reading
from wrangler_core.readers.spatial.features import WGS84, Feature, add_layer, stated_crs
from wrangler_core.values.problems import Problem, Unreadable
from wrangler_core.values.text import counted, decode

_LARGEST = 200 << 20
_SHAPES = ("Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection")


def read(path: str, deep: bool) -> Reading:
    if os.path.getsize(path) > _LARGEST:
        raise Unreadable(f"it is larger than the {_LARGEST >> 20} MB of GeoJSON that we read: export a shapefile")
    reading = Reading("geojson")
    root = _parse(decode(Path(path).read_bytes()) or "", reading.problems)
    if not isinstance(root, dict) or root.get("type") not in ("FeatureCollection", "Feature", *_SHAPES):
        raise Unreadable("it is JSON, but not GeoJSON: it holds no features and no geometry")
    name = str(root.get("name") or Path(path).stem)
    members = root.get("features") or [] if root["type"] == "FeatureCollection" else [root]
    damaged: list[int] = []
    features = [_feature(member, number, damaged) for number, member in enumerate(members, 1)]
    if damaged:
        reading.problems.append(Problem(f"the shapes of {len(damaged):,} of its features are damaged"))
    add_layer(reading, name, _crs(root, name, features, reading.problems), features)
    return reading


def _parse(text: str, problems: list[Problem]) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise Unreadable("it is nested more deeply than any map layer") from None
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}"
        if not (features := _whole_features(text)):
            raise Unreadable(f"it is not valid JSON, at {fault}: it may be cut short") from None
        if error.msg != "Extra data":  # one feature a line is a common dialect
            problems.append(
                Problem(f"it is cut short or damaged: we read {counted(len(features), 'whole feature')}", fault)
            )
        crs = re.search(r'"crs"\s*:.{0,200}?(EPSG:+\d+)', text[:2000], re.S)
        return {"type": "FeatureCollection", "features": features, "crs": crs and crs[1]}


def _whole_features(text: str) -> list[Any]:
    features, decoder, listed = [], json.JSONDecoder(strict=False), re.search(r'"features"\s*:\s*\[', text)
    at = listed.end() if listed else 0
    while start := re.compile(r"[\s,\x1e]*(?=\{)").match(text, at):
        try:
            feature, at = decoder.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            break
        features.append(feature)
    return [feature for feature in features if feature.get("type") == "Feature"]


def _feature(member: Any, number: int, damaged: list[int]) -> Feature:
    member = member if isinstance(member, dict) else {"geometry": member}
    geometry = member if member.get("type") in _SHAPES else member.get("geometry")
    values = member.get("properties")
    try:
        if geometry is not None and not _is_sound(geometry):
            raise ValueError
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError, OverflowError):
        damaged.append(number)
        geometry = None
    return geometry, values if isinstance(values, dict) else {}


def _is_sound(geometry: Any) -> bool:
    if geometry["type"] == "GeometryCollection":
        return all(map(_is_sound, geometry["geometries"]))
    list(points_of(geometry))
    return geometry["type"] in _SHAPES and "geometries" not in geometry and isinstance(geometry["coordinates"], list)


def _crs(root: dict[str, Any], name: str, features: list[Feature], problems: list[Problem]) -> str | None:
    stated = json.dumps(root["crs"]) if root.get("crs") else "CRS84"
    if "CRS84" not in stated:
        code = re.search(r"EPSG.*?(\d{4,5})\b", stated, re.I)
        return stated_crs(code[1] if code else stated, name, problems)
    points = (point for geometry, _ in features if geometry for point in points_of(geometry))
    if any(abs(x) > 360 or abs(y) > 360 for x, y in points):
        problems.append(Problem("its coordinates are projected, and it names no CRS, so it is not on the map"))
        return None
    return WGS84
