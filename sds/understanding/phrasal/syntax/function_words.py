"""The rules of `senses.py` for the small words: "that", "no", "both", "without"."""

from sds.acts.wider import Extreme
from sds.understanding.phrasal.qualities import adjectives, qualities
from sds.understanding.phrasal.syntax.clauses import REMARKS
from sds.understanding.phrasal.syntax.neighbours import NOUNS, SUBJECTS, WHETHER, Neighbours
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, text_of
from sds.understanding.phrasal.tokens import Kind

_NO_VERBS = (Kind.VALUE, Kind.ATTRIBUTE, Kind.OR, Tag.THING, Tag.COMMA, Tag.STOP, Tag.BUT)


def that(term: Term, near: Neighbours) -> list[Term]:
    """It is the subject of "is that Persian food?", and begins a relative clause in "a bar that is quiet".

    In "check that it is open", it asks whether that is so.
    """
    if near.before.tag == Tag.WONDER and near.before.words != ("see",) and has(near.after, Tag.BE, Tag.HAVE):
        return [WHETHER]
    if (
        near.before.is_a(Tag.BE, Tag.AUX)
        and near.next.is_a(Kind.VALUE, Tag.WORD)
        and near.noun().tag != Tag.THING
    ):
        return [term._replace(tag=Tag.IT)]
    follows_a_noun = near.before.is_a(*NOUNS) or near.before.words == ("one",)
    is_relative = term.words == ("that",) and follows_a_noun and not near.next.is_a(Tag.STOP, Tag.THING)
    return [Term(term.words, tag=Tag.RELATIVE) if is_relative else term]


def relative(term: Term, near: Neighbours) -> list[Term]:
    """ "A bar where it is quiet" asks for no address, and "a bar, where is it" does."""
    is_one_word, follows_a_noun = len(term.words) == 1, near.before.is_a(*NOUNS)
    has_subject = term.words[:2] in (("where", "it"), ("where", "they")) and bool(near.after)
    is_set_off = near.before.is_a(Tag.COMMA, Tag.IN) and near.next.is_a(Tag.I, Tag.FEATURE)
    is_relative = (follows_a_noun or is_set_off) if is_one_word else (follows_a_noun and has_subject)
    return [Term(term.words, tag=Tag.RELATIVE) if is_relative else term]


def no(term: Term, near: Neighbours) -> list[Term]:
    """It is an answer by itself, and a denial in "a bar and no music"."""
    before, after = near.before, near.next
    is_inside = before.is_a(Tag.THING, Kind.OR) and after.is_a(Tag.WORD, Kind.ATTRIBUTE, Kind.VALUE)
    is_before_a_value = near.no_denies and after.is_value and not before.is_value
    return [Term(term.words, Kind.NOT) if is_inside or is_before_a_value or before.tag == Tag.BE else term]


def what_was_that(term: Term, near: Neighbours) -> list[Term]:
    """Before a noun it asks for no repetition: "what was that hotel called?"."""
    if near.next.is_a(Tag.THING, Kind.VALUE, Kind.ATTRIBUTE):
        return [Term(term.words[:2], Kind.WHAT), Term(term.words[2:], tag=Tag.THIS)]
    return [term]


def without(term: Term, near: Neighbours) -> list[Term]:
    """After "I can't manage" or "we won't go", it asks for what follows."""
    is_denied = has([near.earlier, near.before], Kind.NOT) and not near.before.is_a(*_NO_VERBS)
    return [Term(term.words, Kind.WANT) if is_denied else term]


def too(term: Term, near: Neighbours) -> list[Term]:
    """ "To expensive" is how "too expensive" is often heard or typed, unless it ends "cheap to expensive"."""
    is_last = all(other.tag == Tag.STOP for other in near.after[1:])
    is_too = is_last and text_of([near.next]) in adjectives() and near.before.kind != Kind.VALUE
    return [Term(("too",), tag=Tag.TOO) if is_too and not near.before.is_a(Tag.NUMBER, Kind.WANT) else term]


def both(term: Term, near: Neighbours) -> list[Term]:
    """In "for both men and women" it only pairs two words, and points to no venues."""
    is_object = near.before.is_a(Tag.FOR, Tag.TO, Tag.HAVE)
    is_paired = near.next.is_a(Tag.WORD, Kind.VALUE) and has(near.after[1:3], Kind.OR)
    return [] if is_object and is_paired else [term]


def then(term: Term, near: Neighbours) -> list[Term]:
    """In "lunch, then drinks" it is "and then"."""
    noun = near.noun(int(near.next.tag == Tag.A))
    follows_a_wish = near.before.tag == Tag.COMMA and not near.earlier.is_a(*REMARKS)
    is_a_sequel = follows_a_wish and (noun.hint is not None or noun.tag == Tag.THING)
    return [Term(term.words, Kind.OR, Tag.BUT) if is_a_sequel else term]


def either(term: Term, near: Neighbours) -> list[Term]:
    """ "Does either have a garden?" asks it of both."""
    is_subject = near.before.is_a(Tag.BE, Tag.AUX) and not near.earlier.is_a(*NOUNS, *SUBJECTS, Tag.I)
    return [Term(term.words, tag=Tag.BOTH) if is_subject and not has(near.after, Kind.OR) else term]


def outside(term: Term, near: Neighbours) -> list[Term]:
    """ "Outside the centre" rules it out, and "can we sit outside?" does not."""
    return [term if near.next.is_a(Tag.THE, Tag.OF, Kind.VALUE) else Term(term.words, tag=Tag.LIGHT)]


def so_it(term: Term, near: Neighbours) -> list[Term]:
    """ "So it has a lift?" checks a fact, and "so it must have a lift" draws a wish."""
    if near.next.tag != Tag.DESIRE and near.next.words[:1] != ("should",):
        return [term]
    return [Term(("so",), Kind.PAUSE, Tag.BUT), Term(term.words[1:], tag=Tag.IT)]


def out_of(term: Term, near: Neighbours) -> list[Term]:
    """It rules nothing out in "a rating out of five"."""
    return [Term(term.words, tag=Tag.AS) if near.next.tag == Tag.NUMBER else term]


def bit(term: Term, near: Neighbours) -> list[Term]:
    """Of an offer, "a bit dear" is "too dear"."""
    quality, extreme = adjectives().get(text_of([near.next]), (None, None))
    is_dear = quality is qualities()["price"] and extreme is Extreme.HIGHEST
    is_said_of_it = near.follows_an_answer and not near.before.is_a(Tag.THING, Kind.WANT, Kind.ANY, Kind.NOT)
    return [Term(term.words, tag=Tag.TOO)] if is_dear and is_said_of_it else []


def each(term: Term, near: Neighbours) -> list[Term]:
    """ "How much is each?" is of several venues, and "ten pounds each" is not."""
    return [Term(term.words, tag=Tag.BOTH)] if near.before.is_a(Tag.BE, Tag.AUX, Tag.OF) else []


def so_that(term: Term, near: Neighbours) -> list[Term]:
    """It gives no reason at the start of "so that one has beer?"."""
    return [term] if near.before.words else [Term(("so",), Kind.PAUSE, Tag.BUT), Term(("it",), tag=Tag.IT)]


def an_hour(term: Term, near: Neighbours) -> list[Term]:
    """After a bound it is an amount, and not the time of a visit as in "in an hour"."""
    is_bounded = near.before.is_a(Tag.THAN, Tag.ABOVE, Tag.BELOW, Tag.AT_LEAST, Tag.AT_MOST)
    return [Term(("an",), tag=Tag.NUMBER, number=1), Term(("hour",), tag=Tag.UNIT)] if is_bounded else [term]
