"""Cutting a long recording into takes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from ._arguments import FilePath, Floats, integer, number, seconds, vector
from ._call import call
from ._context import CALL_OPTIONS
from ._errors import ArgumentError, OptionError
from ._library import Handle
from ._reader import new_reader
from ._report import Record, Result, Table
from ._sequence import Sequence, Take, _patterns, take_handle
from ._settings import check_options
from ._tables import label_text, table_of_columns


class Cut(Record):
    """The frames from `start` up to but not including `stop`."""

    start: int
    stop: int


class Cuts(Result):
    """Stretches of one recording. `cuts[0]` is the first, and `cuts.start` has an item for each."""

    _main = "cuts"
    cuts: Table[Cut]
    left_out: float
    notices: list[str]
    settings: Record

    @property
    def start(self) -> Any:
        """The first frame of each."""
        return self.cuts.start

    @property
    def stop(self) -> Any:
        """The frame after the last of each."""
        return self.cuts.stop

    @property
    def cost(self) -> Floats:
        """How unlike the query or the mean cycle each is."""
        costs: Floats = self.cuts.cost
        return costs

    @property
    def label(self) -> list[str]:
        """The label of the event at which each was cut."""
        return list(self.cuts.label)

    @property
    def recording(self) -> Sequence:
        """The take that was cut."""
        recording: Sequence = self.__dict__["_recording"]
        return recording

    @cached_property
    def takes(self) -> list[Sequence]:
        """Each stretch as a take."""
        return self.recording._stretches(zip(self.start, self.stop, strict=True))

    def __len__(self) -> int:
        return len(self.cuts)

    def __getitem__(self, key: int | slice | str) -> Any:
        return self._fields[key] if isinstance(key, str) and key in self._fields else self.cuts[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.cuts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields,), {"_recording": self.recording}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)


class Events(Result):
    """Labelled moments or spans, in seconds from a recording's first frame."""

    _main = "events"
    events: Table[Record]
    duration: float


def _cuts(function: str, recording: Handle, *arguments: Any, options: dict[str, Any]) -> Cuts:
    return Cuts._of(call(function, *arguments, options=options), _recording=Sequence._of(recording))


def find_cycles(
    take: Take, example: Take | None = None, *, rate: float | None = None, **options: Any
) -> Cuts:
    """The cycles of a recording, without its pauses and turns. They begin as `example` does."""
    check_options("find_cycles", options, CALL_OPTIONS)
    recording = take_handle("take", take, rate)
    like = None if example is None else take_handle("example", example, rate)
    return _cuts("cuts_find_cycles", recording, recording, like, options=options)


def search(
    query: Take,
    take: Take,
    count: int | None = None,
    *,
    max_cost: float | None = None,
    rate: float | None = None,
    **options: Any,
) -> Cuts:
    """The matches of `query` in `take`, best first and without overlap.

    A copy costs 0, and holding the query's mean pose 1. Without `count`, `max_cost` is 0.5.
    """
    check_options("search", options, CALL_OPTIONS)
    if integer("count", count or 0) < 0 or number("max_cost", max_cost or 0) < 0:
        raise ArgumentError("count and max_cost cannot be negative")
    recording = take_handle("take", take, rate)
    sought = take_handle("query", query, rate)
    limits = [-1 if limit is None else limit for limit in (count, max_cost)]
    return _cuts("cuts_search", recording, sought, recording, *limits, options=options)


def read_events(path: FilePath, *, encoding: str | None = None) -> Events:
    """The events of a C3D file."""
    return Events._of(call("events_read", new_reader({"encoding": encoding}), path))


def find_crossings(take: Take, channel: str, level: float, *, rate: float | None = None) -> Events:
    """A "rise" or a "fall" wherever a channel crosses a level; only one, despite noise."""
    recording = take_handle("take", take, rate)
    (pattern,), _ = _patterns([channel])
    return Events._of(call("events_find_crossings", recording, pattern, level))


def _given_events(events: Events | ArrayLike) -> Any:
    if isinstance(events, Events):
        rows = events.events
        return call("events_new", rows.time, rows.end, rows.label, len(rows), events.duration)
    times = vector("events", seconds("events", events))
    return call("events_new", times, None, None, len(times), 0)


def cut_at(
    take: Take,
    events: Events | ArrayLike | None = None,
    label: object = None,
    until: object = None,
    *,
    labels: ArrayLike | None = None,
    before: float = 0,
    after: float = 0,
    rate: float | None = None,
) -> Cuts:
    """Cuts from each event with this `label` to the next, or to the next one labelled `until`.

    `events` are from `read_events` or `find_crossings`, or are seconds from the first frame. In
    their place, `labels` has one for each frame, and each run of a label is a stretch. With
    `before` or `after` and no `until`, a stretch lies around its event. A channel that steps with
    the `labels` is left out of the takes.
    """
    recording = take_handle("take", take, rate)
    if events is not None and labels is None:
        found = _given_events(events)
    elif events is None and labels is not None:
        table = table_of_columns([("labels", labels)])
        found = call("events_from_labels", recording, table, "labels")
        recording = call("sequence_without_labels", recording, table, "labels")
    else:
        raise OptionError("give either events or labels")
    names = [None if name is None else label_text(name) for name in (label, until)]
    return _cuts("cuts_at_events", recording, recording, found, *names, before, after, options={})
