"""Figures of a comparison: people at each level, and their course over ordered levels."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .._compare import Contrasts
from .._errors import DataError
from .._report import Record
from .canvas import BLUE, GREY, ORANGE, figure_of, literal, panels, require_result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_UNITS = {"bps": "throughput (bit/s)", "bits": "information (bits per take)"}


def _parts(column: Record, table: str) -> dict[tuple[str, ...], list[Record]]:
    """A table's rows, by their labels in `by`."""
    parts: dict[tuple[str, ...], list[Record]] = {}
    for row in column[table]:
        parts.setdefault(tuple(row[name] for name in column.settings.by), []).append(row)
    return parts


def _draw_people(axes: Any, people: list[Record], at: dict[str, float], paired: bool) -> None:
    courses: dict[Any, list[tuple[float, float]]] = {}
    for number, row in enumerate(people):
        courses.setdefault(row.person if paired else number, []).append((at[row.level], row.value))
    for points in courses.values():
        axes.plot(*zip(*points, strict=True), "o-", color=GREY, alpha=0.55, lw=0.8, ms=3.5)


def _draw_means(axes: Any, column: Record, part: tuple[str, ...], at: dict[str, float]) -> None:
    rows = _parts(column, "levels")[part]
    mean, low, high = (np.array([row[name] for row in rows]) for name in ("mean", "low", "high"))
    beside_people = [at[row.level] + 0.12 for row in rows]
    axes.errorbar(beside_people, mean, [mean - low, high - mean], fmt="o", color=BLUE, capsize=3)
    axes.set_xticks(list(at.values()), [literal(level) for level in at])
    axes.set_xlim(-0.4, len(at) - 0.5)


def _draw_curve(axes: Any, column: Record, part: tuple[str, ...], at: dict[str, float]) -> None:
    rows = _parts(column, "levels")[part]
    x = np.array([at[row.level] for row in rows])
    means = [row.mean for row in rows]
    axes.fill_between(x, [r.low for r in rows], [r.high for r in rows], color=BLUE, alpha=0.2, lw=0)
    axes.plot(x, means, "o-", color=BLUE, label="mean")
    weights = [row.people for row in rows]
    slope = _parts(column, "trend")[part][0].slope
    line = np.average(means, weights=weights) + slope * (x - np.average(x, weights=weights))
    axes.plot(x, line, "--", color=ORANGE, label=f"slope {slope:.3g}")
    axes.legend(frameon=False, fontsize=9)
    shown = list(at)[:: 1 + len(at) // 12]
    axes.set_xticks([at[level] for level in shown], [literal(level) for level in shown])


def _plot(result: Record, positions: Any, draw: Callable[..., None], ax: Any) -> Figure:
    beside = getattr(result, "beside", {})
    columns = [result, *(beside[name] for name in beside)]
    parts = _parts(result, "people")
    if ax is None:
        from matplotlib import pyplot

        size = (0.5 + 3.7 * len(columns), 3.6 * len(parts))
        ax = pyplot.subplots(len(parts), len(columns), figsize=size, layout="constrained")[1]
    grid = panels(ax, len(parts) * len(columns), 0, 0)
    at = dict(zip(result.order, positions, strict=True))
    for number, axes in enumerate(grid):
        column, part = columns[number % len(columns)], list(parts)[number // len(columns)]
        _draw_people(axes, _parts(column, "people")[part], at, result.paired)
        draw(axes, column, part, at)
        title = ", ".join(f"{n} {label}" for n, label in zip(result.settings.by, part, strict=True))
        name = _UNITS.get(column.value, column.value)
        axes.set(xlabel=literal(result.factor), ylabel=literal(name), title=literal(title))
    return figure_of(grid[0])


def plot_levels(result: Contrasts, *, ax: Any = None) -> Figure:
    """People as points, joined if paired, beside each level's mean and interval.

    There is a panel for each compared column, in a row for each part of `by`.
    """
    require_result(result, Contrasts, "compare()")
    return _plot(result, range(len(result.order)), _draw_means, ax)


def plot_trend(result: Contrasts, *, ax: Any = None) -> Figure:
    """A learning curve: people, the mean with its interval, and the linear trend."""
    require_result(result, Contrasts, "compare()")
    if result.positions is None:
        raise DataError("these levels have no order; give compare() an order=")
    return _plot(result, result.positions, _draw_curve, ax)
