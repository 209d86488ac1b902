"""A recording with its cuts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._cutting import Cuts
from .._sequence import Patterns
from .canvas import BLUE, GREY, figure_of, name_rows, panels, require_result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN = 4


def plot_cuts(cuts: Cuts, channels: Patterns | None = None, *, ax: Any = None) -> Figure:
    """The recording, with what was kept shaded. By default the four channels that vary most."""
    require_result(cuts, Cuts, "find_cycles(), search() or cut_at()")
    take = cuts.recording
    values = np.ma.masked_invalid(take.data[take.lead_in :])
    widest = np.argsort(-values.std(axis=0).filled(0), kind="stable")[:_SHOWN]
    shown = sorted(widest) if channels is None else take.match(channels)
    clock = take._clock()
    times = np.arange(len(take)) if clock is None else clock - clock[0]
    edges = np.append(times, 2 * times[-1] - times[max(len(times) - 2, 0)])
    (axes,) = panels(ax, 1, 11, 1.4 + 0.7 * len(shown))
    spans = list(zip(edges[cuts.start], edges[cuts.stop] - edges[cuts.start], strict=True))
    axes.broken_barh(spans, (-0.6, len(shown) + 0.2), fc=BLUE, ec="white", lw=1, alpha=0.2)
    for row, channel in enumerate(shown):
        trace = values[:, channel]
        height = (trace - trace.min()) / (np.ma.ptp(trace) or 1)
        axes.plot(times[take.lead_in :], row + 0.4 - 0.8 * height, color="black", lw=0.6)
    axes.vlines(edges[cuts.start], -0.6, len(shown) - 0.4, color=GREY, lw=0.5)
    names = take.channels or [f"channel {c + 1}" for c in range(take.shape[1])]
    name_rows(axes, [names[channel] for channel in shown])
    axes.set(
        title=f"{len(cuts)} kept (shaded); {cuts.left_out:.1%} of the recording is left out",
        xlabel="frame" if clock is None else "time (s)",
        xlim=(edges[0], edges[-1]),
    )
    return figure_of(axes)
