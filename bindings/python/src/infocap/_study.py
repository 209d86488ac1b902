"""Many sets of takes, from a long table or from labelled files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._arguments import FilePath, listed
from ._call import call
from ._context import CALL_OPTIONS, Progress, progress_function
from ._display import notes, printable
from ._errors import DataError, OptionError
from ._executors import run_tasks
from ._library import Handle, lib
from ._reader import TAKE_OPTIONS, new_reader
from ._report import Ranked, Record, Result, Table
from ._sequence import Patterns, Sequence, _checked_rate, _patterns
from ._settings import check_options, given, new_settings, setters
from ._tables import frame_columns, is_frame, table_of, table_of_columns
from ._uncertainty import REPEATS_OPTIONS, method_handles

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "pd.DataFrame | Mapping[str, Any] | FilePath | Iterable[FilePath]"
Labels = str | Iterable[str] | None

_OPTIONS = setters("study_settings") | TAKE_OPTIONS | CALL_OPTIONS


class Study(Result):
    """A row for each set in `sets`, whose `reason` says why it has no bit/s.

    With `checks=True`, `checks` has the sets again under each check, and `agreement` a summary.
    """

    _main = "sets"
    estimator: str
    rate: float
    channel_names: list[str]
    sets: Table[Record]
    checks: Table[Record] | None
    agreement: Table[Record] | None
    set_notices: Table[Record]
    notices: list[str]
    settings: Record

    def __repr__(self) -> str:
        title = f"Study of {len(self.channel_names)} channels at {self.rate:g} frames/s"
        tables = [repr(table) for table in (self.sets, self.agreement) if table is not None]
        more = [f"set_notices has {len(self.set_notices)} more"] if len(self.set_notices) else []
        return "\n".join([f"{title} ({self.estimator})", *tables, *notes(self.notices + more)])


def _settings(options: dict[str, Any]) -> tuple[Handle, Handle]:
    for name in ("keep", "drop"):
        if options.get(name) is not None:
            _patterns(options[name])
    rules = options.get("rename")
    if isinstance(rules, Mapping):
        options = options | {"rename": [f"{old}={new}" for old, new in rules.items()]}
    reader = new_reader(options | {"rate": _checked_rate(options.get("rate"))})
    return new_settings("study_settings", options), reader


def _with_row_numbers(source: Any) -> Any:
    """They show where rows were lost, as the first column of the frame's CSV file would."""
    if not is_frame(source) or source.ndim < 2 or source.shape[1] < 2:
        return source
    index = source.index
    may_jump = index.names == [None] and index.dtype.kind in "iu" and not hasattr(index, "step")
    if not may_jump or source.columns.nlevels > 1 or "" in source or "Unnamed: 0" in source:
        return source
    return source.reset_index(names="")


def _open(source: Any, options: dict[str, Any]) -> Handle:
    table, paths = None, []
    if is_frame(source) or isinstance(source, Mapping | Table):
        of_files = {name: options.get(name) for name in ("encoding", "decimal")}
        table = table_of(_with_row_numbers(source), of_files)
    else:
        paths = listed(source)
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise OptionError("a study needs a data frame, a path, a pattern or a list of paths")
    study: Handle = call(
        "study_new", *_settings(options), table, paths, len(paths), options=options
    )
    return study


def _keeping_orders(source: Any, study: Study) -> Study:
    for name, column in frame_columns(source) if is_frame(source) else []:
        if not getattr(column.dtype, "ordered", False):
            continue
        order = [str(label).strip() for label in column.cat.categories]
        for table in filter(None, [study.sets, study.checks]):
            if isinstance(table._columns.get(name), list):
                table._columns[name] = Ranked(table[name], order)
    return study


def _method(options: dict[str, Any]) -> tuple[Any, ...]:
    return method_handles(options["estimator"], options["align"], options)


def _measure_part(_: list[Any], part: Record, options: dict[str, Any]) -> Table[Record]:
    tables = [None if each is None else table_of(each, {}) for each in (part.takes, part.cells)]
    arguments = *_settings(options), *_method(options), *tables
    outcomes: Table[Record] = Record._of(
        call("study_measure_part", *arguments, options=options)
    ).outcomes
    return outcomes


