"""What all figures share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._errors import ArgumentError, OptionError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which people with colour blindness can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#777777"

LEGEND_ABOVE = {
    "loc": "lower center",
    "bbox_to_anchor": (0.5, 1),
    "borderaxespad": 0,
    "frameon": False,
    "fontsize": 9,
}


def require_result(given: object, kind: type, source: str) -> None:
    if not isinstance(given, kind):
        raise OptionError(f"this figure needs the result of {source}, not {type(given).__name__}")


def panels(ax: Any, count: int, width: float, height: float) -> list[Any]:
    """The caller's axes, or a row of new ones on a figure of this size in inches."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(1, count, figsize=(width, height), layout="constrained")[1]
    axes = list(np.ravel(ax))
    if len(axes) != count:
        raise ArgumentError(f"this figure needs {count} axes, not {len(axes)}")
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    return axes


def figure_of(ax: Any) -> Figure:
    figure: Figure = ax.figure
    return figure


def literal(text: object) -> str:
    """Keeps matplotlib from reading a name as a formula."""
    return str(text).replace("$", r"\$")


def series_colour(number: int) -> str:
    return (BLUE, ORANGE, GREEN)[number] if number < 3 else f"C{number}"


def shades(count: int) -> Any:
    """Colours for ordered values."""
    from matplotlib import colormaps

    return colormaps["viridis"](np.linspace(0, 0.85, count))


def name_rows(ax: Any, names: list[str]) -> None:
    """Labels the rows 0, 1, ... from the top down."""
    size = 7 if len(names) > 20 else None
    ax.set_yticks(range(len(names)), [literal(name) for name in names], fontsize=size)
    ax.set_ylim(len(names) - 0.4, -0.6)
