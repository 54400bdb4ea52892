"""A bad value costs its row, and what one file's values showed is not held against the next."""

import pytest

from tests.loader.conftest import targets

A, B = "15-009-90001", "15-009-90002"
PICKS, VOLUMES = "dv_well_formation_top", "dv_prod_volume"


def lines(header, *rows):
    return "\n".join([header, *(f"{A},{row}" for row in rows)]) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        lines("API,Formation,Top MD", "Lansing,100", "Viola,-300"),
        lines("API,Formation,Top", "Lansing,100", "Viola,-300"),
        lines("UWI,MD,Inclination,Azimuth", "0,0,0", "100,1,45", "200,2,45", "300,190,45"),
        lines("UWI,MD,Inclination,Azimuth", "0,0,10", "100,1,400"),
        lines("API,Depth,Porosity (%),Permeability (mD)", "3100,12.5,4", "3101,125,5", "3102,11,6"),
        f"API,Well Name,Latitude,Longitude\n{A},Larkspur 1,38.51,-98.76\n15-009-90003,Larkspur 3,138.6,-98.7\n",
    ],
)
def test_one_impossible_value_under_a_plain_header_holds_only_its_row(desk, wells, text):
    result = desk.load(text)
    assert result["unmapped"] == [] and result["held_by_reason"] == {"impossible_value": 1}


def test_tops_that_were_subsea_in_one_file_are_measured_in_the_next(desk, wells):
    desk.load(lines("API,Formation,Top", "Lansing,-1200", "Viola,-1500"))
    desk.run("synonyms", "backfill")
    assert targets(desk.plan(lines("API,Zone,Top,Remark", "Heebner,2900,x")))["Top"] == "top_depth"
    desk.run("load", desk.file(lines("API,Formation,Top", "Arbuckle,3500"), "next.csv"))
    assert desk.rows(PICKS, "top_depth", "top_tvdss") == [(3500, None), (None, -1200), (None, -1500)]


def test_a_remembered_layout_does_not_hide_swapped_coordinates_nor_learn_them(desk):
    header = "API,Latitude,Longitude\n"
    desk.load(f"{header}{A},38.5,-98.7\n")
    swapped = desk.plan(f"{header}{B},-98.6,38.4\n")
    assert not swapped["ready"] and targets(swapped)["Latitude"] == "surface_longitude"
    assert desk.load(f"{header}{B},-98.6,38.4\n", name="swapped.csv")["warnings"] == []
    desk.run("load", desk.file(f"{header}15-009-90003,38.3,-98.5\n", "next.csv"))
    assert desk.rows("dv_well", "surface_latitude") == pytest.approx([38.3, 38.4, 38.5], abs=0.001)


def test_a_column_that_one_files_values_refused_is_mapped_in_the_next(desk, wells):
    assert desk.load(lines("API,MD,Inc,Azi", "0,0,700", "100,1,800"))["unmapped"] == ["Azi"]
    plan = desk.plan(lines("API,MD,Inc,Azi", "0,0,70", "100,1,80"))
    assert plan["ready"] and targets(plan)["Azi"] == "azimuth"


def test_what_a_person_chose_is_not_overruled_by_values(desk, wells):
    text = lines("API,Formation,Top", "Lansing,-12", "Viola,-15", "Arbuckle,30")
    desk.load(text, "--map", "Top=top_depth")
    plan = desk.plan(text)
    assert plan["ready"] and targets(plan)["Top"] == "top_depth"


def test_a_prognosis_is_left_out_under_a_layout_that_had_none(desk, wells):
    desk.load(lines("API,Formation,Top (ft),Type", "Lansing,100,Actual"))
    desk.run("load", desk.file(lines("API,Formation,Top (ft),Type", "Viola,200,Actual", "Viola,210,Prognosis")))
    assert desk.rows(PICKS, "top_depth") == [100, 200]


def test_a_layout_is_recalled_in_another_unit_but_never_mixes_two(desk, wells):
    desk.load(lines("API,Formation,Top MD (ft),TVD (ft)", "Lansing,100,99"))
    assert desk.plan(lines("API,Formation,Top MD (m),TVD (m)", "Viola,100,99"))["ready"]
    mixed = desk.plan(lines("API,Formation,Top MD (ft),TVD (m)", "Viola,100,30"))
    assert not mixed["ready"] and targets(mixed)["TVD (m)"] is None


