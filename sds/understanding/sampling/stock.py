"""The words of one domain that go into bounds, rankings and searches of its descriptions."""

from collections.abc import Iterator
from itertools import islice

from sds.domain import Domain
from sds.understanding import dictionary
from sds.understanding.names.spoken import ways_to_say
from sds.understanding.phrasal.forms import inflections
from sds.understanding.phrasal.qualities import Scales, degrees_of, qualities
from sds.understanding.similar.mentions import Mentions, commonest_words

_MOST_AMOUNTS, _MOST_DESCRIBED, _MOST_STREETS = 12, 150, 150
_LONGEST_INFLECTED = 6
"""A longer adjective takes "more" and "most"."""
_CURRENCIES = ("pound", "dollar", "euro")
"""A table seldom says which its prices are in."""
_AMENITIES = ("noun.artifact", "noun.food")


def stock_of(domain: Domain) -> dict[str, list[str]]:
    """What each of these placeholders of `sentences.lark` may stand for. It may be nothing."""
    scales, ontology = Scales(domain), domain.ontology
    kinds = [kind.replace("_", " ") for kind in ontology.subtypes or (ontology.entity,)]
    degrees = list(_degrees(scales))
    return {
        "kind": kinds,
        "kinds": [_plural(kind) for kind in kinds],
        "comparative": [comparative for comparative, _ in degrees],
        "superlative": [superlative for _, superlative in degrees],
        "amount": [amount for attribute in scales.numeric for amount in _amounts(domain, scales, attribute)],
        "street": _streets(domain),
        "described": list(
            islice((word for word in _described(domain) if word not in kinds), _MOST_DESCRIBED)
        ),
    }


def _plural(noun: str) -> str:
    return noun if noun.endswith("s") else " ".join(next(inflections(tuple(noun.split()))))


def _degrees(scales: Scales) -> Iterator[tuple[str, str]]:
    for quality in filter(scales.ordered, qualities().values()):
        for adjective in (*quality.low[:1], *quality.high[:1]):
            is_long = len(adjective) > _LONGEST_INFLECTED
            yield (f"more {adjective}", f"most {adjective}") if is_long else degrees_of(adjective)


def _amounts(domain: Domain, scales: Scales, attribute: str) -> list[str]:
    """Round numbers across the attribute's range, each with a unit that the parser takes for it."""
    units = (unit for quality in qualities().values() for unit in quality.units if unit.isalpha())
    nouns = (word.removesuffix("s") for word in reversed(attribute.split("_")))
    unit = next((unit for unit in (*units, *nouns) if attribute in scales.measured_in(unit)), None)
    rounded = sorted({round(float(f"{number:.1g}")) for number in domain.venues.numbers(attribute).values()})
    spread = rounded[:: len(rounded) // _MOST_AMOUNTS + 1]
    said = _CURRENCIES if unit in _CURRENCIES else (unit,) if unit else ()
    return [f"{n:,} {own if n == 1 else _plural(own)}" for n in spread if n > 0 for own in said]


def _streets(domain: Domain) -> list[str]:
    """The streets and localities that have the most venues."""
    parts = sorted(domain.venues.addresses.parts.values(), key=lambda part: -len(part.venues))
    return [ways_to_say(part.name)[0] for part in parts[:_MOST_STREETS]]


def _described(domain: Domain) -> Iterator[str]:
    """The things that most descriptions mention."""
    mentions = Mentions(domain.venues)
    for word in commonest_words(domain.venues):
        is_amenity = dictionary.category(word) in _AMENITIES and dictionary.is_familiar(word)
        if is_amenity and mentions.is_described((word,)):
            yield word
