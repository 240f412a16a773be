"""The rules of `senses.py` for words that may or may not stand for a domain's attribute or value."""

from sds.acts import DONTCARE, Item
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding import dictionary
from sds.understanding.phrasal.qualities import adjectives, heading_words, qualities
from sds.understanding.phrasal.syntax.neighbours import Neighbours
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

_BEFORE_A_HEADING = (Kind.WHAT, Kind.ANY, Kind.DO_NOT_MIND, Kind.NEED_NOT, Tag.SAME, Tag.THE, Tag.THEIR)
_SAYS_MORE = (Kind.VALUE, Tag.WORD, Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.NEAREST, Tag.OPEN, Kind.WANT)
_LOCALITIES = ("area", "city", "town")
_MAIN_SENSES = 3


def name(term: Term, near: Neighbours) -> list[Term]:
    """ "Which one" asks for the name only by itself, and "name" is a verb in "name a hotel".

    "The name of the owner" asks for the owner alone.
    """
    if near.next.tag == Tag.OF and term_at(near.after, 2).kind == Kind.ATTRIBUTE:
        return []
    if term.kind == Kind.QUERY and has(near.after, *_SAYS_MORE) and term.words[-1] != "called":
        return [Term(term.words[:1], Kind.WHAT), Term(term.words[1:], tag=Tag.THING)]
    if term.kind == Kind.ATTRIBUTE and near.before.tag == Tag.THING and term.is_plural:
        return [Term(term.words, tag=Tag.THING)]
    is_a_verb = term.kind == Kind.ATTRIBUTE and near.next.is_a(Tag.A, Tag.LIST)
    return [Term(term.words, Kind.WANT) if is_a_verb else term]


def number(term: Term, near: Neighbours) -> list[Term]:
    """ "The number of bars" is a count, and "the number of the bar" is not."""
    is_count = near.next.tag == Tag.OF and near.noun(1).tag == Tag.THING and near.noun(1).is_plural
    return [Term(term.words, tag=Tag.HOW_MANY) if is_count else term]


def what_kind(term: Term, near: Neighbours) -> list[Term]:
    """ "What kind of film is it?" and "what kind is it?" ask for the genre."""
    of, noun, verb = (term_at(near.after, at) for at in range(3))
    is_of_one = of.tag == Tag.OF and noun.tag == Tag.THING and not noun.is_plural
    is_asked = (verb if is_of_one else near.next).is_a(Kind.IS_IT, Tag.BE)
    kinds = qualities()["kind"].among(near.ontology.attributes) if is_asked else []
    plainest = min(kinds, key=lambda attribute: len(heading_words(attribute)), default=None)
    return [Term(term.words, Kind.QUERY, readings=(Item(plainest),)) if plainest else term]


def budget(term: Term, near: Neighbours) -> list[Term]:
    """ "What's the budget?" asks for the price."""
    is_asked = near.before.tag == Tag.THE and not has(near.after, Tag.NUMBER, Tag.THING, Kind.ATTRIBUTE)
    prices = qualities()["price"].among(near.ontology.attributes) if is_asked else []
    return [Term(term.words, Kind.ATTRIBUTE, readings=(Item(prices[0]),)) if prices else term]


def anywhere(term: Term, near: Neighbours) -> list[Term]:
    """At the end of a wish, as in "fine, anywhere" or "another one anywhere", it frees the area."""
    localities = attributes_for(Purpose.LOCALITY, near.ontology.values)
    is_last = all(other.is_a(Tag.STOP, Tag.PLAIN, Kind.THANKS) for other in near.after)
    if not (localities and is_last and near.follows_an_answer) or near.before.is_a(Kind.WANT, Kind.NOT):
        return [term]
    return [Term(term.words, Kind.VALUE, readings=(Item(localities[-1], DONTCARE),))]


def value(term: Term, near: Neighbours) -> list[Term]:
    """ "Free parking" says nothing of the venue's price."""
    if _is_loose_heading_word(term, near) or _is_another_thing(term, near):
        return []
    is_of_a_feature = near.next.tag == Tag.FEATURE and near.noun(1).tag != Tag.THING
    return [] if is_of_a_feature and qualities()["price"].is_named_in(term.attributes[0]) else [term]


