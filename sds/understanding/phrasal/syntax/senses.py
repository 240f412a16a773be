"""Some words have two classes, and their neighbours tell which: "that", "no", "do", "number"."""

from collections.abc import Callable

from sds.acts import NAME
from sds.domain import Ontology
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.qualities import adjectives
from sds.understanding.phrasal.syntax import domain_senses, others
from sds.understanding.phrasal.syntax.clauses import REMARKS
from sds.understanding.phrasal.syntax.neighbours import Neighbours
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_NOUNS = (Tag.THING, Tag.WORD, Kind.VALUE, Kind.ATTRIBUTE, Kind.ANY, Kind.ANOTHER)
_RELATIVES = frozenset({"that", "which", "where", "who", "whom", "whose"})
_NO_VERBS = (Kind.VALUE, Kind.ATTRIBUTE, Kind.OR, Tag.THING, Tag.COMMA, Tag.STOP, Tag.BUT)
_EMPTY = (Tag.NONE, Tag.PLAIN, Tag.CHAT)
_SUBJECTS = (Tag.IT, Tag.NAME)
_WHETHER = Term(("whether",), Kind.IS, Tag.IF)
_REACH = 6


_Rule = Callable[[Term, Neighbours], list[Term]]


def in_context(terms: list[Term], ontology: Ontology, question: Question) -> list[Term]:
    """The terms in the senses that their neighbours give them, less the words that say nothing."""
    no_denies = question.is_greeting or has(terms, Tag.COMMA)
    kept: list[Term] = []
    for at, term in enumerate(terms):
        earlier, before = term_at(kept, len(kept) - 2), term_at(kept, len(kept) - 1)
        after = terms[at + 1 : at + _REACH]
        rule = _rule_for(term)
        senses = (
            rule(term, Neighbours(earlier, before, after, no_denies, question.follows_an_answer, ontology))
            if rule
            else [term]
        )
        if term.kind == Kind.ATTRIBUTE:
            _mark_possessive(kept)
        kept += [
            one
            for one in senses
            if one.hint or one.tag not in _EMPTY or not one.is_a(Kind.FILLER, Kind.PAUSE)
        ]
    return kept


def _mark_possessive(terms: list[Term]) -> None:
    """Before an attribute, "hotels" is "hotel's" and "it is" is "its", since apostrophes have gone by now."""
    last, earlier = term_at(terms, len(terms) - 1), term_at(terms, len(terms) - 2)
    if last.tag == Tag.THING and last.is_plural and not _is_asked_after(terms):
        terms[-1] = last._replace(words=(*last.words[:-1], last.words[-1].removesuffix("s")))
    elif last.words == ("is",) and earlier.words[-1:] == ("it",):
        verb = [Term(("is",), tag=Tag.BE)] if earlier.kind == Kind.IS_IT else []
        terms[-2:] = [*verb, Term(("its",), tag=Tag.THEIR)]
    elif last.words == ("is",) and earlier.words[-1:] == ("one",):
        terms.pop()
    elif last.words in (("his",), ("her",)):
        terms[-1] = last._replace(tag=Tag.THEIR)


def _is_asked_after(terms: list[Term]) -> bool:
    """Whether the last noun is that of "how many" or "which", as in "which hotels cost under 50?"."""
    before = (term for term in reversed(terms[-_REACH:-1]) if not term.is_a(Kind.VALUE, Tag.WORD))
    opener = next(before, NOTHING)
    return opener.is_a(Tag.HOW_MANY, Tag.LIST) or opener.words in (("which",), ("what",))


def _rule_for(term: Term) -> _Rule | None:
    if term.attributes == (NAME,) and term.kind in (Kind.QUERY, Kind.ATTRIBUTE):
        return domain_senses.name
    if term.words in (("this",), ("that",)):
        return _that
    if term.words and term.words[0] in _RELATIVES and term.kind != Kind.VALUE:
        return _relative
    return _BY_WORDS.get(term.words) or _BY_CLASS.get(term.kind) or _BY_CLASS.get(term.tag)


def _that(term: Term, near: Neighbours) -> list[Term]:
    """It is the subject of "is that Persian food?", and begins a relative clause in "a bar that is quiet".

    In "check that it is open", it asks whether that is so.
    """
    if near.before.tag == Tag.WONDER and near.before.words != ("see",) and has(near.after, Tag.BE, Tag.HAVE):
        return [_WHETHER]
    if (
        near.before.is_a(Tag.BE, Tag.AUX)
        and near.next.is_a(Kind.VALUE, Tag.WORD)
        and near.noun().tag != Tag.THING
    ):
        return [term._replace(tag=Tag.IT)]
    follows_a_noun = near.before.is_a(*_NOUNS) or near.before.words == ("one",)
    is_relative = term.words == ("that",) and follows_a_noun and not near.next.is_a(Tag.STOP, Tag.THING)
    return [Term(term.words, tag=Tag.RELATIVE) if is_relative else term]


