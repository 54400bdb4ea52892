"""The data files that ship in `resources/`."""

import csv
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any


def resource_path(name: str) -> Path:
    return Path(str(files("wrangler_resources") / name))


@cache
def resource_rows(name: str) -> list[dict[str, str]]:
    with resource_path(name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


@cache
def resource_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(resource_path(name).read_text("utf-8"))
