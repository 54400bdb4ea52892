from reportlab.pdfgen.canvas import Canvas

from tests.readers.documents.typeset import facts
from wrangler_core.readers.formats import read_file


def test_form_fields_are_read_by_their_printed_labels_or_their_own_names(tmp_path):
    canvas = Canvas(str(tmp_path / "form.pdf"))
    canvas.drawString(50, 700, "API Number:")
    canvas.acroForm.textfield(name="Text1", value="15-009-90031", x=130, y=696, height=16)
    canvas.drawString(50, 670, "Proposed Total Depth:")
    canvas.acroForm.textfield(name="Total Depth", value="4100", x=180, y=666, height=16)
    canvas.acroForm.textfield(name="OperatorName", value="Prairie Oil LLC", x=300, y=400, height=16)
    canvas.showPage()
    canvas.save()
    reading = read_file(str(tmp_path / "form.pdf"))
    found = facts(reading)
    assert (found["uwi"], found["operator_name"]) == ("15009900310000", "Prairie Oil LLC")
    assert "total_depth" not in found
    assert "Prairie Oil LLC" in reading.pages[0]
