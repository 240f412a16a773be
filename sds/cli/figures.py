"""`sds figures`: redraw the paper's figures 10 to 12."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sds.callers.noisy_line import ErrorModel
from sds.cli.options import ClusterOption, DomainOption, JobsOption, SeedOption
from sds.cli.progress import progress_bar
from sds.dialogue.registry import TRAINED, manager_names, read_policy
from sds.domain import load_domain
from sds.files import write_text
from sds.parallel import start_workers
from sds.training.evaluation import Condition, bench_for, evaluate
from sds.training.figures import ABLATED, ERROR_RATES, draw_learning, draw_results, lines_for


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where the figures and their numbers go.")],
    dialogues: Annotated[int, Option(min=1, max=10_000_000, help="For each point.")] = 3000,
    domain: DomainOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Plot success and reward against the error rate, the user action model's effect, and learning curves."""
    town = load_domain(domain)
    trained = [name for name in TRAINED if name in (ABLATED, *manager_names(town))]
    draw_learning({name: read_policy(name, town)[0].curve for name in trained}, folder / "learning.png")
    lines = lines_for(town)
    results: dict[str, list[dict[str, Any]]] = {}
    total = len(lines) * len(ERROR_RATES) * dialogues
    with (
        start_workers(jobs, cluster, simulating=True) as workers,
        progress_bar("Simulating", total) as advance,
    ):
        for name, line in lines.items():
            bench = bench_for(town, line.load)
            conditions = [
                Condition(ErrorModel(rate), dialogues, seed, line.hypotheses) for rate in ERROR_RATES
            ]
            results[name] = [evaluate(bench, each, workers, advance).as_json() for each in conditions]
    numbers = [json.dumps({"manager": name, **point}) for name, points in results.items() for point in points]
    write_text(folder / "figures.jsonl", "\n".join(numbers) + "\n")
    draw_results(results, folder)
    print(f"Wrote the figures and their numbers to {folder}.", file=sys.stderr)
