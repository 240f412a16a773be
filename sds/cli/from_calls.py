"""`sds train --from-calls`: learn a policy from a trial, and show what was learned."""

import sys
from collections.abc import Sequence
from pathlib import Path

from sds.callers.judge import Reward
from sds.cli.output import print_json
from sds.dialogue.mdp.exploring import LEARNED, Choice, Situation
from sds.dialogue.policies.store import PolicyHeader, write_arrays
from sds.dialogue.registry import policy_path
from sds.domain import load_domain
from sds.training.logged_calls import Solution, read_episodes
from sds.trials.store import Trial

WELL_TRIED = 10
"""A choice that was made less often than this in a situation is little more than a guess there."""


def train_from_calls(
    folders: Sequence[Path], domain_folder: Path | None, reward: Reward, reward_name: str, *, as_json: bool
) -> None:
    """The policy goes to the trial's own domain, unless another with the same ontology is named."""
    trials = [Trial.open(folder) for folder in folders]
    domain = load_domain(domain_folder) if domain_folder else trials[0].domain
    episodes = read_episodes(trials, domain)
    solution, path = Solution.of(episodes, reward), policy_path(LEARNED, domain)
    header = PolicyHeader(LEARNED, domain.ontology.fingerprint, 0, len(episodes), reward_name)
    write_arrays(path, header, solution.policy())
    (_print_lines if as_json else _print_table)(solution)
    thin = sum(count < WELL_TRIED for count in solution.visits.values())
    print(
        f"{len(episodes)} calls made {solution.visits.total()} choices in {len(solution.values)} situations. "
        f"{thin} of the {len(solution.visits)} values rest on fewer than {WELL_TRIED} tries.\n"
        f"Wrote {path}. Use it with --manager {LEARNED}.",
        file=sys.stderr,
    )


def _print_lines(solution: Solution) -> None:
    for situation, values in sorted(solution.values.items()):
        tried = {
            _name(choice): {"value": round(value, 3), "tries": solution.visits[situation, choice]}
            for choice, value in sorted(values.items())
        }
        features = dict(zip(Situation._fields, situation, strict=True))
        print_json({"situation": features, "choice": _name(solution.best(situation)), "tried": tried})


def _print_table(solution: Solution) -> None:
    """Each value is followed by the number of tries behind it."""
    print(*Situation._fields, *(f"{_name(choice):>10}" for choice in Choice), " policy")
    for situation, values in sorted(solution.values.items()):
        features = (
            f"{int(value):{len(name)}}" for name, value in zip(Situation._fields, situation, strict=True)
        )
        tried = (f"{values[c]:.1f} ({solution.visits[situation, c]})" if c in values else "" for c in Choice)
        print(*features, *(f"{cell:>10}" for cell in tried), "", _name(solution.best(situation)))


def _name(choice: int) -> str:
    return Choice(choice).name.lower()
