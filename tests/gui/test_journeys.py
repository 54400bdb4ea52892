import shutil

import pypdfium2
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from tests.gui.browser import Browser, cells, click
from wrangler_core import CatalogOptions, Workspace
from wrangler_core.demo.documents import scout_ticket
from wrangler_core.demo.field import WELLS
from wrangler_core.demo.logs import las_text


def small_share(folder):
    folder.mkdir()
    for well in WELLS[:2]:
        (folder / f"{well.name} ticket.pdf").write_bytes(scout_ticket(well))
        (folder / f"{well.name}.las").write_text(las_text(well, step=4))
    return folder


def highlighted_text(pdf_view, path):
    """What the PDF itself has under the mark that is painted on the page."""
    scale, mark = pdf_view.shown.size[0] / pdf_view.paper.width(), pdf_view.paper.mark
    assert pdf_view.paper.visibleRegion().contains(mark.center().toPoint())
    left, top, right, bottom = (edge * scale for edge in mark.getCoords())
    with pypdfium2.PdfDocument(path) as document:
        page = document[pdf_view.shown.page - 1]
        height = page.get_height()
        return page.get_textpage().get_text_bounded(left, height - bottom, right, height - top).split()


def test_a_share_is_catalogued_and_a_top_leads_to_its_pdf_box(shell, settle, tmp_path, monkeypatch):
    share, browser = small_share(tmp_path / "share"), Browser(shell, settle)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(share))
    click(shell.page("home").choices["catalog_folder"])
    settle()
    click(shell.page("catalog").run_button)
    settle()

    browser.search("15-009-90002")
    assert browser.listed()[0] == "Larkspur 2"
    assert browser.listed("Larkspur 2") == ["Larkspur 2 ticket.pdf", "Larkspur 2.las"]
    browser.click_cell(browser.well_tab("Larkspur 2", "Tops").table, "Viola", 1)

    assert cells(browser.source.claims) == [["3469 ft", "stands", "Larkspur 2 ticket.pdf"]]
    assert highlighted_text(browser.source.viewer.pdf, share / "Larkspur 2 ticket.pdf") == ["Viola", "3469"]


def test_a_copied_vault_is_browsed_with_the_share_and_the_database_gone(bare_shell, settle, tmp_path):
    office, laptop = tmp_path / "office", tmp_path / "laptop" / "copy of vault"
    office.mkdir()
    with Workspace(office / "wells.db") as workspace:
        workspace.catalog(small_share(office / "share"), CatalogOptions(vault=str(office / "vault"), workers=1))
    shutil.copytree(office / "vault", laptop)
    shutil.rmtree(office)
    before = {path: path.stat().st_mtime_ns for path in laptop.rglob("*") if path.is_file()}

    dropped, browser = QMimeData(), Browser(bare_shell, settle)
    dropped.setUrls([QUrl.fromLocalFile(laptop)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    bare_shell.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *keys))
    settle()

    assert browser.inventory.view.currentText() == "Vault tree"
    assert not bare_shell.action("catalog_folder").isEnabled()
    copy = next(laptop.rglob("Larkspur 1.las"))
    browser.choose(*copy.relative_to(laptop).parts)
    assert browser.tab("file", "Curves").plot.columns[0].samples.index[0] == 2900
    browser.choose(*copy.relative_to(laptop).parts[:3])
    assert bare_shell.page("well").isVisible()

    browser.pick(browser.inventory.view, "By well")
    browser.search("marmaton")
    browser.choose("Found in the text", "Larkspur 1 ticket.pdf")
    ticket = next(laptop.rglob("Larkspur 1 ticket.pdf"))
    assert highlighted_text(browser.tab("file", "Pages").pdf, ticket) == ["Marmaton"]

    browser.search("")
    browser.click_cell(browser.well_tab("Larkspur 1", "Tops").table, "Lansing", 1)
    assert highlighted_text(browser.source.viewer.pdf, ticket) == ["Lansing", "3105"]
    canvas = bare_shell.show_page("map").canvas
    settle()
    assert len(canvas.points) == 2
    assert before == {path: path.stat().st_mtime_ns for path in laptop.rglob("*") if path.is_file()}
