"""The schema of `callers.toml`: the package's, which serves any domain, and the one that a domain may add."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from sds.domain import Domain
from sds.errors import SdsError
from sds.files import read_toml
from sds.generation.templates import Plain, filled_with

FILE = "callers.toml"

OfThing = Annotated[str, filled_with("thing")]
AroundValue = Annotated[str, filled_with("value")]
OfMore = Annotated[str, filled_with("more")]


class Sayings(BaseModel, extra="forbid", frozen=True):
    want: list[OfThing] = []
    instead: list[OfThing] = []
    check: list[OfThing] = []
    named: list[Annotated[str, filled_with("name")]] = []
    another: list[Plain] = []
    ask: list[Annotated[str, filled_with("labels")]] = []
    any: list[Annotated[str, filled_with("label")]] = []
    whatever: list[Plain] = []
    deny: list[Annotated[str, filled_with("wrong", "right")]] = []
    yes: list[Plain] = []
    yes_and: list[OfMore] = []
    no: list[Plain] = []
    no_but: list[OfMore] = []
    pick: list[Annotated[str, filled_with("ordinal")]] = []
    options: list[Plain] = []
    ranking: list[Annotated[str, filled_with("extreme", "label")]] = []
    okay: list[Plain] = []
    thanks: list[Plain] = []
    bye: list[Plain] = []
    greeting: list[Plain] = []
    opener: list[Plain] = []
    hesitation: list[Plain] = []
    aside: list[Plain] = []


class Attribute(BaseModel, extra="forbid", frozen=True):
    """Ways to speak of one attribute. For any that is left out, the caller borrows the replies' wording."""

    labels: list[Plain] = []
    before: list[AroundValue] = []
    after: list[AroundValue] = []
    """In a description, before or after the noun."""
    alone: list[AroundValue] = []
    check: list[AroundValue] = []
    ask: list[Plain] = []
    words: dict[str, list[Plain]] = {}


class CallerPhrases(BaseModel, extra="forbid", frozen=True):
    nouns: list[Plain] = []
    phrases: Sayings = Sayings()
    attributes: dict[str, Attribute] = {}


def read_phrasebook(domain: Domain) -> CallerPhrases:
    general, path = read_toml(Path(__file__).with_name(FILE), CallerPhrases), domain.grammars / FILE
    if not path.exists():
        return general
    own = read_toml(path, CallerPhrases)
    for key, attribute in own.attributes.items():
        if key not in domain.ontology.attributes:
            raise SdsError(f"{path}, attributes, {key}: ontology.rules has no such attribute.")
        for value in attribute.words.keys() - domain.ontology.values.get(key, ()):
            raise SdsError(f"{path}, attributes, {key}, words, {value}: ontology.rules has no such value.")
    both = {key: phrases + getattr(own.phrases, key) for key, phrases in general.phrases}
    return own.model_copy(update={"phrases": Sayings(**both)})
