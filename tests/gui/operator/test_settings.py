import keyring
import pytest

from tests.gui.operator.hands import TOPS, WELLS, cells, click, dialog, type_in
from wrangler_core import DatabaseCheck, ai_key, load_settings
from wrangler_gui.operator.settings import dialog as settings_dialog


@pytest.fixture
def form(shell, settle):
    shell.action("settings").trigger()
    settle()
    return dialog(shell)


def saved_text(home):
    return "".join(path.read_text() for path in home.rglob("settings.json"))


def test_the_vault_and_country_reach_the_run_panel(shell, settle, form, tmp_path):
    before = shell.workspace
    type_in(form.vault.edit, str(tmp_path / "vault"))
    type_in(form.country, "Norway")
    click(form.ok_button)
    settle()
    assert load_settings().country == "Norway" and shell.workspace is before
    page = shell.show_page("catalog")
    settle()
    assert page.options.vault.path() == str(tmp_path / "vault") and page.options.stages["vault"].isChecked()


def test_another_database_is_opened_when_saved(shell, settle, form, tmp_path):
    type_in(form.database.file.edit, str(other := tmp_path / "other.db"))
    click(form.database.test_button)
    settle()
    assert form.database.outcome.text() and not other.exists()
    click(form.ok_button)
    settle()
    assert shell.workspace.name == load_settings().database == str(other)


def test_a_database_that_fails_its_test_is_not_saved(settle, form, write):
    type_in(form.database.file.edit, write("notes.db", "This is no database, and it is long enough to say so. " * 9))
    click(form.database.test_button)
    settle()
    assert form.database.outcome.property("tone") == "error"
    click(form.ok_button)
    settle()
    assert "Nothing was saved" in form.problem.text() and load_settings().database is None


def test_a_server_needs_its_name(form):
    click(form.database.on_server)
    click(form.database.test_button)
    assert "Name the server" in form.database.outcome.text()


def test_secrets_go_to_the_keyring_and_never_to_the_file(shell, settle, form, home, monkeypatch):
    opened = []
    monkeypatch.setattr(settings_dialog, "check_database", lambda *_: DatabaseCheck("wells", "ready", "Ready."))
    monkeypatch.setattr(shell, "open_database", opened.append)
    tab = form.database
    click(tab.on_server)
    for field, text in ((tab.server, "db.invalid"), (tab.database, "wells"), (tab.user, "ann"), (tab.password, "pw-1")):
        type_in(field, text)
    form.tabs.setCurrentIndex(3)
    click(form.ai_enabled)
    click(form.ok_button)
    assert "needs an address" in form.problem.text()
    for field, text in ((form.ai_url, "http://ai.invalid/v1"), (form.ai_model, "small"), (form.ai_key, "key-2")):
        type_in(field, text)
    click(form.ok_button)
    settle()
    assert ai_key() == "key-2" and "pw-1" in keyring.get_keyring().secrets.values()
    assert "db.invalid" in saved_text(home) and "db.invalid" in opened[0]
    assert not any(secret in saved_text(home) + opened[0] for secret in ("pw-1", "key-2"))


def test_an_imported_reference_creates_the_wells_that_held_rows_wait_for(
    shell, settle, form, write, browse_to, loaded, topic
):
    loaded("tops.csv", TOPS)
    form.tabs.setCurrentWidget(form.reference)
    browse_to(write("agency.csv", WELLS))
    click(form.reference.import_button)
    settle()
    click(dialog(shell).editor.load_button)
    settle()
    assert cells(form.reference.sources) == [{"Wells": "2", "From": "agency.csv"}]
    click(form.cancel_button)
    click(topic("Wells in the reference").create_button)
    settle()
    assert shell.workspace.status().landed == {"dv_well": 2, "dv_well_formation_top": 3}
