"""Trials from pandas frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._arguments import FilePath, listed
from ._call import call
from ._errors import ArgumentError, FormatError, OptionError
from ._settings import given
from ._tables import frame_columns, is_frame, table_of_columns
from ._trials import OWN_ROLES, Trials, log_reader

if TYPE_CHECKING:
    import pandas as pd

Log: TypeAlias = "Trials | pd.DataFrame"


def as_trials(
    frame: Log,
    *,
    time_unit: str | float | None = None,
    columns: Mapping[str, str | None] | None = None,
    groups: str | Iterable[str] | None = None,
    pool: str | Iterable[str] | None = None,
    width: float | Mapping[str, float] | None = None,
    paths: FilePath | Iterable[FilePath] | None = None,
    where: str | None = None,
    **options: Any,
) -> Trials:
    """Trials from a frame, whose columns count as a file's would. Options are `read_trials`'s."""
    meanings = {"time_unit": time_unit, "columns": columns, "groups": groups, "pool": pool}
    named = meanings | {"width": width, "paths": paths, "where": where}
    options |= given(**named)
    if isinstance(frame, Trials):
        if options:
            raise OptionError("these are trials already; the options are for a data frame")
        return frame
    if not is_frame(frame) or frame.ndim != 2:
        raise OptionError(
            "trials must be a data frame or an infocap.Trials, as read_trials() gives, "
            f"not {type(frame).__name__}"
        )
    samples, *others = listed(options.pop("paths", None)) or [None]
    if others:
        raise ArgumentError("paths must name one file")
    table = table_of_columns(
        (str(name).removesuffix("_s") + " (s)" if column.dtype.kind == "m" else name, column)
        for name, column in frame_columns(frame)
    )
    own = {role: role for role in getattr(frame, "attrs", {}).get(OWN_ROLES, ()) if role in frame}
    if own:
        options["columns"] = {**own, **options.get("columns", {})}
    reader = log_reader("as_trials", options)
    trials = call("trials_from_columns", reader, table, samples, options=options)
    return Trials._of(trials)


def trials_of(log: Log) -> Trials:
    """As `as_trials`, for the functions that have no place for its options."""
    try:
        return as_trials(log)
    except FormatError as error:
        error.args = (f"{error}; as_trials() takes the options for data frames",)
        raise
