import json

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.gui.browser import LEFT, Browser, cells, click
from wrangler_core import LoadOptions
from wrangler_core.demo.field import WELLS
from wrangler_gui.logs.painting import thinned


def load(shell, path, text):
    path.write_text(text)
    shell.workspace.loading.load(shell.workspace.loading.plan(path, LoadOptions(accept=True)))
    shell.data_changed.emit()


def test_the_inventory_is_grouped_and_filtered(browser):
    assert set(browser.listed()) >= {well.name for well in WELLS}
    browser.pick(browser.inventory.view, "Duplicates")
    assert browser.listed("Copy of triple combo.las") == ["Copy of triple combo.las", "triple combo.las"]
    browser.pick(browser.inventory.view, "By type")
    browser.pick(browser.inventory.status, "Needs OCR")
    assert [browser.listed(kind) for kind in browser.listed()] == [["Meadow 1 scan.pdf"]]
    browser.search("no such thing")
    assert browser.tree.empty.text() == "Nothing matches."


def test_a_refresh_keeps_open_branches_and_the_selection(browser):
    browser.choose("Meadow 2")
    browser.shell.action("refresh").trigger()
    browser.settle()
    (selected,) = browser.tree.selectedItems()
    assert selected.text(0) == "Meadow 2" and selected.isExpanded() and selected.childCount()


def test_scrolling_to_the_end_fetches_more_wells(shell, settle, tmp_path):
    wells = "".join(f"15-009-{90000 + n},Well {n:03},38.5,-98.7\n" for n in range(250))
    load(shell, tmp_path / "wells.csv", "API,Well Name,Latitude,Longitude\n" + wells)
    settle()
    browser = Browser(shell, settle)
    assert browser.listed()[-2:] == ["Well 199", "More…"]
    browser.tree.scrollToBottom()
    settle()
    assert browser.listed()[1:] == [f"Well {n:03}" for n in range(250)]


