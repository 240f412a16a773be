"""A dialogue between a manager and the simulated user, at the level of acts."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from sds.acts import Act, ActType
from sds.callers.agenda import BYE, User
from sds.callers.errors import ErrorModel, semantic_errors, semantic_items
from sds.callers.goals import Goals
from sds.callers.judge import Verdict, task_completed, venue_found
from sds.dialogue.manager import Manager, Move
from sds.domain import Domain
from sds.nbest import NBest

GREETING = Move(Act(ActType.HELLO))


class SimulatedTurn(NamedTuple):
    """What the system said, what the caller answered, and what the system made of that."""

    system_act: Act
    said: Act
    heard: NBest[Act]


class Simulator:
    def __init__(self, domain: Domain) -> None:
        self._venues = domain.venues
        self._goals = Goals(domain)
        self._error_model = ErrorModel(domain.ontology)

    def caller(self, rng: Random) -> User:
        return User(self._goals, self._goals.draw(rng), rng)

    def converse(
        self,
        manager: Manager[Any],
        user: User,
        error_rate: float,
        rng: Random,
        *,
        hypotheses: int = 2,
        watch: Callable[[SimulatedTurn], object] | None = None,
    ) -> Verdict:
        """The manager hears the first `hypotheses` of each list. The caller's goodbye ends the call."""
        state, move = manager.start(), GREETING
        items = errors = 0
        while (said := user.respond(move.act)) is not None:
            heard = self._error_model.hear(said, error_rate, rng)[:hypotheses]
            items += semantic_items(said)
            errors += semantic_errors(said, heard[0][0])
            if watch:
                watch(SimulatedTurn(move.act, said, heard))
            if said == BYE:
                break
            state = manager.hear(manager.said(state, move), heard)
            move = manager.choose(state)
        found, success = venue_found(user, self._venues), task_completed(user, self._venues)
        return Verdict(found, success, user.turns, items, errors)
