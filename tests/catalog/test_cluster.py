import os
import signal

import pytest

from tests.catalog.share import LOCATED
from tests.landing.conftest import Landing
from wrangler_core import CatalogOptions

distributed = pytest.importorskip("distributed")


def test_a_cluster_that_loses_a_worker_ends_with_the_same_database(share):
    for number in range(8):
        share.log(f"{number}.las", API=f"15-009-9000{number}", **(LOCATED if number % 2 else {}))
    share.write("empty.las", "")
    share.catalog()
    alone = Landing(share.database).state(), share.files("file_name", "status", "tier")
    share.workspace.clear()
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster:
        victims = [cluster.workers[0].pid]

        def kill_a_worker(event):
            if event.stage == "extract" and event.done and victims:
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        share.workspace.catalog(share.root, CatalogOptions(scheduler=cluster.scheduler_address), kill_a_worker)
    assert victims == []
    assert (Landing(share.database).state(), share.files("file_name", "status", "tier")) == alone
