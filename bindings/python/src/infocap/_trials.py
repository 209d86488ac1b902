"""Logs of pointing trials, from arrays and from files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import FilePath, Floats, Integers, listed, rows, seconds, vector
from ._call import call
from ._context import CALL_OPTIONS
from ._errors import ArgumentError, OptionError
from ._library import Handle, lib
from ._reader import LOG_SETTERS, TABLE_OPTIONS, new_reader
from ._report import Record, Table, data_frame
from ._settings import check_options, configure

if TYPE_CHECKING:
    import pandas as pd

CONVENTIONS = frozenset({"amplitude", "target_shape"})
OWN_ROLES = "infocap_roles"
_COLUMNS = ("distance", "width", "time", "success", "overshoot", "covered", "overshoot_before")
_LOG_OPTIONS = TABLE_OPTIONS | LOG_SETTERS | CALL_OPTIONS | {"columns", "groups", "pool", "width"}


def trial_columns(distance: Any, width: Any, time: Any) -> tuple[Floats, Floats, Floats]:
    times = vector("time", seconds("time", time))
    return vector("distance", distance, len(times)), vector("width", width, len(times)), times


def target_columns(distance: Any, width: Any) -> tuple[Floats, Floats]:
    count = np.size(width if np.ndim(distance) == 0 else distance)
    return vector("distance", distance, count), vector("width", width, count)


def _optional(name: str, values: Any, count: int) -> Floats | None:
    return None if values is None else vector(name, values, count)


def _set_points(trials: Handle, count: int, start: Any, target: Any, end: Any) -> int:
    if start is None or target is None:
        raise ArgumentError("end points and paths need both start and target")
    dimensions = rows("start", start).shape[1]
    given = {"start": start, "target": target, "end": end}
    points = {n: None if v is None else rows(n, v, dimensions) for n, v in given.items()}
    for name, values in points.items():
        if values is not None and len(values) != count:
            raise ArgumentError(f"{name} has {len(values)} points, but there are {count} trials")
    call("trials_set_points", trials, *points.values(), count, dimensions)
    return int(dimensions)


def _set_paths(trials: Handle, paths: Iterable[Any], dimensions: int) -> None:
    each = [rows("a path", [] if path is None else path, dimensions) for path in paths]
    points = np.concatenate(each or [np.empty((0, dimensions))])
    lengths = [len(path) for path in each]
    call("trials_set_paths", trials, points, len(points), dimensions, lengths, len(each))


def _set_group(trials: Handle, count: int, name: str, values: Any) -> None:
    if np.isscalar(values):
        values = [values] * count
    if (values if hasattr(values, "dtype") else np.asarray(values)).dtype.kind in "iuf":
        numbers = vector(name, values, count)
        if not np.any(np.abs(numbers) >= 2**53):  # beyond which different IDs could become one
            call("trials_set_group_numbers", trials, name, numbers, count)
            return
    missing = values.isna() if hasattr(values, "isna") else [v is None or v != v for v in values]
    labels = ["" if gone else str(value) for value, gone in zip(values, missing, strict=True)]
    call("trials_set_group", trials, name, labels, len(labels))


class Trials(Record):
    """A log of pointing trials: distances to the target's centre, widths, and times in seconds.

    `start`, `target` and `end` have a point of 1 to 3 coordinates for each trial, and `paths` an
    array of such points. Without points, `overshoot` and `covered` serve ISO throughput. `groups`
    maps names such as "person" or "gain" to a label or number for each trial, and may be a frame.
    `dwell` is the seconds of a dwell task that the times include, which fits then allow for.
    With serial amplitude, `overshoot_before` keeps what each trial gains from the one before it.
    """

    count: int
    distance: Floats
    width: Floats
    time: Floats
    success: NDArray[np.bool_] | None
    start: Floats | None
    target: Floats | None
    end: Floats | None
    overshoot: Floats | None
    covered: Floats | None
    overshoot_before: Floats | None
    dwell: float | None
    groups: Table[Record]
    path_points: Floats | None
    path_lengths: Integers | None
    outliers: Table[Record] | None
    notices: list[str]

    def __init__(
        self,
        distance: ArrayLike,
        width: ArrayLike,
        time: ArrayLike,
        success: ArrayLike | None = None,
        start: ArrayLike | None = None,
        target: ArrayLike | None = None,
        end: ArrayLike | None = None,
        overshoot: ArrayLike | None = None,
        covered: ArrayLike | None = None,
        groups: Mapping[str, Any] | Table[Record] | pd.DataFrame | None = None,
        paths: Iterable[ArrayLike | None] | None = None,
        amplitude: str | None = None,
        target_shape: str | None = None,
        dwell: float | None = None,
        overshoot_before: ArrayLike | None = None,
    ) -> None:
        columns = trial_columns(distance, width, time)
        count = len(columns[0])
        trials = call("trials_new", *columns, _optional("success", success, count), count)
        if any(each is not None for each in (start, target, end, paths)):
            dimensions = _set_points(trials, count, start, target, end)
            if paths is not None:
                _set_paths(trials, paths, dimensions)
        if overshoot is not None or covered is not None:
            along = vector("overshoot", overshoot, count), _optional("covered", covered, count)
            call("trials_set_overshoots", trials, *along, count)
        for name, values in dict({} if groups is None else groups).items():
            _set_group(trials, count, str(name), values)
        conventions = {"amplitude": amplitude, "target_shape": target_shape, "dwell": dwell}
        configure(trials, conventions, frozenset(conventions))
        if overshoot_before is not None:
            gains = vector("overshoot_before", overshoot_before, count)
            call("trials_set_overshoots_before", trials, gains, count)
        self.__dict__["_handle"] = trials

    @property
    def paths(self) -> list[Floats] | None:
        """Each trial's cursor path, samples by coordinates; None if none were recorded."""
        if self.path_points is None or self.path_lengths is None:
            return None
        return np.split(self.path_points, np.cumsum(self.path_lengths)[:-1])

    def subset(self, which: ArrayLike | slice) -> Trials:
        """The trials that a mask, a slice or a list of positions selects.

        One that would take just the misses is refused, unless it is a slice or `success` itself.
        """
        index: Any = which
        try:
            chosen = np.atleast_1d(np.arange(len(self))[index])
        except IndexError as error:
            raise ArgumentError(f"which does not select among the trials: {error}") from None
        if not isinstance(which, slice) and which is not self.success:
            call("trials_check_subset", self, chosen, len(chosen))

        def pick(values: Any) -> Any:
            if isinstance(values, list):
                return [values[i] for i in chosen]
            return values[chosen] if isinstance(values, np.ndarray) else values

        picked = {name: pick(values) for name, values in self._arguments().items()}
        picked["groups"] = {name: pick(values) for name, values in picked["groups"].items()}
        return _rebuild(picked, self.notices)

    def _arguments(self) -> dict[str, Any]:
        names = *_COLUMNS, "start", "target", "end", "paths", "sources", "lines"
        found = {name: getattr(self, name) for name in [*names, *CONVENTIONS, "dwell"]}
        outliers = tuple(tuple(dict(row).values()) for row in self.outliers or ())
        return {**found, "groups": dict(self.groups), "outliers": outliers}

    def to_frame(self) -> pd.DataFrame:
        """A row for each trial, with its groups, points and any unusual conventions."""
        columns = {}
        for name in _COLUMNS:
            if self[name] is not None:
                columns[name] = self[name]
        for name in ("start", "target", "end"):
            if self[name] is not None:
                columns |= {f"{name}_{a}": v for a, v in zip("xyz", self[name].T, strict=False)}
        if self.dwell is not None:
            columns["included_dwell_s"] = np.full(len(self), self.dwell)
        if self.amplitude != "discrete":
            columns["amplitude_convention"] = [self.amplitude] * len(self)
        if self.target_shape != "round":
            columns["shape_convention"] = [self.target_shape] * len(self)
        groups = {n + "_group" * (n in columns): v for n, v in dict(self.groups).items()}
        frame = data_frame(groups | columns)
        # In other people's logs these two headings may mean something else, such as a count.
        frame.attrs[OWN_ROLES] = ["overshoot", "covered"]
        return frame

    def write_csv(
        self, path: FilePath, paths: FilePath | None = None, *, replace: bool = False
    ) -> None:
        """Writes a log that `read_trials` reads back whole, and any cursor paths to `paths`."""
        call("trials_write_csv", self, path, paths, replace)

    def __len__(self) -> int:
        return int(lib.trials_count(self._handle))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._arguments(), self.notices)


