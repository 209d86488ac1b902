"""How far a throughput can be trusted."""

from collections.abc import Mapping
from typing import Any

from ._alignment import aligner_for
from ._arguments import Floats
from ._call import call
from ._context import Progress
from ._measurement import Measurement
from ._report import Record, Result
from ._sequence import Patterns, Take, Takes, pair_handles, take_handles
from ._settings import check_options, given, new_settings, setters
from ._throughput import MEASURE_OPTIONS, estimator_for

_OPTIONS = MEASURE_OPTIONS | setters("uncertainty_settings")
REPEATS_OPTIONS = _OPTIONS | {"groups"}


class Interval(Result):
    """A throughput with its confidence limits, which are None if the takes allow none."""

    _estimates = ("bps",)
    estimator: str
    bps: float
    low: float | None
    high: float | None
    standard_error: float | None
    notices: list[str]
    settings: Record


class SurrogateTest(Result):
    """A throughput, those of unrelated surrogates, and the share `p` that score as high."""

    _estimates = ("bps",)
    estimator: str
    bps: float
    p: float
    surrogate_mean: float
    surrogate_sd: float
    surrogate_bps: Floats
    notices: list[str]
    settings: Record


class Repeats(Measurement):
    """The throughput of a set of takes with its confidence limits, and each take's part.

    "joint" adds where the information lies (`spectrum`, `profile`, `terms`, `groups`), the mean
    movement (`template`, `template_sd`), the takes' `warps`, and `p` if it was tested.
    """

    _main = "takes"
    p: float | None
    used_takes: int
    pairs: int
    matrix: Floats | None


def method_handles(estimator: str, align: str, options: dict[str, Any]) -> tuple[Any, ...]:
    settings = new_settings("uncertainty_settings", options)
    return settings, estimator_for(estimator, options), aligner_for(align, options)


def confidence_interval(
    x: Take,
    y: Take,
    estimator: str = "joint",
    align: str = "ctw",
    *,
    rate: float | None = None,
    level: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **options: Any,
) -> Interval:
    """The throughput of x given y with an interval. Further options are `throughput`'s."""
    options |= given(level=level, seed=seed, threads=threads)
    check_options("confidence_interval", options, _OPTIONS - {"surrogates", "test"})
    arguments = *method_handles(estimator, align, options), *pair_handles(x, y, rate)
    return Interval._of(call("interval_measure", *arguments, options=options))


def surrogate_test(
    x: Take,
    y: Take,
    estimator: str = "joint",
    align: str = "ctw",
    *,
    rate: float | None = None,
    surrogates: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> SurrogateTest:
    """Tests y against `surrogates` takes unrelated to x. Further options are `throughput`'s."""
    options |= given(surrogates=surrogates, seed=seed, threads=threads, progress=progress)
    check_options("surrogate_test", options, _OPTIONS - {"level", "test"})
    arguments = *method_handles(estimator, align, options), *pair_handles(x, y, rate)
    return SurrogateTest._of(call("surrogate_test_measure", *arguments, options=options))


def summarize_repeats(
    takes: Takes,
    estimator: str = "joint",
    align: str = "ctw",
    *,
    rate: float | None = None,
    test: bool = False,
    surrogates: int | None = None,
    seed: int | None = None,
    level: float | None = None,
    groups: Mapping[str, Patterns] | None = None,
    align_on: Patterns | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> Repeats:
    """One throughput for two or more takes of a movement; "additive" and "residual" need three.

    `test` gives "joint" a `p` against so many `surrogates`, drawn from `seed`. `level` is that of
    the interval. The other options are `throughput`'s.
    """
    options |= given(
        surrogates=surrogates,
        seed=seed,
        level=level,
        groups=groups,
        align_on=align_on,
        threads=threads,
        progress=progress,
    )
    check_options("summarize_repeats", options, REPEATS_OPTIONS)
    method = method_handles(estimator, align, options | {"test": test or False})
    handles = take_handles(takes, rate)
    return Repeats._of(call("repeats_measure", *method, handles, len(handles), options=options))
