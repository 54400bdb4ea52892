from pathlib import Path

import pytest
from xlsxwriter import Workbook

from tests.gui.operator.hands import TOPS, WELLS, cells, click, line, press, select, tick


@pytest.fixture
def page(shell, settle, write, loaded, browse_to):
    loaded("taught/wells.csv", WELLS)
    loaded("taught/tops.csv", TOPS)
    write("batch/a_tops.csv", "API,Formation,MD\n4902511111,Shannon,900\n")
    write("batch/b_wells.csv", WELLS.splitlines()[0] + "\n4902511111,Teapot 3,43.3,-106.2,1000\n")
    write("batch/empty.csv", "")
    new = write("batch/new.csv", "UWI,Formation Name,Top Depth\n4902511111,Sussex,500\n")
    browse_to(Path(new).parent)
    shell.action("load_folder").trigger()
    settle()
    return shell.page("load")


def files_in(page):
    return [[row["File"] for row in cells(table)] for table in page.directory.tables]


def test_ready_files_load_parents_first_and_nothing_is_skipped_unasked(page, settle):
    assert files_in(page) == [["b_wells.csv", "a_tops.csv"], ["new.csv", "empty.csv"], []]
    assert page.directory.order.text().startswith("Wells load first, then")
    assert "empty" in line(page.directory.tables[1], "empty.csv")["Why"]
    click(page.directory.load_button)
    settle()
    assert [(row["Inserted"], row["Held"]) for row in cells(page.results.loads)] == [("1", "0"), ("1", "0")]


def test_a_skipped_file_is_not_loaded_and_can_be_put_back(page, settle):
    directory = page.directory
    tick(directory.tables[0], "a_tops.csv", "Skip")
    assert files_in(page)[2] == ["a_tops.csv"]
    click(directory.load_button)
    settle()
    assert [row["File"] for row in cells(page.results.loads)] == ["b_wells.csv"]
    click(page.next_button)
    settle()
    directory.tabs.setCurrentIndex(2)
    select(directory.tables[2], "a_tops.csv")
    click(directory.put_back_button)
    assert files_in(page)[0] == ["b_wells.csv", "a_tops.csv"]


def test_a_file_that_needs_planning_opens_in_the_editor_and_is_then_ready(page, settle):
    page.directory.tabs.setCurrentIndex(1)
    select(page.directory.tables[1], "new.csv")
    click(page.directory.open_button)
    settle()
    click(page.editor.load_button)
    settle()
    press(page, "Next: the list")
    settle()
    assert files_in(page)[1] == ["empty.csv"]


def test_every_sheet_of_a_workbook_is_listed(settle, open_file, tmp_path):
    with Workbook(path := tmp_path / "book.xlsx") as book:
        for name, text in (("Tops", TOPS), ("Wells", WELLS)):
            sheet = book.add_worksheet(name)
            for at, cells_of_row in enumerate(text.splitlines()):
                sheet.write_row(at, 0, cells_of_row.split(","))
    page = open_file(path)
    click(page.editor.sheets_button)
    settle()
    assert files_in(page)[1] == ["book.xlsx [Wells]", "book.xlsx [Tops]"]
