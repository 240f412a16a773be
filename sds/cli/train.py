"""`sds train`: optimise a policy on the simulated user, or on logged calls."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from sds.callers.judge import Reward, paper_reward
from sds.cli.options import ClusterOption, DomainOption, JobsOption, JsonOption, SeedOption
from sds.cli.output import print_json
from sds.cli.progress import progress_bar
from sds.dialogue.mdp.exploring import EXPLORING, LEARNED
from sds.dialogue.policies.store import CurvePoint, coarsened
from sds.dialogue.registry import DEFAULT, TRAINED
from sds.domain import load_domain
from sds.errors import SdsError
from sds.files import read_json
from sds.parallel import start_workers
from sds.training.session import ROUND, Training

CURVE_ROWS = 20


def command(
    manager: Annotated[
        str | None, Option(metavar="NAME", help=f"One of {', '.join(TRAINED)}. Default: {DEFAULT}.")
    ] = None,
    dialogues: Annotated[
        int | None, Option(min=1, max=10_000_000, help="Default: 30,000 for his-net, or else 100,000.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Install the policy even if the old one is better.")
    ] = False,
    reward_file: Annotated[
        Path | None, Option("--reward", metavar="FILE", help="A PARADISE function: sds report's reward.json.")
    ] = None,
    from_calls: Annotated[
        list[Path] | None,
        Option(metavar="TRIAL", help=f"Learn {LEARNED} from a trial of {EXPLORING}. May be repeated."),
    ] = None,
    domain: DomainOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fine-tune his-net, or train another policy, into the domain's models/. An interrupted run resumes."""
    objective = _read_reward(reward_file)
    if from_calls:
        if manager not in (None, LEARNED) or dialogues:
            raise SdsError(f"--from-calls trains {LEARNED} on all the calls. Drop --manager and --dialogues.")
        from sds.cli.from_calls import train_from_calls

        train_from_calls(from_calls, domain, *objective, as_json=as_json)
    elif manager == LEARNED:
        raise SdsError(f"{LEARNED} learns from a trial of {EXPLORING}. Add --from-calls TRIAL.")
    else:
        training = Training(load_domain(domain), manager or DEFAULT, dialogues, seed, *objective)
        _train(training, jobs, cluster, force=force, as_json=as_json)


def _train(training: Training, jobs: int | None, cluster: str | None, *, force: bool, as_json: bool) -> None:
    dialogues = training.header.dialogues
    if training.done:
        _note(f"Resuming after {training.done:,} of {dialogues:,} dialogues.")
    with start_workers(jobs, cluster, simulating=True) as workers:
        with progress_bar(f"Training {training.header.manager}", dialogues, training.done) as advance:
            for point in training.rounds(workers):
                advance(ROUND)
                if as_json:
                    print_json(asdict(point))
        if not as_json:
            _print_curve(training.header.curve)
        rival = training.rival()
        reward = training.validate(workers)
        rival_reward = training.validate(workers, rival) if rival else None
    installed = force or rival_reward is None or reward >= rival_reward
    if installed:
        training.install()
    if as_json:
        print_json({"installed": installed, "reward": reward, "rival": rival, "rival_reward": rival_reward})
    compared = f", and the present {rival} earns {rival_reward:.2f}" if rival else ""
    _note(f"On fresh dialogues the new policy earns a mean reward of {reward:.2f}{compared}.")
    if installed:
        _note(f"Wrote {training.path}.")
    else:
        _note("So nothing was replaced. Train on more --dialogues, or add --force to install it as it is.")


def _read_reward(path: Path | None) -> tuple[Reward, str]:
    """With a name that holds its weights, so that a run is never resumed with another reward."""
    if path is None:
        return paper_reward, "paper"
    from sds.trials.paradise.reward import FittedReward

    reward = read_json(path, FittedReward)
    return reward, repr(reward)


def _print_curve(curve: tuple[CurvePoint, ...]) -> None:
    print("dialogues  errors  success  reward")
    for point in coarsened(curve, CURVE_ROWS):
        print(f"{point.dialogues:9}  {point.error_rate:6.0%}  {point.success:7.1%}  {point.reward:6.2f}")


def _note(text: str) -> None:
    print(text, file=sys.stderr)
