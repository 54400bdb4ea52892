"""scan → extract → enrich → triage → capture → [deep] → [vault] → promote → report"""

from wrangler_core.catalog.capture import capture
from wrangler_core.catalog.enrich import enrich
from wrangler_core.catalog.extract import UNREAD, extract
from wrangler_core.catalog.options import CatalogOptions
from wrangler_core.catalog.report import RunReport
from wrangler_core.catalog.scan import scan, under
from wrangler_core.catalog.triage import triage
from wrangler_core.database.connection import Database
from wrangler_core.database.model.base import now
from wrangler_core.landing.lineage import tally
from wrangler_core.landing.promote import promote
from wrangler_core.values.events import Monitor


def run_pipeline(database: Database, root: str, options: CatalogOptions, monitor: Monitor) -> RunReport:
    report = RunReport(root, now(), seconds=monitor.seconds)
    with database.sole_writer(monitor):
        with monitor.stage("scan"):
            report.scan = scan(database, root, options, monitor)
        with monitor.stage("extract"):
            report.files_read = dict(extract(database, root, UNREAD, options, monitor))
        with monitor.stage("enrich"), database.write() as connection:
            enrich(connection)
        with monitor.stage("triage"), database.write() as connection:
            triage(connection)
        with monitor.stage("capture"):
            capture(database, under(root), monitor)
        with monitor.stage("promote"), database.write() as connection:
            promote(connection, monitor)
            report.rows = tally(connection)
    return report
