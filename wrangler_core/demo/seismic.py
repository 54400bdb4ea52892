"""The demo's seismic: a 3D volume and a 2D line over the Larkspur dome, and the line's navigation."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wrangler_core.demo.field import FORMATIONS

Trace = tuple[Mapping[int, int], NDArray[np.float64]]
"""Header fields by their first byte, and samples."""

_CREST = (520_840, 4_262_620)
"""Larkspur 1, in NAD83 / UTM zone 14N."""
_SAMPLES, _INTERVAL = 251, 4
_TWO_BYTE_FIELDS = (71, 89, 109, 115, 117, 215)
_PLACE = ("COUNTRY: USA    STATE: KANSAS", "DATUM: NAD83    PROJECTION: UTM ZONE 14N")


def write(share: Path) -> None:
    folder = share / "Seismic"
    folder.mkdir(parents=True, exist_ok=True)
    bins = [(inline, crossline) for inline in range(36) for crossline in range(48)]
    volume = (_trace(-2350 + 100 * xl, -2100 + 160 * il, {189: 100 + il, 193: 200 + xl}) for il, xl in bins)
    write_segy(folder / "larkspur_3d_migrated.sgy", ("SURVEY: LARKSPUR 3D", *_PLACE), volume)
    stations = [(-3600 + 30 * cdp, -2900 + 26 * cdp) for cdp in range(240)]
    line = (_trace(east, north, {21: cdp}) for cdp, (east, north) in enumerate(stations, 1))
    text = ("SURVEY: BARTON REGIONAL 2D", "LINE: BR-79-04", *_PLACE)
    write_segy(folder / "BR-79-04.segy", text, line, order="<", encoding="ascii")
    crossing = [(_CREST[0] - 3000 + 250 * shot, _CREST[1] + 2600 - 200 * shot) for shot in range(26)]
    lines = {"BR-79-04": [(_CREST[0] + x, _CREST[1] + y) for x, y in stations[::8]], "BR-79-07": crossing}
    (folder / "barton_regional.p190").write_text(p190_text("BARTON REGIONAL 2D", lines), "ascii")


def _trace(east: int, north: int, numbers: Mapping[int, int]) -> Trace:
    times = np.arange(_SAMPLES) * _INTERVAL
    sag = 22 * (1 - np.exp(-(east**2 + north**2) / 2200**2))
    depths = np.array([*range(500, 2900, 310), *FORMATIONS.values(), 4100, 4700])
    strengths = np.cos(2.4 * np.arange(len(depths))) + 0.3
    lag = (np.pi * 0.035 * (times[:, None] - depths / 5.5 - sag * depths / 3500)) ** 2
    noise = np.random.default_rng([east + 10_000, north + 10_000]).normal(0, 0.06, _SAMPLES)
    position = {71: -10, 181: 10 * (_CREST[0] + east), 185: 10 * (_CREST[1] + north)}
    return position | dict(numbers), ((1 - 2 * lag) * np.exp(-lag)) @ strengths + noise


def write_segy(
    path: Path, text: Sequence[str], traces: Iterable[Trace], *, order: str = ">", encoding: str = "cp037"
) -> None:
    """Revision 1, with IEEE samples 4 ms apart."""
    listed, binary = list(traces), bytearray(400)
    for byte, value in {3217: 1000 * _INTERVAL, 3221: len(listed[0][1]), 3225: 5, 3255: 1}.items():
        struct.pack_into(order + "H", binary, byte - 3201, value)
    binary[300] = 1
    lines = [*text, *[""] * (40 - len(text))]
    with path.open("wb") as stream:
        stream.write("".join(f"C{number:2} {line:76.76}" for number, line in enumerate(lines, 1)).encode(encoding))
        stream.write(binary)
        for fields, samples in listed:
            header = bytearray(240)
            for byte, value in {115: len(samples), 117: 1000 * _INTERVAL, **fields}.items():
                struct.pack_into(order + ("h" if byte in _TWO_BYTE_FIELDS else "i"), header, byte - 1, value)
            stream.write(header + samples.astype(order + "f4").tobytes())


def p190_text(survey: str, lines: Mapping[str, Sequence[tuple[float, float]]]) -> str:
    """Shot points in NAD83 / UTM zone 14N."""
    headers = {
        "H0100 SURVEY AREA": survey,
        "H1500 GEODETIC DATUM AS PLOTTED": "NAD83       GRS80        6378137.000 298.2572221",
        "H1800 PROJECTION": "001 UTM NORTHERN HEMISPHERE",
        "H1900 ZONE": "14",
    }
    records = [f"{label:32}{value}" for label, value in headers.items()]
    for name, points in lines.items():
        records += [f"S{name:18}{shot:6}{'':21}{x:9.1f}{y:9.1f}" for shot, (x, y) in enumerate(points, 101)]
    return "".join(f"{record:80}\n" for record in records)
