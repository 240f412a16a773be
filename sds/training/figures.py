"""The paper's figures 10 to 12, and the learning curves of the trained policies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.manager import HisManager
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Manager
from sds.dialogue.policies.store import CurvePoint, coarsened
from sds.dialogue.registry import load_manager, manager_names
from sds.domain import Domain
from sds.files import replacing

ERROR_RATES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)
ABLATED = "his-tra"
"""Figure 12 takes this manager's user action model apart, and leaves its policy as it is."""

Results: TypeAlias = Mapping[str, Sequence[Mapping[str, Any]]]
"""For each line of a figure, its points as `sds simulate --json` prints them."""


class FigureLine(NamedTuple):
    load: Callable[[Domain], Manager[Any]]
    hypotheses: int = 2


def lines_for(domain: Domain) -> dict[str, FigureLine]:
    """Every manager that the domain has, and then figure 12's variants."""
    lines = {name: FigureLine(partial(load_manager, name)) for name in manager_names(domain)}
    bigram_only = TrackerParameters(item_match=False)
    return lines | {
        f"{ABLATED}, 1-best": FigureLine(partial(load_manager, ABLATED), hypotheses=1),
        f"{ABLATED}, bigram only": FigureLine(partial(_ablated, bigram_only)),
        f"{ABLATED}, no user action model": FigureLine(
            partial(_ablated, replace(bigram_only, bigram_power=0))
        ),
    }


def draw_results(results: Results, folder: Path) -> None:
    managers = {name: points for name, points in results.items() if "," not in name}
    variants = {name: points for name, points in results.items() if name.partition(",")[0] == ABLATED}
    _draw(managers, "success", "Success (the paper's figure 10)", folder / "figure10.png")
    _draw(managers, "reward", "Reward (the paper's figure 11)", folder / "figure11.png")
    _draw(variants, "success", "The user action model (the paper's figure 12)", folder / "figure12.png")


def draw_learning(curves: Mapping[str, Sequence[CurvePoint]], path: Path) -> None:
    figure = Figure(figsize=(7, 5.5), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    for name, curve in curves.items():
        points = coarsened(curve, 50)
        dialogues = [point.dialogues for point in points]
        above.plot(dialogues, [point.reward for point in points], label=name)
        below.plot(dialogues, [point.error_rate for point in points])
    above.set(title="Learning curves, exploration included", ylabel="Mean reward")
    below.set(xlabel="Training dialogues", ylabel="Mean error rate")
    below.yaxis.set_major_formatter(PercentFormatter(1))
    _save(figure, above, path)


def _ablated(parameters: TrackerParameters, domain: Domain) -> HisManager:
    whole = load_manager(ABLATED, domain)
    assert isinstance(whole, HisManager)
    return HisManager(domain, Tracker(domain, parameters, load_bigram()), whole.policy)


def _draw(results: Results, measure: str, title: str, path: Path) -> None:
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for (name, points), marker in zip(results.items(), "osv^DP", strict=False):
        rates = [point["error_rate"] for point in points]
        style = "--" if name.startswith("mdp") else "-"
        (line,) = axes.plot(rates, [p[measure] for p in points], style, marker=marker, ms=4, label=name)
        lows, highs = zip(*(point[f"{measure}_interval"] for point in points), strict=True)
        axes.fill_between(rates, lows, highs, color=line.get_color(), alpha=0.15, linewidth=0)
    axes.set(title=title, xlabel="Semantic error rate", ylabel=f"Mean {measure}, with its 95% interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if measure == "success":
        axes.locator_params("y", steps=[1, 2, 5, 10])
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _save(figure, axes, path)


def _save(figure: Figure, axes: Axes, path: Path) -> None:
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=130)
