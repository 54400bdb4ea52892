"""Loading headers and tops, correcting a mapping and deciding codes and operators."""

from tests.gui.operator.hands import (
    HEADERS,
    TOPS,
    cells,
    click,
    dialog,
    edit,
    line,
    press,
    select,
    tick,
    type_in,
    words_on,
)


def choose_crs(shell, page, settle, words, code):
    press(page.editor.checks, "Choose on the map…")
    picker = dialog(shell)
    type_in(picker.search, words)
    settle()
    select(picker.systems, code)
    settle()
    verdict = picker.verdict.text()
    click(picker.ok_button)
    settle()
    return verdict


def values_of(shell, uwi):
    return {each.column: each.value for each in shell.workspace.trace(uwi).values}


def test_small_headers_and_tops_are_loaded_by_correcting_the_proposal(shell, settle, open_file, write, topic):
    page = open_file(write("headers.csv", HEADERS))
    editor = page.editor
    assert line(editor.columns, "API Number")["Target column"] == "uwi"
    assert line(editor.columns, "Kx9")["Target column"] == "(not loaded)"
    assert not editor.load_button.isEnabled()

    edit(editor.columns, "Kx9", "Target column", "lease")
    settle()
    assert line(editor.columns, "Kx9")["Origin"] == "● You"
    assert cells(editor.preview.table)[0]["lease_name"] == "Naval 1"
    assert "4 wells placed around 43.2" in choose_crs(shell, page, settle, "wyoming east central nad27", "EPSG:32056")

    press(editor.checks, "Decide the values")
    tick(editor.codes.table, "ZZ1", "Add")
    edit(editor.codes.table, "ZZ2", "Standard value", standard := editor.codes.table.rows[0].standards[0])
    tick(editor.codes.table, "ZZ3", "Null")
    settle()
    assert [row["Will"] for row in cells(editor.preview.table)] == [*["Land"] * 3, "Be held: undecided code"]

    click(editor.load_button)
    settle()
    assert "3 inserted, 1 held" in page.outcome.text()
    assert values_of(shell, "49025103970000")["lease_name"] == "Naval 1"
    statuses = [values_of(shell, f"49025{well}0000").get("well_status") for well in ("10397", "06318", "06322")]
    assert statuses == ["ZZ1", standard, None]

    page = open_file(write("tops.csv", TOPS))
    assert "1 of 3 not found" in words_on(editor.checks)
    click(editor.load_button)
    settle()
    assert "3 inserted, 1 held" in page.outcome.text()

    click(page.queue_button)
    operators = topic("Operator names")
    select(operators.items, "Acme Oil")
    click(operators.create_button)
    settle()
    assert [each.name for each in shell.workspace.loading.known_entities("operator")] == ["Acme Oil"]
    assert "Acme Oil" not in [each.name for each in operators.items.rows]


def test_the_teapot_headers_and_tops_are_loaded(corpus, shell, settle, open_file, topic):
    page = open_file(corpus / "teapot" / "TeapotDomeWellHeaders.csv")
    editor = page.editor
    edit(editor.columns, "Location", "Target column", "remark")
    settle()
    assert "placed around 43.2" in choose_crs(shell, page, settle, "32056", "EPSG:32056")
    press(editor.checks, "Decide the values")
    for at in range(editor.codes.parents.count()):
        editor.codes.parents.setCurrentIndex(at)
        click(editor.codes.check_all)
    click(editor.load_button)
    settle()
    assert "1,317 inserted" in page.outcome.text()
    assert values_of(shell, "49025103970000")["remark"].startswith("TWP: 39")

    open_file(corpus / "teapot" / "teapot.csv")
    click(editor.load_button)
    settle()
    assert "6,675 inserted, 610 held" in page.outcome.text()

    operators = topic("Operator names")
    press(operators, "Select all")
    click(operators.create_button)
    settle()
    assert shell.workspace.loading.entities("operator") == []
    assert "U.S. DOE" in [each.name for each in shell.workspace.loading.known_entities("operator")]

    open_file(corpus / "teapot" / "teapot.csv")
    assert editor.verdict.text().startswith("Remembered layout")
    click(editor.load_button)
    settle()
    assert "successful no-op" in page.outcome.text()
