"""The demo's well logs, as LAS. Their curves follow each well's tops."""

import math
import random
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path

from wrangler_core.demo.field import COUNTY, FIELD, STATE, WELLS, DemoWell

_CURVES = (
    "DEPT.FT   : Measured depth",
    "GR  .GAPI : Gamma ray",
    "CALI.IN   : Caliper",
    "ILD .OHMM : Deep induction resistivity",
    "RHOB.G/CC : Bulk density",
    "NPHI.V/V  : Neutron porosity",
)
_ROCKS = ((0.45, 0.12), (0.95, 0.04), (0.12, 0.13), (0.5, 0.06), (0.15, 0.1), (0.06, 0.17))
"""The shale fraction and porosity of the overburden, then of each formation."""


def write(share: Path) -> None:
    first, second, third, fourth, fifth, sixth = WELLS
    whole = las_text(second)
    texts = {
        "Larkspur 1/triple combo.las": las_text(first, version="3.0"),
        "Larkspur 2/triple combo.las": whole,
        "Larkspur 3/LARKSPR3.LAS": las_text(third, version="1.2"),
        "Meadow 1/no location.las": las_text(fourth, located=False),
        "Meadow 2/triple combo.las": las_text(fifth),
        "North Creek 1/triple combo.las": las_text(sixth),
        "To sort/no well id.las": las_text(fifth, identified=False, located=False, step=1),
        "To sort/Copy of triple combo.las": whole,
        "To sort/cut short.las": las_text(first, step=1)[:20_000],
        "To sort/empty.las": "",
    }
    for name, text in texts.items():
        path = share / "Logs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "ascii", newline="\r\n")


def las_text(
    well: DemoWell,
    *,
    version: str = "2.0",
    identified: bool = True,
    located: bool = True,
    top: float = 2900,
    step: float = 0.5,
) -> str:
    """A log from `top` to total depth. Version 3.0 also carries the well's tops."""
    depths = [top + step * row for row in range(int((well.total_depth - top) / step) + 1)]
    facts = [("COMP", well.operator, "COMPANY"), ("WELL", well.name, "WELL"), ("FLD", FIELD, "FIELD")]
    facts += [("CNTY", COUNTY, "COUNTY"), ("STAT", STATE, "STATE"), ("CTRY", "USA", "COUNTRY")]
    facts += [("API", well.api if identified else "", "API NUMBER")]
    if located:
        facts += [("LATI", str(well.latitude), "LATITUDE"), ("LONG", str(well.longitude), "LONGITUDE")]
    lines = ["~Version", f"VERS. {version} : LAS version", "WRAP. NO : One line a depth", "~Well"]
    lines += [f"STRT.FT {top} :", f"STOP.FT {depths[-1]} :", f"STEP.FT {step} :", "NULL. -999.25 :"]
    for mnemonic, value, label in facts:
        lines.append(f"{mnemonic:4}. {label} : {value}" if version == "1.2" else f"{mnemonic:4}. {value} : {label}")
    lines += ["~Parameter", f"EKB .FT {well.datum_elevation} : Kelly bushing elevation"]
    lines += [f"TDD .FT {well.total_depth} : Total depth, driller", f"SPUD. {well.spud_date} : Spud date"]
    lines += ["~Curve", *_CURVES]
    if version == "3.0":
        lines += ["~Tops_Definition", "TOPN. : Name {S}", "TOPT.FT : Top {F}", "~Tops_Data | Tops_Definition"]
        lines += [f'"{name}" {depth}' for name, depth in well.tops.items()]
    return "\n".join([*lines, "~ASCII", *_rows(well, depths), ""])


def _rows(well: DemoWell, depths: list[float]) -> Iterator[str]:
    noise, tops, wander = random.Random(well.api), list(well.tops.values()), 0.0
    for depth in depths:
        shale, porosity = _ROCKS[bisect(tops, depth)]
        # Thin beds lie at the same level in every well, so that the logs correlate.
        level = depth - well.below_crest
        beds = math.sin(level / 4.3) * math.sin(level / 11.9) + 0.5 * math.sin(level / 1.7)
        wander = 0.8 * wander + noise.gauss(0, 0.015)
        shale = min(max(shale + 0.13 * beds + wander, 0.01), 1)
        porosity *= 1.2 - 0.3 * beds + 2 * wander
        oil = 6 if 0 < depth - tops[-1] < 60 - well.below_crest else 1
        resistivity = 1 / (shale / 3 + porosity**2 / 0.25 / oil)
        values = (15 + 125 * shale, 7.9 + 1.4 * shale**2, resistivity, 2.71 - 1.7 * porosity - 0.15 * shale)
        yield " ".join(f"{value:9.3f}" for value in (depth, *values, porosity + 0.24 * shale))
