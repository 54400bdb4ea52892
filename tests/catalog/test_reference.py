import pytest

from tests.catalog.share import API, UWI, las
from tests.landing.conftest import Landing
from wrangler_core.cli.main import run
from wrangler_core.database.model.catalog import well_headers
from wrangler_core.database.model.reference import well_master

pytestmark = pytest.mark.usefixtures("opened")
HEADER = "API,Well Name,Operator,County,State,Total Depth,Spud Date,Latitude,Longitude\n"
SMITH = f"{API},Smith 1,Prairie Oil,Barton,Kansas,3450,1981-03-02,38.5,-98.7\n"
NAMESAKE = "42-329-10001,Smith #1,Basin Oil,Midland,Texas,9100,1990-05-06,31.9,-102.1\n"


@pytest.fixture
def import_reference(tmp_path, database_target, capsys):
    def import_rows(*rows):
        (path := tmp_path / "agency.csv").write_text(HEADER + "".join(rows))
        assert run(["reference", "import", str(path), "--accept", "--db", database_target]) == 0
        return capsys.readouterr().out

    return import_rows


def log_of(share, name="Smith No. 1", **facts):
    share.write("a.las", las(WELL=name, **facts))
    share.catalog()


def test_importing_lands_no_well_and_a_newer_export_refreshes_it(share, import_reference):
    assert "2 added" in import_reference(SMITH, NAMESAKE)
    assert "1 refreshed" in import_reference(SMITH.replace("Prairie", "Plains"))
    assert (share.workspace.reference.summary().wells, share.landed("dv_well", "uwi")) == (2, [])
    share.log("a.las")
    share.catalog()
    assert share.landed("dv_well", "operator_name") == ["Plains Oil"]


def test_the_reference_locates_a_held_log_and_names_its_own_row(share, import_reference):
    share.log("a.las", COMP="Our name for them")
    share.catalog()
    import_reference(NAMESAKE, SMITH)
    stands = {x.column: x for x in share.workspace.trace(API).values if x.standing == "stands"}
    assert stands["surface_latitude"].source.endswith("agency.csv") and stands["surface_latitude"].source_ref.endswith(
        "3"
    )
    assert share.landed("dv_well", "operator_name") == ["Our name for them"]
    assert share.landed("dv_well_log", "uwi") == [UWI]
    import_reference(SMITH.replace("38.5", "38.6"))
    assert share.landed("dv_well", "surface_latitude") == [38.6]
    share.workspace.clear()
    assert share.landed("dv_well", "uwi") == []


def test_a_log_with_no_id_is_resolved_by_name_total_depth_and_spud_date(share, import_reference):
    import_reference(SMITH, NAMESAKE)
    log_of(share, TD="3450", SPUD="1981-03-02")
    assert share.files("matched_uwi", "tier") == [(UWI, "HIGH")]
    assert "same total depth, same spud date" in share.files("tier_reason")[0]
    assert share.query(well_headers, "county", "surface_latitude") == [("Barton", 38.5)]
    assert share.landed("dv_well_log", "uwi") == [UWI]


@pytest.mark.parametrize("facts", [{}, {"CNTY": "Barton", "COMP": "Prairie Oil"}, {"TD": "3450", "SPUD": "1999-01-01"}])
def test_a_shared_name_without_corroboration_fills_nothing(share, import_reference, facts):
    import_reference(SMITH)
    log_of(share, **facts)
    assert share.files("matched_uwi", "tier") == [(None, "REVIEW")]
    assert share.query(well_headers, "surface_latitude") == [None]
    assert [each.uwi for each in share.workspace.review.files_to_review()[0].suggestions] == [UWI]


def test_a_near_match_is_a_ranked_suggestion(share, import_reference):
    import_reference(SMITH, SMITH.replace("90001", "90002").replace("Smith 1", "Smith 2").replace("Prairie", "Other"))
    log_of(share, "Smyth 1", TD="3450", SPUD="1981-03-02", COMP="Prairie Oil")
    [file] = share.workspace.review.files_to_review()
    assert (file.suggestions[0].uwi, share.files("matched_uwi")) == (UWI, [None])
    assert file.suggestions[0].why.startswith("similar name, same total depth")


def test_a_later_file_identifies_an_earlier_one(share):
    log_of(share, TD="3450", CNTY="Barton")
    share.log("b.las", TD="3450", CNTY="Barton County")
    share.catalog()
    assert share.files("matched_uwi") == [UWI, UWI]
    assert len(share.held("dv_well_log", "log_id")) == 2


def test_one_action_creates_the_wells_that_held_rows_wait_for(share, import_reference, database_target):
    import_reference(SMITH, NAMESAKE)
    tops = ({"uwi": uwi, "strat_unit": "Lansing", "top_depth": "3100"} for uwi in (API, "15-009-90009"))
    Landing(share.database).load("dv_well_formation_top", *tops)
    assert [(well.uwi, well.held_rows) for well in share.workspace.reference.missing_wells()] == [(UWI, 1)]
    assert run(["reference", "create-wells", "--yes", "--db", database_target]) == 0
    assert share.landed("dv_well", "uwi") == share.landed("dv_well_formation_top", "uwi") == [UWI]
    assert share.workspace.reference.missing_wells() == []


def test_the_kansas_tops_are_held_until_the_reference_creates_their_wells(share, corpus, database_target):
    folder, db = corpus / "tables" / "kansas-kgs", ["--accept", "--codes", "add", "--db", database_target]
    assert run(["reference", "import", str(folder / "Wells_134741.csv"), *db]) == 0
    assert run(["load", str(folder / "Tops_134741.csv"), *db]) == 0
    assert share.landed("dv_well_formation_top", "uwi") == []
    assert share.workspace.reference.create_missing_wells().wells == 91
    assert "missing_parent" not in share.held("dv_well_formation_top", "hold_reason")


def test_a_poorer_export_erases_no_position_and_a_list_of_tops_is_refused(share, import_reference, database_target):
    import_reference(SMITH)
    assert "1 refreshed" not in import_reference(SMITH.replace("38.5,-98.7", ","), NAMESAKE)
    tops = share.write("tops.csv", f"API,Formation,Top (ft)\n{API},Lansing,3100\n")
    assert run(["reference", "import", str(tops), "--accept", "--db", database_target]) == 2
    assert share.query(well_master, "surface_latitude") == [31.9, 38.5]


@pytest.mark.parametrize(("its_date", "matched"), [("", None), ("1999-01-01", UWI)])
def test_a_namesake_of_the_same_depth_is_a_rival_unless_its_date_differs(share, import_reference, its_date, matched):
    import_reference(SMITH, SMITH.replace("90001", "90002").replace("1981-03-02", its_date))
    log_of(share, TD="3450", SPUD="1981-03-02", CNTY="Barton")
    assert share.files("matched_uwi") == [matched]
