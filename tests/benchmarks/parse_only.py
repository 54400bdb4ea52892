"""The peer: it only parses a folder's files, with the usual libraries, on every core."""

import logging
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import docx
import lasio
import pdfplumber


def parse(path):
    logging.disable()
    # These libraries refuse some real files, which only saves the peer time.
    with suppress(Exception):
        if path.suffix.lower() == ".las":
            lasio.read(path)
        elif path.suffix.lower() == ".docx":
            document = docx.Document(path)
            [paragraph.text for paragraph in document.paragraphs]
            [cell.text for table in document.tables for row in table.rows for cell in row.cells]
        else:
            with pdfplumber.open(path) as pdf:
                for page in pdf.pages:
                    page.extract_text()
                    page.extract_tables()
                    page.close()


if __name__ == "__main__":
    paths = [path for path in Path(sys.argv[1]).rglob("*") if path.is_file()]
    with ProcessPoolExecutor() as pool:
        list(pool.map(parse, sorted(paths, key=lambda path: -path.stat().st_size)))
