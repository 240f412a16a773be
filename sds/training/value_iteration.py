"""Estimates a Markov decision process by counting, and solves Bellman's equation by value iteration."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from statistics import fmean
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sds.errors import SdsError

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)

_SETTLED = 1e-9
_MOST_SWEEPS = 100_000


class Effect(NamedTuple, Generic[State]):
    """What an action does in a state: R(s, a) and P(s' | s, a). A state with no actions ends the dialogue."""

    reward: float
    successors: Mapping[State, float]


Mdp: TypeAlias = Mapping[State, Mapping[Action, Effect[State]]]


def estimate(transitions: Iterable[tuple[State, Action, float, State]]) -> Mdp[State, Action]:
    """P(s' | s, a) = C(s, a, s') / C(s, a), and the mean reward."""
    seen: dict[tuple[State, Action], list[tuple[float, State]]] = {}
    for state, action, reward, successor in transitions:
        seen.setdefault((state, action), []).append((reward, successor))
    mdp: dict[State, dict[Action, Effect[State]]] = {}
    for (state, action), results in seen.items():
        rewards, successors = zip(*results, strict=True)
        chances = {successor: count / len(results) for successor, count in Counter(successors).items()}
        mdp.setdefault(state, {})[action] = Effect(fmean(rewards), chances)
    return mdp


def value_iteration(mdp: Mdp[State, Action]) -> dict[State, dict[Action, float]]:
    """Q(s, a). Dialogues end, and their length has a cost of its own, so nothing is discounted."""
    values: dict[State, float] = {}
    for _ in range(_MOST_SWEEPS):
        q = {
            state: {action: _expected(effect, values) for action, effect in effects.items()}
            for state, effects in mdp.items()
        }
        before, values = values, {state: max(q[state].values(), default=0.0) for state in mdp}
        if all(abs(value - before.get(state, 0.0)) < _SETTLED for state, value in values.items()):
            return q
    raise SdsError("The values don't settle. Let every state lead to an end, and no loop earn a reward.")


def _expected(effect: Effect[State], values: Mapping[State, float]) -> float:
    return effect.reward + sum(p * values.get(state, 0.0) for state, p in effect.successors.items())