def _relative(term: Term, near: Neighbours) -> list[Term]:
    """ "A bar where it is quiet" asks for no address, and "a bar, where is it" does."""
    is_one_word, follows_a_noun = len(term.words) == 1, near.before.is_a(*_NOUNS)
    has_subject = term.words[:2] in (("where", "it"), ("where", "they")) and bool(near.after)
    is_set_off = near.before.is_a(Tag.COMMA, Tag.IN) and near.next.is_a(Tag.I, Tag.FEATURE)
    is_relative = (follows_a_noun or is_set_off) if is_one_word else (follows_a_noun and has_subject)
    return [Term(term.words, tag=Tag.RELATIVE) if is_relative else term]


def _no(term: Term, near: Neighbours) -> list[Term]:
    """It is an answer by itself, and a denial in "a bar and no music"."""
    before, after = near.before, near.next
    is_inside = before.is_a(Tag.THING, Kind.OR) and after.is_a(Tag.WORD, Kind.ATTRIBUTE, Kind.VALUE)
    is_before_a_value = near.no_denies and after.is_value and not before.is_value
    return [Term(term.words, Kind.NOT) if is_inside or is_before_a_value or before.tag == Tag.BE else term]


def _do(term: Term, near: Neighbours) -> list[Term]:
    """The second one in "do they do breakfast?" is "have"."""
    has_subject = near.before.is_a(Kind.IS_IT, Tag.IT, Tag.THING, Tag.NAME, Tag.RELATIVE)
    is_have = has_subject and not near.next.is_a(Tag.YOU, Tag.I, Tag.IT, Kind.NOT)
    return [Term(term.words, tag=Tag.HAVE) if is_have else term]


def _what_was_that(term: Term, near: Neighbours) -> list[Term]:
    """Before a noun it asks for no repetition: "what was that hotel called?"."""
    if near.next.is_a(Tag.THING, Kind.VALUE, Kind.ATTRIBUTE):
        return [Term(term.words[:2], Kind.WHAT), Term(term.words[2:], tag=Tag.THIS)]
    return [term]


def _without(term: Term, near: Neighbours) -> list[Term]:
    """After "I can't manage" or "we won't go", it asks for what follows."""
    is_denied = has([near.earlier, near.before], Kind.NOT) and not near.before.is_a(*_NO_VERBS)
    return [Term(term.words, Kind.WANT) if is_denied else term]


def _fancy(term: Term, near: Neighbours) -> list[Term]:
    """It is an adjective in "nothing fancy" and "a fancy place", and a verb in "I don't fancy that"."""
    follows_a_pronoun = near.before.words[-1:] in (
        ("nothing",),
        ("anything",),
        ("something",),
        ("somewhere",),
    )
    is_adjective = follows_a_pronoun or near.before.is_a(Tag.A, Tag.BE, Kind.IS_IT)
    return [Term(term.words, tag=Tag.WORD) if is_adjective and not term.is_value else term]


def _too(term: Term, near: Neighbours) -> list[Term]:
    """ "To expensive" is how "too expensive" is often heard or typed, unless it ends "cheap to expensive"."""
    is_last = all(other.tag == Tag.STOP for other in near.after[1:])
    is_too = is_last and text_of([near.next]) in adjectives() and near.before.kind != Kind.VALUE
    return [Term(("too",), tag=Tag.TOO) if is_too and not near.before.is_a(Tag.NUMBER, Kind.WANT) else term]


def _opinion(term: Term, near: Neighbours) -> list[Term]:
    """ "Do you think it's cheap?" asks whether it is. In "which do you think is best?" it adds nothing."""
    is_inside = near.before.is_a(Kind.WHAT, Kind.QUERY, Tag.WH, Tag.HOW_MUCH, Tag.HOW_FAR)
    is_inside |= near.earlier.kind == Kind.WHAT and near.before.is_a(*_NOUNS)
    if is_inside:
        return []
    if near.next.tag == Tag.THERE:
        return [Term(("is", "there"), Kind.WANT)]
    if near.next.is_a(*_SUBJECTS, Tag.THE, Tag.THIS, Tag.THEIR, Tag.I, Tag.MY, Tag.WORD, Kind.VALUE):
        return [_WHETHER]
    return [Term(term.words[:1], tag=Tag.AUX), Term(("you",), tag=Tag.YOU)]


def _do_you_know(term: Term, near: Neighbours) -> list[Term]:
    """Before a statement it asks whether that is so: "do you know they serve fish?"."""
    subject, verb, following = (term_at(near.after, at) for at in range(3))
    is_possessive = subject.words == ("it",) and following.kind == Kind.ATTRIBUTE
    is_statement = subject.is_a(*_SUBJECTS) and verb.is_a(Tag.BE, Tag.HAVE, Tag.AUX) and not is_possessive
    return [_WHETHER if is_statement else term]


def _know(term: Term, near: Neighbours) -> list[Term]:
    """ "May I know" asks, and "I know it's late" does not."""
    return [] if near.before.tag == Tag.I and near.earlier.tag != Tag.AUX else [term]


