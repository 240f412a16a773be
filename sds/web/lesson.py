"""The paper's argument in two turns, with made-up N-best lists, since real noise won't make it on demand.

The right value comes second both times, behind a different wrong one. An MDP sees only the wrong ones,
while a POMDP adds up the evidence for the right one.
"""

from itertools import islice

from sds.acts import NAME, Item
from sds.errors import SdsError
from sds.system import DialogueSystem
from sds.web.conversation import WordsInNoise

_SENTENCES = ("{}, please", "I said {}")
_FIRST, _SECOND = 0.45, 0.4
"""The probabilities of the wrong hypothesis and of the right one."""
_VALUES_TRIED = 10


def misheard_turns(system: DialogueSystem) -> list[WordsInNoise]:
    right, *wrong = _confusable_values(system, len(_SENTENCES) + 1)
    turns = []
    for sentence, mistake in zip(_SENTENCES, wrong, strict=True):
        words = WordsInNoise([(sentence.format(mistake), _FIRST), (sentence.format(right), _SECOND)])
        words.text = sentence.format(right)
        turns.append(words)
    return turns


def _confusable_values(system: DialogueSystem, count: int) -> list[str]:
    """Common values of one attribute, each of which is understood when said alone.

    An attribute of the domain's first example is preferred, as one that callers do search by.
    """
    ontology, venues = system.domain.ontology, system.domain.venues
    typical = {item.attribute for item in _items_in(system.generator.examples[0], system)}

    def preference(attribute: str) -> tuple[bool, bool, int]:
        return attribute != ontology.type_attribute, attribute in typical, len(venues.values(attribute))

    for attribute in sorted([key for key in ontology.values if key != NAME], key=preference, reverse=True):
        holders = {value: venues.having(attribute, value).bit_count() for value in venues.values(attribute)}
        commonest = sorted(holders, key=holders.__getitem__, reverse=True)[:_VALUES_TRIED]
        plain = (value for value in commonest if _items_in(value, system) == (Item(attribute, value),))
        if len(values := list(islice(plain, count))) == count:
            return values
    raise SdsError(
        f"The example needs an attribute with {count} values, and this domain has none. Add noise instead."
    )


def _items_in(text: str, system: DialogueSystem) -> tuple[Item, ...]:
    best, _ = system.parser.parse([(text, 1.0)], None, typed=True)[0]
    return best.items
