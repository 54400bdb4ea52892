import pytest
from sqlalchemy import insert

from wrangler_core import InventoryFilter
from wrangler_core.database.model.catalog import files, seismic_headers
from wrangler_core.workspace.browsing import Browsing


@pytest.fixture
def catalogued(database):
    def catalogued(*paths, **columns):
        with database.write() as connection:
            for path in paths:
                name = path.replace("\\", "/").rpartition("/")[2]
                file = {"inventory_id": name, "file_path": path, "file_name": name, "origin": "crawl", "status": "read"}
                connection.execute(insert(files).values(file | columns))
        return Browsing(database)

    return catalogued


def seen(listing):
    return [(each.label, each.files) for each in listing.branches] + [each.file_name for each in listing.files]


@pytest.mark.parametrize(("root", "slash"), [("/mnt/share", "/"), ("S:\\Geo data", "\\"), ("\\\\server\\geo", "\\")])
def test_a_share_is_one_branch_and_opens_folder_by_folder(catalogued, root, slash):
    browsing = catalogued(*(slash.join([root, *p.split("/")]) for p in ("100% [é]/a.las", "100% [é]/x/b.las", "c.pdf")))
    top = browsing.inventory("folder")
    assert seen(top) == [(root.replace("\\", "/"), 3)]
    inside = browsing.inventory("folder", top.branches[0].key)
    assert seen(inside) == [("100% [é]", 2), "c.pdf"]
    assert seen(browsing.inventory("folder", inside.branches[0].key)) == [("x", 1), "a.las"]


def test_wells_are_listed_with_or_without_files_and_found_by_name_or_hyphenated_id(catalogued, landing):
    landing.well("15-009-90001", well_name="Smith 1")
    landing.well("15-009-90002", well_name="adams", well_number="2")
    catalogued("/s/a.las", matched_uwi="15009900010000", tier="HIGH")
    browsing = catalogued("/s/50_b.pdf", tier="LOW")

    def wells(**chosen):
        return seen(browsing.inventory("well", None, InventoryFilter(**chosen)))

    assert wells() == [("Files of no well", 1), ("adams 2", 0), ("Smith 1", 1)]
    assert wells(text="1 smith") == wells(text="009-90001") == wells(tier="HIGH") == [("Smith 1", 1)]
    assert wells(text="_") == [("Files of no well", 1)]
    assert wells(text="%") == []
    assert seen(browsing.inventory("well", "")) == ["50_b.pdf"]


def test_pages_neither_skip_nor_repeat(catalogued):
    browsing = catalogued(*(f"/s/{n}.las" for n in range(5)), kind="las")
    assert seen(browsing.inventory("type")) == [("LAS logs", 5)]
    pages = [browsing.inventory("type", "las", None, offset, 2) for offset in (0, 2, 4)]
    assert [name for page in pages for name in seen(page)] == [f"{n}.las" for n in range(5)]
    assert [page.more for page in pages] == [True, True, False]


def test_seismic_is_grouped_by_survey(catalogued, database):
    catalogued("/s/a.las", file_group="logs")
    browsing = catalogued("/s/1.sgy", "/s/2.sgy", file_group="seismic")
    with database.write() as connection:
        connection.execute(insert(seismic_headers).values(inventory_id="1.sgy", survey_name="North"))
    assert seen(browsing.inventory("survey")) == [("No survey name", 1), ("North", 1)]
    assert seen(browsing.inventory("survey", "North")) == ["1.sgy"]
    assert seen(browsing.inventory("survey", "")) == ["2.sgy"]
