"""Results against the signal-to-noise ratio, at the width of a page and legible in grey."""

import io
import math
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from sds.trials.report.inference import Estimate
from sds.trials.report.results import FULL, MANAGER, REWARD, SER, SNR, WER
from sds.trials.report.table import Decibels, ReportRow, ReportTable, shown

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
_LABEL_WIDTH = 0.14
"""The share of the axis that a level's label needs."""


class Figures(NamedTuple):
    wide: bytes
    narrow: bytes
    """For a phone, with one panel above another. Both are SVG."""
    pdf: bytes


def plot_against_snr(by_level: ReportTable, managers: Sequence[str]) -> Figures:
    with rc_context({"font.size": 8.5, "text.parse_math": False, "pdf.fonttype": 42}):
        wide, narrow = (_figure(by_level, managers, columns) for columns in (2, 1))
        return Figures(_saved(wide, "svg"), _saved(narrow, "svg"), _saved(wide, "pdf"))


def places_on_axis(levels: Sequence[float]) -> dict[float, float]:
    """Where each level stands, from 0 to 1: to scale, or evenly if their labels would touch."""
    levels = sorted(levels)
    span = levels[-1] - levels[0] or 1.0
    if all(higher - lower >= _LABEL_WIDTH * span for lower, higher in pairwise(levels)):
        return {level: (level - levels[0]) / span for level in levels}
    return {level: number / (len(levels) - 1) for number, level in enumerate(levels)}


def _figure(by_level: ReportTable, managers: Sequence[str], columns: int) -> Figure:
    panels = [heading for heading in _PANELS if any(row[heading] is not None for row in by_level.rows)]
    lines = {name: rows for name in managers if (rows := [r for r in by_level.rows if r[MANAGER] == name])}
    height = math.ceil(len(panels) / columns)
    layout = ConstrainedLayoutEngine(hspace=0.06, wspace=0.06)
    figure = Figure((3.25 * columns, 0.3 + 2.4 * height), layout=layout)
    for number, heading in enumerate(panels, 1):
        _panel(figure.add_subplot(height, columns, number), heading, list(lines.values()))
    handles = figure.axes[0].get_legend_handles_labels()[0]
    across = 5 if columns > 1 else 2
    figure.legend(handles, lines, loc="outside upper center", ncols=across, frameon=False, handlelength=3)
    return figure


def _panel(axes: Axes, heading: str, lines: Sequence[Sequence[ReportRow]]) -> None:
    places = places_on_axis(list({_snr(row) for rows in lines for row in rows}))
    styles = zip(lines, cycle(_COLOURS), cycle(_MARKERS), cycle(_LINES))
    for number, (rows, colour, marker, line) in enumerate(styles):
        points = {_snr(row): point for row in rows if (point := _estimate(row, heading))}
        shift = (number - (len(lines) - 1) / 2) * _DODGE
        below = [_reach(point.value, point.low) for point in points.values()]
        above = [_reach(point.value, point.high) for point in points.values()]
        axes.errorbar(
            [places[snr] + shift for snr in points],
            [point.value for point in points.values()],
            [below, above],
            label=str(number),
            color=colour,
            marker=marker,
            linestyle=line,
            markersize=4,
            linewidth=1.2,
            elinewidth=0.7,
        )
    span = max(places) - min(places)
    to_scale = all(
        math.isclose(min(places) + place * span, level, abs_tol=1e-9) for level, place in places.items()
    )
    axes.set(xlabel=SNR if to_scale else f"{SNR}, not to scale", ylabel=_PANELS[heading])
    axes.set_xlim(-1 / 12, max(places.values()) + 1 / 12)
    crowded = len(places) - 1 > 1 / _LABEL_WIDTH
    axes.set_xticks(
        list(places.values()),
        [shown(Decibels(level), SNR).text for level in places],
        rotation=90 if crowded else 0,
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", linewidth=0.4, color="0.88")
    if heading in (WER, SER):
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])


def _snr(row: ReportRow) -> float:
    return float(str(row[SNR]))


def _estimate(row: ReportRow, heading: str) -> Estimate | None:
    cell = row[heading]
    return cell if isinstance(cell, Estimate) else Estimate(cell) if isinstance(cell, float) else None


def _reach(value: float, end: float | None) -> float:
    return 0.0 if end is None else abs(end - value)


def _saved(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind)
    return file.getvalue()
