"""Alignment of takes in time."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arguments import Floats, Integers, number, rows
from ._call import call, invoke
from ._context import CALL_OPTIONS, Progress
from ._errors import ArgumentError
from ._library import Handle, handle_type, lib
from ._report import Record, copy_array, data_frame
from ._sequence import Patterns, Sequence, Take, _patterns, pair_handles, take_handles
from ._settings import check_options, configure, given, setters

if TYPE_CHECKING:
    import pandas as pd

_PLAIN = setters("aligner") - {"channels", "path"}
ALIGNER_OPTIONS = _PLAIN | {"align_on", "window", "window_size", "open_begin", "open_end", "path"}
_OPTIONS = ALIGNER_OPTIONS | CALL_OPTIONS
_DOUBLE = np.dtype(np.float64)
_AlignmentHandle = handle_type("alignment")


class Alignment(Record):
    """A warping `path`, with a frame of x and a frame of y in each row, and its `cost`."""

    method: str
    cost: float
    path: Integers
    steps: int
    x_frames: int
    y_frames: int
    rounds: int
    components: int
    end_costs: Floats | None
    settings: Record

    def to_frame(self) -> pd.DataFrame:
        """The path, in the columns x and y."""
        return data_frame(self.path, columns=["x", "y"])


def _new_aligner(method: str, /, **options: Any) -> Handle:
    get = options.get
    aligner = configure(call("aligner_new", method), options, _PLAIN)
    size = [] if get("window_size") is None else [number("window_size", get("window_size"))]
    call("aligner_choose_window", aligner, get("window"), size, len(size))
    call("aligner_set_open_ends", aligner, get("open_begin") or 0, get("open_end") or 0)
    if get("align_on") is not None:
        call("aligner_set_channels", aligner, *_patterns(options["align_on"]))
    if (path := get("path")) is not None:
        steps = rows("path", path.path if isinstance(path, Alignment) else path, 2)
        if len(steps) == 0:
            raise ArgumentError("path has no steps")
        call("aligner_set_path", aligner, steps, len(steps))
    return aligner


_cached_aligner = lru_cache(maxsize=64, typed=True)(_new_aligner)
_SIMPLE = {bool, int, float, str, type(None)}


def aligner_for(method: str, options: dict[str, Any]) -> Handle:
    """Making an aligner takes longer than a short alignment, so the usual ones are kept."""
    own = {name: value for name, value in options.items() if name in ALIGNER_OPTIONS}
    simple = type(method) is str and _SIMPLE.issuperset(map(type, own.values()))
    return (_cached_aligner if simple else _new_aligner)(method, **own)


def _address(array: Any) -> int:
    """Where an array of doubles lies if C can read it as it is, and otherwise 0."""
    if type(array) is not np.ndarray or array.dtype != _DOUBLE or not 0 < array.ndim < 3:
        return 0
    flags = array.flags
    if flags.carray and array.size:  # writeable too, which allows a faster way
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    return int(array.ctypes.data) if flags.c_contiguous and flags.aligned else 0


def _align_in_place(aligner: Handle, x: Any, y: Any, options: dict[str, Any]) -> Handle | None:
    """Aligns plain arrays without copying them, or returns None if they are not plain."""
    first, second = _address(x), _address(y)
    if not (first and second and x.shape[1:] == y.shape[1:]):
        return None
    handle = _AlignmentHandle()
    channels = x.shape[1] if x.ndim == 2 else 1
    arguments = (aligner, first, len(x), second, len(y), channels, ctypes.byref(handle))
    invoke(lib.align_arrays, arguments, options)
    return handle


def align(
    x: Take,
    y: Take,
    method: str = "ctw",
    standardize: bool = True,
    threads: int | None = None,
    *,
    align_on: Patterns | None = None,
    window: str | None = None,
    window_size: float | None = None,
    open_begin: bool | None = None,
    open_end: bool | None = None,
    **options: Any,
) -> Alignment:
    """Aligns two takes by "ctw" (canonical time warping), "dtw" or "none".

    `align_on` has patterns for the channels to compare. `window` is "sakoe_chiba" or "slanted"
    with a radius in frames, or "itakura" with a slope. Open ends lie anywhere in y.
    Further options: weights, step_penalty, limit_slope, ctw_start, ctw_rounds, ctw_ridge,
    ctw_share and path; also memory_limit, vector_level and progress, as in every long call.
    """
    options |= given(
        align_on=align_on,
        window=window,
        window_size=window_size,
        open_begin=open_begin,
        open_end=open_end,
    )
    if options or type(method) is not str or type(standardize) is not bool:
        check_options("align", options, _OPTIONS)
        aligner = aligner_for(method, {**options, "standardize": standardize})
    else:
        aligner = _cached_aligner(method, standardize=standardize)
    options["threads"] = threads
    handle = None if "progress" in options else _align_in_place(aligner, x, y, options)
    if handle is None:
        handle = call("align", aligner, *pair_handles(x, y), options=options)
    path = copy_array(lib.alignment_path(handle), (lib.alignment_steps(handle), 2), np.int64)
    return Alignment._of(handle, cost=lib.alignment_cost(handle), path=path)


def align_cost(
    x: Take,
    y: Take,
    method: str = "ctw",
    standardize: bool = True,
    *,
    align_on: Patterns | None = None,
    window: str | None = None,
    window_size: float | None = None,
    open_begin: bool | None = None,
    open_end: bool | None = None,
    **options: Any,
) -> float:
    """The cost that `align` would report. DTW then keeps no path, which saves time and memory."""
    options |= given(
        align_on=align_on,
        window=window,
        window_size=window_size,
        open_begin=open_begin,
        open_end=open_end,
    )
    check_options("align_cost", options, _OPTIONS)
    aligner = aligner_for(method, {**options, "standardize": standardize})
    cost = np.zeros(1)
    call("align_cost", aligner, *pair_handles(x, y), cost, options=options)
    return float(cost[0])


def barycentre(
    takes: Iterable[Take],
    method: str | None = None,
    rounds: int | None = None,
    *,
    threads: int | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> Sequence:
    """The average of several takes on smooth warps, in their own units.

    A `method`, `rounds` or an option of `align` asks for DTW barycentre averaging instead, by
    default with "dtw" and at most 30 rounds.
    """
    options |= given(threads=threads, progress=progress)
    check_options("barycentre", options, _OPTIONS)
    handles = take_handles(takes)
    aligner = None
    if any(each is not None for each in (method, rounds, *map(options.get, ALIGNER_OPTIONS))):
        aligner = aligner_for("dtw" if method is None else method, options)
    rounds = 30 if rounds is None else rounds
    return Sequence._of(call("barycentre", aligner, handles, len(handles), rounds, options=options))