def _both(term: Term, near: Neighbours) -> list[Term]:
    """In "for both men and women" it only pairs two words, and points to no venues."""
    is_object = near.before.is_a(Tag.FOR, Tag.TO, Tag.HAVE)
    is_paired = near.next.is_a(Tag.WORD, Kind.VALUE) and has(near.after[1:3], Kind.OR)
    return [] if is_object and is_paired else [term]


def _then(term: Term, near: Neighbours) -> list[Term]:
    """In "lunch, then drinks" it is "and then"."""
    noun = near.noun(int(near.next.tag == Tag.A))
    follows_a_wish = near.before.tag == Tag.COMMA and not near.earlier.is_a(*REMARKS)
    is_a_sequel = follows_a_wish and (noun.hint is not None or noun.tag == Tag.THING)
    return [Term(term.words, Kind.OR, Tag.BUT) if is_a_sequel else term]


def _am(term: Term, near: Neighbours) -> list[Term]:
    """It is no verb in "seven am"."""
    return [term._replace(tag=Tag.TIME) if near.before.tag == Tag.NUMBER else term]


def _either(term: Term, near: Neighbours) -> list[Term]:
    """ "Does either have a garden?" asks it of both."""
    is_subject = near.before.is_a(Tag.BE, Tag.AUX) and not near.earlier.is_a(*_NOUNS, *_SUBJECTS, Tag.I)
    return [Term(term.words, tag=Tag.BOTH) if is_subject and not has(near.after, Kind.OR) else term]


def _outside(term: Term, near: Neighbours) -> list[Term]:
    """ "Outside the centre" rules it out, and "can we sit outside?" does not."""
    return [term if near.next.is_a(Tag.THE, Tag.OF, Kind.VALUE) else Term(term.words, tag=Tag.LIGHT)]


def _so_it(term: Term, near: Neighbours) -> list[Term]:
    """ "So it has a lift?" checks a fact, and "so it must have a lift" draws a wish."""
    if near.next.tag != Tag.DESIRE and near.next.words[:1] != ("should",):
        return [term]
    return [Term(("so",), Kind.PAUSE, Tag.BUT), Term(term.words[1:], tag=Tag.IT)]


def _out_of(term: Term, near: Neighbours) -> list[Term]:
    """It rules nothing out in "a rating out of five"."""
    return [Term(term.words, tag=Tag.AS) if near.next.tag == Tag.NUMBER else term]


def _phone(term: Term, near: Neighbours) -> list[Term]:
    """ "Phone a doctor" asks for a call, and for no venue's number."""
    is_a_verb = near.next.tag == Tag.A and not near.before.is_a(Tag.THE, Tag.THEIR, Tag.A)
    return [Term(term.words, tag=Tag.CALLING) if is_a_verb else term]


def _book(term: Term, near: Neighbours) -> list[Term]:
    """It is a noun in "borrow a book"."""
    is_a_noun = term.tag == Tag.BOOKING and near.before.is_a(Tag.A, Tag.THE, Tag.MY)
    return [term._replace(tag=Tag.WORD) if is_a_noun else term]


def _open(term: Term, near: Neighbours) -> list[Term]:
    """It says nothing of hours in "I want to open an account"."""
    is_transitive = near.before.words[-1:] in (("to",), ("i",)) and near.next.is_a(Tag.A, Tag.MY)
    return [Term(term.words, tag=Tag.WORD) if is_transitive else term]


def _nothing_after(*classes: Kind | Tag) -> _Rule:
    return lambda term, near: [] if near.before.is_a(*classes) else [term]


_BY_WORDS: dict[Words, _Rule] = {
    ("no",): _no,
    ("do",): _do,
    ("does",): _do,
    ("number",): domain_senses.number,
    ("am",): _am,
    ("then",): _then,
    ("both",): _both,
    ("either",): _either,
    ("either", "one"): _either,
    ("anywhere",): domain_senses.anywhere,
    ("book",): _book,
    ("phone",): _phone,
    ("out", "of"): _out_of,
    ("so", "it"): _so_it,
    ("so", "they"): _so_it,
    ("open",): _open,
    ("know",): _know,
    ("do", "you", "know"): _do_you_know,
    ("budget",): domain_senses.budget,
    ("fancy",): _fancy,
    ("outside",): _outside,
    **dict.fromkeys([("without",), ("do", "without"), ("live", "without")], _without),
    ("to",): _too,
    ("two",): _too,
    ("help",): _nothing_after(Tag.MY, Kind.ANOTHER),
    ("so",): _nothing_after(Kind.NOT, Kind.IS_IT, Tag.BE),
    ("what", "was", "that"): _what_was_that,
    **{("what", word): domain_senses.what_kind for word in ("kind", "type", "sort", "style")},
}
_BY_CLASS: dict[Kind | Tag, _Rule] = {
    Kind.ANOTHER: others.another,
    Kind.BESIDES: others.besides,
    Kind.VALUE: domain_senses.value,
    Kind.OKAY: domain_senses.plain,
    Tag.OPINION: _opinion,
    Tag.PLAIN: domain_senses.plain,
    Tag.CHAT: domain_senses.plain,
}
