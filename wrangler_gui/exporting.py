"""Saving chosen wells to a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from wrangler_gui.shell import Shell
from wrangler_gui.widgets import counted

if TYPE_CHECKING:
    from wrangler_core import Exported

_KINDS = {
    "Excel workbook, with all their tables (*.xlsx)": ".xlsx",
    "CSV, their headers (*.csv)": ".csv",
    "GeoJSON points (*.geojson)": ".geojson",
}


def export_wells(shell: Shell, uwis: Sequence[str]) -> None:
    wells = counted(len(uwis), "well")
    path, kind = QFileDialog.getSaveFileName(shell, f"Export {wells}", "wells", ";;".join(_KINDS))
    if not path:
        return
    if Path(path).suffix.lower() not in _KINDS.values():
        path += _KINDS[kind]
        if Path(path).exists() and not shell.confirm("Replace the file?", f"{path} exists already.", "Replace"):
            return
    loading, table = shell.workspace.loading, None if path.lower().endswith(".xlsx") else "dv_well"

    def exported(result: "Exported") -> None:
        shell.notify(f"Exported {wells} to {', '.join(result.files)}")

    shell.jobs.run(
        shell,
        "Exporting",
        lambda progress, cancel: loading.export(path, table, uwis, progress, cancel),
        exported,
        writes=False,
    )
