"""Finds which of a domain's attributes is its price, its rating, its size and so on."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from sds.acts import NAME, Item
from sds.acts.wider import Extreme, end_and_measure
from sds.domain import Domain, Ontology
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.forms import Words

_IRREGULAR = {"good": ("better", "best"), "bad": ("worse", "worst")}


@dataclass(frozen=True, eq=False)
class Quality:
    """One entry of `qualities.toml`, which explains the fields."""

    name: str
    purposes: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    nouns: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    leads: list[str] = field(default_factory=list)
    verbs: list[str] = field(default_factory=list)
    is_titled: bool = False
    units: list[str] = field(default_factory=list)
    low: list[str] = field(default_factory=list)
    high: list[str] = field(default_factory=list)

    def adjectives(self) -> Iterator[tuple[str, Extreme]]:
        yield from ((adjective, Extreme.LOWEST) for adjective in self.low)
        yield from ((adjective, Extreme.HIGHEST) for adjective in self.high)

    def among(self, attributes: Sequence[str]) -> list[str]:
        """The attributes whose headings say that they have this quality, the most apt first."""
        found = [key for purpose in self.purposes for key in attributes_for(Purpose[purpose], attributes)]
        return found + [key for word in self.headings for key in attributes if word in heading_words(key)]

    def is_named_in(self, attribute: str) -> bool:
        return bool(self.among([attribute]))


@cache
def qualities() -> dict[str, Quality]:
    entries = tomllib.loads(Path(__file__).with_name("qualities.toml").read_text(encoding="utf-8"))
    return {name: Quality(name, **entry) for name, entry in entries.items()}


def heading_words(attribute: str) -> Words:
    """The words that say what an attribute is. In `price_per_night` that is only the first."""
    return tuple(attribute.partition("_per_")[0].split("_"))


@cache
def leads_of(attribute: str) -> frozenset[Words]:
    """The words that, before a value, say that it is this attribute's: "from" for `origin_city`."""
    own = (quality for quality in qualities().values() if quality.is_named_in(attribute))
    return frozenset(tuple(lead.split()) for quality in own for lead in (*quality.leads, *quality.verbs))


def title_attributes(ontology: Ontology) -> list[str]:
    """The searchable attributes whose values are titles or people's names, such as albums and artists."""
    titled = [quality for quality in qualities().values() if quality.is_titled]
    return [key for key in ontology.values if any(quality.is_named_in(key) for quality in titled)]


def degrees_of(adjective: str) -> tuple[str, str]:
    """The comparative and the superlative. A long adjective gets ones that nobody says, which do no harm."""
    stem = re.sub(r"e?y$", "i", adjective).removesuffix("e")
    stem += stem[-1] if re.fullmatch(r"[^aeiou][aeiou][gt]", adjective) else ""
    return _IRREGULAR.get(adjective, (f"{stem}er", f"{stem}est"))


@cache
def adjectives() -> dict[str, tuple[Quality, Extreme]]:
    """The quality that each adjective is of, in each of its degrees, and the end that it points to."""
    return {
        form: (quality, extreme)
        for quality in qualities().values()
        for adjective, extreme in quality.adjectives()
        for form in (adjective, *degrees_of(adjective))
    }


def parts_of(ranking: Item) -> tuple[Extreme, str]:
    """The end and the attribute of an item such as `rank="lowest price"`."""
    extreme, attribute = end_and_measure(ranking)
    return Extreme(extreme), attribute


def opposite(extreme: Extreme) -> Extreme:
    return Extreme.LOWEST if extreme is Extreme.HIGHEST else Extreme.HIGHEST


class Scales:
    """The attributes of one domain that callers can bound, rank and compare by."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self.named = cache(self._named)
        self.ordered = cache(self._ordered)
        self.extent = cache(self._extent)

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        return tuple(filter(self._domain.venues.numbers, self._domain.ontology.attributes))

    def is_ordered(self, attribute: str) -> bool:
        return attribute != NAME and bool(self._domain.venues.order(attribute))

    def measured_in(self, unit: str) -> tuple[str, ...]:
        """The numeric attributes that an amount in this unit may be of."""
        if unit in qualities()["price"].units:
            return tuple(key for key in self.named(qualities()["price"]) if key in self.numeric)
        in_values = tuple(key for key in self.numeric if unit in self._units[key])
        return in_values or tuple(key for key in self.numeric if {unit, f"{unit}s"} & set(key.split("_")))

    def _named(self, quality: Quality) -> tuple[str, ...]:
        """The attributes that have the quality, exact ones before those that sort venues into classes."""
        found = quality.among(self._domain.ontology.attributes)
        if quality.units:
            found += [key for key in self.numeric if not self._units[key].isdisjoint(quality.units)]
        if quality.name == "size" and not found:  # A campsite is as big as it has pitches.
            counts = [key for key in self.numeric if key.endswith("s") and not self._units[key]]
            found = [
                key for key in counts if not any(other.is_named_in(key) for other in qualities().values())
            ]
        return tuple(sorted(dict.fromkeys(found), key=lambda attribute: attribute not in self.numeric))

    def _ordered(self, quality: Quality) -> tuple[str, ...]:
        return tuple(filter(self.is_ordered, self.named(quality)))

    def _extent(self, attribute: str) -> tuple[float, float]:
        numbers = self._domain.venues.numbers(attribute).values()
        return min(numbers), max(numbers)

    @cached_property
    def _units(self) -> dict[str, set[str]]:
        """The words and signs in the values of each numeric attribute, in the singular."""
        texts = {key: " ".join(self._domain.venues.numbers(key)).casefold() for key in self.numeric}
        return {key: set(re.findall(r"[£$€]|[a-z]+?(?=s?\b)", text)) for key, text in texts.items()}
