"""Figures of takes: how they align, their mean, and how well they agree."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .._alignment import Alignment
from .._errors import ArgumentError
from .._measurement import Measurement
from .._pairwise import Pairwise
from .._sequence import Patterns, Sequence, Take, pair_handles
from .._throughput import Throughput
from .._uncertainty import Repeats
from .canvas import BLUE, GREY, ORANGE, figure_of, literal, name_rows, panels
from .measured import require, short_names, title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_TICKS = 40
_MOST_NAMED_WARPS = 10  # as many as there are colours
_TEMPLATE_PANELS = 6
_POOR_FIT = 0.5


def _trace(take: Sequence, channel: int | str) -> tuple[Any, str]:
    one = take.keep(channel) if isinstance(channel, str) else take.select([channel])
    if one.shape[1] != 1:
        raise ArgumentError(f"{channel!r} matches {one.shape[1]} channels, but one is drawn")
    name = one.channels[0] if one.channels else f"channel {channel}"
    unit = one.kinds[0] if one.kinds[0] in ("degrees", "radians") else "as recorded"
    return one.data[:, 0], f"{literal(name)} ({unit})"


def _warp(result: Alignment | Throughput) -> tuple[Alignment, Any, Any]:
    """The frames that were paired: by the joint estimator's own smooth warp, if there is one."""
    alignment = result.alignment if isinstance(result, Throughput) else result
    warp = getattr(getattr(result, "timing", None), "warp", None)
    if warp is not None and np.isfinite(warp).any():
        return alignment, result.first_frame + np.arange(len(warp)), warp
    return alignment, alignment.path[:, 0], alignment.path[:, 1]


def plot_alignment(
    result: Alignment | Throughput, x: Take, y: Take, channel: int | str = 0, *, ax: Any = None
) -> Figure:
    """One channel of both takes as recorded and as aligned, and the warp. `ax` is three axes."""
    alignment, in_x, in_y = _warp(result)
    first, second = map(Sequence._of, pair_handles(x, y))
    if (len(first), len(second)) != (alignment.x_frames, alignment.y_frames):
        raise ArgumentError("x and y must be the takes that were aligned, in that order")
    x_values, label = _trace(first, channel)
    name = first.channels[channel] if first.channels and not isinstance(channel, str) else ""
    y_values, _ = _trace(second, name if name in (second.channels or ()) else channel)
    rate, unit = (result.rate, "s") if result.rate else (1, "frames")
    if ax is None:
        from matplotlib import pyplot

        mosaic = pyplot.subplot_mosaic("aaw;bbw", figsize=(10, 4), layout="constrained")[1]
        ax = [mosaic[key] for key in "abw"]
        ax[1].sharex(ax[0])
    recorded, aligned, warp = panels(ax, 3, 10, 4)
    for axes in (recorded, aligned):
        shown = np.arange(first.lead_in, len(first))
        axes.plot(shown / rate, x_values[shown], color=BLUE, lw=1.2, label="x")
    shown = np.arange(second.lead_in, len(second))
    recorded.plot(shown / rate, y_values[shown], color=ORANGE, lw=1.2, label="y")
    aligned.plot(in_x / rate, y_values[np.rint(in_y).astype(int)], color=ORANGE, lw=1.2)
    recorded.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, frameon=False)
    recorded.set(title="As recorded", ylabel=label)
    aligned.set(title="Aligned", xlabel=f"time in x ({unit})", ylabel=label)
    warp.plot(in_x[[0, -1]] / rate, in_y[[0, -1]] / rate, color=GREY, lw=0.8, ls=":")
    warp.plot(in_x / rate, in_y / rate, color="black", lw=1.2)
    warp.set(title="Warp", xlabel=f"time in x ({unit})", ylabel=f"time in y ({unit})")
    return figure_of(warp)


def _template_channels(result: Measurement, patterns: Patterns | None) -> list[int]:
    names = result.channel_names
    if patterns is not None:
        return list(Sequence(result.template, result.rate, names).match(patterns))
    richest = np.argsort(-result.terms.bps, kind="stable")[:_TEMPLATE_PANELS]
    return sorted(names.index(result.terms.name[row]) for row in richest)