def _rebuild(arguments: dict[str, Any], notices: list[str]) -> Trials:
    sources, lines = arguments.pop("sources"), arguments.pop("lines")
    outliers = arguments.pop("outliers", ())
    trials = Trials(**arguments)
    for row in outliers:
        call("trials_add_outliers", trials, *row)
    if lines is not None:
        call("trials_set_origin", trials, sources, lines, len(lines))
    for notice in notices:
        call("trials_add_notice", trials, notice)
    return trials


def join_trials(parts: Iterable[Trials]) -> Trials:
    """Several logs as one. Unless each has a "person" group, a "file" group keeps them apart."""
    logs = list(parts)
    return Trials._of(call("trials_join", logs, len(logs)))


def drop_outliers(trials: Trials, rules: str | Iterable[str]) -> Trials:
    """The trials that the rules "first", "spatial" and "sd" leave. "sd=2.5" sets a rule's limit."""
    named = listed(rules)
    return Trials._of(call("trials_drop_outliers", trials, named, len(named)))


def log_reader(function: str, options: dict[str, Any]) -> Handle:
    check_options(function, options, _LOG_OPTIONS)
    get = options.get
    reader = new_reader(options)
    for role, heading in (get("columns") or {}).items():
        call("reader_set_column", reader, role, heading or "")
    for heading in listed(get("groups", ())):
        call("reader_add_group", reader, heading)
    for heading in listed(get("pool", ())):
        call("reader_add_pool", reader, heading)
    if (width := get("width")) is not None:
        for pattern, value in width.items() if isinstance(width, Mapping) else [(None, width)]:
            call("reader_add_width", reader, pattern, value)
    return reader


