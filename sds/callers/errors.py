"""The error model (section 5.2): what a recogniser and a parser would make of the caller's act.

The error rate is the paper's semantic error rate (section 6.2.2). It counts items, and an act's type is
one of them, so far more than that share of turns has something wrong.
"""

import math
from functools import lru_cache
from random import Random

from sds.acts import DONTCARE, NAME, NULL, Act, ActType, Item
from sds.domain import Ontology
from sds.nbest import NBest

HIGHEST_ERROR_RATE = 0.9
TRUTH_SECOND = 0.4
"""When the top hypothesis is wrong, how often the second is right."""
SEPARATION = 0.95
"""How far apart right and wrong scores lie, in standard deviations: an area under the ROC curve of 0.75."""

_USUAL = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
"""Everything has three usual mistakes, which it makes in the ratio 6:3:1."""
_TRIES = 30
_MISTAKEN_TYPES = {
    ActType.INFORM: (ActType.REQALTS, ActType.NEGATE, ActType.CONFIRM, ActType.AFFIRM, ActType.DENY),
    ActType.REQUEST: (ActType.INFORM, ActType.CONFIRM, ActType.REQALTS, ActType.AFFIRM, ActType.BYE),
    ActType.REQALTS: (ActType.INFORM, ActType.INFORM, ActType.NEGATE, ActType.AFFIRM, ActType.BYE),
    ActType.CONFIRM: (ActType.INFORM, ActType.INFORM, ActType.REQALTS, ActType.AFFIRM, ActType.NEGATE),
    ActType.AFFIRM: (ActType.INFORM, ActType.INFORM, ActType.NEGATE, ActType.REQALTS, ActType.BYE),
    ActType.NEGATE: (ActType.INFORM, ActType.INFORM, ActType.AFFIRM, ActType.DENY, ActType.HELLO),
    ActType.DENY: (ActType.INFORM, ActType.INFORM, ActType.NEGATE, ActType.AFFIRM, ActType.REQALTS),
}
_OTHER_TYPES = (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE, ActType.REQALTS, ActType.HELLO)
_NEED_ITEMS = frozenset({ActType.INFORM, ActType.REQUEST, ActType.CONFIRM, ActType.DENY})


def semantic_items(act: Act) -> int:
    return (act.type is not ActType.NULL) + len(act.items)


def semantic_errors(said: Act, heard: Act) -> int:
    """The fewest substitutions, deletions and insertions of items that turn one act into the other."""
    shared = len(set(said.items).intersection(heard.items))
    return (said.type is not heard.type) + max(len(said.items), len(heard.items)) - shared


class ErrorModel:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._searchable = [key for key in ontology.values if key != NAME] or [NAME]
        self._mistakes = lru_cache(maxsize=20_000)(self._usual_mistakes)
        self._intruders = lru_cache(maxsize=20_000)(self._usual_intruders)

    def hear(self, said: Act, error_rate: float, rng: Random) -> NBest[Act]:
        """A 2-best list. Each item of the act brings an error to the top hypothesis at `error_rate`."""
        if not error_rate:
            return [(said, 1.0)]
        errors = sum([rng.random() < error_rate for _ in range(semantic_items(said))])
        top = self._confused(said, errors, rng)
        truth_second = top != said and rng.random() < TRUTH_SECOND
        second = said if truth_second else self._confused(said, max(errors, 1), rng)
        score = rng.gauss(SEPARATION / 2 if top == said else -SEPARATION / 2)
        confidence = 1 / (1 + error_rate / (1 - error_rate) * math.exp(-SEPARATION * score))
        if second == top:
            return [(top, confidence)]
        return [(top, confidence), (second, min(confidence, 1 - confidence) * rng.uniform(0.3, 0.9))]

    def _confused(self, said: Act, errors: int, rng: Random) -> Act:
        """Make exactly that many errors, so that the measured rate is the nominal one."""
        heard, made = said, 0
        for _ in range(_TRIES):
            if made == errors:
                break
            slipped = _well_formed(self._slip(heard, rng))
            if made < (count := semantic_errors(said, slipped)) <= errors:
                heard, made = slipped, count
        return heard

    def _slip(self, act: Act, rng: Random) -> Act:
        kind, items = act.type, act.items
        at, roll = int(rng.random() * (len(items) + 1)), rng.random()
        usual = _USUAL[int(rng.random() * len(_USUAL))]
        if roll < 0.15:
            return Act(kind, (*items, self._intruders(items[at - 1] if at else kind)[usual]))
        if not at:
            return Act(rng.choice(_MISTAKEN_TYPES.get(kind, _OTHER_TYPES)), items)
        instead = () if roll < 0.4 else (self._mistakes(items[at - 1])[usual],)
        return Act(kind, items[: at - 1] + instead + items[at:])

    def _usual_mistakes(self, item: Item) -> list[Item]:
        """Seeded by the item alone: in every call, it sounds like the same few others."""
        rng = Random(f"mistakes of {item}")
        if item.value is None:
            candidates = [Item(rng.choice(self._ontology.attributes)) for _ in range(_TRIES)]
        else:
            keys = [item.attribute if rng.random() < 0.75 else None for _ in range(_TRIES)]
            candidates = [self._any_item(key, rng) for key in keys]
        return ([other for other in dict.fromkeys(candidates) if other != item] * 3 + [item] * 3)[:3]

    def _usual_intruders(self, beside: Item | ActType) -> list[Item]:
        rng = Random(f"intruders beside {beside}")
        if isinstance(beside, Item) and beside.value is None:
            return [Item(rng.choice(self._ontology.attributes)), *(self._any_item(None, rng) for _ in "ab")]
        return [self._any_item(None, rng) for _ in range(3)]

    def _any_item(self, attribute: str | None, rng: Random) -> Item:
        if attribute is None or attribute not in self._ontology.values:
            attribute = NAME if rng.random() < 0.05 else rng.choice(self._searchable)
        values = self._ontology.values[attribute]
        return Item(attribute, DONTCARE if rng.random() < 0.05 else rng.choice(values))


def _well_formed(act: Act) -> Act:
    """What a parser would give: no `inform()`, no item twice, and a question is a request."""
    kind, items = act.type, tuple(dict.fromkeys(act.items))
    if not items:
        return NULL if kind in _NEED_ITEMS else act
    if any(item.value is None for item in items):
        return Act(ActType.REQUEST, items)
    return Act(ActType.INFORM if kind in (ActType.REQUEST, ActType.NULL, ActType.BYE) else kind, items)
