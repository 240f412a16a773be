"""From one hypothesis's spans to the acts of the turn: syntax first, and then meaning."""

from collections.abc import Mapping
from itertools import pairwise

from sds.acts import NAME, Act, ActType
from sds.acts.wider import ABOUT_THE_SYSTEM
from sds.domain import Domain
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.qualities import Scales
from sds.understanding.phrasal.semantics.reader import ClauseReader
from sds.understanding.phrasal.semantics.turn import TurnBuilder
from sds.understanding.phrasal.syntax.amounts import Amounts
from sds.understanding.phrasal.syntax.clauses import Clause, Mood, clauses
from sds.understanding.phrasal.syntax.degrees import with_degrees
from sds.understanding.phrasal.syntax.senses import in_context
from sds.understanding.phrasal.syntax.tagger import Tagger
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import with_features
from sds.understanding.question import Question


class Interpreter:
    def __init__(self, domain: Domain, lexer: Lexer) -> None:
        self._ontology, self._scales = with_features(domain), Scales(domain)
        self._tagger, self._amounts = Tagger(self._ontology, lexer), Amounts(domain, self._scales)
        cues = [token for span in lexer.spans(("near",)) for token in span.meaning if token.kind == Kind.CUE]
        self._reader = ClauseReader(
            self._ontology, domain.venues, near_attribute=cues[0].attributes[0] if cues else None
        )

    def terms(self, spans: list[Span], marks: Mapping[int, str], question: Question) -> list[Term]:
        terms = in_context(self._tagger.terms(spans, marks), self._ontology, question)
        terms = with_degrees(terms, self._scales, question.has_offer)
        return self._amounts.read(terms, question)

    def act(self, terms: list[Term], question: Question) -> Act:
        found = _with_tag_questions(clauses(terms))
        if any(map(_is_about_the_system, found)):
            return Act(ActType.HELP, (ABOUT_THE_SYSTEM,))
        is_search = any(term.is_value and NAME not in term.attributes for term in terms)
        turn = TurnBuilder(self._ontology, question, _answer(terms))
        corrects = False
        for clause in found:
            own = list(clause.terms)
            if clause.mood is Mood.TELL:
                clause.terms = self._told(clause, wants_another=has(terms, Kind.ANOTHER))
            turn.add(self._reader.read(clause, question, is_search), corrects)
            corrects = has(own[-3:], Kind.NO, Kind.SORRY)
        return turn.act()

    def _told(self, clause: Clause, wants_another: bool) -> list[Term]:
        """ "I had Italian yesterday" is no wish for Italian. With "something else", it rules it out."""
        is_of_another = clause.opener.tag == Tag.MY and not clause.has(Kind.NOT, Tag.BE)
        if is_of_another and sum(term.tag == Tag.WORD for term in clause.terms) > 2:
            return [Term(())]  # "My brother lives in the north of Scotland."
        if not clause.has(Tag.PAST):
            return clause.terms
        kept: list[Term] = []
        for term in clause.terms:
            if term.is_value and wants_another and term.tag != Tag.THING:
                kept += [Term((), Kind.NOT), term]
            elif not (term.is_value or term.hint):
                kept.append(term)
        return kept or [Term(())]


def _with_tag_questions(found: list[Clause]) -> list[Clause]:
    """ "It's in the centre, isn't it?" """
    for clause, tag in pairwise(found):
        first, *rest = tag.terms
        is_isnt_it = first.kind == Kind.IS_IT and all(term.tag == Tag.STOP for term in rest)
        is_right = first.is_a(Kind.OKAY, Kind.YES) and [term.words for term in rest] == [("?",)]
        is_told = clause.mood is Mood.TELL and clause.opener.is_a(Tag.IT, Tag.THIS)
        is_of_it = tag.mood is Mood.CHECK and not tag.has(Kind.VALUE, Kind.ATTRIBUTE, Tag.WORD, Tag.THING)
        is_feature = clause.has(Tag.FEATURE) and not clause.has(Tag.THING)  # "I have a dog. Is that allowed?"
        if (
            (is_of_it and is_feature and tag.opener.kind != Kind.WANT)
            or (is_isnt_it and (is_told or clause.is_fragment))
            or (is_right and is_told)
        ):
            clause.mood, clause.opener = Mood.CHECK, Term(("is", "it"), Kind.IS_IT)
    return found


def _is_about_the_system(clause: Clause) -> bool:
    is_are_you = clause.opener.tag == Tag.BE and term_at(clause.terms, 1).tag == Tag.YOU
    return clause.has(Tag.SYSTEM) or (
        is_are_you and clause.has(Tag.WORD) and not clause.has(Kind.VALUE, Tag.TO)
    )


def _answer(terms: list[Term]) -> Kind | None:
    answer = None
    for term in terms:
        if term.is_value:
            break
        answer = term.kind if term.kind in (Kind.YES, Kind.NO) else answer
    return answer
