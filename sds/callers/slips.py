"""The single errors that a recogniser makes: it changes an act's type, or swaps, drops or adds an item."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from sds.acts import DONTCARE, NAME, NULL, Act, ActType, Bounds, Item
from sds.acts.wider import REF
from sds.callers.errors import semantic_errors
from sds.callers.user import ORDINALS
from sds.domain import Domain


class Slip(NamedTuple):
    """What is heard in the place of one item, or of an act's type."""

    items: tuple[Item, ...] = ()
    type: ActType | None = None


SlipsOfAct: TypeAlias = tuple[Slip | None, ...]
"""A slip or None for each place of an act. Place 0 is its type, and its items follow."""

_INSERTIONS, _DELETIONS = 0.15, 0.25
"""Shares of the slips. The rest are substitutions."""
_SAME_ATTRIBUTE = 0.75
"""The share of an item's mistakes that are other values of its attribute."""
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
_WILD_TYPES = (*_MISTAKEN_TYPES, ActType.HELLO, ActType.ACK, ActType.REQMORE, ActType.THANKYOU)
_NEED_ITEMS = frozenset({ActType.INFORM, ActType.REQUEST, ActType.CONFIRM, ActType.DENY})
_WILD_BARE_ATTRIBUTES = 0.3
"""The share of a wild recogniser's substitutions that are an attribute with no value."""


class Slips:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._searchable = [key for key in domain.ontology.values if key != NAME] or [NAME]
        self._mistakes = lru_cache(maxsize=20_000)(self._usual_mistakes)
        self._intruders = lru_cache(maxsize=20_000)(self._usual_intruders)

    def added(
        self, act: Act, slips: SlipsOfAct, places: Sequence[int], wild: bool, rng: Random
    ) -> SlipsOfAct:
        """The slips with more at these places, so that each place brings one more error if it can."""
        made = _errors(act, slips, wild)
        wanted = made + len(places)
        for at in places:
            for _ in range(_TRIES if made < wanted else 0):
                slip = (
                    self._of_item(act.items[at - 1], wild, rng) if at else self._of_type(act.type, wild, rng)
                )
                more = (*slips[:at], slip, *slips[at + 1 :])
                if made < (count := _errors(act, more, wild)) <= wanted:
                    slips, made = more, count
                    break
        return slips

    def _of_type(self, kind: ActType, wild: bool, rng: Random) -> Slip:
        if rng.random() < _INSERTIONS:
            return Slip((self._intruders(kind)[rng.choice(_USUAL)],))
        return Slip(type=rng.choice(_WILD_TYPES if wild else _MISTAKEN_TYPES.get(kind, _OTHER_TYPES)))

    def _of_item(self, item: Item, wild: bool, rng: Random) -> Slip:
        roll, usual = rng.random(), rng.choice(_USUAL)
        if roll < _INSERTIONS:
            return Slip((item, self._intruders(item)[usual]))
        if roll < _INSERTIONS + _DELETIONS:
            return Slip()
        if wild and rng.random() < _WILD_BARE_ATTRIBUTES:
            return Slip((Item(rng.choice(self._ontology.attributes)),))
        return Slip((self._mistake(item, rng) if wild else self._mistakes(item)[usual],))

    def _usual_mistakes(self, item: Item) -> list[Item]:
        """Seeded by the item alone: in every call, it sounds like the same few others."""
        rng = Random(f"mistakes of {item}")
        candidates = dict.fromkeys(self._mistake(item, rng) for _ in range(_TRIES))
        return ([other for other in candidates if other != item] * 3 + [item] * 3)[:3]

    def _usual_intruders(self, beside: Item | ActType) -> list[Item]:
        rng = Random(f"intruders beside {beside}")
        intruders = [self._any_item(None, rng) for _ in range(3)]
        if isinstance(beside, Item) and beside.value is None:
            intruders[0] = Item(rng.choice(self._ontology.attributes))
        return intruders

    def _mistake(self, item: Item, rng: Random) -> Item:
        attribute, value, _ = item
        if value is None:
            return Item(rng.choice(self._ontology.attributes))
        if rng.random() >= _SAME_ATTRIBUTE:
            return self._any_item(None, rng)
        if isinstance(value, Bounds):
            number = rng.choice(list(self._venues.numbers(attribute).values()))
            return Item(attribute, Bounds.of([next(value.limits)._replace(number=number)]))
        if attribute == REF and value in ORDINALS:
            return Item(REF, rng.choice(ORDINALS[:3]))
        return self._any_item(attribute, rng)

    def _any_item(self, attribute: str | None, rng: Random) -> Item:
        if attribute is None or attribute not in self._ontology.values:
            attribute = NAME if rng.random() < 0.05 else rng.choice(self._searchable)
        values = self._ontology.values[attribute]
        return Item(attribute, DONTCARE if rng.random() < 0.05 else rng.choice(values))


def slipped(act: Act, slips: SlipsOfAct, wild: bool) -> Act:
    """The act as it is heard."""
    if not any(slips):
        return act
    of_type, *of_items = slips
    items = [
        heard
        for item, slip in zip(act.items, of_items, strict=True)
        for heard in (slip.items if slip else (item,))
    ]
    kind = of_type.type or act.type if of_type else act.type
    heard = Act(kind, tuple(dict.fromkeys([*items, *(of_type.items if of_type else ())])))
    return heard if wild else _well_formed(heard)


def _errors(act: Act, slips: SlipsOfAct, wild: bool) -> int:
    return semantic_errors(act, slipped(act, slips, wild)) if any(slips) else 0


def _well_formed(act: Act) -> Act:
    """What a parser would give: no `inform()`, and a question is a request."""
    if not act.items:
        return NULL if act.type in _NEED_ITEMS else act
    if act.requested:
        return Act(ActType.REQUEST, act.items)
    return Act(ActType.INFORM, act.items) if act.type in (ActType.REQUEST, ActType.BYE) else act
