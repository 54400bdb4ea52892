"""Finding the `~` sections of a LAS file, without holding a large one in memory."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from wrangler_core.readers.logs.items import Item, parse_item
from wrangler_core.values.problems import Unreadable
from wrangler_core.values.text import decode

_CHUNK = 4 << 20
_LONGEST_HEADER = 8 << 20
_LONGEST_LINE = 2000
_MOST_SECTIONS = 20_000
_LEAD_IN = b" \t\x1a\xef\xbb\xbf"


@dataclass
class Section:
    stream: BinaryIO
    title: str
    line: int
    """The number of its title's line."""
    start: int
    end: int = 0

    def chunks(self) -> Iterator[bytes]:
        return _chunks(self.stream, self.start, self.end)

    def text(self) -> str:
        self.stream.seek(self.start)
        return text_of(self.stream.read(min(self.end - self.start, _LONGEST_HEADER)))

    def items(self) -> list[Item]:
        lines = self.text().split("\n")
        if ":" not in lines[-1]:
            lines.pop()  # the file ends here, perhaps in the middle of a value
        return [
            parse_item(line[:_LONGEST_LINE], f"line {number}")
            for number, line in enumerate(map(str.strip, lines), self.line + 1)
            if not line.startswith("#") and re.search(r"\w", line)
        ]


def text_of(data: bytes) -> str:
    # Nearly every LAS file is ASCII, and spares its worker the import of the detector.
    return data.decode() if data.isascii() else decode(data) or data.decode("latin-1")


@contextmanager
def open_sections(path: str) -> Iterator[list[Section]]:
    with open(path, "rb") as file:
        yield _sections(_with_plain_lines(file))


def _with_plain_lines(file: BinaryIO) -> BinaryIO:
    """The file itself, unless it is UTF-16 or ends its lines as old Macs did."""
    start = file.read(4096)
    file.seek(0)
    if start.count(0) > len(start) // 4 and re.search(rb"~\x00[A-Za-z]\x00|#\x00", start):
        return io.BytesIO((decode(file.read()) or "").encode())
    if b"\0" in start.partition(b"~")[0]:
        raise Unreadable("it is not a LAS well log: it is not text")
    return io.BytesIO(file.read().replace(b"\r", b"\n")) if b"\r" in start and b"\n" not in start else file


def _sections(stream: BinaryIO) -> list[Section]:
    size, offset, line = stream.seek(0, io.SEEK_END), 0, 1
    sections: list[Section] = []
    for chunk in _chunks(stream, 0, size):
        counted = end = 0
        while (tilde := chunk.find(b"~", end)) >= 0:
            start, end = chunk.rfind(b"\n", 0, tilde) + 1, chunk.find(b"\n", tilde) + 1 or len(chunk)
            if not chunk[start:tilde].strip(_LEAD_IN):
                line, counted = line + chunk.count(b"\n", counted, start), start
                if sections:
                    sections[-1].end = offset + start
                sections.append(
                    Section(stream, text_of(chunk[tilde + 1 : end]).strip()[:_LONGEST_LINE], line, offset + end, size)
                )
            if len(sections) > _MOST_SECTIONS:
                raise Unreadable(f"it has more than {_MOST_SECTIONS:,} sections, which no well log has")
        line, offset = line + chunk.count(b"\n", counted), offset + len(chunk)
    return sections


def _chunks(stream: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """Whole lines, a few megabytes at a time."""
    while start < end:
        stream.seek(start)
        chunk = stream.read(min(_CHUNK, end - start))
        if not chunk:
            return
        if start + len(chunk) < end:
            chunk = chunk[: chunk.rfind(b"\n") + 1] or chunk
        start += len(chunk)
        yield chunk
