"""Results. They are the library's reports, converted as far as they are looked at."""

from __future__ import annotations

import ctypes
import inspect
import sys
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_type_hints, overload

import numpy as np

from ._call import call
from ._display import record_text, table_text
from ._library import ENUMS, Handle, decode, lib

if TYPE_CHECKING:
    import pandas as pd

R = TypeVar("R", bound="Record")
Row = TypeVar("Row", bound="Record", covariant=True)

_Memory: Any = ctypes.c_char * (sys.maxsize // 2)  # a type for each length is slow to make
_KINDS = {number: name for name, number in ENUMS["report_kind"].items()}


def copy_array(address: int, shape: tuple[int, ...], dtype: type) -> Any:
    """Copies an array out of C memory."""
    if not address:
        return np.empty(shape, dtype)
    return np.ndarray(shape, dtype, _Memory.from_address(address)).copy()


def _values(node: int, kind: str) -> Any:
    rank = lib.report_rank(node)
    if rank == 0 and kind == "text":
        return decode(lib.report_text(node, 0))
    if rank == 0 and kind == "number":
        return lib.report_number(node, 0)
    if rank == 0:
        whole = ctypes.c_int64.from_address(lib.report_integers(node)).value
        return bool(whole) if kind == "flag" else whole
    rows, columns = lib.report_rows(node), lib.report_columns(node)
    if kind == "text":
        return [decode(lib.report_text(node, i) or b"") for i in range(rows * columns)]
    shape = (rows, columns)[:rank]
    if kind == "number":
        return copy_array(lib.report_numbers(node), shape, np.float64)
    integers = copy_array(lib.report_integers(node), shape, np.int64)
    return integers.astype(bool) if kind == "flag" else integers


@cache
def _field_types(cls: type) -> dict[str, type[Record]]:
    """The class of each annotated field that holds a record, or a list or table of them."""
    found = {}
    for name, hint in get_type_hints(cls).items():
        pending = [hint]
        while pending:
            each = pending.pop()
            pending += get_args(each)
            if not get_args(each) and inspect.isclass(each) and issubclass(each, Record):
                found[name] = each
    return found


def _children(node: int) -> list[int]:
    return [lib.report_child(node, i) for i in range(lib.report_children(node))]


def _convert(root: Handle, node: int, cls: type[Record]) -> Any:
    kind = _KINDS[lib.report_kind_of(node)]
    if kind == "none":
        return None
    if kind == "record":
        return cls._of_node(root, node)
    if kind == "list":
        return [_convert(root, child, cls) for child in _children(node)]
    if kind == "table":
        return Table._of_node(root, node, cls)
    return _values(node, kind)


def _convert_fields(root: Handle, node: int, cls: Any) -> dict[str, Any]:
    types = _field_types(cls)
    named = {decode(lib.report_name(child)): child for child in _children(node)}
    fields = {name: _convert(root, child, types.get(name, Record)) for name, child in named.items()}
    return fields | {name: np.nan for name in cls._estimates if fields.get(name, 0) is None}


def _plain(value: Any) -> Any:
    if isinstance(value, Record | Table):
        return value.to_dict()
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


class Ranked(list[str]):
    """A column of labels that came from an ordered categorical, and keeps its `order`."""

    def __init__(self, labels: list[str], order: list[str]) -> None:
        super().__init__(labels)
        self.order = order


def data_frame(*arguments: Any, **options: Any) -> pd.DataFrame:
    import pandas

    frame: pd.DataFrame = pandas.DataFrame(*arguments, **options)
    return frame


class Record:
    """Named values, which are attributes and also items: `t.bps` or `t["bps"]`."""

    _handle: Any = None  # a C result that has not been asked for its report yet
    _node: Any = None  # a report and one of its records, not converted yet
    _converted: Any = None
    _main = ""  # the table that `to_frame` gives
    _estimates: tuple[str, ...] = ()  # numbers that are NaN, not None, if the data cannot tell

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.__dict__["_converted"] = dict(fields)

    @classmethod
    def _of_node(cls: type[R], root: Handle, node: int | None) -> R:
        record = cls.__new__(cls)
        record.__dict__["_node"] = (root, node)
        return record

    @classmethod
    def _of(cls: type[R], handle: Handle, **headlines: Any) -> R:
        """Wraps a report, or a result. Reading a result's `headlines` then costs no report."""
        if handle.noun == "report":
            return cls._of_node(handle, handle.value)
        record = cls.__new__(cls)
        record.__dict__.update(headlines, _handle=handle)
        return record

    @property
    def _fields(self) -> dict[str, Any]:
        if self._converted is None:
            if self._node is None:
                report = call(self._handle.noun + "_report", self._handle)
                self.__dict__["_node"] = (report, report.value)
            root, node = self._node
            self.__dict__["_converted"] = _convert_fields(root, node, type(self))
        fields: dict[str, Any] = self._converted
        return fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._fields:
            known = ", ".join(self._fields)
            raise AttributeError(f"{type(self).__name__} has no {name!r}; it has {known}")
        return self._fields[name]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("results cannot be changed")

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields,)

    def __repr__(self) -> str:
        return record_text(type(self).__name__, self._fields)

    def keys(self) -> list[str]:
        """The names of the fields."""
        return list(self._fields)

    def to_dict(self) -> dict[str, Any]:
        """Everything as dicts, lists, numbers and text, with NaN as it is."""
        return {name: _plain(value) for name, value in self._fields.items()}

    def to_frame(self) -> pd.DataFrame:
        """The main table as a pandas frame; without one, the single values as one row."""
        table: Table[Record] | None = self._fields.get(self._main)
        return data_frame([self._singles()]) if table is None else table.to_frame()

    def _singles(self) -> dict[str, Any]:
        fields = self._fields.items()
        return {name: value for name, value in fields if value is None or np.isscalar(value)}


