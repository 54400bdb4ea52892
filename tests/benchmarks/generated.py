"""Invented wells and their files, as many as a benchmark needs."""

import random
from datetime import date, timedelta

from tests.catalog.share import las
from wrangler_core.database.rows import Rows
from wrangler_core.demo.documents import end_of_well_report, scout_ticket, survey_report
from wrangler_core.demo.field import DemoWell
from wrangler_core.demo.logs import las_text

_SYLLABLES = [first + second for first in "bdfghklmnprstvw" for second in ("a", "e", "i", "o", "an", "er", "il")]


def well(number):
    """A quarter of the wells share 200 common lease names, as real ones do."""
    chance = random.Random(number)
    lease = chance.randrange(200 if number % 4 == 0 else len(_SYLLABLES) ** 3)
    name = "".join(_SYLLABLES[lease // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))
    return DemoWell(
        f"15-{1 + 2 * (number // 90_000):03}-{10_000 + number % 90_000}",
        f"{name.title()} {chance.randint(1, 30)}",
        f"Operator {chance.randrange(500)}",
        round(chance.uniform(37.2, 39.8), 5),
        round(chance.uniform(-101, -95), 5),
        str(date(1940, 1, 1) + timedelta(chance.randrange(29_000))),
        chance.randrange(1500, 2500),
        chance.randrange(2000),
    )


def _write(share, number, name, content):
    (folder := share / f"folder {number // 100}").mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def write_mix(share, factor):
    """525 PDF, 438 LAS and 92 DOCX files for each unit of `factor`, all distinct."""
    for number in range(438 * factor):
        _write(share, number, f"log {number}.las", las_text(well(number)))
        _write(share, number, f"ticket {number}.pdf", scout_ticket(well(number)))
    for number in range(87 * factor):
        _write(share, number, f"survey {number}.pdf", survey_report(well(number)))
    for number in range(92 * factor):
        _write(share, number, f"report {number}.docx", end_of_well_report(well(number)))


def write_tiny_logs(share, count, without_id=lambda number: False):
    """Returns the words that their remarks are drawn from."""
    chance = random.Random(0)
    words = ["".join(chance.choices(_SYLLABLES, k=3)) for _ in range(20_000)]
    for number in range(count):
        each = well(number)
        header = {"WELL": each.name, "TD": each.total_depth, "SPUD": each.spud_date, "CNTY": _county(number)}
        header |= {} if without_id(number) else {"API": each.api}
        header["REM"] = "gamma ray depth " + " ".join(chance.choices(words, k=100))
        _write(share, number, f"log {number}.las", las(**header))
    return words


def _county(number):
    return f"County {number % 3000}"


def reference_chunks(count):
    for start in range(0, count, 13_000):
        yield Rows.of("dv_well", map(_reference_row, range(start, min(start + 13_000, count))))


def _reference_row(number):
    each = well(number)
    return {
        "uwi": each.uwi,
        "well_name": each.name,
        "operator_name": each.operator,
        "county": _county(number),
        "spud_date": each.spud_date,
        "total_depth": float(each.total_depth),
        "surface_latitude": each.latitude,
        "surface_longitude": each.longitude,
        "source_x": each.longitude,
        "source_y": each.latitude,
        "source_ref": f"line {number + 2}",
    }
