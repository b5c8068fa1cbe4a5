"""A plot as SVG or PNG."""

import io
import warnings
from threading import Lock

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from lutsweep.reporting.plots import GREY, Plot, Series

MAX_LEGEND_ENTRIES = 24

rcParams.update(
    {
        "text.parse_math": False,  # or $ in a name would start a formula
        "svg.fonttype": "none",
        "svg.hashsalt": "lutsweep",  # the same plot gives the same bytes
        "font.size": 8,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
)
_drawing = Lock()  # Matplotlib is not thread-safe


def picture(plot: Plot, form: str) -> bytes:
    with _drawing, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        categories = plot.y.categories or []
        height = 1 + 0.22 * len(categories) if categories else 4.2
        figure = Figure(figsize=(7, height), layout="constrained")
        axes = figure.add_subplot(xlabel=plot.x.label, ylabel=plot.y.label)
        drawn = {series.name: _draw(axes, series) for series in plot.series}
        for axis, scale, wanted in (
            (axes.xaxis, axes.set_xscale, plot.x),
            (axes.yaxis, axes.set_yscale, plot.y),
        ):
            if wanted.log and plot.series:
                scale("log")
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
                axis.set_major_formatter("{x:.10g}")
                axis.set_minor_formatter(NullFormatter())
        if categories:
            axes.set_yticks(range(len(categories)), categories)
            axes.invert_yaxis()
        axes.grid(linewidth=0.3, alpha=0.5)
        axes.set_axisbelow(True)
        if listed := [item for item in drawn.items() if item[1]][:MAX_LEGEND_ENTRIES]:
            names, handles = zip(*listed, strict=True)
            figure.legend(handles, names, loc="outside right upper", frameon=False)
        figure.supxlabel(" ".join(plot.notes), fontsize=7, color=GREY)
        content = io.BytesIO()
        undated = {"Date": None} if form == "svg" else None
        figure.savefig(content, format=form, dpi=300, metadata=undated)
    return content.getvalue()


def _draw(axes: Axes, series: Series) -> object:
    """Gives what stands for the series in the legend."""
    x, y, colour = series.x, series.y, series.colour
    match series.style:
        case "guide":
            axes.plot(x, y, "--", color=colour, linewidth=0.5, zorder=1)
            axes.annotate(
                series.name, (x[-1], y[-1]), color=colour, size=6, ha="right", va="bottom"
            )
            return None
        case "bars":
            below = [value - low for value, low in zip(x, series.low, strict=True)]
            above = [high - value for value, high in zip(x, series.high, strict=True)]
            return axes.barh(y, x, color=colour, xerr=[below, above])
        case "front":
            return axes.plot(x, y, "o-", color=colour, lw=0.8, ms=8, fillstyle="none")[0]
        case "published":
            return axes.plot(x, y, "D", color=colour, ms=4, fillstyle="none")[0]
        case style:
            return axes.plot(x, y, "o-" if style == "line" else "o", color=colour, lw=1, ms=4)[0]
