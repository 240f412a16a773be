"""The rules of `senses.py` for words that may or may not ask for another venue."""

from sds.understanding.phrasal.syntax.neighbours import Neighbours
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind


def another(term: Term, near: Neighbours) -> list[Term]:
    """ "The other hotel" has come up before. "The next train" and "my other friends" are no venues."""
    after = term_at(near.after, 1)
    is_one_thing = near.next.tag == Tag.THING and (not near.next.is_plural or after.kind == Kind.ATTRIBUTE)
    if term.words == ("other",) and near.before.tag == Tag.THE and is_one_thing:
        if near.next.is_value or near.next.hint:
            return [Term(term.words, tag=Tag.PREVIOUS)]
        return [] if after.tag == Tag.BE else [term]  # What follows is a remark.
    is_a_pronoun = not near.after or near.next.is_a(Tag.STOP, Tag.NUMBER)  # "The other", "the other two"
    if term.words == ("other",) and near.before.tag == Tag.THE and is_a_pronoun:
        return [Term(term.words, tag=Tag.PREVIOUS)]
    return [] if _is_not_of_venues(term, near) or _is_declined(term, near) else [term]


def _is_not_of_venues(other: Term, near: Neighbours) -> bool:
    noun = near.next
    is_next_thing = other.words == ("next",) and noun.is_a(Tag.WORD, Tag.TIME)
    is_more_help = other.words[-1:] == ("more",) and noun.kind == Kind.HELP
    is_mine = near.before.tag == Tag.MY and noun.tag != Tag.THING
    return is_next_thing or is_more_help or is_mine or noun.words == ("questions",)


def _is_declined(other: Term, near: Neighbours) -> bool:
    """ "I don't need another", "no need to hear any others"."""
    waiver = near.earlier if near.before.is_a(Tag.FOR, Tag.TO, Kind.ANY) else near.before
    return waiver.kind == Kind.NEED_NOT and "need" in waiver.words and other.words[-1:] != ("similar",)


def besides(term: Term, near: Neighbours) -> list[Term]:
    """ "Anything besides that?" asks for another."""
    is_of_the_offer = near.next.is_a(Tag.THIS, Tag.IT) and term_at(near.after, 1).kind != Kind.VALUE
    return [Term(term.words, Kind.ANOTHER) if is_of_the_offer else term]
