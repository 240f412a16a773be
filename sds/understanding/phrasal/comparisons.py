"""Reads "more than three" as a choice among an attribute's numbers: "four or five"."""

import operator
from collections.abc import Iterator, Sequence

from sds.acts import Item
from sds.domain import Ontology
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.tokens import Kind, Meaning, Token

_MOST_NUMBERS = 20
_COMPARISONS = {
    operator.gt: ("more than {}", "better than {}", "higher than {}", "over {}", "above {}"),
    operator.lt: ("less than {}", "fewer than {}", "lower than {}", "under {}", "below {}"),
    operator.ge: (
        "at least {}",
        "no less than {}",
        "minimum {}",
        "{} or more",
        "{} or better",
        "{} or above",
    ),
    operator.le: ("at most {}", "no more than {}", "up to {}", "maximum {}", "{} or less", "{} or fewer"),
}


def comparisons(ontology: Ontology) -> Iterator[tuple[Words, Meaning]]:
    """For each attribute whose values are all whole numbers, with its name and without."""
    for attribute, values in ontology.values.items():
        if len(values) > _MOST_NUMBERS or not all(map(str.isdecimal, values)):
            continue
        for compare, frames in _COMPARISONS.items():
            for limit in values:
                chosen = [Item(attribute, value) for value in values if compare(int(value), int(limit))]
                for unit in dict.fromkeys(("", attribute, attribute.removesuffix("s")) if chosen else ()):
                    meaning = _either([Token(Kind.VALUE, (item,), weak=not unit) for item in chosen])
                    yield from ((standard(frame.format(f"{limit} {unit}")), meaning) for frame in frames)


def _either(values: Sequence[Token]) -> Meaning:
    return tuple(token for value in values for token in (Token(Kind.OR), value))[1:]
