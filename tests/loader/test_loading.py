import pytest
from xlsxwriter import Workbook

from tests.loader.conftest import ONE, TOPS, TWO, WELLS, fates
from wrangler_core import Cancelled, CancelToken, LoadOptions, WranglerError
from wrangler_core.database.model.catalog import files
from wrangler_core.demo import spreadsheets
from wrangler_core.loader import converting

PICKS = "dv_well_formation_top"
CASING = "API,Casing Size (in),Setting Depth (ft),Casing Grade\n15-009-90001,8.625,350,{}\n"


def test_rows_wait_for_their_wells_and_land_when_they_come(desk):
    assert desk.load(TOPS)["held_by_reason"] == {"missing_parent": 3}
    assert desk.load(WELLS, name="wells.csv")["released"] == {PICKS: 3}
    assert desk.rows(PICKS, "uwi", "top_depth", "source_ref")[0] == (ONE, 3105, "row 2")


def test_an_unchanged_reload_asks_nothing_and_is_a_successful_no_op(desk, wells):
    text = TOPS + "15-009-90077,Viola,3400\n"
    first = desk.load(text)
    assert not first["no_op"] and {"stage", "promote", "verify"} <= first["seconds"].keys()
    again = desk.run("load", desk.file(text))
    assert again["no_op"] and "successful no-op" in again["message"] and fates(again) == (0, 0, 3, 1, 0)
    assert len(desk.rows(PICKS, "uwi", held=True)) == 1


def test_a_bad_value_holds_its_row_and_names_its_place_column_and_text(desk, wells):
    result = desk.load(TOPS + ",,\n15-009-90002,Viola,34S5\n")
    assert fates(result) == (3, 0, 0, 1, 1) and result["source_rows"] == 5
    assert result["held_examples"] == ['row 6: MD (ft): "34S5" is not a number']


def test_each_row_has_its_own_files_id_among_files_of_one_layout(desk, wells):
    desk.load(TOPS, name="a.csv")
    desk.run("load", desk.file("API,Formation,MD (ft)\n15-009-90002,Viola,3469\n", "b.csv"))
    names = dict(desk.rows(files, "inventory_id", "file_name"))
    assert sorted(names[each] for each in desk.rows(PICKS, "inventory_id")) == ["a.csv"] * 3 + ["b.csv"]
    assert set(desk.rows(files, "origin")) == {"load"}


def test_unmapped_columns_are_listed_and_kept_as_extras(desk, wells):
    assert desk.load("API,Formation,MD (ft),Shelf\n15-009-90001,Lansing,3105,B7\n")["unmapped"] == ["Shelf"]
    assert desk.rows(PICKS, "extras") == ['{"Shelf":"B7"}']


def test_a_changed_value_is_held_unless_it_is_an_update_and_undo_restores_it(desk, wells):
    desk.load(CASING.format("J55"))
    conflict = desk.load(CASING.format("K55"))
    assert conflict["held_by_reason"] == {"conflict": 1}
    desk.run("undo", conflict["load_id"])
    update = desk.load(CASING.format("K55"), "--update")
    assert update["updated"] == 1 and desk.rows("dv_well_casing", "grade") == ["K55"]
    desk.run("undo", update["load_id"])
    assert desk.rows("dv_well_casing", "grade") == ["J55"]


def test_a_header_that_disagrees_is_shown_and_is_no_no_op(desk, wells):
    result = desk.load(WELLS.replace("3650", "3700"))
    assert (result["differences"], result["no_op"]) == ({"total_depth": 1}, False)


def test_replace_withdraws_only_the_same_files_earlier_loads(desk, wells):
    first = desk.load(TOPS)
    desk.load("API,Formation,MD (ft)\n15-009-90002,Viola,3469\n", name="other.csv")
    result = desk.load("API,Formation,MD (ft)\n15-009-90001,Lansing,3106\n", "--replace")
    assert result["replaced"] == [first["load_id"]]
    assert desk.rows(PICKS, "top_depth") == [3106, 3469]


