"""The text stages for one domain, loaded once and shared by any number of conversations."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sds.dialogue.common.own_manager import OwnManager
from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.manager import Manager
from sds.dialogue.registry import default_manager, load_manager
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
        """By default, the built-in town with its best manager."""
        domain = domain if isinstance(domain, Domain) else load_domain(domain)
        name = manager or default_manager(domain)
        return cls(domain, Parser(domain), load_manager(name, domain), name, Generator(domain))

    @cached_property
    def whole_turn_manager(self) -> WholeTurnManager:
        """The manager as callers meet it: hearing several acts in a turn, references, lists and rankings."""
        is_built_in = ":" not in self.manager_name
        return WholeTurnManager(
            self.domain, self.manager if is_built_in else OwnManager(self.domain, self.manager)
        )

    def with_manager(self, name: str) -> "DialogueSystem":
        return replace(self, manager=load_manager(name, self.domain), manager_name=name)
