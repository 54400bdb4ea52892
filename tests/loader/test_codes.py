import io

import pytest

from tests.loader.conftest import ONE, TOPS, TWO, WELLS
from wrangler_core import DATA_PARENT_WARNING
from wrangler_core.loader import converting, planning

ODD = WELLS.replace("Producing", "ZQ", 1)
STRAY = TOPS + "15-009-90077,Viola,3400\n"


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--codes", "add"], "ZQ"),
        (["--codes", "null"], None),
        (["--code", "well_status:zq=shut in"], "SHUT-IN"),
        (["--codes", "null", "--code", "Well Status:ZQ=add"], "ZQ"),
    ],
)
def test_a_decision_on_a_code_is_applied_and_remembered(desk, options, status):
    assert desk.load(ODD, *options)["inserted"] == 2
    assert desk.run("load", desk.file(ODD.replace("900", "901"), "next.csv"))["inserted"] == 2
    assert {found for uwi, found in desk.rows("dv_well", "uwi", "well_status") if uwi[9] == "1"} == {status}


def test_a_remembered_layout_stops_for_a_new_code_and_not_again_once_it_is_held(desk, wells):
    path = desk.file(ODD.replace("900", "901"))
    assert [(x["value"], x["rows"]) for x in desk.run("load", path, exits=3)["codes"]] == [("ZQ", 1)]
    assert desk.run("load", path, "--accept")["held_by_reason"] == {"undecided_code": 1}
    assert desk.run("load", path)["no_op"]


def test_a_new_code_beyond_the_rows_that_the_plan_checked_still_stops_the_load(desk, wells, monkeypatch):
    monkeypatch.setattr(converting, "_CHUNK_CELLS", 7)
    monkeypatch.setattr(planning, "CHECKED_ROWS", 1)
    path = desk.file(WELLS.replace("900", "901") + "15-009-90103,C,X,ZQ,38.5,-98.7,3000\n")
    assert desk.run("plan", path)["ready"]
    assert "ZQ" in desk.run("load", path, exits=3)["error"]
    assert desk.rows("dv_well", "uwi") == [ONE, TWO]


def test_codes_can_be_decided_for_rows_that_are_already_held(desk):
    desk.load(ODD)
    assert [code["value"] for code in desk.run("codes")["codes"]] == ["ZQ"]
    assert desk.run("codes", "--code", "well_status:*=ACTIVE") == {"landed": {"dv_well": 1}, "codes": []}
    assert desk.rows("dv_well", "well_status") == ["ACTIVE", "PRODUCING"]


def test_replacing_a_load_keeps_the_codes_that_it_added(desk):
    desk.load(ODD, "--codes", "add")
    assert desk.run("load", desk.file(ODD), "--replace")["inserted"] == 2


def test_adding_all_codes_adds_no_well(desk, wells):
    desk.load(STRAY, "--codes", "add")
    assert desk.rows("dv_well", "uwi", held=True) == []


def test_adding_every_missing_well_warns_first(desk, wells, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert DATA_PARENT_WARNING in desk.plan(STRAY, "--code", "uwi:*=add")["warnings"]
    desk.run("load", desk.file(STRAY), "--accept", "--code", "uwi:*=add", exits=3)
    desk.load(STRAY, "--code", "uwi:*=add", "--yes")
    assert desk.rows("dv_well", "uwi", "hold_reason", held=True) == [("15009900770000", "no_location")]


def test_a_mistyped_well_can_be_replaced_for_good(desk, wells):
    assert desk.load(STRAY, "--code", "uwi:15-009-90077=15-009-90002")["inserted"] == 4
    desk.run("load", desk.file("API,Formation,MD (ft)\n15-009-90077,Arbuckle,3574\n", "next.csv"))
    assert (TWO, "Arbuckle") in desk.rows("dv_well_formation_top", "uwi", "strat_unit")


def test_nothing_creates_an_entity_unasked(desk, wells):
    assert desk.rows("dv_business_associate", "name") == []
    first, second = desk.run("entities")["entities"]
    assert first["similar"] == [second["name"]] and not first["candidates"]


def test_an_entity_decision_reaches_loaded_wells_and_later_ones(desk, wells):
    assert desk.run("entities", "create", "operator", "Example Oil Company") == {"wells": 1}
    desk.run("entities", "create", "operator", "Other Gas Ltd")
    (left,) = desk.run("entities", "--kind", "operator")["entities"]
    assert left["candidates"][0]["name"] == "Example Oil Company"
    desk.run("entities", "match", "operator", "Example Oil Co.", "Nobody", exits=2)
    desk.run("entities", "match", "operator", "example oil co.", left["candidates"][0]["entity_id"])
    desk.run("load", desk.file(WELLS.replace("900", "901")))
    assert desk.rows("dv_well", "operator_ba_id") == [left["candidates"][0]["entity_id"]] * 4
    assert "Example Oil Co." in desk.rows("dv_well", "operator_name")
