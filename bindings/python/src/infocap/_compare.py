"""Means, contrasts, ANOVA and trends over the levels of a factor."""

from typing import Any

from ._arguments import Floats, listed
from ._call import call
from ._context import CALL_OPTIONS
from ._display import notes, printable
from ._library import Handle
from ._report import Record, Result, Table
from ._settings import check_options, new_settings
from ._tables import Columns, label_text, table_of


class Contrasts(Result):
    """A column compared between levels. `beside` has the same for further columns, by name."""

    _main = "contrasts"
    value: str
    factor: str
    person: str | None
    paired: bool
    order: list[str]
    positions: Floats | None
    levels: Table[Record]
    contrasts: Table[Record]
    anova: Table[Record]
    trend: Table[Record]
    people: Table[Record]
    notices: list[str]
    settings: Record
    beside: Record

    def __repr__(self) -> str:
        beside = self._fields.get("beside", {})
        return "\n\n".join(map(_summary, [self, *(beside[name] for name in beside)]))


def _summary(column: Record) -> str:
    design = "within" if column.paired else "between"
    title = f"{column.value} by {column.factor}, {design} people"
    lines = [f"{printable(title)}, with {100 * column.settings.level:g}% intervals"]
    for name in ("levels", "contrasts", "anova", "trend")[: 2 if len(column.order) < 3 else 4]:
        if len(column[name]):
            lines += [f"  {name}:", *(f"    {line}" for line in repr(column[name]).splitlines())]
    return "\n".join(lines + notes(column.notices))


def compare_settings(order: Any, reference: Any, **others: Any) -> Handle:
    labels = {
        "order": None if order is None else [label_text(each) for each in listed(order)],
        "reference": None if reference is None else label_text(reference),
    }
    return new_settings("compare_settings", others | labels)


def compare(
    table: Columns,
    value: str = "bps",
    factor: str | None = None,
    person: str | None = None,
    *,
    by: str | list[str] | None = None,
    paired: bool | None = None,
    order: list[Any] | None = None,
    reference: Any = None,
    beside: str | list[str] | None = None,
    skip_incomplete: bool = False,
    level: float | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    **options: Any,
) -> Contrasts:
    """Compares a column between the levels of `factor`, with each `person` as one unit.

    `table` is a data frame, a table of a result such as a study's `sets`, or a file. A contrast
    is its `first` level minus its `second`, and its `p` has Holm's adjustment.
    """
    check_options("compare", options, CALL_OPTIONS)
    settings = compare_settings(
        order,
        reference,
        by=by,
        paired=paired,
        beside=beside,
        skip_incomplete=skip_incomplete,
        level=level,
    )
    columns = table_of(table, {"encoding": encoding, "decimal": decimal})
    return Contrasts._of(call("compare", settings, columns, value, factor, person, options=options))
