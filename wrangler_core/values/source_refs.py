"""The place of a value inside its file, as text that a person can read and a viewer can follow."""

import re
from dataclasses import dataclass

Box = tuple[float, float, float, float]
"""Left, top, right and bottom in points, from the top left of the page as it is displayed."""

_NAMED = re.compile(r"(sheet|layer) (.*?)(?:, row (\d+))?", re.DOTALL)


@dataclass(frozen=True)
class SourceRef:
    sheet: str | None = None
    layer: str | None = None
    page: int | None = None
    table: int | None = None
    paragraph: int | None = None
    row: int | None = None
    line: int | None = None
    box: Box | None = None

    def __str__(self) -> str:
        box = self.box and " ".join(f"{edge:.0f}" for edge in self.box)
        return ", ".join(f"{name} {part}" for name, part in {**vars(self), "box": box}.items() if part is not None)

    @classmethod
    def parse(cls, text: str) -> "SourceRef":
        """The parts of `text` that name a place. Free text, such as "text header", names none."""
        if named := _NAMED.fullmatch(text):
            row = int(named[3]) if named[3] else None
            return cls(sheet=named[2], row=row) if named[1] == "sheet" else cls(layer=named[2], row=row)
        number = {name: int(digits) for name, digits in re.findall(r"(\w+) (\d+)(?=,|$)", text)}.get
        edges = re.search(r"box (-?\d+) (-?\d+) (-?\d+) (-?\d+)", text)
        box = (float(edges[1]), float(edges[2]), float(edges[3]), float(edges[4])) if edges else None
        return cls(None, None, number("page"), number("table"), number("paragraph"), number("row"), number("line"), box)
