"""The master well reference."""

from dataclasses import dataclass

from sqlalchemy import func, select

from wrangler_core.catalog.reference import KnownWell, ReferenceImport, missing_wells, name_of, state_wells
from wrangler_core.database.model.reference import reference_import, well_master
from wrangler_core.landing.lineage import tally
from wrangler_core.landing.promote import promote
from wrangler_core.values.events import CancelToken, Monitor, ProgressCallback
from wrangler_core.workspace.facet import Facet

__all__ = ["CreatedWells", "KnownWell", "Reference", "ReferenceImport", "ReferenceSummary"]


@dataclass(frozen=True)
class ReferenceSummary:
    wells: int
    sources: dict[str, int]
    """Wells by the file that they were last imported from."""


@dataclass(frozen=True)
class CreatedWells:
    wells: int
    landed: dict[str, int]
    """The rows that landed, by table."""


class Reference(Facet):
    def summary(self) -> ReferenceSummary:
        path = reference_import.c.file_path
        counts = select(path, func.count()).join(well_master, well_master.c.import_id == reference_import.c.import_id)
        with self._database.read() as connection:
            sources = dict(connection.execute(counts.group_by(path)).all())
        return ReferenceSummary(sum(sources.values()), sources)

    def missing_wells(self) -> list[KnownWell]:
        """The wells that held rows wait for, and that the reference locates."""
        with self._database.read() as connection:
            return [KnownWell(well["uwi"], name_of(well), rows) for well, rows in missing_wells(connection)]

    def create_missing_wells(
        self, progress: ProgressCallback | None = None, cancel: CancelToken | None = None
    ) -> CreatedWells:
        monitor = Monitor(progress, cancel)
        with self._database.write(monitor) as connection, monitor.stage("promote"):
            before = tally(connection)
            state_wells(connection, (well for well, _ in missing_wells(connection)), for_catalog=False)
            promote(connection, monitor)
            landed = tally(connection).landed_since(before)
        return CreatedWells(landed.get("dv_well", 0), landed)
