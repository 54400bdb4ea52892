"""One file with the licence of everything in the MSI that is not ours."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from payload import HERE

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_NOTE = (
    "Qt and Qt for Python are used under the GNU LGPL version 3, which follows. They are unchanged, and are separate\n"
    "libraries in Lib\\site-packages\\PySide6 that you may replace. The Qt Company publishes their source."
)


def write_licences(runtime: Path, home: Path) -> None:
    gnu = [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")]
    sections = [*_runtime(runtime), *_packages(home / "Lib" / "site-packages"), _section("Qt", _QT_NOTE, gnu)]
    (home / "THIRD-PARTY-LICENCES.txt").write_text("".join(sections), "utf-8", newline="\r\n")


def _runtime(runtime: Path) -> Iterator[str]:
    for name in re.findall(r"^(\w+)=", (HERE / "runtime.txt").read_text("utf-8"), re.MULTILINE):
        record = json.loads(next((runtime / "conda-meta").glob(f"{name}-[0-9]*.json")).read_text("utf-8"))
        files = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
        yield _section(f"{name} {record['version']}", record["license"], files)


def _packages(site: Path) -> Iterator[str]:
    for package in sorted(distributions(path=[str(site)]), key=lambda package: package.name.lower()):
        if package.name != "data-wrangler":
            about = package.metadata
            classified = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if "License ::" in line]
            terms = about.get("License-Expression") or about.get("License") or ", ".join(classified)
            files = (site / file for file in package.files or () if _LICENCE_FILE.search(str(file)))
            yield _section(f"{package.name} {package.version}", terms, files)


def _section(title: str, terms: str, files: Iterable[Path]) -> str:
    texts = [file.read_text("utf-8", "replace") for file in sorted(files) if file.is_file() and file.suffix != ".py"]
    if not terms and not texts:
        raise SystemExit(f"{title} states no licence.")
    return "\n\n".join((f"{'=' * 100}\n{title}\n{'=' * 100}", terms, *texts)) + "\n\n"
