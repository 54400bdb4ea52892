"""A form for each catalogued transform."""

from dataclasses import dataclass, replace
from functools import partial

from wrangler_core import LoadOptions, Plan, Transform, UsageError
from wrangler_gui.operator.load.session import PlanSession
from wrangler_gui.operator.load.transform_fields import (
    Columns,
    Field,
    File,
    Groups,
    Lines,
    OneColumn,
    Replacements,
    Switch,
    Text,
    Widths,
)
from wrangler_gui.operator.parts.dialogs import TaskDialog, form
from wrangler_gui.shell import Shell


@dataclass(frozen=True)
class Kind:
    title: str
    purpose: str
    fields: dict[str, tuple[str, type[Field]]]


_COLUMN = {"column": ("Column", OneColumn)}
_INTO = {"into": ("New column", Text)}
KINDS = {
    "unpivot": Kind(
        "Unpivot", "Turn formations or months across the columns into rows.", {"groups": ("Columns", Groups)}
    ),
    "pivot": Kind(
        "Pivot",
        "Turn rows of names and values into one row for each key.",
        {"key": ("Key", Columns), "name_column": ("Names", OneColumn), "value_column": ("Values", OneColumn)},
    ),
    "intervals": Kind(
        "Picks to intervals",
        "Give each pick a base: the next pick down its well.",
        {"well": ("Well", Columns), "top": ("Top depth", OneColumn), **_INTO},
    ),
    "join": Kind(
        "Join columns",
        "Make one column of several, such as an API number in three parts. Drag them into order.",
        {
            "columns": ("Columns", Columns),
            **_INTO,
            "separator": ("Separator", Text),
            "widths": ("Pad with zeros to", Widths),
            "prefix": ("Prefix", Text),
        },
    ),
    "split": Kind(
        "Split a column",
        "Make several columns of one.",
        {**_COLUMN, "separator": ("Separator", Text), "into": ("New columns", Lines)},
    ),
    "degrees": Kind(
        "Degrees, minutes, seconds",
        "Make decimal degrees from their parts.",
        {**{part: (part.title(), OneColumn) for part in ("degrees", "minutes", "seconds", "hemisphere")}, **_INTO},
    ),
    "constant": Kind("Constant column", "Add a column with one value.", {**_INTO, "value": ("Value", Text)}),
    "value_map": Kind(
        "Map values", "Exchange a column's values for others.", {**_COLUMN, "values": ("Values", Replacements), **_INTO}
    ),
    "lookup": Kind(
        "Look up in a second file",
        "Fetch a value from another table, such as the name for a formation code.",
        {
            **_COLUMN,
            "path": ("Second file", File),
            "sheet": ("Its sheet", Text),
            "key": ("Its key column", Text),
            "value": ("Its value column", Text),
            **_INTO,
        },
    ),
    "conditional": Kind(
        "Conditional column",
        "Take a value only from the rows where another column says so.",
        {
            "column": ("When column", OneColumn),
            "when": ("Is one of", Lines),
            "source": ("Take column", OneColumn),
            "otherwise": ("Otherwise take", OneColumn),
            **_INTO,
        },
    ),
    "filter": Kind(
        "Filter rows",
        "Keep only the rows with these values. Untick Keep to leave those rows out instead.",
        {**_COLUMN, "values": ("Values", Lines), "keep": ("Keep", Switch)},
    ),
    "fill_down": Kind("Fill down", "Repeat a value in the blank cells below it.", {"columns": ("Columns", Columns)}),
}


class TransformDialog(TaskDialog):
    """The transform is tried on the file before it is taken, so that a mistake is mended here."""

    def __init__(
        self, shell: Shell, session: PlanSession, others: tuple[Transform, ...], at: int, transform: Transform
    ) -> None:
        kind = KINDS[transform.kind]
        super().__init__(shell, kind.title, kind.purpose, "Apply")
        self._session, self._others, self._at, self._transform = session, others, at, transform
        columns = [each.source for each in session.latest.plan.columns] if session.latest else []
        self.fields = {name: field(columns, transform.options.get(name)) for name, (_, field) in kind.fields.items()}
        self.body.addLayout(form(*((kind.fields[name][0], field.widget) for name, field in self.fields.items())))

    def submit(self) -> None:
        try:
            stated = self._transform.options | {name: field.value() for name, field in self.fields.items()}
        except UsageError as error:
            self.failed(error)
            return
        made = Transform(
            self._transform.kind, {name: value for name, value in stated.items() if value is not None}, "you"
        )
        options = self._session.options
        if self._session.latest and self._at < len(self._others):
            options = self._session.latest.without_derived(options)
        options = replace(options, transforms=(*self._others[: self._at], made, *self._others[self._at + 1 :]))
        trial = partial(self.shell.workspace.loading.plan, self._session.path, options)
        self.shell.jobs.read(self, trial, partial(self._take, options), self.failed, key="trial")

    def _take(self, options: LoadOptions, _: Plan) -> None:
        self._session.edit(options)
        self.accept()
