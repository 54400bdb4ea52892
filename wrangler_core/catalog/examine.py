"""All that a worker does for one file."""

import os
from dataclasses import dataclass, field

from wrangler_core.matching.recognise import RecognisedTable
from wrangler_core.readers.formats import FORMATS, extension_of, read_file
from wrangler_core.readers.reading import Reading
from wrangler_core.values.paths import long_path
from wrangler_core.values.problems import explain_os_error


@dataclass
class Examined:
    """A stored format: a new field needs a default."""

    reading: Reading
    tables: list[RecognisedTable] = field(default_factory=list)
    try_again: bool = False
    """The file could not be reached this time, which says nothing about what it holds."""


@dataclass(frozen=True)
class Examiner:
    """Sent to each worker once, with all that it needs from the database."""

    deep: bool = False

    def __call__(self, path: str) -> Examined:
        try:
            before = _version(path)
            reading = read_file(path, self.deep)
            if _version(path) != before:
                return unreadable(path, "it changed while it was being read: run again once it is saved", True)
        except OSError as error:
            return unreadable(path, explain_os_error(error), True)
        return Examined(reading)


def unreadable(path: str, reason: str, try_again: bool = False) -> Examined:
    return Examined(Reading(FORMATS[extension_of(path)].kind, "unreadable", reason), try_again=try_again)


def _version(path: str) -> tuple[int, int]:
    stat = os.stat(long_path(path))
    return stat.st_size, stat.st_mtime_ns
