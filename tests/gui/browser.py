"""A geologist at the window: each method is a few clicks or keys on real widgets."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from wrangler_core import CatalogOptions, LoadOptions, Workspace, make_demo
from wrangler_gui.browsing import Navigator

LEFT = Qt.MouseButton.LeftButton


def loaded_demo(folder, spreadsheets=("well headers.csv", "monthly production.xlsx")):
    demo = make_demo(folder)
    with Workspace(demo.database) as workspace:
        for name in spreadsheets:
            options = LoadOptions(accept=True, codes="add")
            workspace.loading.load(workspace.loading.plan(Path(demo.share, "Spreadsheets", name), options))
        workspace.catalog(demo.share, CatalogOptions(vault=demo.vault, workers=1))
    return demo


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT)


def texts(parent):
    return [parent.child(number).text(0) for number in range(parent.childCount())]


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


class Browser:
    def __init__(self, shell, settle):
        self.shell, self.settle = shell, settle
        navigator = shell.findChild(Navigator)
        self.inventory, self.tree, self.source = navigator.inventory, navigator.inventory.tree, navigator.source

    def listed(self, *path):
        return texts(self.item(*path))

    def item(self, *path):
        item = self.tree.invisibleRootItem()
        for name in path:
            item = item.child(texts(item).index(name))
            item.setExpanded(True)
            self.settle()
        return item

    def choose(self, *path):
        self.tree.scrollToItem(item := self.item(*path))
        QTest.mouseClick(self.tree.viewport(), LEFT, pos=self.tree.visualItemRect(item).center())
        self.settle()

    def pick(self, box, text):
        assert box.findText(text) >= 0
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        self.settle()

    def search(self, text):
        self.shell.action("find").trigger()
        QTest.keyClick(self.inventory.search, Qt.Key.Key_Delete)
        QTest.keyClicks(self.inventory.search, text)
        QTest.keyClick(self.inventory.search, Qt.Key.Key_Return)
        self.settle()

    def words_on(self, widget):
        return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())

    def tab(self, page, title):
        tabs = self.shell.page(page).tabs
        number = next(n for n in range(tabs.bar.count()) if tabs.bar.tabText(n).startswith(title))
        QTest.mouseClick(tabs.bar, LEFT, pos=tabs.bar.tabRect(number).center())
        self.settle()
        return tabs.current()

    def well_tab(self, well, title):
        self.choose(well)
        return self.tab("well", title)

    def click_cell(self, table, row_text, column):
        row = next(number for number, line in enumerate(cells(table)) if row_text in line)
        table.scrollTo(index := table.model().index(row, column))
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        self.settle()

    def show_claim_from(self, ending):
        name = next(line[2] for line in cells(self.source.claims) if line[2].endswith(ending))
        self.click_cell(self.source.claims, name, 0)
        return self.source.viewer
