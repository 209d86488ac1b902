"""Models of pointing time: fits, predictions, comparisons and the design check."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ._arguments import Floats, vector
from ._call import call
from ._context import CALL_OPTIONS
from ._display import record_text, table_text
from ._errors import ArgumentError
from ._library import ENUMS, Handle
from ._report import Record, Result, Table, data_frame
from ._settings import check_options, new_settings, setters
from ._tables import is_frame, table_of
from ._trial_frames import Log, trials_of
from ._trials import Trials, target_columns, trial_columns

if TYPE_CHECKING:
    import pandas as pd

MODELS = tuple(ENUMS["model"])
ANALYSIS_OPTIONS = setters("fit_settings") | CALL_OPTIONS
_SCREENING = {"by", "min_trials", "min_conditions", "min_success", "min_r2", "qq_points"}
_SCREENING |= {"bivariate", "iso_min_trials"}
_FIT_OPTIONS = ANALYSIS_OPTIONS - _SCREENING


def fit_settings(options: dict[str, Any]) -> Handle:
    """`dwell_task` is set first, so that `dwell` or `edge` can override it."""
    return new_settings("fit_settings", {"dwell_task": None, **options})


class Model(Record):
    """One model. Each coefficient has a standard error and limits, all None unless `identified`."""

    identified: bool
    a: float | None
    a_se: float | None
    a_low: float | None
    a_high: float | None
    r2: float | None
    adj_r2: float | None
    log_likelihood: float | None
    aic: float | None
    bic: float | None
    rss: float | None
    sigma: float | None
    df: int | None
    condition_number: float | None
    covariance: Floats
    fitted: Floats
    residuals: Floats


class LineModel(Model):
    """A time of a + b * difficulty."""

    b: float | None
    b_se: float | None
    b_low: float | None
    b_high: float | None
    difficulty: Floats


class WelfordModel(Model):
    """A time of a + b1 * log2(D) + b2 * log2(W)."""

    b1: float | None
    b1_se: float | None
    b1_low: float | None
    b1_high: float | None
    b2: float | None
    b2_se: float | None
    b2_low: float | None
    b2_high: float | None


class ShannonWelfordModel(LineModel):
    """A line over the difficulty log2((D + W) / W**k)."""

    k: float | None
    k_se: float | None
    k_low: float | None
    k_high: float | None
    k_bootstrap_low: float | None
    k_bootstrap_high: float | None


class FTest(Record):
    """The test of shannon within shannon_welford."""

    f: float
    df1: int
    df2: int
    p: float


class Prediction(Result):
    """Movement times with intervals, marked where they are extrapolated."""

    _main = "predictions"
    model: str
    predictions: Table[Record]
    settings: Record


class Comparison(Result):
    """Two fits on a `grid` over their common region, and the share where each is faster."""

    _main = "grid"
    model: str
    paired: bool
    people: int
    first_faster: float
    second_faster: float
    unclear: float
    mean_difference: float | None
    k_difference: float | None
    k_difference_low: float | None
    k_difference_high: float | None
    k_difference_p: float | None
    grid: Table[Record]
    distances: Floats
    widths: Floats
    first_tested: Table[Record]
    second_tested: Table[Record]
    notices: list[str]


class DesignCheck(Result):
    """Whether planned conditions identify k, and the interval to expect."""

    identifiable: bool
    k_se: float | None
    k_low: float | None
    k_high: float | None
    interval_width: float | None
    detectable_difference: float | None
    notices: list[str]
    settings: Record


class Fit(Record):
    """The four models fitted to the same `points`. `shannon_welford.k` is None if unidentified."""

    trials: int
    conditions: int
    fitts: LineModel
    shannon: LineModel
    welford: WelfordModel
    shannon_welford: ShannonWelfordModel
    f_test: FTest | None
    points: Table[Record]
    shannon_by_width: Table[Record]
    people: Table[Record] | None
    notices: list[str]
    settings: Record

    def __repr__(self) -> str:
        models = [self[name]._singles() for name in MODELS]
        columns = {
            field: ["" if model.get(field) is None else model[field] for model in models]
            for field in ("a", "b", "b1", "b2", "k", "adj_r2", "aic")
        }
        others = {name: value for name, value in self._fields.items() if name not in MODELS}
        return record_text("Fit", others, table_text({"model": MODELS, **columns}, len(MODELS)))

    @cached_property
    def _rebuilt(self) -> Handle:
        """The C fit, which is gone once this has been pickled or if it is part of an analysis."""
        points = self.points
        settings = {name: self.settings[name] for name in ("dwell", "edge", "tolerance", "level")}
        rows = (points.distance, points.width, points.time, points.weight, len(points))
        handle: Handle = self._handle or call("fit_new", *rows, fit_settings(settings))
        people = self._fields.get("people")
        if people is not None and self._handle is None:
            handle = call("fit_with_people", handle, table_of(people, {}))
        return handle

    def predict(
        self, distance: ArrayLike, width: ArrayLike, model: str | None = None
    ) -> Prediction:
        """The movement time at each distance and width, less any dwell."""
        targets = target_columns(distance, width)
        count = len(targets[0])
        return Prediction._of(
            call("fit_predict", self._rebuilt, _model(model, self), *targets, count)
        )

    def surface(self, model: str | None = None, steps: int = 50) -> Prediction:
        """Predictions on a grid of `distances` by `widths` over the fitted range."""
        return Prediction._of(call("fit_surface", self._rebuilt, _model(model, self), steps))

    def to_frame(self) -> pd.DataFrame:
        """A row for each model."""
        return data_frame([{"model": name, **self[name]._singles()} for name in MODELS])


def _model(name: str | None, *fits: Fit) -> str:
    """Without a name: Shannon-Welford where every fit identifies k, else Shannon."""
    if name is not None:
        return name
    has_k = all(fit.shannon_welford.identified for fit in fits if isinstance(fit, Fit))
    return "shannon_welford" if has_k else "shannon"


def fit_pointing(
    distance: ArrayLike | Log,
    width: ArrayLike | None = None,
    time: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    *,
    dwell: float | None = None,
    edge: bool | None = None,
    level: float | None = None,
    bootstrap: int | None = None,
    **options: Any,
) -> Fit:
    """Fits the four models to rows as they are, or to the hits of a log as one set.

    Further options: dwell_task, tolerance and seed; for a log also
    summary ("median", "mean" or "single"), weighted, and `by=[]` to pool people or conditions.
    """
    options |= {"dwell": dwell, "edge": edge, "level": level, "bootstrap": bootstrap}
    log: Any = distance
    if isinstance(log, Trials) or (is_frame(log) and log.ndim == 2):
        check_options("fit_pointing", options, _FIT_OPTIONS | {"by"})
        if any(each is not None for each in (width, time, weights)):
            raise ArgumentError("trials have their own widths, times and weights")
        return Fit._of(call("fit_trials", trials_of(log), fit_settings(options), options=options))
    check_options("fit_pointing", options, _FIT_OPTIONS - {"summary", "weighted"})
    columns = trial_columns(distance, width, time)
    count = len(columns[0])
    weight = None if weights is None else vector("weights", weights, count)
    return Fit._of(call("fit_new", *columns, weight, count, fit_settings(options), options=options))


def compare_fits(
    first: Fit,
    second: Fit,
    model: str | None = None,
    steps: int = 50,
    *,
    paired: bool | None = None,
) -> Comparison:
    """Says which of two fits is faster, where and by how much, and compares their k.

    If both pool several people, those are the units, and are `paired` if they are the same.
    """
    fits = [fit._rebuilt if isinstance(fit, Fit) else fit for fit in (first, second)]
    arguments = *fits, _model(model, first, second), steps
    if paired is None:
        return Comparison._of(call("fit_compare", *arguments))
    return Comparison._of(call("fit_compare_people", *arguments, paired))


def check_design(
    distance: ArrayLike,
    width: ArrayLike,
    trials: ArrayLike,
    noise: float,
    b: float,
    k: float = 1.0,
    **options: Any,
) -> DesignCheck:
    """Says whether planned conditions can identify k, and how wide its interval will be.

    `trials` counts the hits in each condition. `noise` is the standard deviation of one trial's
    time in seconds, and `b` (seconds per bit) and `k` are the values expected.
    """
    check_options("check_design", options, _FIT_OPTIONS - {"dwell", "bootstrap", "seed"})
    targets = target_columns(distance, width)
    count = len(targets[0])
    plan = *targets, vector("trials", trials, count)
    settings = fit_settings(options)
    return DesignCheck._of(
        call("design_check", *plan, count, noise, b, k, settings, options=options)
    )
