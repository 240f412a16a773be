"""Results against the signal-to-noise ratio, at the width of a page and legible in grey."""

import io
from collections.abc import Sequence
from itertools import cycle

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from sds.trials.report.inference import Estimate
from sds.trials.report.results import FULL, MANAGER, REWARD, SER, SNR, WER
from sds.trials.report.table import ReportTable, Row

_PANELS = {
    FULL: "Full completion (%)",
    REWARD: "Mean reward",
    WER: "Word error rate (%)",
    SER: "Semantic error rate (%)",
}
_COLOURS = ("#D55E00", "#0072B2", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
_MARKERS = "osD^v"
_LINES = (":", "--", "-.", "-")
_DODGE = 0.014
"""Managers stand this share of the axis apart, so that their intervals don't hide each other."""


def plot_against_snr(by_level: ReportTable, managers: Sequence[str], formats: Sequence[str]) -> list[bytes]:
    panels = [heading for heading in _PANELS if any(row[heading] is not None for row in by_level.rows)]
    lines = {name: rows for name in managers if (rows := [r for r in by_level.rows if r[MANAGER] == name])}
    with rc_context({"font.size": 8.5, "text.parse_math": False, "pdf.fonttype": 42}):
        height = (len(panels) + 1) // 2
        figure = Figure((6.5, 0.3 + 2.4 * height), layout=ConstrainedLayoutEngine(hspace=0.06, wspace=0.06))
        for number, heading in enumerate(panels, 1):
            _panel(figure.add_subplot(height, 2, number), heading, list(lines.values()))
        handles = figure.axes[0].get_legend_handles_labels()[0]
        figure.legend(handles, lines, loc="outside upper center", ncols=5, frameon=False, handlelength=3)
        return [_saved(figure, name) for name in formats]


def _panel(axes: Axes, heading: str, lines: Sequence[Sequence[Row]]) -> None:
    levels = sorted({_snr(row) for rows in lines for row in rows})
    span = levels[-1] - levels[0] or 1.0
    styles = zip(lines, cycle(_COLOURS), cycle(_MARKERS), cycle(_LINES))
    for number, (rows, colour, marker, line) in enumerate(styles):
        points = {_snr(row): point for row in rows if (point := _estimate(row, heading))}
        shift = (number - (len(lines) - 1) / 2) * _DODGE * span
        spread = [
            [_reach(p.value, p.low) for p in points.values()],
            [_reach(p.value, p.high) for p in points.values()],
        ]
        axes.errorbar(
            [snr + shift for snr in points],
            [point.value for point in points.values()],
            spread,
            label=str(number),
            color=colour,
            marker=marker,
            linestyle=line,
            markersize=4,
            linewidth=1.2,
            elinewidth=0.7,
        )
    axes.set(xlabel=SNR, ylabel=_PANELS[heading], xlim=(levels[0] - span / 12, levels[-1] + span / 12))
    axes.set_xticks(levels, [f"{level:g}" for level in levels])
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", linewidth=0.4, color="0.88")
    if heading in (WER, SER):
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])


def _snr(row: Row) -> float:
    return float(str(row[SNR]))


def _estimate(row: Row, heading: str) -> Estimate | None:
    cell = row[heading]
    return cell if isinstance(cell, Estimate) else Estimate(cell) if isinstance(cell, float) else None


def _reach(value: float, end: float | None) -> float:
    return 0.0 if end is None else abs(end - value)


def _saved(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind)
    return file.getvalue()
