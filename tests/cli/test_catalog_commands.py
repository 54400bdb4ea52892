import io

import pytest

from tests.catalog.share import API, LOCATED, UWI, las
from tests.landing.conftest import Landing
from wrangler_core import Workspace, log_path
from wrangler_core.cli.main import run

pytestmark = pytest.mark.usefixtures("opened")


def test_catalog_prints_one_json_object_or_a_report(share, wrangler):
    share.log("a.las", **LOCATED)
    assert wrangler("catalog", share.root, "--json")["rows"]["landed"]["dv_well"] == 1
    assert "already catalogued" in wrangler("catalog", share.root, "--formats", "LAS,.pdf", "--skip", "report")
    assert wrangler("status", "--json")["files"] == {"read": 1}
    assert "1 read" in wrangler("status")


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--formats", "csv"], 2, "wrangler load"),
        (["--formats", "bmp"], 2, "no reader for .bmp"),
        (["--workers", "0"], 2, "at least one worker"),
        (["--vault", "."], 2, "cannot be the vault"),
    ],
)
def test_wrong_usage_exits_with_2(share, wrangler, monkeypatch, arguments, code, message):
    monkeypatch.chdir(share.root)
    assert message in wrangler("catalog", share.root, *arguments, code=code)


def test_a_failure_is_a_sentence_and_one_json_object(wrangler, tmp_path):
    assert "cannot be read" in wrangler("catalog", tmp_path / "absent", "--json", code=1)["error"]


def test_a_fault_of_ours_shows_no_traceback_and_names_the_log(wrangler, monkeypatch, caplog):
    monkeypatch.setattr(Workspace, "status", lambda _: 1 / 0)
    printed = wrangler("status", code=1)
    assert str(log_path()) in printed and "Traceback" not in printed
    assert "ZeroDivisionError" in caplog.text


def test_the_database_may_be_named_before_the_command_or_in_the_environment(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WRANGLER_DB", str(tmp_path / "from environment.db"))
    assert run(["status"]) == run(["--db", str(tmp_path / "first.db"), "--json", "status"]) == 0
    assert sorted(path.name for path in tmp_path.glob("*.db")) == ["first.db", "from environment.db"]


def test_inspect_needs_no_database(share, capsys, tmp_path):
    assert run(["inspect", str(share.log("a.las")), "--db", str(tmp_path / "unused.db")]) == 0
    assert UWI in capsys.readouterr().out and not (tmp_path / "unused.db").exists()


def test_held_says_why_and_a_well_located_by_hand_releases_its_rows(share, wrangler):
    share.log("a.las")
    share.write("b.las", las(WELL="Jones 2"))
    share.catalog()
    assert wrangler("held", "--json")["held_by_reason"] == {"no_location": 1, "missing_parent": 3}
    assert "names the well Jones 2" in wrangler("held")
    assert "no file states the well's surface location" in wrangler("held", "--reason", "no_location")
    assert "is held" in wrangler("trace", API)
    wrangler("well", API, "--set", "surface_latitude=38.5", "--set", "surface_longitude=98.7")
    assert "change the sign of the longitude" in wrangler("flags")
    wrangler("well", API, "--repair")
    assert UWI in wrangler("assign", share.root / "b.las", API)
    assert wrangler("promote", "--json") == {"landed": {}, "held": {}}
    assert all(name in wrangler("trace", API) for name in ("a.las", "b.las", "person"))
    assert "b.las, page 1" in wrangler("search", "jones")


def test_conflicts_are_listed_and_settled(share, wrangler):
    share.log("a.las", COMP="Prairie Oil", **LOCATED)
    share.log("b.las", COMP="Basin Oil")
    share.catalog()
    Landing(share.database).load("dv_well_casing", *({"uwi": API, "base_depth": "420", "weight": w} for w in "123"))
    assert all(text in wrangler("conflicts") for text in ("Basin Oil", "b.las", "weight is 2 here and 1"))
    found = wrangler("conflicts", "--json")
    wrangler("settle", API, "--pick", f"operator_name={found['wells'][0]['statements'][1]['stated_id']}")
    wrangler("settle", "dv_well_casing", "--dismiss", found["rows"][1]["row_id"])
    wrangler("settle", "dv_well_casing", "--apply", found["rows"][0]["row_id"])
    assert (share.landed("dv_well", "operator_name"), share.landed("dv_well_casing", "weight")) == (["Basin Oil"], [2])
    assert "No sources disagree" in wrangler("conflicts")


@pytest.mark.parametrize(("answer", "code", "left"), [("", 3, 1), ("n\n", 3, 1), ("y\n", 0, 0)])
def test_clear_shows_what_it_will_remove_and_asks(share, wrangler, monkeypatch, answer, code, left):
    share.log("a.las")
    share.catalog()
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert "This will remove 1 crawled file" in wrangler("clear", code=code)
    assert len(share.files("status")) == left


def test_vault_verify_fails_when_a_copy_is_gone(share, wrangler, tmp_path):
    share.log("a.las")
    wrangler("catalog", share.root, "--vault", tmp_path / "vault")
    assert "All are sound" in wrangler("vault", "verify", tmp_path / "vault")
    next((tmp_path / "vault").rglob("a.las")).unlink()
    assert len(wrangler("vault", "verify", tmp_path / "vault", "--json", code=1)["missing"]) == 1
    assert "is not a vault" in wrangler("vault", "verify", share.root, code=1)


def test_a_file_name_cannot_steer_the_terminal(share, wrangler):
    share.log("a.las", WELL="Smith \x1b[2J 1", **LOCATED)
    share.catalog()
    assert "\x1b" not in wrangler("trace", API)


def test_undo_refuses_a_crawled_files_load_and_export_refuses_to_overwrite_a_source(share, wrangler):
    share.log("a.las", **LOCATED)
    share.catalog()
    assert "is the catalog's" in wrangler("undo", 1, code=2)
    tops = share.write("tops.csv", text := f"API,Formation,Top (ft)\n{API},Lansing,3100\n")
    wrangler("load", tops, "--accept")
    assert "another name" in wrangler("export", tops, "--table", "dv_well", code=2)
    assert tops.read_text() == text