def _distribute(study: Handle, executor: Any, options: dict[str, Any]) -> Study:
    local = {name: value for name, value in options.items() if name != "progress"}
    remote = local | {"threads": options["threads"] or 1}
    rows: dict[str, list[Any]] = {}
    measured: set[float] = set()
    with progress_function(options.get("progress")) as progress:
        while True:
            outcomes = table_of_columns(rows.items()) if rows else None
            result = Study._of(
                call("study_share", study, *_method(options), outcomes, options=local)
            )
            if "parts" not in result:
                return result
            tasks: list[Any] = [([], (part, remote)) for part in result.parts]
            for _, done in run_tasks(executor, _measure_part, [], tasks, None):
                for name, column in done.to_dict().items():
                    rows.setdefault(name, []).extend(column)
                if progress:  # a set counts once, even if it has to be measured again
                    measured |= set(done.set[done.measured == 1])
                    progress(len(measured) / result.sets_in_all)


def analyze_study(
    source: Source,
    take: Labels = None,
    by: Labels = None,
    *,
    estimator: str = "joint",
    align: str = "ctw",
    test: bool = False,
    threads: int | None = None,
    executor: Any = None,
    points: Labels | None = None,
    rate: float | None = None,
    keep: Patterns | None = None,
    drop: Patterns | None = None,
    resample: float | None = None,
    lowpass: float | None = None,
    cycles: bool | None = None,
    checks: bool | None = None,
    groups: Mapping[str, Patterns] | None = None,
    level: float | None = None,
    progress: Progress | bool | None = None,
    **options: Any,
) -> Study:
    """Measures each set of takes as `summarize_repeats` does, with one preparation for all.

    `source` is a long table or one that lists files, as a data frame or a path; a pattern such as
    "{person}/{trial}.c3d"; or paths, with `pattern=`. The labels in `by` tell sets apart, and
    those in `take` their takes. `executor` is as for `pairwise`; its workers read the files.

    `points` are the columns that name a row's joint or animal. `keep`, `drop`, `resample` and
    `lowpass` prepare every take. `cycles` takes each recording's cycles for takes, and `checks`
    measures the sets again under other choices. Further options: pattern, movement; rename, trim,
    fill_gaps, drop_gaps, bridge, lowpass_order; those of `read` and `summarize_repeats`.
    """
    options |= given(
        points=points,
        rate=rate,
        keep=keep,
        drop=drop,
        resample=resample,
        lowpass=lowpass,
        cycles=cycles,
        checks=checks,
        groups=groups,
        level=level,
        progress=progress,
    )
    check_options("analyze_study", options, _OPTIONS | REPEATS_OPTIONS)
    options |= {"take": take, "by": by, "threads": threads}
    options |= {"estimator": estimator, "align": align, "test": test or False}
    study = _open(source, {name: value for name, value in options.items() if name != "progress"})
    if executor is not None:
        return _keeping_orders(source, _distribute(study, executor, options))
    report = call("study_measure", study, *_method(options), options=options)
    return _keeping_orders(source, Study._of(report))


def read_study(
    source: Source,
    take: Labels = None,
    by: Labels = None,
    *,
    points: Labels | None = None,
    rate: float | None = None,
    keep: Patterns | None = None,
    drop: Patterns | None = None,
    resample: float | None = None,
    lowpass: float | None = None,
    cycles: bool | None = None,
    **options: Any,
) -> dict[tuple[Any, ...], list[Sequence]]:
    """The takes that `analyze_study` would measure, by the labels of their sets."""
    options |= given(
        points=points,
        rate=rate,
        keep=keep,
        drop=drop,
        resample=resample,
        lowpass=lowpass,
        cycles=cycles,
    )
    check_options("read_study", options, _OPTIONS - {"checks", "movement"})
    quiet = {name: value for name, value in options.items() if name != "progress"}
    study = _open(source, quiet | {"take": take, "by": by})
    survey = Record._of(call("study_survey", study, options=options))
    sets = {}
    for index, row in enumerate(survey.sets):
        labels = tuple(row[name] for name in row.keys()[: len(survey.settings.by)])
        if row.reason:
            raise DataError(printable(f"{labels}: {row.reason}"))
        takes = call("prepared_new", study, index, options=quiet)
        handles = [call("prepared_take", takes, i) for i in range(lib.prepared_count(takes))]
        sets[labels] = list(map(Sequence._of, handles))
    return sets
