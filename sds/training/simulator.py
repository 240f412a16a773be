"""A dialogue between a manager and the simulated user, at the level of acts."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sds.acts import Act, together
from sds.callers.errors import semantic_errors, semantic_items
from sds.callers.habits import KINDS
from sds.callers.judge import Verdict, task_completed, venue_found
from sds.callers.noisy_line import ErrorModel, NoisyLine
from sds.callers.population import Population
from sds.callers.slips import Slips
from sds.callers.user import BYE, User
from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.manager import GREETING, Move
from sds.domain import Domain
from sds.nbest import NBest


class SimulatedTurn(NamedTuple):
    """What the system said, what the caller answered, and what the system made of that."""

    system_act: Act
    said: Act
    heard: NBest[Act]

    def __str__(self) -> str:
        heard = "  ".join(f"{'right' if act == self.said else act} {p:.2f}" for act, p in self.heard)
        return f"  system: {self.system_act}\n  caller: {self.said}  heard: {heard}"


class Simulator:
    """Makes callers, and the lines that they call on, for one domain."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._population, self._slips = Population(domain), Slips(domain)

    def call(
        self,
        manager: WholeTurnManager,
        error_model: ErrorModel,
        rng: Random,
        kinds: Sequence[str] = tuple(KINDS),
        hypotheses: int = 2,
    ) -> "SimulatedCall":
        """A new call, in which the manager hears the first `hypotheses` of each list."""
        user = self._population.caller(rng, kinds)
        return SimulatedCall(self.domain, manager, user, NoisyLine(self._slips, error_model, rng), hypotheses)


class SimulatedCall:
    """One call, a turn at a time. Evaluation, training and the Gymnasium environment all run on it."""

    def __init__(
        self, domain: Domain, manager: WholeTurnManager, user: User, line: NoisyLine, hypotheses: int
    ) -> None:
        self.user = user
        self.turns: list[SimulatedTurn] = []
        self.over = False
        self._venues, self._line, self._hypotheses = domain.venues, line, hypotheses
        self._manager = manager
        self._state = self._manager.start()
        self.say(GREETING)

    def choose(self) -> Move:
        """What the manager would say now. Asking changes nothing."""
        return self._manager.choose(self._state)

    def say(self, move: Move) -> None:
        """The caller answers the move and the manager hears the answer, unless the call has ended."""
        system_act = (
            together([move.act, *move.before, *move.after]) if move.before or move.after else move.act
        )
        said = self.user.respond(system_act)
        if said is not None:
            self.turns.append(SimulatedTurn(system_act, said, self._line.hear(said)[: self._hypotheses]))
        self.over = said in (None, BYE)
        if not self.over:
            self._state = self._manager.hear(self._manager.said(self._state, move), self.turns[-1].heard)

    def finish(self) -> Verdict:
        """Let the manager talk until the call ends, and judge it."""
        while not self.over:
            self.say(self.choose())
        return Verdict(
            venue_found(self.user, self._venues),
            task_completed(self.user, self._venues),
            self.user.turns,
            sum([semantic_items(turn.said) for turn in self.turns]),
            sum([semantic_errors(turn.said, turn.heard[0][0]) for turn in self.turns]),
        )