@pytest.mark.parametrize(
    ("dates", "kind", "starts"),
    [
        ("2020-01-30 2020-01-31 2020-02-01", "DAY", "2020-01-30 2020-01-31 2020-02-01"),
        ("2020-05-15 2020-06-15", "MONTH", "2020-05-01 2020-06-01"),
        ("2020-12-31 2021-12-31", "YEAR", "2020-01-01 2021-01-01"),
    ],
)
def test_a_volume_lands_on_the_first_day_of_its_own_period(desk, wells, dates, kind, starts):
    desk.load(lines("API,Date,Oil (bbl)", "2019-01-31,1", "2019-02-28,2"))
    desk.run("load", desk.file(lines("API,Date,Oil (bbl)", *(f"{day},5" for day in dates.split())), "next.csv"))
    landed = {(each, str(day)) for each, day in desk.rows(VOLUMES, "period_type", "period_start")}
    assert landed == {("MONTH", "2019-01-01"), ("MONTH", "2019-02-01"), *((kind, day) for day in starts.split())}


def test_negative_volumes_and_too_many_days_land_with_a_warning(desk, wells):
    result = desk.load(lines("API,Date,Oil (bbl),Days On", "2020-01-01,-4,31", "2020-02-01,5,30"))
    (warning,) = result["warnings"]
    assert result["inserted"] == 2 and "oil_volume is negative in 1 row" in warning and "days_on 30" in warning


@pytest.mark.parametrize(
    ("title", "header", "row", "plain", "meant"),
    [
        ("Water injection volumes", "API,Month,Water (bbl)", "2020-01,5", "water_volume", "water_injected_volume"),
        ("All depths are TVDSS", "API,Formation,Top (ft)", "Viola,1500", "top_depth", "top_tvdss"),
    ],
)
def test_a_title_renames_a_column_for_its_own_file_alone(desk, wells, title, header, row, plain, meant):
    text, source = lines(header, row), header.split(",")[-1]
    assert targets(desk.plan(f"{title}\n{text}"))[source] == meant
    desk.load(f"{title}\n{text}")
    assert targets(desk.plan(text))[source] == plain


@pytest.mark.parametrize(
    ("title", "text", "answer"),
    [
        ("Bottom hole locations", lines("API,Lat,Lon", "38.1,-98.1"), "Lat=surface_latitude Lon=surface_longitude"),
        ("Cumulative production", lines("API,Month,Oil", "2020-01,5"), "Oil=oil_volume"),
    ],
)
def test_a_title_that_puts_a_column_in_doubt_is_asked_about(desk, title, text, answer):
    desk.load(text)
    assert title in desk.plan(f"{title}\n{text}")["why_not_ready"]
    assert not desk.plan(f"{title}\n{text}", *(f"--map={pair}" for pair in answer.split()))["blocked"]


def test_monthly_and_yearly_wells_in_one_file_are_asked_about(desk):
    yearly = "".join(f"{B},{year}-01-01,900\n" for year in (2019, 2020, 2021))
    monthly = lines("API,Date,Oil (bbl)", *(f"2020-0{month}-01,5" for month in range(1, 7)))
    assert f"by a year for {B}" in desk.plan(monthly + yearly)["why_not_ready"]


def test_a_constant_that_a_column_hides_is_warned_of(desk, wells):
    result = desk.load(lines("API,Formation,Top MD", "Viola,100"), "--set", "top_depth=abc")
    assert "fills only its blank cells" in result["warnings"][0]


def test_words_in_place_of_a_depth_qualify_the_pick(desk, wells):
    rows = ("Lansing,100,200", "Viola,300,not reached", "Simpson,Eroded,", "Arbuckle,NR,NR", "Granite,eroded,900")
    result = desk.load(lines("API,Formation,Top MD,Base MD", *rows))
    assert result["held_by_reason"] == {"bad_value": 1}
    assert desk.rows(PICKS, "strat_unit", "top_depth", "base_depth", "qualifier", "extras") == [
        ("Arbuckle", None, None, "NR", None),
        ("Lansing", 100, 200, None, None),
        ("Simpson", None, None, "Eroded", None),
        ("Viola", 300, None, None, '{"base_depth":"not reached"}'),
    ]


def test_a_row_without_its_key_names_the_blank_column(desk, wells):
    result = desk.load(lines("API,Formation,Top MD", "Lansing,100", "Viola,", "Simpson,300"))
    assert "it has no top_depth (Top MD is blank)" in str(result["held_examples"])
