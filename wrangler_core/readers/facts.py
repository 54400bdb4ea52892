"""A document's type, and what it says about its own well."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wrangler_core.readers.corroboration import is_corroborated, respelled
from wrangler_core.readers.document_types import document_type
from wrangler_core.readers.fact_choice import chosen_header
from wrangler_core.readers.fact_prose import sentence_statements, title_statements
from wrangler_core.readers.fact_values import DATE, Statement, statements_of
from wrangler_core.readers.label_pairs import Layout, Pair, pairs_of
from wrangler_core.readers.own_well import SeveralWells, about_own_well
from wrangler_core.readers.page import Origin
from wrangler_core.readers.reading import Reading, WellHeader
from wrangler_core.values.dates import DateOrder, date_order
from wrangler_core.values.numbers import value_text
from wrangler_core.values.problems import Problem
from wrangler_core.values.text import tidy

PAGES = 15
"""A well's facts stand at the front. Later pages hold daily reports and appendices, about other days and wells."""
_COMPANIONS = {
    "uwi": ("uwi_stated",),
    "datum_elevation": ("datum_type",),
    "surface_latitude": ("surface_longitude", "source_crs"),
}


def describe(
    reading: Reading,
    layouts: Sequence[Layout],
    file_name: str,
    form_pairs: Sequence[Pair] = (),
    second_reading: Sequence[str] = (),
) -> None:
    """Fill in the type and the well of a reading whose `pages` are set."""
    kind = document_type(reading.pages, file_name)
    reading.document_type = kind.name
    layouts = [layout for layout in layouts if any(layout.lines)]
    text = tidy("\n".join(reading.pages[:PAGES]))
    pages = [list(_labelled(layout)) for layout in layouts]
    if pages:
        pages[0][:0] = title_statements(layouts[0], text, file_name)
        pages[0] += [replace(each, rank=each.rank + 1) for pair in form_pairs for each in statements_of(pair)]
    try:
        statements = about_own_well(pages)
    except SeveralWells as wells:
        reading.problems.append(Problem(f"it is about several wells, such as {wells}, so it was given none"))
        return
    names = [each.text for each in statements if each.column in ("uwi", "well_name")]
    statements += [each for layout in layouts for each in sentence_statements(layout, names)]
    statements = [each for each in statements if each.column not in kind.cannot_state]
    has_dates = any(each.column.endswith("_date") for each in statements)
    reading.well = chosen_header(statements, _proven_order(reading.pages) if has_dates else None, reading.problems)
    origins = {_page_of(layout.ref((0, 0, 0, 0))): layout.origin for layout in layouts if layout.origin != "text"}
    if reading.well and origins:
        _set_aside_unconfirmed(reading, reading.well, origins, [*reading.pages, *second_reading, file_name])


def _labelled(layout: Layout) -> Iterator[Statement]:
    for candidates in pairs_of(layout):
        yield from next(filter(None, map(statements_of, candidates)), [])


def _proven_order(pages: Sequence[str]) -> DateOrder | None:
    """By the document's other dates, or by a form that prints how dates are to be written."""
    text = " ".join(pages[: 4 * PAGES])
    printed = {found.lower() for found in re.findall(r"(?i)\b(dd|mm)[-/.](?:dd|mm)[-/.]yy", text)}
    if len(printed) == 1:
        return "dmy" if printed == {"dd"} else "mdy"
    # Section and version numbers, such as 3.14.10, look like dates with points and short years.
    written = re.findall(
        r"(?<![\d/.-])(?:\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d?-\d\d?-\d\d)(?![\d/-]|W\d)", tidy(text)
    )
    return date_order(each for each in written if DATE.fullmatch(each))


def _page_of(ref: str) -> str:
    return ref.partition(",")[0]


def _set_aside_unconfirmed(
    reading: Reading, well: WellHeader, origins: Mapping[str, Origin], witnesses: Sequence[str]
) -> None:
    waiting = WellHeader()
    for column, group in fact_groups(well).items():
        origin = origins.get(_page_of(well.places[column]))
        if origin and column == "operator_name":
            well.values[column] = respelled(str(well.values[column]), witnesses)
        checked = [name for name in group if name == column or name == "surface_longitude"]
        if origin and not all(is_corroborated(x, well.values[x], origin == "ocr", witnesses) for x in checked):
            for name in group:
                waiting.values[name], waiting.places[name] = well.values.pop(name), well.places.pop(name)
            message = f'{column} "{value_text(waiting.values[column])}" was read by OCR, and nothing corroborates it'
            reading.problems.append(Problem(message, waiting.places[column], "note"))
    reading.well = well if well.values else None
    reading.unconfirmed = waiting if waiting.values else None


def fact_groups(header: WellHeader) -> dict[str, list[str]]:
    """Each fact with the values that stand or fall with it, such as a depth with its unit."""
    leaders = {companion: column for column, companions in _COMPANIONS.items() for companion in companions}
    groups = defaultdict(list)
    for name in header.values:
        leader = leaders.get(name, name.removesuffix("_uom"))
        groups[leader if leader in header.values else name].append(name)
    return groups
