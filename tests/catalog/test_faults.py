import shutil
import threading

import pytest
from sqlalchemy import event

from tests.catalog.share import LOCATED
from wrangler_core import CatalogOptions, Workspace, WranglerError


def test_a_share_that_vanishes_in_mid_run_stops_it_and_blames_no_file(share, opened, tmp_path):
    for number in range(3):
        share.log(f"{number}.las", API=f"15-009-9000{number}", **LOCATED)

    def unplug(progress):
        if progress.stage == "extract" and progress.done == 1:
            shutil.move(share.root, tmp_path / "away")

    with pytest.raises(WranglerError, match="its drive is not connected"):
        share.workspace.catalog(share.root, None, unplug)
    assert set(share.files("status")) == {"pending"}
    shutil.move(tmp_path / "away", share.root)
    share.catalog()
    assert len(share.landed("dv_well", "uwi")) == 3


def test_a_full_disk_says_so_and_leaves_a_sound_database(share, opened, tmp_path):
    for number in range(60):
        share.log(f"{number}.las", API=f"15-009-900{number:02}", **LOCATED)
    with Workspace(tmp_path / "small.db") as workspace:
        # SQLite reports a file that may not grow exactly as it reports a full disk.
        engine = workspace._database.backend.engine
        event.listen(engine, "checkout", lambda driver, *_: driver.execute("PRAGMA max_page_count = 1"))
        with pytest.raises(WranglerError, match="its disk is full"):
            workspace.catalog(share.root)
    with Workspace(tmp_path / "small.db") as workspace:
        assert workspace.catalog(share.root).rows.landed["dv_well"] == 60


def test_a_second_writer_is_told_and_waits_its_turn(share, opened, database_target):
    share.log("a.las", **LOCATED)
    told, reports = threading.Event(), []

    def second_writer():
        with Workspace(database_target) as other:
            listen = lambda progress: progress.message.startswith("Waiting") and told.set()  # noqa: E731
            reports.append(other.catalog(share.root, CatalogOptions(), listen))

    thread = threading.Thread(target=second_writer)
    with share.database.sole_writer():
        thread.start()
        assert told.wait(60) and reports == []
    thread.join()
    assert reports[0].rows.landed["dv_well"] == 1
