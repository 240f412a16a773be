"""What is already known about the columns and values that many guides share."""

from collections.abc import Mapping
from dataclasses import dataclass

from sds.domain import THESAURUS
from sds.files import read_toml
from sds.generation.templates import Wording
from sds.understanding.phrasal.forms import inflections, standard
from sds.understanding.phrasal.phrasebook import Phrasebook


@dataclass(frozen=True)
class Thesaurus:
    phrases: Mapping[str, tuple[str, ...]]
    """`thesaurus.lark`, whose entries have names in upper case."""
    wordings: Mapping[str, Wording]
    """`thesaurus.toml`: how to speak of each attribute. One with a question is worth searching by."""

    @classmethod
    def load(cls) -> "Thesaurus":
        phrases = Phrasebook(THESAURUS).rules()
        return cls(phrases, read_toml(THESAURUS.with_suffix(".toml"), dict[str, Wording]))

    def entries(self, attribute: str) -> list[str]:
        """The attributes that a column of this name may be, the likeliest first."""
        words = standard(attribute.replace("_", " "))
        forms = {words, *inflections(words)}
        named = [entry for entry in self.wordings if standard(entry) in forms]
        return named + [e for e in self.wordings if forms & set(map(standard, self.phrases[e.upper()]))]

    def is_searchable(self, entry: str) -> bool:
        return "ask" in self.wordings[entry].model_fields_set
