import csv
import json

import pytest
from openpyxl import load_workbook

from tests.loader.conftest import ONE, TOPS, TWO, WELLS
from wrangler_core.queries import export


@pytest.fixture(autouse=True)
def loaded(desk):
    desk.load(WELLS.replace("Larkspur 1", "=1+1"), name="wells.csv")
    desk.load(TOPS, name="tops.csv")


def test_a_table_goes_to_csv_with_its_sources_and_a_formula_stays_text(desk, tmp_path):
    path = tmp_path / "out.csv"
    assert desk.run("export", path, "--table", "dv_well")["rows"] == {"dv_well": 2}
    well = next(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert (well["well_name"], well["surface_longitude"], well["source_ref"]) == ("'=1+1", "-98.76", "row 2")
    assert well["source_file"].endswith("wells.csv")


def test_a_well_goes_to_a_workbook_with_a_sheet_for_each_table(desk, tmp_path):
    desk.run("export", path := tmp_path / "out.xlsx", "--well", "15-009-90001")
    book = load_workbook(path)
    assert book.sheetnames == ["dv_well", "dv_well_formation_top", "dv_well_value"]
    assert [(cell.value, cell.data_type) for cell in book["dv_well"][2][:2]] == [(ONE, "s"), ("=1+1", "s")]
    assert book["dv_well_formation_top"].max_row == 3


def test_a_table_longer_than_a_worksheet_goes_on_in_another(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_SHEET_ROWS", 2)
    desk.run("export", path := tmp_path / "out.xlsx", "--table", "dv_well_formation_top")
    assert [sheet.max_row for sheet in load_workbook(path)] == [3, 2]


def test_wells_go_to_geojson_as_points(desk, tmp_path):
    desk.run("export", path := tmp_path / "out.geojson", "--well", ONE, "--well", TWO)
    features = json.loads(path.read_text())["features"]
    assert [feature["geometry"]["coordinates"] for feature in features] == [[-98.76, 38.51], [-98.75, 38.52]]


@pytest.mark.parametrize(
    ("name", "options", "exits"),
    [
        ("a.pdf", ["--table", "dv_well"], 2),
        ("a.csv", [], 2),
        ("a.csv", ["--table", "x"], 2),
        ("a.csv", ["--well", "X"], 1),
    ],
)
def test_an_export_that_cannot_be_made_writes_no_file(desk, tmp_path, name, options, exits):
    desk.run("export", tmp_path / name, *options, exits=exits)
    assert not list(tmp_path.glob("a.*"))
