"""What one run did. It describes the run, not the database."""

from dataclasses import dataclass, field
from datetime import datetime

from wrangler_core.catalog.scan import ScanSummary
from wrangler_core.landing.lineage import Tally


@dataclass
class RunReport:
    root: str
    started_at: datetime
    scan: ScanSummary | None = None
    files_read: dict[str, int] = field(default_factory=dict)
    rows: Tally = field(default_factory=Tally)
    seconds: dict[str, float] = field(default_factory=dict)
