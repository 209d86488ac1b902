"""Analyses of whole logs: screening and fits, ISO throughput, path measures and bit rates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._call import call
from ._compare import Contrasts, compare_settings
from ._context import CALL_OPTIONS
from ._display import record_text, table_text
from ._fit import ANALYSIS_OPTIONS, Fit, fit_settings
from ._library import Handle
from ._report import Record, Result, Table, data_frame
from ._settings import check_options, new_settings, setters
from ._trial_frames import Log, trials_of

if TYPE_CHECKING:
    import pandas as pd


class TrialSet(Record):
    """One set of trials. It keeps its `fit` even if it has not `passed`; `failures` says why."""

    label: str
    groups: Record
    trials: int
    hits: int
    success_rate: float | None
    passed: bool
    failures: Table[Record]
    conditions: Table[Record]
    fit: Fit | None
    distribution: Record | None

    def _row(self) -> dict[str, Any]:
        row = {**self.groups._singles(), **self._singles()}
        row["failures"] = "; ".join(self.failures.reason)
        if self.fit is not None:
            row |= {"model": "shannon_welford", **self.fit.shannon_welford._singles()}
            row |= {"shannon_a": self.fit.shannon.a, "shannon_b": self.fit.shannon.b}
            row["shannon_adj_r2"] = self.fit.shannon.adj_r2
            row["p"] = None if self.fit.f_test is None else self.fit.f_test.p
        return {name: value for name, value in row.items() if name not in ("fit", "distribution")}


class AcrossPeople(Result):
    """A row `by_person` in each condition, and the conditions `compared` on those rows."""

    by_person: Table[Record] | None
    compared: Contrasts | None
    outliers: Table[Record] | None

    def _overview(self) -> str:
        return super().__repr__()

    def __repr__(self) -> str:
        compared = self._fields.get("compared")
        return self._overview() + ("" if compared is None else f"\n\n{compared!r}")

    @property
    def contrasts(self) -> Table[Record] | None:
        """Those of throughput or, without one, of time. `compared.beside` has the others."""
        compared: Contrasts | None = self._fields.get("compared")
        return None if compared is None else compared.contrasts

    @property
    def anova(self) -> Table[Record] | None:
        """Of the same measure as `contrasts`."""
        compared: Contrasts | None = self._fields.get("compared")
        return None if compared is None else compared.anova


class PointingAnalysis(AcrossPeople):
    """The screening and the fits of each trial set, and k across them."""

    sets: list[TrialSet]
    sets_passed: int
    k_across_sets: Table[Record]
    k_by_mode: list[Record]
    overview: Table[Record]
    coefficients: Table[Record] | None
    notices: list[str]
    settings: Record

    def to_frame(self) -> pd.DataFrame:
        """A row for each set, with its Shannon-Welford fit and the p of its F-test."""
        return data_frame([each._row() for each in self.sets])


class IsoSequence(Record):
    """The trials of one condition by one person. `problem` says why `bps` is NaN, if it is."""

    distance: float
    width: float
    trials: int
    effective_amplitude: float
    effective_width: float
    effective_id: float
    time: float
    error_rate: float
    bps: float
    problem: str


class IsoThroughput(AcrossPeople):
    """ISO 9241-9 throughput: the mean over people of the mean over their sequences.

    With several conditions `bps` is None, and `groups` has that of each.
    """

    _main = "sequences"
    bps: float | None
    bps_low: float | None
    bps_high: float | None
    error_rate: float | None
    pooled_error_rate: float | None
    averaged_over: list[str]
    sequences: Table[IsoSequence]
    people: Table[Record]
    groups: Table[Record]
    notices: list[str]
    settings: Record

    def _overview(self) -> str:
        groups = self._fields.get("groups")
        if groups is None or len(groups) < 2:
            return super()._overview()
        columns = groups.keys()
        labels = columns[: columns.index("sequences")]
        shown = [*labels, "people", "bps", "bps_low", "bps_high", "time", "error_rate"]
        table = table_text({name: groups[name] for name in shown}, len(groups))
        means = set(columns) - {"sequences", "people"}
        rest = {name: value for name, value in self._fields.items() if name not in means}
        return record_text(type(self).__name__, rest, table)


class PathMeasures(Result):
    """The accuracy measures of cursor paths: by set, by trial, and the `mean` of a single set."""

    _main = "trials"
    mean: Record
    sets: Table[Record]
    trials: Table[Record]


class BitRate(Result):
    """Wolpaw's bit rate and the achieved bit rate. A log of several `sets` has them only there."""

    accuracy: float | None
    wolpaw_bits: float | None
    wolpaw_bps: float | None
    achieved_bps: float | None


