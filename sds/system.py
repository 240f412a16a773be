"""The text stages for one domain, loaded once and shared by any number of conversations."""

import gc
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sds.acts import Act, ActType, Item
from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.manager import Manager
from sds.dialogue.registry import DEFAULT, for_whole_turns, load_for_callers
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
    def load(
        cls, domain: Domain | Path | str | None = None, manager: str | None = None, *, prepared: bool = True
    ) -> "DialogueSystem":
        """By default, the built-in town with `his-net`. One that is not `prepared` loads sooner."""
        domain = domain if isinstance(domain, Domain) else load_domain(domain)
        name = manager or DEFAULT
        system = cls(domain, Parser(domain), load_for_callers(name, domain), name, Generator(domain))
        if prepared:
            system.prepare()
        return system

    def prepare(self) -> None:
        """Do now whatever some turn would otherwise have to wait for."""
        self.domain.venues.prepare()
        self.parser.prepare()
        # Saying all that is known of one venue compiles the patterns by which values are pronounced.
        facts = next(iter(self.domain.venues)).facts
        items = tuple(Item(attribute, values[0]) for attribute, values in facts.items())
        self.generator.say(self.domain.ontology.known(Act(ActType.INFORM, items)))
        if gc.isenabled():
            gc.collect()  # So many new objects make a full collection due, and it takes as long as 30 turns.

    @cached_property
    def whole_turn_manager(self) -> WholeTurnManager:
        return for_whole_turns(self.manager, self.domain)

    def with_manager(self, name: str) -> "DialogueSystem":
        return replace(self, manager=load_for_callers(name, self.domain), manager_name=name)