def read_trials(
    path: FilePath | Iterable[FilePath],
    time_unit: str | float | None = None,
    *,
    columns: Mapping[str, str | None] | None = None,
    groups: str | Iterable[str] = (),
    pool: str | Iterable[str] = (),
    width: float | Mapping[str, float] | None = None,
    paths: FilePath | Iterable[FilePath] | None = None,
    where: str | None = None,
    skip_incomplete: bool | None = None,
    amplitude: str | None = None,
    target_shape: str | None = None,
    **options: Any,
) -> Trials:
    """Reads one log, or several as one. `time_unit` is "s" or "ms", if the file does not say.

    A path such as "{person}/{device}_{block}.csv" stands for the files that match, and labels them.
    `where` keeps the rows that pass a test on any columns, such as "block > 1 and hand == left".
    `columns` maps roles such as "time" to headings, and `groups` names further grouping columns.
    Without it those are found, and `pool` names columns to pool the trials over all the same.
    `width` is the target width, or maps patterns of group labels to widths. `paths` has a file of
    cursor paths for each log. Further options: encoding and decimal.
    """
    meanings = {"time_unit": time_unit, "columns": columns, "groups": groups, "pool": pool}
    task = {"width": width, "amplitude": amplitude, "target_shape": target_shape}
    kept = {"where": where, "skip_incomplete": skip_incomplete}
    reader = log_reader("read_trials", options | meanings | task | kept)
    files = listed(path)
    if not all(isinstance(file, str | os.PathLike) for file in files) or hasattr(path, "iloc"):
        raise OptionError("path must name files; infocap.Trials takes arrays and columns")
    seconds = [] if paths is None else [each or "" for each in listed(paths)]
    named = files, len(files), seconds, len(seconds)
    return Trials._of(call("trials_read_files", reader, *named, options=options))
