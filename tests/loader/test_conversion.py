import pytest

from wrangler_core.database.conversion import Conventions, convert_rows
from wrangler_core.database.data_tables import DATA_TABLES
from wrangler_core.database.rows import Rows

CELLS = ["0", "007", ".5", "1.5", "1,5", "1.234", "-2", "361", "1e2", "1e30", "-999.25", "9" * 400, "9" * 25]
CELLS += [None, "", " ", "-", "null", "true", "NaN", "1-2", "1\0002", '"3"', "[4]"]


def converted(cells, mark):
    stated = Rows("dv_well_dir_srvy_sta", {"azimuth": cells, "tvd": cells, "source_ref": ["row"] * len(cells)})
    conventions = Conventions(decimal_marks={"azimuth": mark, "tvd": mark})
    rows = convert_rows(DATA_TABLES[stated.table], stated.fill(md="1", uwi="15-009-90001"), conventions)
    return list(zip(rows["azimuth"], rows["tvd"], rows["hold_reason"], strict=True))


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("cell", CELLS)
def test_a_column_of_plain_numbers_converts_as_its_cells_would_one_by_one(cell, mark):
    assert converted(["7", cell], mark) == converted(["7", cell, "n/a"], mark)[:2]
