"""What is already known about the columns and values that many guides share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sds.domain import THESAURUS
from sds.files import read_toml
from sds.generation.templates import Wording
from sds.understanding.phrasal.phrasebook import Phrasebook


class Entry(Wording):
    """An attribute of `thesaurus.toml`: how to speak of it, and how to recognise its column."""

    headed: str
    """A pattern for the whole heading, in lower case and with its numbers in words."""
    is_feature: bool = False
    """Whether its column usually says yes or no."""


@dataclass(frozen=True)
class Thesaurus:
    phrases: Mapping[str, tuple[str, ...]]
    """`thesaurus.lark`, whose entries have names in upper case."""
    attributes: Mapping[str, Entry]

    def entries(self, label: str) -> list[str]:
        """The attributes that a column with this label may be."""
        return [
            name for name, entry in self.attributes.items() if re.fullmatch(entry.headed, label, re.ASCII)
        ]

    def is_searchable(self, entry: str) -> bool:
        return "ask" in self.attributes[entry].model_fields_set


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus(
        Phrasebook(THESAURUS).rules(), read_toml(THESAURUS.with_suffix(".toml"), dict[str, Entry])
    )
