"""The rules of `senses.py` for words that are verbs in only some of their uses: "do", "fancy", "book"."""

from sds.understanding.phrasal.syntax.neighbours import NOUNS, SUBJECTS, WHETHER, Neighbours
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind


def do(term: Term, near: Neighbours) -> list[Term]:
    """The second one in "do they do breakfast?" is "have"."""
    has_subject = near.before.is_a(Kind.IS_IT, Tag.IT, Tag.THING, Tag.NAME, Tag.RELATIVE)
    is_have = has_subject and not near.next.is_a(Tag.YOU, Tag.I, Tag.IT, Kind.NOT)
    return [Term(term.words, tag=Tag.HAVE) if is_have else term]


def fancy(term: Term, near: Neighbours) -> list[Term]:
    """It is an adjective in "nothing fancy" and "a fancy place", and a verb in "I don't fancy that"."""
    follows_a_pronoun = near.before.words[-1:] in (
        ("nothing",),
        ("anything",),
        ("something",),
        ("somewhere",),
    )
    is_adjective = follows_a_pronoun or near.before.is_a(Tag.A, Tag.BE, Kind.IS_IT)
    return [Term(term.words, tag=Tag.WORD) if is_adjective and not term.is_value else term]


def opinion(term: Term, near: Neighbours) -> list[Term]:
    """ "Do you think it's cheap?" asks whether it is. In "which do you think is best?" it adds nothing."""
    is_inside = near.before.is_a(Kind.WHAT, Kind.QUERY, Tag.WH, Tag.HOW_MUCH, Tag.HOW_FAR)
    is_inside |= near.earlier.kind == Kind.WHAT and near.before.is_a(*NOUNS)
    if is_inside:
        return []
    if near.next.tag == Tag.THERE:
        return [Term(("is", "there"), Kind.WANT)]
    if near.next.is_a(*SUBJECTS, Tag.THE, Tag.THIS, Tag.THEIR, Tag.I, Tag.MY, Tag.WORD, Kind.VALUE):
        return [WHETHER]
    return [Term(term.words[:1], tag=Tag.AUX), Term(("you",), tag=Tag.YOU)]


def do_you_know(term: Term, near: Neighbours) -> list[Term]:
    """Before a statement it asks whether that is so: "do you know they serve fish?"."""
    subject, verb, following = (term_at(near.after, at) for at in range(3))
    is_possessive = subject.words == ("it",) and following.kind == Kind.ATTRIBUTE
    is_statement = subject.is_a(*SUBJECTS) and verb.is_a(Tag.BE, Tag.HAVE, Tag.AUX) and not is_possessive
    return [WHETHER if is_statement else term]


def know(term: Term, near: Neighbours) -> list[Term]:
    """ "May I know" asks, and "I know it's late" does not."""
    return [] if near.before.tag == Tag.I and near.earlier.tag != Tag.AUX else [term]


def am(term: Term, near: Neighbours) -> list[Term]:
    """It is no verb in "seven am"."""
    return [term._replace(tag=Tag.TIME) if near.before.tag == Tag.NUMBER else term]


def phone(term: Term, near: Neighbours) -> list[Term]:
    """ "Phone a doctor" asks for a call, and for no venue's number."""
    is_a_verb = near.next.tag == Tag.A and not near.before.is_a(Tag.THE, Tag.THEIR, Tag.A)
    return [Term(term.words, tag=Tag.CALLING) if is_a_verb else term]


def book(term: Term, near: Neighbours) -> list[Term]:
    """It is a noun in "borrow a book"."""
    is_a_noun = term.tag == Tag.BOOKING and near.before.is_a(Tag.A, Tag.THE, Tag.MY)
    return [term._replace(tag=Tag.WORD) if is_a_noun else term]


def open(term: Term, near: Neighbours) -> list[Term]:
    """It says nothing of hours in "I want to open an account"."""
    is_transitive = near.before.words[-1:] in (("to",), ("i",)) and near.next.is_a(Tag.A, Tag.MY)
    return [Term(term.words, tag=Tag.WORD) if is_transitive else term]
