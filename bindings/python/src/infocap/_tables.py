"""Named columns of numbers or text, on their way to the library."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ._arguments import FilePath, floats, seconds
from ._call import call
from ._errors import ArgumentError, OptionError
from ._library import Handle
from ._reader import new_reader
from ._report import Ranked, Table

if TYPE_CHECKING:
    import pandas as pd

Columns: TypeAlias = "pd.DataFrame | Table[Any] | Mapping[str, Any] | FilePath"


def is_frame(data: object) -> bool:
    """Whether it is a pandas frame or series, without importing pandas."""
    return hasattr(data, "iloc") and hasattr(data, "index")


def label_text(label: Any) -> str:
    """A label as the library writes it."""
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def _coded(column: Any) -> tuple[list[str], Any]:
    """A column's distinct texts, and each row's place among them or -1."""
    if hasattr(column, "cat"):
        return [str(name) for name in column.cat.categories], column.cat.codes
    if hasattr(column, "factorize"):
        codes, names = column.astype("string").factorize()
        return [str(name) for name in names], codes
    known = column.order if isinstance(column, Ranked) else []
    places = {name: place for place, name in enumerate(known)}
    codes = [-1 if v is None or v != v else places.setdefault(str(v), len(places)) for v in column]
    return list(places), codes


def _order(column: Any) -> str:
    if hasattr(column, "cat"):
        return "ranked" if column.cat.ordered else "listed"
    return "ranked" if isinstance(column, Ranked) else "found"


def _add(table: Handle, name: str, column: Any) -> None:
    kind = (column if hasattr(column, "dtype") else np.asarray(column)).dtype.kind
    if kind in "fm" or (kind in "iu" and not (np.abs(floats(name, column)) >= 2**53).any()):
        call("table_add_numbers", table, name, seconds(name, column), len(column))
    else:
        names, codes = _coded(column)
        call("table_add_texts", table, name, names, len(names), codes, len(column), _order(column))


def table_of_columns(columns: Iterable[tuple[Any, Any]]) -> Handle:
    named = [(str(name).strip(), column) for name, column in columns if column is not None]
    for name, column in named:
        if np.ndim(column) != 1:
            raise ArgumentError(f"column {name!r} must be a vector")
    table: Handle = call("table_new", len(named[0][1]) if named else 0)
    for name, column in named:
        _add(table, name, column)
    return table


def frame_columns(frame: Any) -> list[tuple[Any, Any]]:
    """A frame's named index levels, and then its columns."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    index = [(name, frame.index.get_level_values(name).to_series()) for name in levels]
    return index + list(frame.items())


def table_of(data: Any, options: dict[str, Any]) -> Handle:
    """A frame, a result's table, a dict of columns, or a file with the reader's `options`."""
    if isinstance(data, str | os.PathLike):
        table: Handle = call("table_read", new_reader(options), data)
        return table
    for option, value in options.items():
        if value is not None:
            raise OptionError(f"{option} is for files, and this table is in memory")
    if is_frame(data):
        return table_of_columns(frame_columns(data.to_frame() if data.ndim == 1 else data))
    if isinstance(data, Table | Mapping):
        return table_of_columns((name, data[name]) for name in data.keys())  # noqa: SIM118
    raise OptionError(f"a data frame or the path of a table is needed, not {type(data).__name__}")