def plot_template(
    result: Measurement, channels: Patterns | None = None, *, ax: Any = None
) -> Figure:
    """The mean movement, in a band of one standard deviation among the takes to each side.

    `channels` are patterns, as for `Sequence.keep`; by default the six with the most information.
    `ax` has an axes for each.
    """
    require(result, "template")
    shown = _template_channels(result, channels)
    columns = math.ceil(math.sqrt(len(shown) / 2))
    if ax is None:
        from matplotlib import pyplot

        rows = math.ceil(len(shown) / columns)
        size = (3 + 3.5 * columns, 1 + 1.8 * rows)
        figure = pyplot.figure(figsize=size, layout="constrained")
        figure.suptitle("Mean movement ± 1 SD (recorded units)")
        ax = [figure.add_subplot(rows, columns, place + 1) for place in range(len(shown))]
    all_axes = panels(ax, len(shown), 0, 0)
    time = np.arange(len(result.template)) / result.rate
    for axes, channel in zip(all_axes, shown, strict=True):
        mean, spread = result.template[:, channel], result.template_sd[:, channel]
        axes.fill_between(time, mean - spread, mean + spread, color=BLUE, alpha=0.25, lw=0)
        axes.plot(time, mean, color=BLUE, lw=1.2)
        name = result.channel_names[channel]
        axes.set(ylabel=f"channel {name}" if name.isdigit() else literal(name))
    for axes in all_axes[-columns:]:
        axes.set(xlabel="time (s)")
    return figure_of(all_axes[0])


def plot_warps(result: Measurement, *, ax: Any = None) -> Figure:
    """How much later than the mean movement each take reaches each moment of it.

    A rising line is a slower take. Times in a take count from its first frame.
    """
    require(result, "warps")
    (axes,) = panels(ax, 1, 8, 4)
    time = np.arange(len(result.warps)) / result.rate
    names = short_names(result.takes.name)
    is_crowded = len(names) > _MOST_NAMED_WARPS
    lines = {}
    for name, warp, fit in zip(names, result.warps.T, result.takes.fit, strict=True):
        is_named = np.isfinite(warp).any() and (not is_crowded or fit < _POOR_FIT)
        style = {"lw": 1.4, "zorder": 3} if is_named else {"lw": 0.7, "color": GREY, "alpha": 0.6}
        (line,) = axes.plot(time, warp / result.rate - time, **style)
        if is_named:
            lines[line] = literal(name)
    axes.axhline(0, color="black", lw=0.8, ls=":")
    if 0 < len(lines) <= _MOST_NAMED_WARPS:
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False, "fontsize": 8}
        axes.legend(lines, lines.values(), title="poor fit" if is_crowded else None, **place)
    axes.set(title="Warps", xlabel="time in the mean movement (s)", ylabel="delay of the take (s)")
    return figure_of(axes)


def plot_takes(result: Measurement, *, ax: Any = None) -> Figure:
    """How well each take fits: what it shares with the others, over what the median take does."""
    require(result, "warps")
    takes = result.takes
    (axes,) = panels(ax, 1, 6.5, min(max(2.5, 1.4 + 0.2 * len(takes)), 30))
    colours = [ORANGE if fit < _POOR_FIT else BLUE for fit in takes.fit]
    axes.barh(range(len(takes)), np.nan_to_num(takes.fit), color=colours)
    axes.axvline(1, color="black", lw=0.8, ls="--")
    axes.axvline(_POOR_FIT, color="black", lw=0.8, ls=":")
    notes = ["" if pairs else " (left out)" for pairs in takes.pairs]
    name_rows(
        axes, [name + note for name, note in zip(short_names(takes.name), notes, strict=True)]
    )
    axes.set_xlim(left=min(0, *np.nan_to_num(takes.fit)))
    axes.set(title=title(result), xlabel=f"fit (median take = 1, poor below {_POOR_FIT})")
    return figure_of(axes)


def plot_matrix(
    result: Pairwise | Repeats, labels: Iterable[str] | None = None, *, ax: Any = None
) -> Figure:
    """All pairs as a heat map. Cells at or below 0 are darkest, and empty ones are grey."""
    if isinstance(result, Repeats):
        matrix, sources = result.matrix, result.takes.name
    elif isinstance(result, Pairwise):
        matrix, sources = result.bps, result.takes
    else:
        raise ArgumentError("plot_matrix needs the result of pairwise or summarize_repeats")
    if matrix is None:
        raise ArgumentError("a set of so many takes has no matrix; use plot_takes")
    names = short_names(sources) if labels is None else list(labels)
    if len(names) != len(matrix):
        raise ArgumentError(f"{len(names)} labels are given for {len(matrix)} takes")
    (axes,) = panels(ax, 1, 6, 5)
    axes.set_facecolor("#dddddd")
    image = axes.imshow(matrix, vmin=0, vmax=np.nanmax(matrix, initial=1), interpolation="nearest")
    ticks = range(0, len(names), 1 + (len(names) - 1) // _MOST_TICKS)
    shown = [literal(names[tick]) for tick in ticks]
    axes.set_xticks(ticks, shown, fontsize=8, rotation=90 * (max(map(len, shown)) > 2))
    axes.set_yticks(ticks, shown, fontsize=8)
    axes.set(title=result.estimator, xlabel="given this take", ylabel="throughput of this take")
    below = "min" if np.any(matrix < 0) else "neither"
    figure_of(axes).colorbar(image, ax=axes, label="throughput (bit/s)", extend=below, shrink=0.8)
    return figure_of(axes)