class Result(Record):
    """What the library returns from an analysis, with the `version` that made it."""

    version: str


@cache
def _row_class(record: type) -> type:
    """A row is a dict too: only so does pandas tell names from values and keep their order."""

    def fill(row: Any, fields: dict[str, Any]) -> None:
        dict.update(row, fields)
        Record.__init__(row, fields)

    methods = {"__init__": fill, "__reduce__": lambda row: (record, (row._fields,))}
    return type(record.__name__, (record, dict), methods)


class Table(Generic[Row]):
    """Columns of one length. `table.bps` or `table["bps"]` is a column, and `table[0]` a row."""

    def __init__(self, columns: dict[str, Any], rows: int, row_type: type[Row]) -> None:
        self._columns = columns
        self._rows = rows
        self._row_type = row_type

    @classmethod
    def _of_node(cls, root: Handle, node: int, row_type: type[Row]) -> Table[Row]:
        table = cls.__new__(cls)
        table.__dict__.update(_node=(root, node), _rows=lib.report_rows(node), _row_type=row_type)
        return table

    @cached_property
    def _columns(self) -> dict[str, Any]:
        root, node = self._node
        return _convert_fields(root, node, Record)

    def __getstate__(self) -> dict[str, Any]:
        return {"_columns": self._columns, "_rows": self._rows, "_row_type": self._row_type}

    def __len__(self) -> int:
        return self._rows

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> list[Row]: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...
    def __getitem__(self, key: int | slice | str) -> Any:
        if isinstance(key, str):
            return self._columns[key]
        if isinstance(key, slice):
            return [self[row] for row in range(self._rows)[key]]
        row = range(self._rows)[key]
        columns = self._columns.items()
        fields = {n: None if c is None else _plain(c[row]) for n, c in columns}
        record: type = self._row_type
        row_of_fields: Row = _row_class(record)(fields)
        return row_of_fields

    def __iter__(self) -> Iterator[Row]:
        return (self[row] for row in range(self._rows))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._columns:
            raise AttributeError(f"the table has no {name!r}; it has {', '.join(self._columns)}")
        return self._columns[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._columns})

    def __repr__(self) -> str:
        return table_text(self._columns, self._rows)

    def keys(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def to_dict(self) -> dict[str, Any]:
        """A list for each column."""
        return {name: _plain(column) for name, column in self._columns.items()}

    def to_frame(self) -> pd.DataFrame:
        """The table as a pandas frame."""
        frame = data_frame(self._columns, index=range(self._rows))
        for name, column in self._columns.items():
            if isinstance(column, Ranked):
                labels = frame[name].astype("category")
                frame[name] = labels.cat.set_categories(column.order, ordered=True)
        return frame
