"""Takes: from arrays, data frames and files, and the steps that prepare them."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import FilePath, Floats, choice, floats, integer, listed, number, seconds, vector
from ._call import call
from ._context import CALL_OPTIONS
from ._display import notes, printable
from ._errors import ArgumentError, MismatchError, OptionError
from ._frames import sequence_of_frame, timing_of_frame
from ._library import ENUMS, Handle, decode, enum_name, lib
from ._points import flat_points, frame_of_xarray, is_xarray
from ._reader import TAKE_OPTIONS, new_reader
from ._report import Record, data_frame
from ._settings import check_options, given
from ._tables import is_frame

if TYPE_CHECKING:
    import pandas as pd

Patterns = str | Iterable[str]

_TIMING_OPTIONS = frozenset({"time_unit", "force_rate", "ignore_frame_numbers"})
_FRAME_OPTIONS = _TIMING_OPTIONS | {"unwrap", "keep_pose", "min_confidence", "clock"}


def _checked_rate(rate: float | None) -> float:
    if rate is not None and number("rate", rate) == 0:
        raise ArgumentError("rate must be above 0, or None if it is unknown")
    return rate or 0.0


def _of_array(name: str, data: Any, rate: float | None, channels: Any, times: Any) -> Handle:
    values = floats(name, data)
    if values.ndim == 1:
        values = values[:, np.newaxis]
    names = None if channels is None else [str(channel) for channel in listed(channels)]
    if values.ndim == 3:
        values, names = flat_points(name, values, names)
    if values.ndim != 2:
        raise ArgumentError(f"{name} must be frames by channels, but its shape is {values.shape}")
    if not values.flags.aligned:
        values = values.copy()
    if names is not None and len(names) != values.shape[1]:
        raise ArgumentError(f"{len(names)} names are given for {values.shape[1]} channels")
    frame_step, channel_step = values.strides
    layout = (values.ctypes.data, *values.shape, frame_step // 8, channel_step // 8)
    if times is None:
        handle: Handle = call("sequence_new", *layout, _checked_rate(rate), names)
    elif rate is None:
        stamps = vector("times", seconds("times", times), len(values))
        handle = call("sequence_new_timed", *layout, stamps, names)
    else:
        raise ArgumentError("give either a rate or times; resample() changes the rate")
    return handle


def _patterns(patterns: Patterns) -> tuple[list[str], int]:
    items = listed(patterns)
    if not all(isinstance(item, str) for item in items):
        raise OptionError(
            'channels are chosen by text: a name, a pattern, or numbers from 1 such as "3" or '
            '"1-25"; select() takes positions from 0'
        )
    return items, len(items)


class Sequence:
    """One take: frames by channels, with a rate in frames per second. Gaps are NaN.

    `data` is an array of real numbers in any layout, a masked array or a pandas frame, and is
    copied. A vector is one channel. Frames by points by axes and xarray's arrays are flattened.
    `times`, in seconds, may stand in for `rate`. `kinds` has
    one of the values of `Sequence.kinds` for each channel, and has wraps undone. `units` has
    "mm", "m" and so on, for each channel or for all; takes are compared in one unit.

    A frame counts as a CSV file would, with those of `read`'s options that apply to its columns.
    With `channels` or `times` every column is a channel, and only `times` replaces its timing.
    A sequence never changes: each step of preparation returns a new one.
    """

    _handle: Handle

    def __init__(
        self,
        data: ArrayLike,
        rate: float | None = None,
        channels: Iterable[str] | None = None,
        *,
        times: ArrayLike | None = None,
        kinds: Patterns | None = None,
        units: Patterns | None = None,
        **options: Any,
    ) -> None:
        check_options("Sequence", options, _FRAME_OPTIONS)
        if is_xarray(data):
            data = frame_of_xarray(data)
        is_timed_frame = is_frame(data) and times is None
        usable = _TIMING_OPTIONS if is_timed_frame else frozenset()
        reading = {**options, "rate": _checked_rate(rate)}
        if is_timed_frame and channels is None:
            self._handle = sequence_of_frame(data, reading)
        elif unused := [name for name in given(**options) if name not in usable]:
            raise ArgumentError(f"{unused[0]} is for a data frame without channels= or times=")
        elif isinstance(data, Sequence):
            names = data.channels if channels is None else channels
            if times is None:
                timing = self._of(take_handle("data", data, rate))
            else:
                timing = Sequence(data.data, rate, times=times)
            self._handle = data._replace(timing.rate, names, timing.times)
        else:
            names = getattr(data, "columns", None) if channels is None else channels
            self._handle = _of_array("data", data, rate, names, times)
            if is_timed_frame:
                timing = self._of(timing_of_frame(data, reading))
                self._handle = self._replace(timing.rate, self.channels, timing.times)
        if units is not None:
            self._handle = self._with_units(listed(units))
        if kinds is not None:
            self._handle = self.unwrap(kinds)._handle

    @classmethod
    def _of(cls, handle: Handle) -> Sequence:
        sequence = cls.__new__(cls)
        sequence._handle = handle
        return sequence

    def _replace(self, rate: float | None, channels: Any, times: Floats | None) -> Handle:
        """The same take in all but these."""
        data, _, _, _, *rest = self.__getstate__()
        changed = Sequence.__new__(Sequence)
        changed.__setstate__((data, rate, channels, times, *rest))
        return changed._handle

    def _with_units(self, units: list[str]) -> Handle:
        handle: Handle = call("sequence_with_units", self, units, len(units))
        return handle

    def _derive(self, function: str, *arguments: Any) -> Sequence:
        return self._of(call(function, self, *arguments))

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of frames and of channels."""
        return lib.sequence_frames(self._handle), lib.sequence_channels(self._handle)

    def _view(self, address: int, shape: tuple[int, ...]) -> Floats:
        memory: Any = (ctypes.c_double * math.prod(shape)).from_address(address)
        memory.owner = self._handle
        values: Floats = np.ndarray(shape, np.float64, memory)
        values.flags.writeable = False
        return values

    @property
    def data(self) -> Floats:
        """The values, frames by channels. The array is read-only."""
        return self._view(lib.sequence_values(self._handle), self.shape)

    @property
    def rate(self) -> float | None:
        """Frames per second, or None if unknown."""
        return lib.sequence_rate(self._handle) or None

    @property
    def channels(self) -> list[str] | None:
        """The channels' names, or None if they have none."""
        names = [lib.sequence_channel_name(self._handle, c) for c in range(self.shape[1])]
        return None if None in names else list(map(decode, names))

    @property
    def kinds(self) -> list[str]:
        """Per channel: other, degrees, radians, quaternion, axis_degrees or axis_radians."""
        codes = [lib.sequence_channel_kind(self._handle, c) for c in range(self.shape[1])]
        return [enum_name("channel_kind", code) for code in codes]

    @property
    def times(self) -> Floats | None:
        """Each frame's time in seconds if the times are irregular; else None."""
        address = lib.sequence_times(self._handle)
        return self._view(address, (len(self),)) if address else None

    @property
    def lead_in(self) -> int:
        """The number of leading frames that hold a calibration pose. Analyses leave them out."""
        return int(lib.sequence_lead_in(self._handle))

    @cached_property
    def _description(self) -> Record:
        return self.describe()

    @property
    def units(self) -> list[str]:
        """Each channel's unit, such as "mm" or "deg", where it was stated; else it is empty."""
        return list(self._description.channels.unit)

    @property
    def source(self) -> str | None:
        """The file that the take was read from."""
        return self._description.source or None

    @property
    def notices(self) -> list[str]:
        """What reading and preparation found and did."""
        return list(self._description.notices)

    def describe(self) -> Record:
        """The source, format, size and notices, and a table with a summary of each channel."""
        return Record._of(self._handle)

    def match(self, patterns: Patterns) -> list[int]:
        """The positions of the channels that `keep` would keep."""
        matched = np.zeros(self.shape[1], np.int32)
        call("sequence_match", self, *_patterns(patterns), matched)
        return [int(position) for position in np.flatnonzero(matched)]

    def keep(self, patterns: Patterns) -> Sequence:
        """The channels with these names, patterns ("rhand.*") or numbers from 1 ("3", "1-25")."""
        return self._derive("sequence_keep", *_patterns(patterns))

    def drop(self, patterns: Patterns) -> Sequence:
        """All channels but those that `keep` would keep."""
        return self._derive("sequence_drop", *_patterns(patterns))

    def select(self, positions: ArrayLike) -> Sequence:
        """The channels at these positions, from 0, in this order; or those that a mask marks."""
        if np.asarray(positions).dtype == bool:
            positions = np.flatnonzero(vector("positions", positions, self.shape[1]))
        chosen = vector("positions", positions)
        return self._derive("sequence_select", chosen, len(chosen))

    def trim(self, start: float = 0, stop: float | None = None, seconds: bool = False) -> Sequence:
        """The frames from `start` up to but not including `stop`, in frames or in seconds."""

        def frame(name: str, bound: float) -> int:
            if not seconds:
                return integer(name, bound)
            before = np.zeros(1, np.int64)
            call("sequence_frames_before", self, bound, before)
            return int(before[0])

        end = len(self) if stop is None else frame("stop", stop)
        return self._derive("sequence_trim", frame("start", start), end)

    def _stretches(self, bounds: Iterable[tuple[int, int]]) -> list[Sequence]:
        """Trims without their notices, as `infocap_cuts_take` gives."""
        kinds, notices = self._kind_codes(self.kinds), self.notices
        origin = (self.source, self._description.format or None, notices, len(notices))
        parts = (self.trim(start, stop) for start, stop in bounds)
        return [p._derive("sequence_annotate", p.times, kinds, p.lead_in, *origin) for p in parts]

    def fill_gaps(self, longest: int) -> Sequence:
        """Interpolates across gaps of at most `longest` frames."""
        return self._derive("sequence_fill_gaps", longest)

    def drop_gaps(self, others: Take | Iterable[Take] = ()) -> Sequence:
        """Drops the channels that have a gap here or in any of the `others`."""
        takes = _one_or_more(others)
        return self._derive("sequence_drop_gaps", takes, len(takes))

    def rename(self, names: Mapping[str, str]) -> Sequence:
        """Renames channels, joints ({"ltibia": "LeftFoot"}) or prefixes ({"Anna:*": "*"})."""
        return self._derive("sequence_rename", list(names), list(names.values()), len(names), None)

    def drop_unshared(self, others: Take | Iterable[Take]) -> Sequence:
        """Drops the channels that any of the `others` lacks."""
        takes = _one_or_more(others)
        return self._derive("sequence_drop_unshared", takes, len(takes))

    def lowpass(self, cutoff: float, order: int = 2) -> Sequence:
        """A zero-phase Butterworth filter that halves the amplitude at `cutoff` Hz."""
        return self._derive("sequence_lowpass", cutoff, order)

    def resample(self, rate: float, bridge: float = 0.0) -> Sequence:
        """Resamples without aliasing. Jumps in time of over `bridge` seconds become gaps."""
        return self._derive("sequence_resample", rate, bridge)

    def _kind_codes(self, kinds: Patterns) -> Floats:
        codes = [choice("kinds", ENUMS["channel_kind"], kind) for kind in listed(kinds)]
        return vector("kinds", codes[0] if isinstance(kinds, str) else codes, self.shape[1])

    def unwrap(self, kinds: Patterns | None = None) -> Sequence:
        """Undoes wraps of angles and sign flips of quaternions. One kind stands for all."""
        return self._derive("sequence_unwrap", None if kinds is None else self._kind_codes(kinds))

    def find_lead_in(self) -> Sequence:
        """Marks a leading calibration pose, as reading a file does."""
        return self._derive("sequence_find_lead_in")

    def write_csv(self, path: FilePath) -> None:
        """Writes a plain table that reads back exactly."""
        call("sequence_write_csv", self, path)

    def _clock(self) -> Floats | None:
        rate, times = self.rate, self.times
        return np.arange(len(self)) / rate if times is None and rate else times

    def to_frame(self) -> pd.DataFrame:
        """A pandas frame with a column for each channel, indexed by `time_s` if that is known."""
        frame = data_frame(self.data.copy(), columns=self.channels, index=self._clock())
        frame = frame.rename_axis("frame" if self._clock() is None else "time_s")
        if self.rate and self.times is not None:  # frame numbers tell jumps from irregular times
            numbers = np.rint(self.times * self.rate).astype(np.int64)
            return frame.set_index([numbers, frame.index]).rename_axis(["frame", "time_s"])
        return frame

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.data, dtype) if copy else np.asarray(self.data, dtype)

    def __sizeof__(self) -> int:
        return 8 * math.prod(self.shape)

    def __repr__(self) -> str:
        timing = f"{self.rate:g} frames/s" if self.rate else "unknown rate"
        if self.times is not None:
            timing = f"{timing} with jumps" if self.rate else "irregular times"
        origin = f", from {printable(self.source)}" if self.source else ""
        head = "Sequence({} frames x {} channels, {}{})".format(*self.shape, timing, origin)
        return "\n".join([head, *notes(self.notices)])

    def __getstate__(self) -> tuple[Any, ...]:
        origin = (self.source, self._description.format or None, self.notices, self.units)
        return self.data, self.rate, self.channels, self.times, self.kinds, self.lead_in, origin

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        data, rate, channels, times, kinds, lead_in, (source, file_format, notices, *units) = state
        self._handle = _of_array("data", data, rate, channels, None)
        if units and any(units[0]):  # pickles of version 1.0 have none
            self._handle = self._with_units(units[0])
        properties = (times, self._kind_codes(kinds), lead_in, source, file_format)
        self._handle = call("sequence_annotate", self, *properties, notices, len(notices))


