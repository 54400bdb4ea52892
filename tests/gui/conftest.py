import gc
import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, QSettings

from tests.gui.browser import Browser, loaded_demo
from wrangler_gui.app import build_window
from wrangler_gui.dialogs import explain
from wrangler_gui.shell import Shell


@pytest.fixture
def errors(monkeypatch):
    """What the error dialog would have said. A test pops those that it expects."""
    shown = []
    monkeypatch.setattr(Shell, "show_error", lambda _, error: shown.append(f"{explain(error)} [{error!r}]"))
    yield shown
    assert shown == []


@pytest.fixture
def window_settings(tmp_path):
    return QSettings(str(tmp_path / "window.ini"), QSettings.Format.IniFormat)


@pytest.fixture
def bare_shell(qapp, window_settings, errors, monkeypatch):
    """The window before any database is open."""
    monkeypatch.setattr(Shell, "confirm", lambda *_, **__: True)
    gc.disable()  # as in the application, no worker may collect Qt objects
    shell = build_window(window_settings)
    shell.resize(1366, 768)
    shell.show()
    yield shell
    shell.jobs.shut_down()
    shell.confirm = lambda *_: True
    shell.close()
    shell.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()


@pytest.fixture
def settle(qtbot, qapp, bare_shell):
    def settle():
        for _ in range(2):  # a result may lay out a page, which then asks for more
            qtbot.waitUntil(lambda: bare_shell.jobs.idle, timeout=180_000)
            qapp.processEvents()

    return settle


@pytest.fixture
def shell(bare_shell, database_target, settle):
    bare_shell.open_database(database_target)
    settle()
    return bare_shell


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo, catalogued with its spreadsheets loaded. Tests only read it."""
    return loaded_demo(tmp_path_factory.mktemp("demo"))


@pytest.fixture
def browser(bare_shell, demo, settle):
    bare_shell.open_database(demo.database)
    settle()
    return Browser(bare_shell, settle)
