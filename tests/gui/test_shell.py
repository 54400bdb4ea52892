import threading
import time

import pytest
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget, QLabel, QToolTip
from shiboken6 import delete

from tests.gui.browser import cells, click
from wrangler_core import Cancelled, Progress, WranglerError
from wrangler_gui import theme
from wrangler_gui.app import build_window
from wrangler_gui.dialogs import ErrorDialog
from wrangler_gui.tables import Column, Table


def until_cancelled(progress, cancel):
    while not cancel.cancelled:
        progress(Progress("scan", 1, 2))
        time.sleep(0.005)
    raise Cancelled("Cancelled.")


def test_work_runs_off_the_main_thread_and_only_the_newest_answer_comes_back_on_it(bare_shell, settle):
    answers, main = [], threading.current_thread()

    def answer(result):
        answers.append((result, threading.current_thread() is main))

    bare_shell.jobs.read(bare_shell, lambda: "old", answer, key="search")
    bare_shell.jobs.read(bare_shell, lambda: threading.current_thread() is main, answer, key="search")
    bare_shell.jobs.read(gone := QObject(), lambda: "for a closed panel", answer)
    delete(gone)
    settle()
    assert answers == [(False, True)]


def test_a_worker_keeps_its_thread_locals_between_jobs_as_pyproj_needs(bare_shell, settle):
    local, found = threading.local(), []
    bare_shell.jobs.write(bare_shell, lambda: setattr(local, "context", "kept"))
    bare_shell.jobs.write(bare_shell, lambda: vars(local).get("context"), found.append)
    settle()
    assert found == ["kept"]


def test_closing_during_a_run_asks_and_then_stops_it(shell, qtbot):
    asked, ended = [], []
    job = shell.jobs.run(shell, "Cataloging", until_cancelled, failed=ended.append)
    shell.confirm = lambda title, text, yes: asked.append(text)
    shell.close()
    assert "Cataloging is still going" in asked[0]
    assert shell.isVisible() and not job.token.cancelled

    shell.confirm = lambda *_: True
    shell.close()
    qtbot.waitUntil(shell.isHidden)
    assert [type(error) for error in ended] == [Cancelled]


def test_another_database_is_not_opened_under_a_run(shell, errors, settle, tmp_path):
    job, name = shell.jobs.run(shell, "Loading", until_cancelled), shell.workspace.name
    shell.open_database(str(tmp_path / "other.db"))
    job.cancel()
    settle()
    assert "still writing" in errors.pop()
    assert shell.workspace.name == name


def test_a_database_that_cannot_be_opened_is_explained_and_settings_stay_within_reach(
    bare_shell, errors, settle, tmp_path
):
    (tmp_path / "letter.db").write_text("Dear sir, " * 50)
    bare_shell.open_database(str(tmp_path / "letter.db"))
    settle()
    assert "not a Data Wrangler database" in errors.pop()
    assert "not a Data Wrangler database" in bare_shell.page("home").banner.text()
    assert bare_shell.action("settings").isEnabled()
    assert not bare_shell.page("home").choices["catalog_folder"].isEnabled()
    for name in ("well", "compare", "map", "file"):
        assert bare_shell.show_page(name).isVisible()


@pytest.mark.parametrize(
    ("error", "said"), [(WranglerError("The disk is full."), "The disk is full."), (KeyError("x"), "fault of its own")]
)
def test_an_error_is_a_sentence_with_details_to_copy(bare_shell, error, said):
    dialog = ErrorDialog(bare_shell, error)
    dialog.open()
    click(dialog.copy_button)
    assert said in dialog.message
    assert said in QGuiApplication.clipboard().text() and type(error).__name__ in QGuiApplication.clipboard().text()


def test_markup_in_any_label_or_tooltip_stays_text(bare_shell, qapp):
    (careless := QLabel("<h1>Smith 1</h1>", bare_shell)).show()
    QToolTip.showText(QPoint(9, 9), "<img src=x>", bare_shell)
    (tip,) = (each for each in qapp.topLevelWidgets() if isinstance(each, QLabel) and each.text() == "<img src=x>")
    assert careless.textFormat() == tip.textFormat() == Qt.TextFormat.PlainText
    QToolTip.hideText()


def test_the_layout_and_the_theme_are_remembered_and_the_layout_can_be_reset(shell, window_settings, qtbot):
    shell.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, shell.findChild(QDockWidget, "inventory"))
    shell.action("theme_dark").trigger()
    shell.show_page("catalog")
    assert shell.findChild(QDockWidget, "inventory").isHidden()
    shell.close()
    theme.apply_theme("light")

    qtbot.addWidget(again := build_window(window_settings))
    again.show()
    dock = again.findChild(QDockWidget, "inventory")
    assert dock.isVisible() and again.dockWidgetArea(dock) == Qt.DockWidgetArea.RightDockWidgetArea
    assert again.palette().window().color().lightness() < 60
    again.action("reset_layout").trigger()
    assert again.dockWidgetArea(dock) == Qt.DockWidgetArea.LeftDockWidgetArea


def test_f6_moves_between_the_page_and_the_docks(shell):
    dock, in_dock = shell.findChild(QDockWidget, "inventory"), set()
    for _ in range(2):
        shell.action("next_panel").trigger()
        in_dock.add(dock.isAncestorOf(shell.focusWidget()))
    assert in_dock == {True, False}


def test_no_two_commands_share_a_shortcut_and_every_page_fits_a_small_screen(shell, settle):
    keys = [action.shortcut().toString() for menu in shell.menus.values() for action in menu.actions()]
    assert len(set(filter(None, keys))) == len(list(filter(None, keys)))
    for action in shell.menus["Go"].actions():
        action.trigger()
        settle()
        assert shell.size().toTuple() == (1366, 768), action.text()


def test_a_long_table_is_filled_as_needed_and_copies_as_cells(qtbot, qtmodeltester):
    qtbot.addWidget(table := Table([Column("Depth", float), Column("Note", lambda n: f"a\tb{n}")]))
    table.set_rows(range(1000, 3000))
    assert cells(table)[0] == ["1,000", "a\tb1000"] and len(cells(table)) < 2000
    table.selectAll()
    assert table.selected_rows() == list(range(1000, 3000))
    table.selectRow(1999)
    QTest.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == '2,999\t"a\tb2999"\n'
    table.set_rows(range(5))
    qtmodeltester.check(table.model())
