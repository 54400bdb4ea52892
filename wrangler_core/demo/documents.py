"""The demo's documents. Each writer takes any `DemoWell`, so tests and benchmarks can make as many as they need."""

import io
import math
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

from wrangler_core.demo.field import COUNTY, FIELD, STATE, WELLS, DemoWell
from wrangler_core.demo.pdf_writer import MARGIN, WIDTH, PdfPage, pdf_bytes, scanned

UNKNOWN_WORD = "Struck At"
"""The header of the depths in a geologist's note: `top_depth` of `dv_well_formation_top`, once it is taught."""
_Rows = list[Sequence[str]]


def write(share: Path) -> None:
    first, second, third, fourth, fifth, sixth = WELLS
    documents = {f"Scout tickets/{well.name} scout ticket.pdf": scout_ticket(well) for well in (first, second, third)}
    documents |= {f"Geology/{well.name} sample tops.pdf": geologists_note(well) for well in (fourth, fifth)}
    documents |= {
        f"Drilling/{sixth.name} survey report.pdf": survey_report(sixth),
        f"Drilling/{sixth.name} end of well report.docx": end_of_well_report(sixth),
        f"Drilling/{fifth.name} daily reports (cut short).pdf": scout_ticket(fifth)[:400],
        f"Scout tickets/{fourth.name} scan.pdf": pdf_bytes(scanned(scout_ticket(fourth))),
    }
    for name, content in documents.items():
        path = share / "Well files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _day(well: DemoWell, days_after_spud: int) -> str:
    return f"{date.fromisoformat(well.spud_date) + timedelta(days_after_spud):%b %d, %Y}"


def _facts(well: DemoWell) -> list[tuple[str, str]]:
    return [
        *(("Well Name", well.name), ("API No.", well.api), ("Operator", well.operator), ("Field", FIELD)),
        *(("County", COUNTY), ("State", STATE), ("Latitude", f"{well.latitude:.5f}")),
        *(("Longitude", f"{well.longitude:.5f}"), ("Spud Date", _day(well, 0)), ("Completion Date", _day(well, 24))),
        *(("Total Depth", f"{well.total_depth:,.0f} ft"), ("KB Elevation", f"{well.datum_elevation:,.0f} ft")),
    ]


def _tops(well: DemoWell, depth_header: str = "Top (ft)") -> _Rows:
    return [("Formation", depth_header), *((name, f"{depth:.0f}") for name, depth in well.tops.items())]


def _casing(well: DemoWell) -> _Rows:
    return [
        ("Casing String", "Hole Size (in)", "Casing Size (in)", "Weight (lb/ft)", "Grade", "Setting Depth (ft)"),
        ("Surface", "12.25", "8.625", "24.0", "J-55", f"{410 + well.below_crest:.0f}"),
        ("Production", "7.875", "5.5", "15.5", "J-55", f"{well.total_depth - 4:.0f}"),
    ]


def _perforations(well: DemoWell) -> _Rows:
    zones = [(name, well.tops[name] + offset) for name, offset in (("Lansing", 18), ("Arbuckle", 6))]
    rows = [(f"{top:.0f}", f"{top + 12:.0f}", "4", name) for name, top in zones]
    return [("Perf Top (ft)", "Perf Base (ft)", "Shots per Foot", "Formation"), *rows]


def _front_page(title: str, facts: Sequence[tuple[str, str]]) -> tuple[PdfPage, float]:
    """A page with its banner and two columns of facts, and where they end."""
    page = PdfPage()
    page.shade(MARGIN, 48, WIDTH - 2 * MARGIN, 34, (0.13, 0.25, 0.38))
    page.text(MARGIN + 12, 71, title, 16, bold=True, grey=1)
    for number, (label, value) in enumerate(facts):
        x, y = MARGIN + 260 * (number % 2), 106 + 17 * (number // 2)
        page.text(x, y, f"{label}:", bold=True, grey=0.3)
        page.text(x + 92, y, value, 10)
    page.line(MARGIN, 748, WIDTH - MARGIN, 748)
    page.text(MARGIN, 760, "Invented for the Data Wrangler demo.", 7, grey=0.45)
    return page, 106 + 17 * math.ceil(len(facts) / 2)


def _section(page: PdfPage, y: float, heading: str, rows: _Rows, widths: Sequence[float], ruled: bool = True) -> float:
    page.text(MARGIN, y + 22, heading, 11, bold=True)
    return page.table(y + 30, rows, widths, ruled) + 10


def scout_ticket(well: DemoWell) -> bytes:
    page, y = _front_page("SCOUT TICKET", _facts(well))
    y = _section(page, y, "Formation Tops", _tops(well), (170, 80))
    y = _section(page, y, "Casing Record", _casing(well), (84, 80, 92, 84, 60, 104))
    _section(page, y, "Perforations", _perforations(well), (84, 84, 90, 120))
    return pdf_bytes([page])


def geologists_note(well: DemoWell, depth_header: str = f"{UNKNOWN_WORD} (ft)") -> bytes:
    page, y = _front_page("WELLSITE GEOLOGIST'S NOTE", _facts(well))
    _section(page, y, "Formation Tops", _tops(well, depth_header), (170, 100))
    return pdf_bytes([page])


def _stations(well: DemoWell) -> _Rows:
    """A gentle build on one bearing: each leg is an arc, as minimum curvature takes it to be."""
    rows: _Rows = [("MD (ft)", "Inclination (deg)", "Azimuth (deg)", "TVD (ft)", "N/S (ft)", "E/W (ft)")]
    kick_off, radius, bearing = 900, 14_000, math.radians(52)
    for md in (*range(0, int(well.total_depth), 150), well.total_depth):
        angle = max(md - kick_off, 0) / radius
        tvd, reach = min(md, kick_off) + radius * math.sin(angle), radius * (1 - math.cos(angle))
        numbers = (md, math.degrees(angle), 52, tvd, reach * math.cos(bearing), reach * math.sin(bearing))
        rows.append([f"{number:.2f}" for number in numbers])
    return rows


def survey_report(well: DemoWell) -> bytes:
    page, y = _front_page("DIRECTIONAL SURVEY REPORT", [*_facts(well)[:8], ("North Reference", "True")])
    _section(page, y, "Definitive Survey", _stations(well), (70, 96, 90, 76, 70, 70), ruled=False)
    return pdf_bytes([page])


def end_of_well_report(well: DemoWell) -> bytes:
    import docx

    document = docx.Document()
    document.add_heading(f"End of Well Report: {well.name}", 0)
    document.add_paragraph(
        f"{well.name} was spudded on {_day(well, 0)} to test the Arbuckle on the flank of the {FIELD} structure. "
        "Lost circulation in the Lansing was cured with one pill, and the well was cased for production."
    )
    sections: dict[str, _Rows] = {"Well Data": list(_facts(well)), "Formation Tops": _tops(well)}
    for heading, rows in (sections | {"Casing Record": _casing(well), "Perforations": _perforations(well)}).items():
        document.add_heading(heading)
        table = document.add_table(0, len(rows[0]), "Table Grid" if heading == "Well Data" else "Light Grid Accent 1")
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.save(content := io.BytesIO())
    return content.getvalue()
