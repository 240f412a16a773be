"""Draws the tasks, and balances who meets which (section 6.2.1)."""

from collections.abc import Sequence
from itertools import product
from random import Random

from sds.callers.goals import Goal, Goals, Solutions, Twist
from sds.domain import Domain
from sds.trials.plan import Assignment, Setup, Task

_KINDS = tuple(Solutions)
_TRIES = 20


def draw_tasks(domain: Domain, setup: Setup, snrs: Sequence[float], count: int) -> dict[str, Task]:
    """A task depends only on the seed, its level and its number, so a trial can grow and keep its calls.

    Tasks with no, one and several solutions take turns, and so do the voices.
    """
    goals, tasks = Goals(domain), {}
    asked: set[frozenset[object]] = set()
    for number, (level, snr) in product(range(count), enumerate(snrs)):
        rng = Random(f"trial {setup.seed} {snr:g} {number}")
        if setup.people:
            goal = _fresh_goal(goals, _KINDS[(number + level) % len(_KINDS)], asked, rng)
            voice = None
        else:
            goal = goals.draw(rng, _KINDS[number % len(_KINDS)])
            voice = setup.caller_voices[number // len(_KINDS) % len(setup.caller_voices)]
        name = task_name(snr, number)
        tasks[name] = Task(name, snr, goal, goals.solutions(goal.constraints), rng.getrandbits(32), voice)
    return tasks


def task_name(snr: float, number: int) -> str:
    return f"{snr:g}dB-{number + 1:03}"


def seats(
    managers: Sequence[str], snrs: Sequence[float], subjects: int, seed: int
) -> tuple[tuple[Assignment, ...], ...]:
    """Each subject meets each manager once at each level, and no task twice.

    Subjects come in groups, as large as the number of managers, within which every manager meets every task.
    """
    conditions = list(product(range(len(managers)), snrs))
    Random(seed).shuffle(conditions)

    def seat(subject: int) -> tuple[Assignment, ...]:
        group_start = subject - subject % len(managers)
        calls = []
        for index in _williams_row(len(conditions), subject):
            manager, snr = conditions[index]
            task = group_start + (manager + subject) % len(managers)
            calls.append(Assignment(managers[manager], task_name(snr, task)))
        return tuple(calls)

    return tuple(map(seat, range(subjects)))


def _williams_row(size: int, row: int) -> list[int]:
    """A Latin square in which each condition also follows each other one equally often.

    An odd size needs a second square, of the rows reversed.
    """
    zigzag = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]  # 0, 1, -1, 2, ...
    order = [(row + step) % size for step in zigzag]
    in_second_square = size % 2 == 1 and row // size % 2 == 1
    return order[::-1] if in_second_square else order


def _fresh_goal(goals: Goals, solutions: Solutions, asked: set[frozenset[object]], rng: Random) -> Goal:
    """A person would remember the answer to a repeated task, so repeats wait until the domain runs short."""
    for _ in range(_TRIES):
        goal = goals.draw(rng, solutions, Twist.NONE)
        if frozenset(goal.constraints) not in asked:
            break
    asked.add(frozenset(goal.constraints))
    return goal
