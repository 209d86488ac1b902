"""The information that one take gives about another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload

from ._alignment import ALIGNER_OPTIONS, Alignment, aligner_for
from ._arguments import Floats, listed
from ._call import call
from ._context import CALL_OPTIONS, Progress
from ._errors import OptionError
from ._library import ENUMS, Handle, lib
from ._measurement import Measurement
from ._measurement import Stretch as Stretch  # pickles of 1.0 name these two by this module
from ._measurement import Term as Term
from ._sequence import Patterns, Take, _patterns, pair_handles
from ._settings import check_options, configure, given, setters

ESTIMATORS = tuple(ENUMS["estimator_kind"])
MEASURE_OPTIONS = setters("estimator") | ALIGNER_OPTIONS | CALL_OPTIONS
_OPTIONS = MEASURE_OPTIONS | {"groups"}


class Throughput(Measurement):
    """The throughput of x given y: by channel or component in `terms`, over time in `profile`.

    Each estimator adds fields of its own: "joint" `timing`, `overlap` and those of a set of two,
    and the others `complexity` and `conditional_complexity`.
    """

    _main = "terms"
    frames: int
    first_frame: int
    channels: int
    frame_bits: Floats
    alignment: Alignment


def estimator_for(name: str, options: dict[str, Any], beside: Iterable[str] = ()) -> Handle:
    estimator: Handle = call("estimator_new", name)
    for other in beside:
        call("estimator_run_beside", estimator, other)
    configure(estimator, options, setters("estimator"))
    groups = options.get("groups") or {}
    if not isinstance(groups, Mapping):
        raise OptionError('groups must map names to channel patterns, as in {"arm": "rhand.*"}')
    for group, patterns in groups.items():
        call("estimator_add_group", estimator, group, *_patterns(patterns))
    return estimator


def _result(handle: Handle) -> Throughput:
    bps, bits = lib.throughput_bps(handle), lib.throughput_bits(handle)
    return Throughput._of(handle, bps=bps, bits=bits, frames=lib.throughput_frames(handle))


@overload
def throughput(
    x: Take,
    y: Take,
    estimator: Literal["all"] | list[str] | tuple[str, ...],
    align: str = ...,
    *,
    rate: float | None = ...,
    groups: Mapping[str, Patterns] | None = ...,
    align_on: Patterns | None = ...,
    threads: int | None = ...,
    progress: Progress | bool | None = ...,
    **options: Any,
) -> dict[str, Throughput]: ...
@overload
def throughput(
    x: Take,
    y: Take,
    estimator: str = ...,
    align: str = ...,
    *,
    rate: float | None = ...,
    groups: Mapping[str, Patterns] | None = ...,
    align_on: Patterns | None = ...,
    threads: int | None = ...,
    progress: Progress | bool | None = ...,
    **options: Any,
) -> Throughput: ...
def throughput(
    x: Take,
    y: Take,
    estimator: str | Iterable[str] = "joint",
    align: str = "ctw",
    *,
    rate: float | None = None,
    groups: Mapping[str, Patterns] | None = None,
    align_on: Patterns | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> Throughput | dict[str, Throughput]:
    """Aligns two takes and measures the bits per second that y gives about x.

    `estimator` is one of ESTIMATORS. Several, or "all", give a dict by name. "joint" finds its own
    warp, and the others share one alignment. `rate` is for takes that have none, such as arrays.
    For "joint", `groups` maps names to channel patterns, each of which gets its own throughput.
    Further options: those of `align`, residual_share and residual_penalty.
    """
    options |= given(groups=groups, align_on=align_on, threads=threads, progress=progress)
    check_options("throughput", options, _OPTIONS)
    is_all = isinstance(estimator, str) and estimator == "all"
    names = listed(ESTIMATORS if is_all else estimator) or [None]
    first, *others = [estimator_for(name, options, names) for name in names]
    pair = pair_handles(x, y, rate)
    made = [call("throughput_measure", first, aligner_for(align, options), *pair, options=options)]
    for other in others:
        made.append(call("throughput_remeasure", other, made[-1], *pair, options=options))
    results = dict(zip(names, map(_result, made), strict=True))
    return results[estimator] if isinstance(estimator, str) and not is_all else results
