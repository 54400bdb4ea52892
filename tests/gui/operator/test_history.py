from tests.gui.operator.hands import TOPS, WELLS, cells, click, select


def test_a_load_is_undone_only_when_confirmed(shell, settle, loaded, monkeypatch):
    loaded("wells.csv", WELLS)
    loaded("tops.csv", TOPS)
    page = shell.show_page("history")
    settle()
    assert [row["Source"] for row in cells(page.loads)] == ["tops.csv", "wells.csv"]
    select(page.loads, "wells.csv")
    for agreed, remaining in ((False, 2), (True, 1)):
        monkeypatch.setattr(shell, "confirm", lambda *_, agreed=agreed: agreed)
        click(page.undo_button)
        settle()
        assert len(page.loads.rows) == remaining
    assert "undone" in page.outcome.text()
    assert shell.workspace.status().held == {"dv_well_formation_top": {"missing_parent": 4}}
