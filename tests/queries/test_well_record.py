from datetime import date
from math import pi

import pytest

from wrangler_core.workspace.browsing import Browsing

TOPS = "dv_well_formation_top"


@pytest.fixture
def browsing(database, landing):
    landing.well()
    return Browsing(database)


def test_tops_are_drawn_in_the_logs_unit_unless_absent_or_held(browsing, landing):
    landing.load(
        TOPS,
        {"uwi": "W1", "strat_unit": "Metric", "top_depth": "304.8", "depth_uom": "m"},
        {"uwi": "W1", "strat_unit": "Bare", "top_depth": "1200"},
        {"uwi": "W1", "strat_unit": "Gone", "top_depth": "1300", "qualifier": "Eroded"},
        {"uwi": "W1", "strat_unit": "Deep", "qualifier": "not reached"},
        {"uwi": "W1", "strat_unit": "Upside down", "top_depth": "900", "base_depth": "800"},
    )
    well = browsing.well("W1")
    marks = [(top.name, round(top.depth), top.unit_assumed) for top in browsing.top_marks(well, "ft")]
    assert marks == [("Metric", 1000, False), ("Bare", 1200, True)]
    assert [bool(row.held) for row in well.tables[TOPS].rows] == [False] * 4 + [True]


def test_a_rival_row_stands_beside_the_one_that_landed(browsing, landing):
    for label, tvd in {"first": "990", "second": "995"}.items():
        landing.load(TOPS, {"uwi": "W1", "strat_unit": "A", "top_depth": "1000", "top_tvd": tvd}, label=label)
    claims = browsing.claims(TOPS, browsing.well("W1").tables[TOPS].rows[0], "top_tvd")
    assert [(c.value, c.standing, c.source) for c in claims] == [("990", "stands", "first"), ("995", "rival", "second")]


def test_a_well_with_no_location_shows_what_waits_for_it(browsing, landing):
    landing.load("dv_well", {"uwi": "W2", "well_name": "Lost 2"})
    well = browsing.well("W2")
    assert (well.name, well.landed, well.missing[0]) == ("Lost 2", False, "Surface location")


def test_a_path_without_offsets_follows_its_arc(browsing, landing):
    quarter_circle = [(500, 0), (500 + 500 * pi, 90)]
    stations = [{"uwi": "W1", "md": str(md), "inclination": str(lean), "azimuth": "90"} for md, lean in quarter_circle]
    landing.load("dv_well_dir_srvy_sta", *stations)
    (path,) = browsing.paths(browsing.well("W1"))
    assert path.computed
    assert path.points[-1] == pytest.approx((1000, 0, 1500), abs=0.01)


def test_production_sums_pools_of_one_period_type_and_never_mixes_units(browsing, landing):
    def volume(pool, start, oil, unit, period="month"):
        stated = {"pool": pool, "period_start": start, "period_type": period, "oil_volume": oil, "oil_uom": unit}
        return stated | {"uwi": "W1"}

    landing.load(
        "dv_prod_volume",
        volume("A", "2020-01-01", "500", "bbl"),
        volume("B", "2020-01-01", "2", "10^3 bbl"),
        volume("A", "2020-02-01", "7", None),
        volume("A", "2020-01-01", "9000", "bbl", "year"),
    )
    series = {each.unit: each.volumes for each in browsing.production(browsing.well("W1"))}
    assert series == {"bbl": {date(2020, 1, 1): pytest.approx(2500)}, None: {date(2020, 2, 1): 7}}
