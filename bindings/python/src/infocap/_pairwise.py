"""The throughput of every take given every other, here or on an executor."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._alignment import aligner_for
from ._arguments import Floats, Integers, rows
from ._call import call
from ._context import Progress, progress_function
from ._display import record_text, table_text
from ._executors import run_tasks
from ._report import Record, Result, Table, data_frame
from ._sequence import Patterns, Sequence, Takes, take_handles
from ._settings import check_options, given
from ._throughput import MEASURE_OPTIONS, estimator_for

if TYPE_CHECKING:
    import pandas as pd

Method = tuple[str, str, dict[str, Any]]  # the estimator, the alignment and the options

_MOST_SHOWN = 8


class Pairwise(Result):
    """Matrices in which [i, j] is take i given take j. `marked` says why a cell is empty."""

    estimator: str
    takes: list[str]
    bps: Floats
    bits: Floats
    frames: Integers
    channels: Integers
    marked: Table[Record]
    left_out: Table[Record]
    notices: list[str]
    settings: Record

    def __repr__(self) -> str:
        shown = self.bps[:_MOST_SHOWN, :_MOST_SHOWN].round(1)
        columns = {f"[:, {j}]": column for j, column in enumerate(shown.T)}
        table = table_text({"bps": [f"[{i}]" for i in range(len(shown))], **columns}, len(shown))
        return record_text("Pairwise", self._fields, table)

    def _matrices(self) -> dict[str, Any]:
        return {
            name: value for name, value in self._fields.items() if getattr(value, "ndim", 0) == 2
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each ordered pair: take x given take y."""
        x, y = np.nonzero(~np.eye(len(self.takes), dtype=bool))
        names = np.array(self.takes)
        cells = {name: matrix[x, y] for name, matrix in self._matrices().items()}
        return data_frame({"x": x, "y": y, "x_take": names[x], "y_take": names[y], **cells})


def _measure(takes: list[Any], pairs: Any, method: Method) -> Pairwise:
    estimator, align, options = method
    common = (estimator_for(estimator, options), aligner_for(align, options), takes, len(takes))
    if pairs is None:
        return Pairwise._of(call("pairwise_measure", *common, options=options))
    return Pairwise._of(call("pairwise_measure_some", *common, pairs, len(pairs), options=options))


def _blocks(count: int, pairs: Integers) -> list[tuple[Integers, Integers]]:
    """Square blocks of the matrix, as the takes that each needs and its pairs among those.

    Each includes the first take, which the order, numbers and weights of channels refer to.
    """
    side = min(math.ceil(count / 10), 16)
    squares = defaultdict(list)
    for low, high in np.sort(pairs).tolist():
        squares[low // side, high // side].append((low, high))
    members = [np.union1d(square, [0]) for square in squares.values()]
    return [(m, np.searchsorted(m, s)) for m, s in zip(members, squares.values(), strict=True)]


def _distribute(takes: list[Sequence], pairs: Any, method: Method, executor: Any) -> Pairwise:
    estimator, align, options = method
    local = (estimator, align, {**options, "progress": None})
    remote = (estimator, align, {**local[2], "threads": options["threads"] or 1})
    result = _measure(takes, np.empty((0, 2)), local)  # finds bad takes before any is sent
    if pairs is None:
        pairs = np.transpose(np.triu_indices(len(takes), 1))
    elif not np.isin(pairs, range(len(takes))).all() or np.any(pairs[:, 0] == pairs[:, 1]):
        return _measure(takes, pairs, local)  # fails at once, and names the pair
    blocks = _blocks(len(takes), pairs.astype(np.int64))
    matrices = result._matrices()
    marked: list[tuple[int, int]] = []
    tasks = [(members, (among, remote)) for members, among in blocks]
    with progress_function(options.get("progress")) as progress:
        for number, part in run_tasks(executor, _measure, takes, tasks, progress):
            members, among = blocks[number]
            x, y = np.concatenate([among, among[:, ::-1]]).T
            for name, matrix in matrices.items():
                matrix[members[x], members[y]] = part[name][x, y]
            marked += zip(members[part.marked.x], members[part.marked.y], strict=True)
    if marked:  # the reasons name takes by their place in the whole set
        result = _measure(takes, np.array(marked), local)
    return Pairwise({**result._fields, **matrices})


def pairwise(
    takes: Takes,
    estimator: str = "joint",
    align: str = "ctw",
    threads: int | None = None,
    executor: Any = None,
    *,
    pairs: ArrayLike | None = None,
    rate: float | None = None,
    align_on: Patterns | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> Pairwise:
    """Measures every take given every other, or only both directions of the listed `pairs`.

    `executor` is a concurrent.futures executor or a Dask client. It gets blocks of pairs, each to
    run on `threads` threads (then 1 by default), and the result is the same as without it.
    A dict of `takes` names them by its keys. Options are those of `throughput`, but for groups.
    """
    options |= given(align_on=align_on, progress=progress)
    check_options("pairwise", options, MEASURE_OPTIONS)
    method = (estimator, align, {**options, "threads": threads})
    handles = take_handles(takes, rate)
    chosen = None if pairs is None else rows("pairs", pairs, 2)
    if executor is None:
        return _measure(handles, chosen, method)
    return _distribute(list(map(Sequence._of, handles)), chosen, method, executor)
