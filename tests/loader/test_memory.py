import json

import pytest

from tests.loader.conftest import TOPS, targets

PICKS = "dv_well_formation_top"
VENDOR = "API,Zork,Quux,Shelf\n15-009-90001,Lansing,3105,B7\n15-009-90001,Viola,3455,B8\n"
TAUGHT = ("--map", "Zork=strat_unit", "--map", "Quux=top_depth")


def taught(desk):
    found = desk.run("synonyms", "--table", PICKS)["synonyms"]
    return {each["source"]: each["target"] for each in found if each["origin"] == "store" and not each["retired"]}


def test_a_layout_is_recalled_in_any_order_and_case(desk):
    desk.load(VENDOR, *TAUGHT)
    plan = desk.plan("QUUX,shelf,api,ZORK\n3119,C1,15-009-90002,Lansing\n")
    assert plan["ready"] and {column["origin"] for column in plan["columns"]} == {"store"}
    assert targets(plan) == {"QUUX": "top_depth", "shelf": None, "api": "uwi", "ZORK": "strat_unit"}


def test_one_added_column_costs_one_decision(desk):
    desk.load(VENDOR, *TAUGHT)
    plan = desk.plan("API,Zork,Quux,Shelf,Blarg\n15-009-90002,Lansing,3119,C1,x\n")
    assert not plan["ready"] and [x["source"] for x in plan["columns"] if x["origin"] != "store"] == ["Blarg"]


def test_a_layout_keeps_its_transform_but_not_its_files_well_or_unit(desk):
    wide = "API,Lansing Top,Viola Top,Arbuckle Top\n15-009-90001,3105,3455,3560\n15-009-90002,3119,3469,\n"
    assert desk.load(wide, "--set", "depth_uom=ft")["read"] == 5
    again = desk.plan(wide.upper())
    assert again["ready"] and again["constants"] == [] and again["transforms"][0]["origin"] == "store"
    assert desk.run("load", desk.file(wide.upper()))["read"] == 5
    desk.load("MD,Inc,Azi\n0,0,0\n500,1.5,45\n", "--set", "uwi=15-009-90001")
    assert desk.plan("MD,Inc,Azi\n0,0,0\n400,1,40\n")["blocked"]


def test_nothing_is_learned_from_a_plan_or_from_a_load_with_no_sound_row(desk):
    desk.plan(VENDOR, *TAUGHT)
    desk.load("API,Zork,Quux\n15-009-90001,Lansing,-5\n", *TAUGHT)
    assert taught(desk) == {} and desk.run("synonyms", "layouts")["layouts"] == []


def test_a_conflict_with_the_memory_is_reported_and_overwrites_nothing(desk):
    desk.load(VENDOR, *TAUGHT)
    result = desk.load(VENDOR, "--map", "Quux=top_tvd", name="other.csv")
    assert sum("Quux" in warning for warning in result["warnings"]) == 2
    assert taught(desk)["Quux"] == targets(desk.plan(VENDOR))["Quux"] == "top_depth"


def test_correcting_an_undone_or_replaced_load_corrects_the_memory(desk):
    desk.run("undo", desk.load(VENDOR, *TAUGHT)["load_id"])
    desk.load(VENDOR, "--map", "Quux=top_tvd")
    assert taught(desk)["Quux"] == targets(desk.plan(VENDOR))["Quux"] == "top_tvd"
    desk.load(VENDOR, "--map", "Quux=base_depth", "--replace")
    assert taught(desk)["Quux"] == targets(desk.plan(VENDOR))["Quux"] == "base_depth"


def test_a_forgotten_layout_is_asked_about_again(desk):
    desk.load(TOPS)
    desk.run("synonyms", "forget", desk.run("synonyms", "layouts")["layouts"][0]["fingerprint"][:8])
    assert not desk.plan(TOPS)["ready"]


def test_a_recipe_replays_unasked_with_its_constants(desk, tmp_path):
    recipe = tmp_path / "vendor.json"
    desk.plan(VENDOR, *TAUGHT, "--set", "depth_uom=ft", "--save-recipe", recipe)
    assert json.loads(recipe.read_text())["columns"]["Zork"] == "strat_unit"
    desk.run("load", desk.file(VENDOR.replace("Shelf", "Aisle")), "--recipe", recipe, exits=3)
    desk.run("load", desk.file(VENDOR), "--recipe", recipe)
    assert desk.rows(PICKS, "top_depth", "depth_uom", held=True) == [(3105, "ft"), (3455, "ft")]


@pytest.mark.parametrize("text", ["{", '{"colums": {}}', '{"dates": "soon"}', '{"recipe_format": 99}'])
def test_a_damaged_recipe_is_named(desk, text):
    stopped = desk.run("load", desk.file(TOPS), "--recipe", desk.file(text, "bad.json"), exits=1)
    assert "bad.json" in stopped["error"]


def test_synonyms_are_added_previewed_and_retired(desk):
    def previewed():
        return targets(desk.run("synonyms", "preview", desk.file("API\nZork\nMD\n", "headers.txt"), "--table", PICKS))

    desk.run("synonyms", "add", PICKS, "Zork", "strat_unit")
    assert previewed()["Zork"] == "strat_unit"
    assert "retire" in desk.run("synonyms", "add", PICKS, "zork", "rank", exits=1)["error"]
    desk.run("synonyms", "add", PICKS, "Zork", "inventory_id", exits=2)
    coverage = desk.run("synonyms", "coverage", "--table", PICKS)["coverage"]
    assert [(x["column"], x["shipped"] > 0) for x in coverage if x["taught"]] == [("strat_unit", True)]
    desk.run("synonyms", "retire", PICKS, "ZORK")
    assert previewed()["Zork"] is None


def test_synonyms_travel_in_a_file_and_conflicts_are_reported(desk, tmp_path):
    desk.run("synonyms", "add", PICKS, "+Quux", "top_depth")
    path = tmp_path / "words.csv"
    assert desk.run("synonyms", "export", path) == {"exported": 1}
    assert "'+Quux" in path.read_text("utf-8-sig")
    assert desk.run("synonyms", "import", path) == {"added": 0, "conflicts": []}
    result = desk.run("synonyms", "import", desk.file(f"Table;Source;Target\n{PICKS};+Quux;rank\n{PICKS};Zork;rank\n"))
    assert (result["added"], len(result["conflicts"])) == (1, 1)
    assert taught(desk) == {"+Quux": "top_depth", "Zork": "rank"}


def test_synonyms_are_backfilled_from_layouts(desk, database):
    desk.load(VENDOR, *TAUGHT)
    with database.write() as connection:
        connection.exec_driver_sql("DELETE FROM dv_column_synonym")
    assert desk.run("synonyms", "backfill")["added"] == 3
    assert taught(desk) == {"API": "uwi", "Zork": "strat_unit", "Quux": "top_depth"}
