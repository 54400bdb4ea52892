"""LAS well logs."""

from pathlib import Path

import lasio

from wrangler_core.readers.header import HeaderBuilder
from wrangler_core.readers.reading import Curve, Log, Reading
from wrangler_core.values.problems import Unreadable
from wrangler_core.values.text import decode

_COLUMNS = {"UWI": "uwi", "API": "uwi", "WELL": "well_name", "COMP": "operator_name", "FLD": "field_name"}
_COLUMNS |= {"STAT": "province_state", "LATI": "surface_latitude", "LONG": "surface_longitude"}


def read(path: str, deep: bool) -> Reading:
    text = decode(Path(path).read_bytes())
    if not text or "~" not in text:
        raise Unreadable("it is not a LAS well log: it has no ~ sections")
    las = lasio.read(text, ignore_header_errors=True)
    reading = Reading("las", pages=[text.partition("~A")[0]])
    builder = HeaderBuilder(reading.problems)
    for item in las.well:
        if item.original_mnemonic in _COLUMNS:
            builder.offer(_COLUMNS[item.original_mnemonic], str(item.value), "well section", item.unit)
    reading.well = builder.build()
    curves = [Curve(curve.mnemonic, curve.unit, curve.descr) for curve in las.curves]
    reading.logs = [Log(curves, len(las.index), "data section")]
    return reading
