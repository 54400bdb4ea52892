"""Small PDFs in the layouts that well reports use."""

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

STYLES = {
    "ruled": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "unruled": [],
    "rows ruled": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "header ruled": [("LINEABOVE", (0, 0), (-1, 0), 1, "black"), ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")],
    "columns ruled": [("BOX", (0, 0), (-1, -1), 1, "black"), ("LINEAFTER", (0, 0), (-1, -1), 0.5, "black")],
    "centred": [("ALIGN", (0, 0), (-1, -1), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")],
    "numbers right": [("ALIGN", (1, 1), (-1, -1), "RIGHT")],
}
TOPS = [["Formation", "Top (ft)", "Subsea (ft)"], ["Heebner", "3410", "-1395"], ["Lansing", "3452", "-1437"]]
TOPS += [["Base Kansas City", "3688", "-1673"], ["Arbuckle", "3790", "-1775"]]
CASING = [["String", "Size (in)", "Weight (lb/ft)", "Setting depth (ft)"], ["Surface", "8 5/8", "24", "352"]]
CASING += [["Production", "5 1/2", "15.5", "3,850"]]


def survey(stations, header=("MD (m)", "Inc (deg)", "Azi (deg)", "TVD (m)")):
    """A straight hole at 60 degrees, which gains half of its length in depth."""
    return [list(header), *([f"{1000 + 30 * n:.2f}", "60.00", "90.00", f"{900 + 15 * n:.2f}"] for n in range(stations))]


def table(rows, style="ruled", more=(), **options):
    return Table(rows, style=[("FONTSIZE", (0, 0), (-1, -1), 9), *STYLES[style], *more], spaceAfter=10, **options)


def prose(text):
    return Paragraph(text, getSampleStyleSheet()["BodyText"])


def report(path, *parts, footer=None):
    """Text becomes a heading."""

    def furnish(canvas, document):
        if footer:
            canvas.setFont("Helvetica", 8)
            canvas.drawString(70, 810, footer)
            canvas.drawString(70, 55, footer)
            canvas.drawString(480, 55, f"Page {document.page}")

    heading = getSampleStyleSheet()["Heading3"]
    story = [Paragraph(part, heading) if isinstance(part, str) else part for part in parts]
    SimpleDocTemplate(str(path), pagesize=A4).build(story, onFirstPage=furnish, onLaterPages=furnish)
    return str(path)


def typed(path, *pages, turn=0, rotate=0, hidden=False, **options):
    """Typewritten pages. `turn` turns the text on its page, and `rotate` the page in a viewer."""
    canvas = Canvas(str(path), pagesize=(800, 800), **options)
    for page in pages:
        canvas.setPageRotation(rotate)
        canvas.translate(400, 400)
        canvas.rotate(turn)
        text = canvas.beginText(-350, 350)
        text.setFont("Courier", 10, 12)
        text.setTextRenderMode(3 if hidden else 0)
        for line in page.splitlines():
            text.textLine(line)
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return str(path)
