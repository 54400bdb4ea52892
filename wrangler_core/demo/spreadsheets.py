"""The demo's spreadsheets: one as an agency exports it, and others as people keep them."""

import csv
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from wrangler_core.demo.field import COUNTY, FIELD, FORMATIONS, STATE, WELLS

_MONTHS = [date(year, month, 1) for year in range(2005, 2008) for month in range(1, 13)]


def write(share: Path) -> None:
    folder = share / "Spreadsheets"
    folder.mkdir(parents=True, exist_ok=True)
    _write_csv(folder / "well headers.csv", _headers())
    _write_csv(folder / "consultant tops.csv", _tops())
    _write_csv(folder / "perforations.csv", _perforations(), delimiter=";")
    _write_production(folder / "monthly production.xlsx")


def _write_csv(path: Path, rows: Iterable[Sequence[object]], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(rows)


def _headers() -> Iterable[Sequence[object]]:
    """One status is a local code, which a person must decide on."""
    yield (
        *("API Number", "Well Name", "Operator", "Field", "County", "State", "Well Status"),
        *("Latitude", "Longitude", "Spud Date", "Total Depth (ft)", "KB Elevation (ft)"),
    )
    for well in WELLS:
        yield (
            *(well.api, well.name, well.operator, FIELD, COUNTY, STATE, "EOR" if well is WELLS[-1] else "Producing"),
            *(well.latitude, well.longitude, f"{date.fromisoformat(well.spud_date):%m/%d/%Y}"),
            *(well.total_depth, well.datum_elevation),
        )


def _tops() -> Iterable[Sequence[object]]:
    """A title, a column for each formation, and a well that no header lists."""
    yield (f"{FIELD} field: formation tops",)
    yield ("Depths in feet",)
    yield ()
    yield ("API", *FORMATIONS)
    for well in WELLS:
        yield (well.api, *well.tops.values())
    yield ("15-009-90099", *(depth + 90 for depth in FORMATIONS.values()))


def _perforations() -> Iterable[Sequence[object]]:
    """Semicolons, decimal commas, and one typing error."""
    yield ("API", "Perf Top (ft)", "Perf Base (ft)", "Formation")
    for well in WELLS:
        top = well.tops["Lansing"] + 12.5
        base = "31O8,5" if well is WELLS[2] else f"{top + 8:.1f}".replace(".", ",")
        yield (well.api, f"{top:.1f}".replace(".", ","), base, "Lansing")


def _write_production(path: Path) -> None:
    """A merged title, a units row and a total."""
    from xlsxwriter import Workbook

    rows = [
        (well.api, month, round((900 - 8 * well.below_crest) * 0.97**age), 300 + 11 * age + well.below_crest)
        for well in WELLS
        for age, month in enumerate(_MONTHS)
    ]
    with Workbook(path, {"default_date_format": "mmm yyyy"}) as book:
        sheet = book.add_worksheet("Production")
        sheet.set_column(0, 3, 16)
        sheet.merge_range(0, 0, 0, 3, f"{FIELD} field: monthly production", book.add_format({"bold": True}))
        sheet.write_row(2, 0, ("API", "Month", "Oil", "Water"))
        sheet.write_row(3, 2, ("bbl", "bbl"))
        for number, row in enumerate(rows, 4):
            sheet.write_row(number, 0, row)
        sheet.write_row(len(rows) + 4, 0, ("Total", None, sum(row[2] for row in rows), sum(row[3] for row in rows)))