def test_enter_opens_a_file_in_its_own_program(browser, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    browser.choose("Larkspur 3", "LARKSPR3.LAS")
    QTest.keyClick(browser.tree, Qt.Key.Key_Return)
    browser.settle()
    assert len(opened) == 1 and opened[0].endswith("Larkspur 3/LARKSPR3.LAS")


def test_a_header_value_leads_to_its_las_line_and_its_sheet_cell(browser):
    browser.click_cell(browser.well_tab("Larkspur 2", "Overview").facts, "Operator", 1)
    assert "COMP" in browser.show_claim_from("combo.las").text.marked_line()
    sheet = browser.show_claim_from("headers.csv").sheet
    assert [(cell.row(), cell.data()) for cell in sheet.selectedIndexes()] == [(2, "Example Oil Company")]


def test_rival_values_stand_side_by_side_and_a_lost_file_is_explained(shell, settle, tmp_path):
    for name, depth in {"first": 3000, "second": 3100}.items():
        header = "API,Well Name,Latitude,Longitude,Total Depth (ft)\n"
        load(shell, tmp_path / f"{name}.csv", f"{header}15-009-90001,<b>Smith</b> 1,38.5,-98.7,{depth}\n")
    (tmp_path / "second.csv").unlink()
    settle()
    browser = Browser(shell, settle)
    overview = browser.well_tab("<b>Smith</b> 1", "Overview")
    assert ["Total depth", "3000 ft", "3100 ft", "first.csv"] in cells(overview.facts)
    assert "logs, formation tops" in overview.missing.text()
    browser.click_cell(overview.facts, "Total depth", 1)
    assert cells(browser.source.claims) == [["3000 ft", "stands", "first.csv"], ["3100 ft", "rival", "second.csv"]]
    assert "moved or deleted" in browser.show_claim_from("second.csv").warning.text()


def test_a_top_on_the_log_leads_to_its_source(browser):
    plot = browser.well_tab("Larkspur 2", "Logs").plot
    assert {top.name: top.depth for top in plot.columns[0].tops} == WELLS[1].tops
    on_viola = QPointF(plot.areas()[0].center().x(), plot.axis().y(WELLS[1].tops["Viola"]))
    assert "GR: " in plot.readout(on_viola - QPointF(0, 20))
    QTest.mouseClick(plot, LEFT, pos=on_viola.toPoint())
    browser.settle()
    assert browser.source.title.text() == "Top of Viola"
    whole = plot.depths
    QTest.keyClick(plot, "+")
    assert whole[0] < plot.depths[0] < plot.depths[1] < whole[1]


def test_thinning_a_curve_keeps_a_bed_one_sample_thick():
    values = np.zeros(100_000)
    values[54_321] = 9
    ys, kept = thinned(np.linspace(0, 500, len(values)), values, 500)
    assert len(kept) <= 1002 and int(ys[kept.argmax()]) == 271 and kept.max() == 9


def test_the_survey_and_production_are_plotted(browser):
    assert 3650 < browser.well_tab("North Creek 1", "Survey").plot.section.points[-1, 1] < WELLS[5].total_depth
    chart = browser.well_tab("Larkspur 1", "Production").plot.chart
    assert (len(chart.points), chart.points[0, 1]) == (36, 900)
    chart.setFocus()
    whole = chart.grab().toImage()
    QTest.keyClick(chart, "+")
    assert chart.grab().toImage() != whole
    QTest.keyClick(chart, "0")
    assert chart.grab().toImage() == whole


def test_wells_are_compared_flattened_on_a_top(browser):
    for name in ("Larkspur 1", "Larkspur 3", "Meadow 2"):
        browser.item(name).setSelected(True)
    next(action for action in browser.inventory.commands().actions() if action.text() == "Compare").trigger()
    browser.settle()
    page = browser.shell.page("compare")
    assert len({(each.tracks[0][0].low, each.tracks[0][0].high) for each in page.plot.columns}) == 1
    browser.pick(page.datum, "Lansing")
    assert {each.title: each.shift for each in page.plot.columns} == {"Larkspur 1": 3105, "Larkspur 3": 3127}
    assert "Meadow 2 has no Lansing top" in page.notes.text()


def test_wells_boxed_on_the_map_are_exported(browser, tmp_path, monkeypatch):
    page = browser.shell.show_page("map")
    browser.settle()
    canvas, shift = page.canvas, Qt.KeyboardModifier.ShiftModifier
    assert len(canvas.overlays) > 1
    before = canvas.pixels()
    QTest.keyClick(canvas, Qt.Key.Key_Left)
    assert np.allclose(canvas.pixels() - before, (60, 0))
    corner = QPoint(canvas.width() - 1, int(np.sort(canvas.pixels()[:, 1])[1]) + 3)
    QTest.mousePress(canvas, LEFT, shift, QPoint(1, 1))
    QTest.mouseMove(canvas, corner)
    QTest.mouseRelease(canvas, LEFT, shift, corner)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "north.geojson"), ""))
    click(page.export_button)
    browser.settle()
    features = json.loads((tmp_path / "north.geojson").read_text())["features"]
    assert {each["properties"]["well_name"] for each in features} == {"North Creek 1", "Meadow 2"}


def test_every_catalogued_file_has_a_preview_that_opens(browser):
    browsing, page, seen = browser.shell.workspace.browsing, browser.shell.page("file"), set()
    for kind in browsing.inventory("type").branches:
        for file in {each.status: each for each in browsing.inventory("type", kind.key).files}.values():
            browser.shell.show_file(file.inventory_id)
            browser.settle()
            assert page.banner.isVisible() == (file.status != "read")
            for title in [page.tabs.bar.tabText(number) for number in range(page.tabs.bar.count())]:
                browser.tab("file", title).grab()
                assert "cannot be shown" not in browser.words_on(page), (file.file_name, title)
                seen.add(title)
    assert seen == {"Curves", "Text", "Pages", "Section", "Text header", "Map", "Cells", "Details"}
