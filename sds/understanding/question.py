"""All that matters about the system's last act when reading the answer to it."""

from typing import NamedTuple

from sds.acts import NAME, Act, ActType, Item
from sds.acts.wider import COUNT, LIST, RANK, WIDER, end_and_measure
from sds.domain import Ontology

_QUESTIONS = (ActType.REQUEST, ActType.CONFREQ, ActType.SELECT, ActType.CONFIRM)
_VERDICTS = (ActType.AFFIRM, ActType.NEGATE)


class Question(NamedTuple):
    asked: tuple[str, ...] = ()
    """The attributes that the system wants a value for."""
    checked: tuple[str, ...] = ()
    """The attributes that it wants a yes or a no about."""
    options: tuple[Item, ...] = ()
    has_offer: bool = False
    """Whether a venue may be under discussion."""
    has_list: bool = False
    """Whether the system has just listed or counted the matches."""
    is_greeting: bool = False
    offers_more: bool = False
    """Whether the system has asked if there is anything else that it can do."""
    follows_an_answer: bool = False
    """Whether the system has just spoken of a venue, or said that there is none."""
    settled: tuple[str, ...] = ()
    """The attributes that it has just said yes or no about."""
    blamed: tuple[str, ...] = ()
    """The attributes for which it has just found no match, less the type."""
    measures: tuple[str, ...] = ()
    """The attributes that it has just ranked by, and then those that it has given a number for."""

    @classmethod
    def of(cls, act: Act | None, ontology: Ontology) -> "Question":
        if act is None:
            return cls(has_offer=True)
        if act.type not in _QUESTIONS:
            return cls(
                has_offer=act.type not in (ActType.HELLO, ActType.REPEAT) and not act.is_no_match,
                has_list=any(item.attribute in (LIST, COUNT) for item in act.items),
                is_greeting=act.type == ActType.HELLO,
                offers_more=act.type == ActType.REQMORE,
                blamed=_blamed(act, ontology),
                follows_an_answer=act.type in (ActType.INFORM, *_VERDICTS),
                settled=tuple(item.attribute for item in act.items[1:] if act.type in _VERDICTS),
                measures=_measures(act),
            )
        items = [item for item in ontology.known(act).items if item.attribute in ontology.values]
        attributes = tuple(dict.fromkeys(item.attribute for item in items))
        if act.type == ActType.SELECT:
            return cls(attributes, options=tuple(item for item in items if item.value))
        if act.type == ActType.CONFIRM:
            return cls(checked=attributes, measures=_measures(act))
        return cls(tuple(item.attribute for item in items if item.value is None), measures=_measures(act))

    @property
    def attribute(self) -> str | None:
        """The attribute asked for, if there is just one."""
        return self.asked[0] if len(self.asked) == 1 else None


def _measures(turn: Act) -> tuple[str, ...]:
    items = [item for act in turn.parts for item in act.valued]
    ranked = [end_and_measure(item)[1] for item in items if item.attribute == RANK]
    numbered = [key for key, value, _ in items if any(map(str.isdigit, str(value))) and key not in WIDER]
    return tuple(dict.fromkeys([*ranked, *numbered]))


def _blamed(act: Act, ontology: Ontology) -> tuple[str, ...]:
    if not act.is_no_match or any(item.attribute == NAME and item.negated for item in act.items):
        return ()
    searched = (item.attribute for item in act.items if item.attribute in ontology.values)
    return tuple(dict.fromkeys(key for key in searched if key not in (NAME, ontology.type_attribute)))
