"""The demo's map layers: the wells as a shapefile, the field's outline as GeoJSON and a pipeline as KML."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import shapefile
from pyproj import CRS

from wrangler_core.demo.field import FIELD, WELLS

MapPoint = tuple[float, float, Mapping[str, str]]


def write(share: Path) -> None:
    folder = share / "Maps"
    folder.mkdir(parents=True, exist_ok=True)
    wells = [(each.longitude, each.latitude, {"API": each.api, "WELL_NAME": each.name}) for each in WELLS]
    write_points(folder / "wells.shp", wells)
    angles = [math.tau * (step % 36) / 36 for step in range(37)]
    ring = [
        [round(-98.758 + 0.028 * math.cos(a) + 0.014 * math.sin(a), 5), round(38.517 + 0.029 * math.sin(a), 5)]
        for a in angles
    ]
    outline = {"type": "Feature", "properties": {"name": FIELD}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    (folder / "field outline.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [outline]}))
    route = " ".join(f"{each.longitude + 0.002},{each.latitude}" for each in (WELLS[3], WELLS[2], WELLS[1], WELLS[5]))
    (folder / "gathering line.kml").write_text(
        '<kml xmlns="http://www.opengis.net/kml/2.2"><Folder><name>Pipelines</name><Placemark>'
        f"<name>Gathering line</name><LineString><coordinates>{route}</coordinates></LineString>"
        "</Placemark></Folder></kml>"
    )


def write_points(path: Path, points: Sequence[MapPoint], crs: str = "EPSG:4326", encoding: str = "utf-8") -> None:
    """A shapefile with its `.shx`, `.dbf` and `.prj`. Every field is text."""
    for extension in (".shp", ".shx", ".dbf"):
        path.with_suffix(extension).unlink(missing_ok=True)  # pyshp would append to it
    with shapefile.Writer(str(path), shapefile.POINT, encoding=encoding) as writer:
        for name in points[0][2]:
            writer.field(name, "C", 80)
        for x, y, values in points:
            writer.point(x, y)
            writer.record(*values.values())
    path.with_suffix(".prj").write_text(CRS(crs).to_wkt("WKT1_ESRI"))
