"""Everything that a program may rely on, as lines of text: exports, commands, flags and JSON fields."""

import dataclasses
import inspect
import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import typer

import wrangler_core
from wrangler_core.cli.main import app, run


def exports():
    for name in wrangler_core.__all__:
        export = getattr(wrangler_core, name)
        members = [member for member in dir(export) if not member.startswith("_")] if _is_our_class(export) else []
        fields = [field.name for field in dataclasses.fields(export)] if dataclasses.is_dataclass(export) else []
        yield f"export {name}", [*_parameters(export), *(f".{x}" for x in sorted({*members, *fields}) if x[0] != "_")]
        for member in members:
            if parameters := _parameters(getattr(export, member)):
                yield f"method {name}.{member}", parameters


def _is_our_class(export):
    return inspect.isclass(export) and export.__module__.startswith("wrangler") and not issubclass(export, Exception)


def _parameters(function):
    """Each with its position, and a ? if it may be left out."""
    if not (inspect.isfunction(function) or inspect.ismethod(function) or _is_our_class(function)):
        return []
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    return [f"{at}:{each.name}{'' if each.default is each.empty else '?'}" for at, each in enumerate(parameters)]


def commands(command=None, path=()):
    command = command or typer.main.get_command(app)
    if path:
        yield " ".join(path), [name for each in command.params for name in each.opts if name.startswith("-")]
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*path, name))


def json_fields(folder):
    """From a day's work on the demo, which it leaves in `folder`."""
    share, sheets = Path(folder, "share"), Path(folder, "share", "Spreadsheets")
    work = {
        "demo": [folder],
        "catalog": [share, "--vault", Path(folder, "vault"), "--rollup"],
        "inspect": [share / "Well files/Scout tickets/Larkspur 1 scout ticket.pdf"],
        "plan": [sheets / "well headers.csv", "--preview", "1"],
        "reference import": [sheets / "well headers.csv", "--accept", "--codes", "add"],
        "load": [sheets / "consultant tops.csv", "--accept", "--save-recipe", Path(folder, "recipe.json")],
        "assign": [share / "Logs/To sort/no well id.las", "15-009-90005"],
        "well": ["15-009-90001", "--set", "basin=Central Kansas Uplift"],
        "trace": ["15-009-90001"],
        "search": ["larkspur"],
        "export": [Path(folder, "wells.csv"), "--table", "dv_well"],
        "vault verify": [Path(folder, "vault")],
        "reference create-wells": ["--yes"],
    }
    plain = "promote,status,held,conflicts,flags,loads,codes,entities,synonyms layouts,synonyms coverage"
    plain += ",tables list,tables census,reference status,db check"
    for command, arguments in (work | {name: [] for name in plain.split(",")}).items():
        yield f"json {command}", _keys(printed_json(folder, *command.split(), *arguments))
    for kind, pattern in (("log", "*.LAS"), ("seismic", "*.sgy"), ("layer", "*.shp")):
        yield f"json inspect {kind}", _keys(printed_json(folder, "inspect", min(share.rglob(pattern))))


def printed_json(folder, *arguments):
    with redirect_stdout(io.TextIOWrapper(printed := io.BytesIO(), "utf-8")):
        assert run([*map(str, arguments), "--db", str(Path(folder, "demo.db")), "--json"]) == 0, arguments
        return json.loads(printed.getvalue())


# What lies under these is data, such as counts by table, and not more fields.
_DATA = {
    "landed",
    "held",
    "tiers",
    "left_out",
    "seconds",
    "files_read",
    "places",
    "values",
    "sources",
    "rows",
    "columns",
    "derived",
    "labels",
}


def _keys(value, prefix=""):
    if isinstance(value, list):
        return sorted({key for item in value for key in _keys(item, prefix)})
    if not isinstance(value, dict):
        return []
    nested = (
        _keys(item, f"{prefix}{name}.") for name, item in value.items() if name not in _DATA or isinstance(item, list)
    )
    return sorted({*(prefix + name for name in value), *(key for keys in nested for key in keys)})


def surface(folder):
    return dict([*exports(), *((f"command {name}", flags) for name, flags in commands()), *json_fields(folder)])
