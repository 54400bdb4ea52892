import json
import sys
from dataclasses import replace
from urllib.parse import quote_plus

import keyring
import pytest
from keyring.backends import fail
from platformdirs import site_config_path

import wrangler_core as core
from wrangler_core.cli.main import run
from wrangler_core.database import server as server_module
from wrangler_core.database import server_url as urls
from wrangler_core.database.server_errors import explain_odbc_error

SECRET = "hunter2"


@pytest.mark.parametrize(
    "connection",
    [
        core.ServerConnection(core.LOCALDB, "Wells"),
        core.ServerConnection(r"GEO1\SQLEXPRESS", "North Sea?", r"CORP\ann@x", "ODBC Driver 17 for SQL Server"),
        core.ServerConnection("sql.example,1444", "wells", "ann", trust_certificate=True),
    ],
)
def test_connection_settings_survive_their_url(connection):
    assert core.ServerConnection.from_url(connection.url) == connection


@pytest.mark.parametrize("target", ["wells.db", r"C:\data\server=1.db", "sqlite:///wells.db"])
def test_a_file_is_no_server(target):
    assert core.ServerConnection.from_url(target) is None


@pytest.mark.parametrize(
    "target",
    [
        f"mssql+pyodbc://ann:{SECRET}@geo1/wells",
        f"mssql+pyodbc://ann@geo1/wells?PWD={SECRET}",
        "mssql+pyodbc:///?odbc_connect=" + quote_plus(f"Server=geo1;Database=wells;UID=ann;PWD={{{SECRET}}};"),
    ],
)
def test_a_password_goes_to_the_keyring_and_never_to_the_settings(target, home):
    core.save_settings(core.Settings(database=target))
    assert core.load_settings().database == "mssql+pyodbc://ann@geo1/wells"
    assert not [file for file in home.rglob("*.*") if SECRET in file.read_text()]
    assert urls.saved_password(urls.server_url(core.load_settings().database)) == SECRET


@pytest.mark.parametrize(
    "target",
    [
        f"postgresql://ann:{SECRET}@geo1/wells",
        f"mssql+pyodbc://ann:p@{SECRET}@geo1/wells",
        f"mssql+pyodbc://ann:{SECRET}/wells",
        f"Server=geo1;Database=wells;UID=ann;PWD={SECRET}",
    ],
)
def test_a_mistyped_url_is_refused_without_showing_its_password(target, capsys):
    assert run(["db", "create", "--db", target, "--json"]) == 2
    assert SECRET not in "".join(capsys.readouterr())


def test_the_password_command_saves_and_forgets(monkeypatch, tmp_path):
    target = "mssql+pyodbc://ann@geo1/wells"
    for typed, expected in ((SECRET, SECRET), ("", None)):
        (tmp_path / "typed").write_text(f"{typed}\n")
        with (tmp_path / "typed").open() as keyboard:
            monkeypatch.setattr(sys, "stdin", keyboard)
            assert run(["db", "password", "--db", target]) == 0
        assert urls.saved_password(urls.server_url(target)) == expected


def test_with_no_keyring_a_secret_comes_from_the_environment(monkeypatch):
    keyring.set_keyring(fail.Keyring())
    with pytest.raises(core.WranglerError, match="WRANGLER_AI_KEY"):
        core.save_ai_key(SECRET)
    assert core.ai_key() is None
    monkeypatch.setenv("WRANGLER_AI_KEY", SECRET)
    assert core.ai_key() == SECRET


def test_the_newest_microsoft_driver_is_preferred_and_the_ancient_one_is_not_offered(monkeypatch):
    newest, older = "ODBC Driver 18 for SQL Server", "ODBC Driver 17 for SQL Server"
    monkeypatch.setattr(urls.odbc(), "drivers", lambda: ["SQL Server", "FreeTDS", older, "Excel Files", newest])
    assert core.installed_drivers() == [newest, older, "FreeTDS"]


def test_a_missing_driver_says_which_to_install(monkeypatch):
    monkeypatch.setattr(server_module, "installed_drivers", list)
    for url in ("mssql+pyodbc://geo1/wells", "mssql+pyodbc://geo1/wells?driver=No+Such+Driver"):
        found = core.check_database(url)
        assert (found.state, "ODBC Driver 18" in found.message) == ("no_driver", True)


@pytest.mark.parametrize(
    ("sqlstate", "said", "state"),
    [
        (
            "08001",
            "SSL Provider: Die Zertifikatkette ist nicht vertrauenswürdig. (-2146893019)",
            "untrusted_certificate",
        ),
        ("08001", "Named Pipes Provider: Could not open a connection to SQL Server [53]. (53)", "unreachable"),
        ("28000", "Login failed for user 'ann'. (18456); [28000] Cannot open database \"x\". (4060)", "no_database"),
        ("28000", "Login failed for user 'ann'. (18456)", "sign_in"),
        ("42000", "The INSERT permission was denied on the object 'data_load'. (229)", "no_right"),
        ("42000", "Invalid column name 'x'. (207)", None),
    ],
)
def test_an_odbc_error_is_known_by_its_numbers(sqlstate, said, state):
    problem = explain_odbc_error("wells", Exception(sqlstate, f"[{sqlstate}] [Microsoft][SQL Server]{said}"))
    assert (problem and problem.state) == state


def test_machine_defaults_lie_under_the_users_settings_and_only_they_can_forbid_ai():
    core.save_settings(core.Settings(vault="mine", ai_enabled=True))
    machine = site_config_path("DataWrangler", appauthor=False, ensure_exists=True) / "settings.json"
    machine.write_text(json.dumps({"vault": "theirs", "database": "first.db", "ai_allowed": False}))
    assert core.load_settings() == core.Settings(database="first.db", vault="mine", ai_allowed=False)
    core.save_settings(replace(core.load_settings(), ai_allowed=True, ai_enabled=True))
    machine.write_text(json.dumps({"database": "moved.db", "ai_allowed": False}))
    assert core.load_settings() == core.Settings(database="moved.db", vault="mine", ai_allowed=False)
