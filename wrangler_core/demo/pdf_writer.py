"""Just enough PDF to draw the demo's documents: text in the standard fonts, lines, shading, and a grey picture."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

WIDTH, HEIGHT, MARGIN = 612, 792, 54
_ROW = 16
_DIGIT_WIDTH, _POINT_WIDTH = 0.556, 0.278
"""In Helvetica, as parts of the font's size."""


@dataclass
class PdfPage:
    """Places are in points from the top left."""

    operations: list[str] = field(default_factory=list)
    picture: tuple[int, int, bytes] | None = None
    """The width, the height and the grey pixels of a scan that covers the page."""

    def text(self, x: float, y: float, text: str, size: float = 9, bold: bool = False, grey: float = 0) -> None:
        font, letters = "/Bold" if bold else "/Plain", text.encode("cp1252").hex()
        self.operations.append(f"BT {grey} g {font} {size} Tf {x:.2f} {HEIGHT - y:.2f} Td <{letters}> Tj ET")

    def line(self, x0: float, y0: float, x1: float, y1: float, width: float = 0.5) -> None:
        self.operations.append(f"0.4 G {width} w {x0:.2f} {HEIGHT - y0:.2f} m {x1:.2f} {HEIGHT - y1:.2f} l S")

    def shade(self, x: float, y: float, width: float, height: float, colour: tuple[float, float, float]) -> None:
        self.operations.append(f"{' '.join(map(str, colour))} rg {x} {HEIGHT - y - height} {width} {height} re f")

    def table(self, y: float, rows: Sequence[Sequence[str]], widths: Sequence[float], ruled: bool = True) -> float:
        """The first row is the header, and numbers are set to the right. Return where the table ends."""
        edges = [MARGIN + sum(widths[:column]) for column in range(len(widths) + 1)]
        bottom = y + _ROW * len(rows)
        self.shade(MARGIN, y, sum(widths), _ROW, (0.89, 0.92, 0.95))
        for number, row in enumerate(rows):
            for left, right, cell in zip(edges, edges[1:], row, strict=False):
                is_number = number and cell and not cell.strip("0123456789.,-")
                length = 9 * sum(_DIGIT_WIDTH if each.isdigit() else _POINT_WIDTH for each in cell)
                self.text(
                    right - 12 - length if is_number else left + 5, y + _ROW * number + 11.5, cell, bold=not number
                )
        for number in range(len(rows) + 1) if ruled else (1,):
            self.line(MARGIN, y + _ROW * number, edges[-1], y + _ROW * number)
        for edge in edges if ruled else ():
            self.line(edge, y, edge, bottom)
        return bottom


def pdf_bytes(pages: Sequence[PdfPage]) -> bytes:
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>"
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"", font % b"Helvetica", font % b"Helvetica-Bold"]
    kids = []
    for page in pages:
        resources, operations = "/Font << /Plain 3 0 R /Bold 4 0 R >>", list(page.operations)
        if page.picture:
            width, height, pixels = page.picture
            kind = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
            objects.append(_stream(pixels, kind))
            resources += f" /XObject << /Scan {len(objects)} 0 R >>"
            operations.append(f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm /Scan Do Q")
        objects.append(_stream("\n".join(operations).encode()))
        parts = f"/MediaBox [0 0 {WIDTH} {HEIGHT}] /Resources << {resources} >> /Contents {len(objects)} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R {parts} >>".encode())
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Kids [{' '.join(kids)}] /Count {len(kids)} >>".encode()
    body, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, each in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    return (
        body + index + b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(body))
    )


def _stream(data: bytes, entries: str = "") -> bytes:
    packed = zlib.compress(data)
    return b"<< %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (entries.encode(), len(packed), packed)


def scanned(pdf: bytes, dots_per_inch: int = 150, quarter_turns: int = 0) -> list[PdfPage]:
    """A document's pages as pictures with no text, as a scanner gives them."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        bitmaps = [page.render(dots_per_inch / 72, 90 * quarter_turns, grayscale=True) for page in document]
        return [PdfPage(picture=(each.width, each.height, each.to_numpy().tobytes())) for each in bitmaps]
