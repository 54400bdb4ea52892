"""From files to landed rows, on the demo's logs and layers."""

from wrangler_core import CatalogOptions, Workspace
from wrangler_core.demo import logs, spatial
from wrangler_core.demo.field import WELLS


def test_las_3_tops_land_and_a_well_layer_locates_a_held_log(tmp_path, database_target):
    share, options = tmp_path / "share", CatalogOptions(workers=1)
    logs.write(share)
    workspace = Workspace(database_target)
    try:
        workspace.catalog(str(share), options)
        assert workspace.status().landed["dv_well_formation_top"] == len(WELLS[0].tops)
        assert not workspace.trace(WELLS[3].uwi).landed
        spatial.write(share)
        workspace.catalog(str(share), options)
        trace = workspace.trace(WELLS[3].uwi)
    finally:
        workspace.close()
    assert trace.landed
    [stated] = [each for each in trace.values if each.column == "surface_latitude"]
    assert (stated.source_ref, float(stated.value)) == ("layer wells, row 4", WELLS[3].latitude)
