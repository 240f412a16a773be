"""Partial and full completion (section 6.2.2), judged on the system acts that the caller was played."""

from collections.abc import Sequence

from sds.acts import Act
from sds.callers.goals import Goal
from sds.callers.judge import rules_out, task_completed, venue_found
from sds.callers.listener import Listener
from sds.callers.user import User
from sds.domain import Domain, Venues
from sds.trials.result import Completion, Result, Utterance


class Progress:
    """Follows a synthesised caller, who is judged as in simulation: on their goal and venue at the end."""

    def __init__(self, user: User, venues: Venues) -> None:
        self._user, self._venues = user, venues
        self._found: dict[tuple[Goal, str | None], int] = {}
        self._completed: dict[tuple[Goal, str | None], int] = {}
        """The first turn by which each goal was met by each venue."""

    def hear(self, system_act: Act, turns: int) -> None:
        user = self._user
        user.note(system_act)
        if venue_found(user, self._venues):
            self._found.setdefault((user.goal, user.venue), turns)
        if task_completed(user, self._venues):
            self._completed.setdefault((user.goal, user.venue), turns)

    def result(self, utterances: Sequence[Utterance]) -> Result:
        user = self._user

        def completion(done: bool, firsts: dict[tuple[Goal, str | None], int]) -> Completion:
            return Completion(done, firsts.get((user.goal, user.venue), user.turns) if done else user.turns)

        partial = completion(venue_found(user, self._venues), self._found)
        full = completion(task_completed(user, self._venues), self._completed)
        told = user.told.get(user.venue or "", {})
        return Result(partial, full, user.turns, user.goal, user.venue, told, tuple(utterances))


def judge_person(
    domain: Domain, goal: Goal, played: Sequence[tuple[int, Act]], utterances: Sequence[Utterance]
) -> Result:
    """`played` has each system act with the number of the caller's turns before it.

    A person may go on to explore once the task is done, so any venue of the call can complete it. If the task
    has no solution, saying so completes it.
    """
    listener = Listener(goal)
    partial = full = Completion(False, len(utterances))
    venue = None
    for turns, act in played:
        listener.note(act)
        no_match = rules_out(act, goal, domain.venues)
        if no_match or venue_found(listener, domain.venues):
            venue = None if no_match else listener.venue
            partial = partial if partial.done else Completion(True, turns)
        if no_match or task_completed(listener, domain.venues):
            full = Completion(True, turns)
            break
    venue = venue if partial.done else listener.venue
    told = listener.told.get(venue or "", {})
    return Result(partial, full, len(utterances), goal, venue, told, tuple(utterances))
