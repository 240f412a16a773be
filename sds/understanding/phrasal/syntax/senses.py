"""Some words have two classes, and their neighbours tell which: "that", "no", "do", "number"."""

from collections.abc import Callable

from sds.acts import NAME
from sds.domain import Ontology
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.syntax import domain_senses, function_words, others, verb_senses
from sds.understanding.phrasal.syntax.neighbours import Neighbours
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_RELATIVES = frozenset({"that", "which", "where", "who", "whom", "whose"})
_EMPTY = (Tag.NONE, Tag.PLAIN, Tag.CHAT)
_ANYWHERE = ("anywhere", "anywhere is fine", "anywhere is ok", "anywhere will do", "wherever")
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
        return function_words.that
    if term.words and term.words[0] in _RELATIVES and term.kind != Kind.VALUE:
        return function_words.relative
    return _BY_WORDS.get(term.words) or _BY_CLASS.get(term.kind) or _BY_CLASS.get(term.tag)


def _nothing_after(*classes: Kind | Tag) -> _Rule:
    return lambda term, near: [] if near.before.is_a(*classes) else [term]


_BY_WORDS: dict[Words, _Rule] = {
    ("no",): function_words.no,
    ("do",): verb_senses.do,
    ("does",): verb_senses.do,
    ("number",): domain_senses.number,
    ("am",): verb_senses.am,
    ("then",): function_words.then,
    ("both",): function_words.both,
    ("either",): function_words.either,
    ("either", "one"): function_words.either,
    **dict.fromkeys(map(standard, _ANYWHERE), domain_senses.anywhere),
    ("an", "hour"): function_words.an_hour,
    ("bit",): function_words.bit,
    ("each",): function_words.each,
    ("so", "that"): function_words.so_that,
    ("book",): verb_senses.book,
    ("phone",): verb_senses.phone,
    ("out", "of"): function_words.out_of,
    ("so", "it"): function_words.so_it,
    ("so", "they"): function_words.so_it,
    ("open",): verb_senses.open,
    ("know",): verb_senses.know,
    ("do", "you", "know"): verb_senses.do_you_know,
    ("budget",): domain_senses.budget,
    ("fancy",): verb_senses.fancy,
    ("outside",): function_words.outside,
    **dict.fromkeys([("without",), ("do", "without"), ("live", "without")], function_words.without),
    ("to",): function_words.too,
    ("two",): function_words.too,
    ("help",): _nothing_after(Tag.MY, Kind.ANOTHER),
    ("so",): _nothing_after(Kind.NOT, Kind.IS_IT, Tag.BE),
    ("what", "was", "that"): function_words.what_was_that,
    **{("what", word): domain_senses.what_kind for word in ("kind", "type", "sort", "style")},
}
_BY_CLASS: dict[Kind | Tag, _Rule] = {
    Kind.ANOTHER: others.another,
    Kind.BESIDES: others.besides,
    Kind.VALUE: domain_senses.value,
    Kind.OKAY: domain_senses.plain,
    Tag.OPINION: verb_senses.opinion,
    Tag.PLAIN: domain_senses.plain,
    Tag.CHAT: domain_senses.plain,
}
