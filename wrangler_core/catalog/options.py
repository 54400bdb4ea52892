"""What a catalog run is asked to do."""

import os
from dataclasses import dataclass

from wrangler_core.readers.formats import FORMATS, SPREADSHEETS
from wrangler_core.values.problems import UsageError

STAGES = ("scan", "extract", "enrich", "triage", "capture", "deep", "vault", "promote", "report")
FORMAT_GROUPS = {
    each.group: tuple(extension for extension, other in FORMATS.items() if other.group == each.group)
    for each in FORMATS.values()
}
_MOST_WORKERS = 8


@dataclass(frozen=True)
class CatalogOptions:
    vault: str | None = None
    skip: tuple[str, ...] = ()
    deep: bool = False
    formats: tuple[str, ...] = ()
    """Extensions, with or without their dot. Empty means all that we know."""
    workers: int | None = None
    country: str | None = None
    """Where the vault files a well or a survey whose country no file states."""
    rollup: bool = False
    """Add the whole database's totals to the report."""
    scheduler: str | None = None
    """The address of a Dask scheduler whose workers are to read the files."""

    def __post_init__(self) -> None:
        if unknown := set(self.skip) - set(STAGES):
            raise UsageError(f"There is no stage {', '.join(sorted(unknown))}. The stages are {', '.join(STAGES)}.")
        if tabular := self.extensions & SPREADSHEETS:
            raise UsageError(
                f"Spreadsheets ({', '.join(sorted(tabular))}) are not crawled. Load them with `wrangler load PATH`."
            )
        if unread := self.extensions - FORMATS.keys():
            raise UsageError(f"There is no reader for {', '.join(sorted(unread))}. We read {' '.join(FORMATS)}.")
        if self.workers is not None and self.workers < 1:
            raise UsageError("A run needs at least one worker.")

    @property
    def extensions(self) -> frozenset[str]:
        return frozenset("." + name.strip(" *.").lower() for name in self.formats if name.strip()) or frozenset(FORMATS)

    @property
    def worker_count(self) -> int:
        return self.workers or min(os.cpu_count() or 1, _MOST_WORKERS)

    def runs(self, stage: str) -> bool:
        return stage not in self.skip and {"deep": self.deep, "vault": bool(self.vault)}.get(stage, True)
