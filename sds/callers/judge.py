"""How a dialogue went (sections 5.1 and 6.1). The database is the judge, not the caller or the manager."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from sds.acts import DONTCARE, NAME, NO_MATCH, NONE, Act
from sds.callers.goals import Goal
from sds.callers.listener import Listener
from sds.domain import Venues

SUCCESS_REWARD = 20


class Verdict(NamedTuple):
    found: bool
    """Partial completion: the last venue offered meets the final goal."""
    success: bool
    """Full completion: every request was also answered, truly, for that venue."""
    turns: int
    items: int
    """How many semantic items the caller said."""
    errors: int
    """Substitutions, deletions and insertions of them in the top hypotheses."""


Reward: TypeAlias = Callable[[Verdict], float]


def paper_reward(outcome: Verdict) -> float:
    return SUCCESS_REWARD * outcome.success - outcome.turns


def venue_found(user: Listener, venues: Venues) -> bool:
    if user.venue is None or user.venue == user.unwanted:
        return False
    return bool(venues.having(NAME, user.venue) & venues.matching(user.goal.constraints))


def task_completed(user: Listener, venues: Venues) -> bool:
    if user.venue is None or not venue_found(user, venues):
        return False
    venue, told = venues.named(user.venue), user.told[user.venue]
    return all(
        told.get(key) and set(told[key]) <= set(venue.values(key) or [NONE]) for key in user.goal.requests
    )


def rules_out(act: Act, goal: Goal, venues: Venues) -> bool:
    """Whether the act truly says that nothing meets the task, and not some goal that was misheard."""
    claim = [item for item in act.valued if item != NO_MATCH and item.value != DONTCARE]
    return act.is_no_match and set(claim) <= set(goal.constraints) and not venues.matching(claim)
