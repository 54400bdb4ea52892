"""The scenes of the operating manual's pictures, which docs/pictures/remake.py grabs."""

from pathlib import Path

from tests.gui.operator.hands import open_topic


def scenes(shell, demo, settle):
    page = shell.show_page("load")
    headers = Path(demo.share, "Spreadsheets", "well headers.csv").read_text("utf-8")
    # New headers and a new code, so that there is something to propose and to decide.
    vendor = Path(demo.share, "Spreadsheets", "vendor headers.csv")
    vendor.write_text(headers.replace("Well Name", "Well Label").replace("Producing", "PRD-W", 2), "utf-8")
    page.open_file(str(vendor))
    settle()
    page.session.edit(page.session.options.with_column("Well Label", "well_name"))
    page.subtitle.setText("Spreadsheets")
    yield "mapping"

    page = shell.show_page("queue")
    settle()
    open_topic(page, next(topic.title for topic in page.topics if topic.reason == "missing_parent"))
    yield "queue"
