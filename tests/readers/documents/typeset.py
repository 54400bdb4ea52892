"""Making a PDF from a sketch of its pages: each run of text stands where it stands in the sketch."""

import re
import textwrap

from wrangler_core.demo.pdf_writer import PdfPage, pdf_bytes
from wrangler_core.readers.formats import read_file


def typeset(*sketches):
    pages = []
    for sketch in sketches:
        pages.append(page := PdfPage())
        for row, line in enumerate(textwrap.dedent(sketch).strip("\n").splitlines()):
            for run in re.finditer(r"\S+( \S+)*", line):
                page.text(30 + 5.6 * run.start(), 50 + 12 * row, run[0], 8)
    return pages


def read_pages(folder, pages, name="report.pdf", deep=False):
    (folder / name).write_bytes(pdf_bytes(pages))
    return read_file(str(folder / name), deep)


def facts(reading):
    assert reading.status == "read", reading.status_reason
    return reading.well.values if reading.well else {}