def _asked_contrasts(factor: str | None, **options: Any) -> tuple[str | None, Handle] | None:
    if factor is None and all(value is None for value in options.values()):
        return None
    return factor, compare_settings(**options)


def analyze_pointing(
    trials: Log,
    dwell: float | None = None,
    *,
    by: str | list[str] | None = None,
    edge: bool | None = None,
    dwell_task: bool | None = None,
    summary: str | None = None,
    level: float | None = None,
    min_trials: int | None = None,
    factor: str | None = None,
    paired: bool | None = None,
    order: list[Any] | None = None,
    reference: Any = None,
    skip_incomplete: bool | None = None,
    **options: Any,
) -> PointingAnalysis:
    """Screens and fits each trial set as Matlack, Chizeck and Moritz do, and compares conditions.

    `dwell` seconds are taken off every time (by default the trials' own, or 0). `by` names the
    groups that make a set. `factor` and what follows are as in `iso_throughput`. Further options:
    those of `fit_pointing`, min_conditions, min_success, min_r2, qq_points, bivariate and
    iso_min_trials.
    """
    check_options("analyze_pointing", options, ANALYSIS_OPTIONS)
    fitting = {"dwell": dwell, "edge": edge, "dwell_task": dwell_task, "summary": summary}
    settings = fit_settings(
        options | fitting | {"by": by, "level": level, "min_trials": min_trials}
    )
    if asked := _asked_contrasts(
        factor, paired=paired, order=order, reference=reference, skip_incomplete=skip_incomplete
    ):
        call("fit_settings_set_contrasts", settings, *asked)
    log = trials_of(trials)
    return PointingAnalysis._of(call("pointing_analyze", log, settings, options=options))


def iso_throughput(
    trials: Log,
    *,
    by: str | list[str] | None = None,
    dwell: float | None = None,
    bivariate: bool | None = None,
    level: float | None = None,
    min_trials: int | None = None,
    factor: str | None = None,
    paired: bool | None = None,
    order: list[Any] | None = None,
    reference: Any = None,
    skip_incomplete: bool | None = None,
    **options: Any,
) -> IsoThroughput:
    """ISO 9241-9 throughput, for each combination of the groups in `by`.

    The first of those, or `factor`, is compared across people, with the options of `compare`.
    People who lack a level are left out with a notice, but refused if any such option is given.
    `dwell` seconds are taken off every time (by default the trials' own). Also: tolerance.
    """
    check_options("iso_throughput", options, setters("iso_settings") | CALL_OPTIONS)
    named = {"by": by, "bivariate": bivariate, "level": level, "min_trials": min_trials}
    settings = new_settings("iso_settings", options | named | {"dwell": dwell})
    if asked := _asked_contrasts(
        factor, paired=paired, order=order, reference=reference, skip_incomplete=skip_incomplete
    ):
        call("iso_settings_set_contrasts", settings, *asked)
    return IsoThroughput._of(call("iso_throughput", trials_of(trials), settings, options=options))


def path_measures(
    trials: Log, crossing_threshold: float = 0.0, direction_threshold: float = 0.0
) -> PathMeasures:
    """MacKenzie's seven measures of each cursor path, its length and its efficiency."""
    return PathMeasures._of(
        call("path_measures", trials_of(trials), crossing_threshold, direction_threshold)
    )


def bit_rate(choices: int, correct: int, incorrect: int, seconds: float) -> BitRate:
    """The bit rates of so many selections among equally likely choices."""
    return BitRate._of(call("bit_rate", choices, correct, incorrect, seconds))


def trials_bit_rate(trials: Log, choices: int, pause: float = 0.0) -> BitRate:
    """The bit rates of a log, also by set. Each trial takes its time plus `pause` seconds."""
    return BitRate._of(call("trials_bit_rate", trials_of(trials), choices, pause))
