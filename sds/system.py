"""The text stages for one domain, loaded once and shared by any number of conversations."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.manager import Manager
from sds.dialogue.registry import DEFAULT, for_whole_turns, load_manager
from sds.domain import Domain, load_domain
from sds.generation import Generator
from sds.understanding import Parser


@dataclass(frozen=True)
class DialogueSystem:
    domain: Domain
    parser: Parser
    manager: Manager[Any]
    manager_name: str
    generator: Generator

    @classmethod
    def load(cls, domain: Domain | Path | str | None = None, manager: str | None = None) -> "DialogueSystem":
        """By default, the built-in town with `his-net`."""
        domain = domain if isinstance(domain, Domain) else load_domain(domain)
        name = manager or DEFAULT
        return cls(domain, Parser(domain), load_manager(name, domain), name, Generator(domain))

    @cached_property
    def whole_turn_manager(self) -> WholeTurnManager:
        return for_whole_turns(self.manager, self.domain)

    def with_manager(self, name: str) -> "DialogueSystem":
        return replace(self, manager=load_manager(name, self.domain), manager_name=name)
