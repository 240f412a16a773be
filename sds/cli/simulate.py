"""`sds simulate`: evaluate managers on the simulated user."""

import sys
from functools import partial
from itertools import islice
from typing import Annotated, Any

from typer import Option

from sds.callers.habits import KINDS, kinds_named
from sds.callers.noisy_line import FITTED_PERSISTENCE, STYLES, ErrorModel
from sds.cli.options import ClusterOption, DomainOption, JobsOption, JsonOption, SeedOption
from sds.cli.output import print_json
from sds.cli.progress import progress_bar
from sds.dialogue.registry import DEFAULT, load_manager
from sds.domain import load_domain
from sds.parallel import start_workers
from sds.training.evaluation import Bench, Condition, SimulationResult, bench_for, evaluate

_ROW = "{:<{width}}  {:>6}  {:>8}  {:>9}  {:>22}  {:>14}  {:>5}  {:>7}"
_HEADINGS = (
    "manager",
    "errors",
    "measured",
    "dialogues",
    "success (95% interval)",
    "reward",
    "turns",
    "CPU s",
)


def command(
    managers: Annotated[
        list[str] | None,
        Option("--manager", metavar="NAME", help="A name or module:object. Repeatable. Default: his-net."),
    ] = None,
    error_rates: Annotated[
        list[float] | None,
        Option("--error-rate", metavar="RATE", help="Semantic errors, 0 to 0.9. Repeatable. Default: 0.25."),
    ] = None,
    persistence: Annotated[
        float, Option(metavar="P", help="How often a thing said again is heard as before, from 0 to 1.")
    ] = FITTED_PERSISTENCE,
    errors: Annotated[str, Option(metavar="STYLE", help=f"One of {', '.join(STYLES)}.")] = ErrorModel.style,
    callers: Annotated[
        list[str] | None,
        Option(metavar="KIND", help=f"{', '.join(KINDS)}; trained or held-out. Repeatable. Default: all."),
    ] = None,
    dialogues: Annotated[int, Option(min=1, max=10_000_000, help="For each manager and error rate.")] = 1000,
    one_best: Annotated[bool, Option("--one-best", help="Give managers only the top hypothesis.")] = False,
    failures: Annotated[int, Option(min=0, help="Print this many failed dialogues of each condition.")] = 0,
    domain: DomainOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Evaluate managers on the simulated user. Every condition meets the same goals."""
    town = load_domain(domain)
    hypotheses, kinds = 1 if one_best else 2, kinds_named(callers or ())
    conditions = [
        Condition(ErrorModel(rate, persistence, errors), dialogues, seed, hypotheses, kinds)
        for rate in error_rates or [0.25]
    ]
    benches = {name: bench_for(town, partial(load_manager, name)) for name in managers or [DEFAULT]}
    for bench in benches.values():
        bench.get()  # A bad name is refused before any work is done.
    width = max(map(len, [*benches, _HEADINGS[0]]))
    with start_workers(jobs, cluster, simulating=True) as workers:
        if not as_json:
            print(_ROW.format(*_HEADINGS, width=width))
        for name, bench in benches.items():
            for condition in conditions:
                with progress_bar(f"{name} at {condition.error_model.error_rate:.0%}", dialogues) as advance:
                    result = evaluate(bench, condition, workers, advance)
                if as_json:
                    print_json({"manager": name, **result.as_json()})
                else:
                    print(_ROW.format(name, *_cells(result.as_json()), width=width), flush=True)
                _print_failures(bench.get(), result, failures)


def _cells(line: dict[str, Any]) -> list[str]:
    low, high = line["success_interval"]
    margin = line["reward_interval"][1] - line["reward"]
    return [
        f"{line['error_rate']:.1%}",
        f"{line['measured_error_rate']:.1%}",
        str(line["dialogues"]),
        f"{line['success']:.1%} ({100 * low:.1f} to {100 * high:.1f})",
        f"{line['reward']:.2f} +/- {margin:.2f}",
        f"{line['turns']:.1f}",
        f"{line['cpu_seconds']:.1f}",
    ]


def _print_failures(bench: Bench, result: SimulationResult, count: int) -> None:
    failed = (number for number, outcome in enumerate(result.outcomes) if not outcome.success)
    for number in islice(failed, count):
        call = bench.call(result.condition, number)
        call.finish()
        wanted = ",".join(map(str, call.user.goal.constraints))
        print(f"\nDialogue {number}, whose caller in the end wanted {wanted}", file=sys.stderr)
        print(*call.turns, sep="\n", file=sys.stderr)
