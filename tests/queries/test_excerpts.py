import io

import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.catalog.share import UWI, las
from wrangler_core import LoadOptions, WranglerError
from wrangler_core.queries.file_views import excerpt_of_path
from wrangler_core.queries.log_samples import log_samples
from wrangler_core.queries.page_images import page_image


@pytest.mark.parametrize(
    ("value", "column"), [("smith 1", 0), ("1234.5", 1), ("1981-03-14", 2), ("not there", None), ("", None)]
)
def test_the_cell_is_found_however_its_value_was_written(tmp_path, value, column):
    (path := tmp_path / "wells.csv").write_text("Well;TD;Spud\n" + "x;1;\n" * 500 + "Smith 1;1234,5;14/03/1981\n")
    sheet = excerpt_of_path(str(path), "row 502", value).content
    assert (sheet.row, sheet.column, sheet.rows[1]) == (502, column, ["Well", "TD", "Spud"])


def test_of_equal_cells_only_the_one_that_was_mapped_is_named(share):
    path = share.write("wells.csv", "API,Note,Total Depth (ft),Latitude,Longitude\n15-009-90001,900,900,38.5,-98.7\n")
    loading, browsing = share.workspace.loading, share.workspace.browsing
    loading.load(loading.plan(path, LoadOptions(accept=True)))
    (claim,) = next(fact.claims for fact in browsing.well(UWI).facts if fact.column == "total_depth")
    assert browsing.excerpt(claim.inventory_id, claim.source_ref, claim.value, claim.column).content.column == 2
    assert browsing.excerpt(claim.inventory_id, claim.source_ref, claim.value).content.column is None


def test_a_line_far_down_a_long_file_is_reached(tmp_path):
    (path := tmp_path / "long.las").write_bytes(b"".join(b"this is line %d\r\n" % n for n in range(1, 60_001)))
    text = excerpt_of_path(str(path), "line 59000", "").content
    assert (text.lines[text.marked], text.first_line + text.marked) == ("this is line 59000", 59_000)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_found_word_is_boxed_where_its_ink_is(tmp_path, rotation):
    canvas = Canvas(content := io.BytesIO(), pagesize=(300, 500))
    canvas.setPageRotation(rotation)
    canvas.drawString(40, 200, "Arbuckle")
    canvas.save()
    (path := tmp_path / "a.pdf").write_bytes(content.getvalue())
    box, image = excerpt_of_path(str(path), "page 1", "arbuckle").content.box, page_image(str(path), 1, 1)
    ys, xs = np.nonzero(np.frombuffer(image.pixels, np.uint8).reshape(image.height, image.width, 4)[..., 0] < 128)
    assert box == pytest.approx((xs.min(), ys.min(), xs.max(), ys.max()), abs=3)


def test_a_log_recorded_upwards_is_given_downwards_in_the_unit_asked(tmp_path):
    (path := tmp_path / "up.las").write_text(las().partition("~A")[0] + "~A\n102 30\n101 -999.25\n100 10\n")
    samples = log_samples(str(path), 0, "m")
    assert samples.unit == "m" and samples.index == pytest.approx([30.48, 30.7848, 31.0896])
    assert samples.curves[0].family == "Gamma ray"
    np.testing.assert_equal(samples.curves[0].values, [10, np.nan, 30])


def test_a_file_that_changed_or_went_says_so(share, opened):
    path = share.log("a.las")
    share.catalog()
    browsing = share.workspace.browsing
    (log,) = browsing.well(UWI).logs
    assert browsing.excerpt(log.inventory_id, "line 1").warning is None
    path.write_text("# edited\n" + path.read_text())
    assert "saved again" in browsing.excerpt(log.inventory_id, "line 1").warning
    path.unlink()
    assert not browsing.file(log.inventory_id).reachable
    with pytest.raises(WranglerError, match=r"a\.las cannot be shown: it is not there"):
        browsing.log_samples(log)