Take = Sequence | ArrayLike
Takes = Iterable[Take] | Mapping[str, Take]


def read(
    path: FilePath,
    rate: float | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    time_unit: str | float | None = None,
    force_rate: float | None = None,
    skeleton: FilePath | None = None,
    positions: str | None = None,
    min_confidence: float | None = None,
    **options: Any,
) -> Sequence:
    """Reads a recording in any supported format. `rate` is for files that do not store it.

    `decimal` is "point" or "comma", `time_unit` "ns" to "d", and `skeleton` an ASF file.
    `force_rate` replaces the file's timing, and points below `min_confidence` become gaps.
    Further options: unwrap, keep_pose, empty_rows, ignore_frame_numbers, clock and analog.
    """
    options |= given(
        format=format,
        encoding=encoding,
        decimal=decimal,
        time_unit=time_unit,
        force_rate=force_rate,
        skeleton=skeleton,
        positions=positions,
        min_confidence=min_confidence,
    )
    check_options("read", options, TAKE_OPTIONS | CALL_OPTIONS)
    reader = new_reader({**options, "rate": _checked_rate(rate)})
    return Sequence._of(call("sequence_read", reader, path, options=options))


def take_handle(name: str, take: Any, rate: float | None = None) -> Handle:
    """The C sequence for an argument that is a Sequence, an array or a data frame."""
    if type(take) is np.ndarray:
        return _of_array(name, take, rate, None, None)
    if isinstance(take, str | os.PathLike):
        raise OptionError(f"{name} must be a take, not the name of a file; use infocap.read first")
    if is_xarray(take):
        take = frame_of_xarray(take)
    if is_frame(take):
        return sequence_of_frame(take, {"rate": _checked_rate(rate)})
    if not isinstance(take, Sequence):
        return _of_array(name, take, rate, None, None)
    if rate is None or math.isclose(number("rate", rate), take.rate or math.nan, rel_tol=1e-4):
        return take._handle
    if take.rate is not None or take.times is not None:
        raise MismatchError(f"{name} has its own timing; resample() changes it, rate= does not")
    return take._replace(rate, take.channels, None)


def pair_handles(x: Take, y: Take, rate: float | None = None) -> tuple[Handle, Handle]:
    return take_handle("x", x, rate), take_handle("y", y, rate)


def _is_one_take(takes: Any) -> bool:
    is_matrix = isinstance(takes, np.ndarray) and takes.ndim == 2
    return is_matrix or is_frame(takes) or is_xarray(takes) or not isinstance(takes, Iterable)


def _one_or_more(takes: Any) -> list[Handle]:
    return take_handles([takes] if _is_one_take(takes) else takes)


def _named(name: str, handle: Handle) -> Handle:
    take = Sequence._of(handle)
    *rest, (_, *origin) = take.__getstate__()
    take.__setstate__((*rest, (name, *origin)))
    return take._handle


def take_handles(takes: Takes, rate: float | None = None) -> list[Handle]:
    """The keys of a mapping stand for the takes' sources."""
    if isinstance(takes, Mapping):
        return [_named(str(n), take_handle(f"take {n}", take, rate)) for n, take in takes.items()]
    if _is_one_take(takes):
        raise OptionError("takes must be a list of takes, not a single one")
    return [take_handle(f"take {i + 1}", take, rate) for i, take in enumerate(takes)]
