"""The calls that are open, and the little that they share: models, threads and limits."""

import os
import secrets
import time
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any

from sds.audio.noise import KINDS, Noise, load_noise
from sds.call import Engine
from sds.dialogue.registry import DEFAULT, manager_names
from sds.errors import SdsError
from sds.web.conversation import WebConversation
from sds.web.explaining import Explainer
from sds.web.limits import Limits, RefusalError

_MDP = "mdp-hdc"
"""It keeps just what it is told, so it also serves to note what a typist meant."""


@dataclass
class OpenCall:
    """One dialogue, whose turns may be typed, spoken or uploaded, in any mix."""

    id: str
    engine: Engine
    conversation: WebConversation
    explainer: Explainer | None = None
    """Set if the client wants each turn explained, as the page does."""
    last_view: dict[str, Any] | None = None
    """The last turn as it was sent, for a client that missed it."""
    turns: int = 0
    ended: bool = False
    busy: bool = False
    used: float = field(default_factory=time.monotonic)


def rival_of(manager: str) -> str:
    """The manager to compare it with: a POMDP for an MDP, and an MDP for any other."""
    return DEFAULT if manager.startswith("mdp-") else _MDP


class Exchange:
    """Only the event loop's thread uses it, so it needs no locks."""

    def __init__(
        self, engine: Engine, limits: Limits, noise_file: Path | None = None, record: Path | None = None
    ) -> None:
        self.engine, self.limits, self.record = engine, limits, record
        self.managers = list(
            dict.fromkeys([*manager_names(engine.system.domain), engine.system.manager_name])
        )
        self.noises = {kind: kind for kind in KINDS} | (
            {noise_file.name: str(noise_file)} if noise_file else {}
        )
        """Clients choose managers and noises by name from these, and can't name a module or a file."""
        self.pool = ThreadPoolExecutor(2 * (os.cpu_count() or 1))
        """For live calls alone, so that an upload can't hold them up. More threads would only hold memory."""
        self.explainer = Explainer(engine.system.domain)
        self._engines = {engine.system.manager_name: engine}
        self._calls: OrderedDict[str, OpenCall] = OrderedDict()
        self._voice_calls = 0

    def open(self, manager: str | None, *, explain: bool = False) -> OpenCall:
        while self._calls and self._expired(oldest := next(iter(self._calls.values()))):
            self.close(oldest)
        if len(self._calls) >= self.limits.calls:
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "Too many calls are open. Try again later.")
        engine = self._engine(manager or self.engine.system.manager_name)
        listeners = (rival_of(engine.system.manager_name), _MDP) if explain else ()
        conversation = WebConversation(engine.system, *(self._engine(name).system for name in listeners))
        call = OpenCall(secrets.token_urlsafe(16), engine, conversation, self.explainer if explain else None)
        self._calls[call.id] = call
        return call

    def find(self, call_id: str) -> OpenCall:
        call = self._calls.get(call_id)
        if call is None or self._expired(call):
            raise RefusalError(HTTPStatus.NOT_FOUND, "That call has ended. Start a new one.")
        return call

    def close(self, call: OpenCall) -> None:
        self._calls.pop(call.id, None)

    @contextmanager
    def using(self, call: OpenCall, *, voice: bool) -> Iterator[None]:
        """Have the call to oneself for a while and, with `voice`, one of the places for voice calls."""
        if call.busy:
            raise RefusalError(HTTPStatus.CONFLICT, "That call is busy. Wait for its reply, or hang up.")
        if voice and self._voice_calls >= self.limits.voice_calls:
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "All voice lines are busy. Try again later.")
        call.busy = True
        self._voice_calls += voice
        try:
            yield
        finally:
            call.busy, call.used = False, time.monotonic()
            self._voice_calls -= voice
            if call.ended:
                self.close(call)
            elif call.id in self._calls:
                self._calls.move_to_end(call.id)

    def check_turns_left(self, call: OpenCall) -> None:
        if call.turns >= self.limits.turns:
            call.ended = True
            message = f"A call may have {self.limits.turns} turns. Start a new one."
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message)

    def count_turn(self, call: OpenCall) -> None:
        self.check_turns_left(call)
        call.turns += 1

    def noise(self, name: str) -> Noise:
        """Each use starts somewhere else in the noise, as it would in a real room."""
        if name not in self.noises:
            raise SdsError(f"There is no noise called {name!r}. Use {', '.join(self.noises)}.")
        return load_noise(self.noises[name], secrets.randbelow(2**31))

    def _engine(self, manager: str) -> Engine:
        if manager not in self.managers:
            raise SdsError(f"There is no manager called {manager!r}. Use {', '.join(self.managers)}.")
        if manager not in self._engines:
            self._engines[manager] = self.engine.with_manager(manager)
        return self._engines[manager]

    def _expired(self, call: OpenCall) -> bool:
        return not call.busy and time.monotonic() - call.used > self.limits.idle_seconds