def test_undo_takes_the_rows_and_the_catalog_entry_but_not_the_memory(desk, wells):
    load_id = desk.load(TOPS)["load_id"]
    assert [each["label"] for each in desk.run("loads")["loads"]] == ["file.csv", "wells.csv"]
    assert "undone" in desk.text("undo", load_id)
    assert desk.rows(PICKS, "uwi") == [] and desk.rows(files, "file_name") == ["wells.csv"]
    assert desk.plan(TOPS)["ready"]
    assert "no load" in desk.run("undo", load_id, exits=1)["error"]


def test_a_cancelled_load_keeps_nothing_and_teaches_nothing(desk, loading):
    cancel, plan = CancelToken(), loading.plan(desk.file(TOPS), LoadOptions(accept=True))
    with pytest.raises(Cancelled):
        loading.load(plan, lambda event: event.stage == "verify" and cancel.cancel(), cancel)
    assert desk.rows(PICKS, "uwi", held=True) == loading.history() == loading.layouts() == []


def test_a_file_that_changes_after_its_plan_is_refused(desk, loading):
    plan = loading.plan(desk.file(TOPS), LoadOptions(accept=True))
    desk.file(TOPS + "15-009-90002,Viola,3469\n")
    with pytest.raises(WranglerError, match="has changed"):
        loading.load(plan)


def test_a_survey_that_spans_chunks_is_one_survey(desk, wells, monkeypatch):
    monkeypatch.setattr(converting, "_CHUNK_CELLS", 12)
    lines = [f"15-009-9000{well},{depth * 100},{depth / 2},45\n" for depth in range(9) for well in (1, 2)]
    result = desk.load("API,MD (ft),Inc,Azi\n" + "".join(lines))
    assert fates(result)[0] == 18 and result["derived"] == {"dv_well_dir_srvy_hdr": 2}


def test_a_folder_loads_parents_first_and_lists_the_rest(desk):
    for name, text in {"a tops.csv": TOPS, "z wells.csv": WELLS, "casing.csv": CASING, "letter.txt": "Hello\n"}.items():
        desk.file(text, name)
    assert len(desk.run("load", desk.folder, exits=3)["needs_planning"]) == 4
    assert len(desk.run("plan", desk.folder, "--accept")["ready"]) == 3
    result = desk.run("load", desk.folder, "--accept", "--skip", "casing.csv")
    assert result["order"] == "Wells load first, then formation tops."
    assert (result["inserted"], result["held"]) == (5, 0)
    assert [len(result[group]) for group in ("loads", "needs_planning", "skipped")] == [2, 1, 1]


def test_a_skipped_file_can_be_put_back(desk, loading):
    path = desk.file(TOPS)
    folder = loading.plan_directory(desk.folder, LoadOptions(accept=True), skip=[path])
    assert not folder.ready and [each.table for each in folder.with_skipped([]).ready] == [PICKS]


def test_every_sheet_of_a_workbook_loads_unless_one_is_named(desk, tmp_path):
    with Workbook(path := tmp_path / "book.xlsx") as book:
        for name, text in {"Tops": TOPS, "Wells": WELLS}.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    assert [(x["sheet"], x["inserted"]) for x in desk.run("load", path, "--accept")["loads"]] == [
        ("Wells", 2),
        ("Tops", 3),
    ]
    assert fates(desk.run("load", path, "--sheet", "Tops", "--replace"))[0] == 3
    assert desk.rows("dv_well", "uwi") == [ONE, TWO]


def test_the_demos_spreadsheets_load_with_their_two_faults_held(desk, tmp_path):
    spreadsheets.write(tmp_path / "share")
    result = desk.run("load", tmp_path / "share", "--accept", "--codes", "add")
    assert [load["inserted"] for load in result["loads"]] == [6, 30, 5, 216]
    assert result["held_by_reason"] == {"missing_parent": 5, "bad_value": 1}