def _is_another_thing(term: Term, near: Neighbours) -> bool:
    """ "This country" and "my family" are no genres. A type or a feature has rules of its own."""
    is_pointed_at = near.before.is_a(Tag.THIS, Tag.MY) and not near.earlier.is_a(Tag.BE, Kind.IS_IT)
    if not (is_pointed_at and term.is_value and term.tag == Tag.NONE and len(term.words) == 1):
        return False
    (word,) = term.words
    is_a_noun = dictionary.category(word).startswith("noun") and dictionary.is_ordinary(word)
    is_a_modifier = near.next.is_a(Tag.THING, Tag.WORD, Kind.VALUE, Kind.ATTRIBUTE)
    return is_a_noun and not is_a_modifier and qualities()["kind"].is_named_in(term.attributes[0])


def _is_loose_heading_word(term: Term, near: Neighbours) -> bool:
    """ "Free" is short for `free_entry` when said of a venue, but not of the caller or their time."""
    if term.tag == Tag.SPEND:  # "Do I pay?" asks about a fee, and "pay it a visit" or "pay by card" don't.
        return near.next.is_a(Tag.IT, Tag.A, Tag.AS)
    if term.tag != Tag.FEATURE:
        return False
    heading = {word.removesuffix("s") for word in heading_words(term.attributes[0])[1:]}
    is_a_verb = near.before.is_a(Tag.TO, Tag.I) or (near.before.tag == Tag.AUX and near.earlier.tag == Tag.I)
    if is_a_verb and text_of([term]) in heading and dictionary.category(term.words[0]).startswith("verb"):
        return True  # "I'll call" asks for no house calls.
    if near.before.tag == Tag.OF and near.earlier.attributes == term.attributes:
        return True  # "Free of charge"
    is_modifier = term.words == tuple(heading_words(term.attributes[0])[:-1])
    if not (is_modifier and dictionary.category(term.words[0]).startswith("adj")):
        return False
    if near.before.is_a(Tag.BE, Kind.IS_IT, Tag.IT, Tag.THING, Tag.NAME, Kind.ANY, Kind.ANY_THERE):
        return near.earlier.tag == Tag.I
    senses = dictionary.senses(text_of([near.next]))[:_MAIN_SENSES]
    return any(sense.category == "noun.time" for sense in senses)


def plain(term: Term, near: Neighbours) -> list[Term]:
    """ "Is it good?" asks how good it is, and "which city?" may ask for a column of that heading."""
    first, is_last = "".join(term.words[:1]), near.next.tag == Tag.STOP or not near.after
    is_of_it = near.before.kind == Kind.IS_IT or (near.earlier.tag == Tag.BE and near.before.tag == Tag.THIS)
    if is_of_it and is_last and text_of([term]) in adjectives():
        return [Term(("how", first), tag=Tag.HOW_MUCH)]
    if near.before.tag == Tag.NUMBER and first in ("people", "person"):
        return [Term(term.words, tag=Tag.WORD)]
    if first in near.ontology.attributes and near.before.is_a(*_BEFORE_A_HEADING) and near.next.tag != Tag.OF:
        return [Term(term.words, Kind.ATTRIBUTE, readings=(Item(first),))]
    localities = attributes_for(Purpose.LOCALITY, near.ontology.attributes) if first in _LOCALITIES else []
    if localities and near.before.kind == Kind.WHAT:
        return [Term(term.words, Kind.ATTRIBUTE, readings=(Item(localities[-1]),))]
    if term.kind == Kind.OKAY:  # "Great" is a remark by itself, and nothing in "the great hotel".
        return [] if near.before.is_a(Tag.A, Tag.THE, Tag.THING, Kind.ANY, Tag.HAVE) else [term]
    return [term._replace(tag=Tag.A) if term.tag == Tag.PLAIN and first in ("a", "some") else term]
