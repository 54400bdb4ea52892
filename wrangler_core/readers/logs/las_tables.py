"""LAS 3.0 data sets that are tables, such as tops, as grids for the matcher."""

import re

from wrangler_core.readers.logs.items import Item
from wrangler_core.readers.logs.las_data import DataBlock, cell_number
from wrangler_core.readers.reading import Grid
from wrangler_core.values.numbers import SENTINELS
from wrangler_core.values.resources import resource_toml
from wrangler_core.values.text import squash


def grid_of(name: str, columns: list[Item], block: DataBlock, null: float, parameters: list[Item]) -> Grid | None:
    tables = resource_toml("log_mnemonics.toml")["tables"]
    table = next((table for start, table in tables.items() if squash(name).startswith(start)), None)
    if table is None or not any(column.key in table["columns"] for column in columns):
        return None
    names, header = dict(table["columns"]), []
    for column in columns:
        # The standard's own example defines PERFT twice, and only the first is the depth.
        label = names.pop(column.key, None) or column.description or column.mnemonic
        if column.key in ("topt", "topb"):
            label = label.replace("depth", _kind_of_depth(parameters))
        header.append(f"{label} ({column.unit})" if column.unit else label)
    grid = Grid([header], [columns[0].place], name, [table["caption"]])
    for line, cells in block.rows():
        grid.rows.append([_cell(text, column, null) for text, column in zip(cells, columns, strict=False)])
        grid.rows[-1] += cells[len(columns) :]
        grid.refs.append(f"line {line}")
    return grid if len(grid.rows) > 1 else None


def _kind_of_depth(parameters: list[Item]) -> str:
    stated = next((item.value for item in parameters if item.key == "topdr"), "")
    if re.search(r"sub.?sea|ss\b|sea level|msl", stated, re.I):
        return "TVDSS"
    return "TVD" if re.search("tvd|vertical", stated, re.I) else "depth"


def _cell(text: str, column: Item, null: float) -> str:
    number = cell_number(text)
    unpicked_base = column.key == "topb" and number == 0
    return "" if (number == null and null) or number in SENTINELS or unpicked_base else text
