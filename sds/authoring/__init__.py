"""Turns tables of venues into a domain that can be talked to at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sds.acts import NAME, Item
from sds.authoring import drafts
from sds.authoring.design import Choices, Design, propose
from sds.authoring.folder import VENUES, write_domain
from sds.authoring.phrases import phrases_lark
from sds.authoring.replies import replies_toml
from sds.authoring.respelling import UnknownWords, respellings
from sds.domain import Domain, load_domain
from sds.understanding.phrasal.vocabulary import PHRASES_FILE
from sds.words import normalise

__all__ = ["Choices", "NewDomain", "create_domain"]

MOST_RESPELLED = 500
"""More guessed spellings than this would slow loading down, and nobody would check them."""


@dataclass(frozen=True)
class NewDomain:
    domain: Domain
    design: Design
    unknown_words: Mapping[str, str | None]
    """The words that the recogniser lacks, each with a spelling by sound if one was found."""


def create_domain(
    sources: Path | Sequence[Path],
    folder: Path,
    choices: Choices | None = None,
    unknown: UnknownWords = lambda _: (),
) -> NewDomain:
    design = propose([sources] if isinstance(sources, Path) else sources, choices or Choices())
    by_sound, unknown_words = _spelled_by_sound(design, unknown)
    files = {
        "grammars/ontology.rules": drafts.ontology_rules(design),
        f"grammars/{PHRASES_FILE}": phrases_lark(design, by_sound),
        "grammars/replies.toml": replies_toml(design),
        VENUES: drafts.venues_json(design),
    }
    write_domain(folder, files)
    return NewDomain(load_domain(folder), design, unknown_words)


def _spelled_by_sound(design: Design, unknown: UnknownWords) -> tuple[dict[Item, str], dict[str, str | None]]:
    """The values and names that could be respelled for the recogniser, and a guess for each word it lacks."""
    items = [Item(c.attribute, value) for c in design.columns if c.is_searchable for value in c.values]
    items += [Item(NAME, name) for name in design.names]
    words = {item: normalise(item.value or "").split() for item in items}
    every_word = dict.fromkeys(word for said in words.values() for word in said)
    lacking = set(unknown(every_word))
    guesses = respellings([word for word in every_word if word in lacking][:MOST_RESPELLED], unknown)
    respelled = [
        (item, " ".join(guesses.get(word, word) for word in said))
        for item, said in words.items()
        if (missing := lacking.intersection(said)) and missing <= guesses.keys()
    ]
    return dict(respelled[:MOST_RESPELLED]), {word: guesses.get(word) for word in sorted(lacking)}
