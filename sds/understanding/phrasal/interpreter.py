"""From one hypothesis's spans to the acts of the turn: syntax first, and then meaning."""

from collections.abc import Mapping
from itertools import pairwise

from sds.acts import NAME, NULL, Act, ActType
from sds.acts.wider import ABOUT_THE_SYSTEM
from sds.domain import Domain
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.qualities import Scales
from sds.understanding.phrasal.reviser import Guess
from sds.understanding.phrasal.semantics.complaints import without_complaint
from sds.understanding.phrasal.semantics.gathering import Gathering
from sds.understanding.phrasal.semantics.guesses import GistReader
from sds.understanding.phrasal.semantics.moods import mark_tag_questions
from sds.understanding.phrasal.semantics.reader import ClauseReader
from sds.understanding.phrasal.semantics.remarks import act_of_remarks
from sds.understanding.phrasal.semantics.turn import ActChooser
from sds.understanding.phrasal.syntax.bounds import BoundReader
from sds.understanding.phrasal.syntax.clauses import Clause, Mood, clauses
from sds.understanding.phrasal.syntax.denials import with_plain_denials
from sds.understanding.phrasal.syntax.judgements import with_judgements
from sds.understanding.phrasal.syntax.nouns import noun_phrases
from sds.understanding.phrasal.syntax.senses import in_context
from sds.understanding.phrasal.syntax.tagger import Tagger
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import with_features
from sds.understanding.question import Question

_CHAT_NOUNS = ("noun.person", "noun.time", "noun.group", "noun.feeling", "noun.cognition")
_UNKNOWN_IN_A_STORY = 3
"""A statement about somebody else with this many unknown words is a story, whatever values it holds."""


class Interpreter:
    def __init__(self, domain: Domain, lexer: Lexer, guess: Guess) -> None:
        self._ontology, self._scales, self._guess = with_features(domain), Scales(domain), guess
        self._tagger, self._bounds = Tagger(self._ontology, lexer), BoundReader(domain, self._scales)
        cues = [token for span in lexer.spans(("near",)) for token in span.meaning if token.kind == Kind.CUE]
        near_attribute = cues[0].attributes[0] if cues else None
        self._reader = ClauseReader(self._ontology, domain.venues, near_attribute)

    def terms(self, spans: list[Span], marks: Mapping[int, str], question: Question) -> list[Term]:
        """`marks` holds the punctuation, by the number of words before it."""
        terms = with_plain_denials(self._tagger.terms(spans, marks), self._ontology)
        terms = in_context(terms, self._ontology, question)
        is_of_a_name = any(name.tag == Tag.NAME and verb.tag == Tag.BE for name, verb in pairwise(terms))
        terms = with_judgements(terms, self._scales, question.has_offer or is_of_a_name, question.measures)
        return self._bounds.read(terms, question)

    def act(self, terms: list[Term], question: Question, words: Words = ()) -> Act:
        """Given the turn's `words`, it guesses at the gist of a clause that it can make nothing else of.

        A turn that still seems to say nothing is taken to be about its last unknown noun, if it has one.
        """
        act = self._read(terms, question, words)
        topic = _last_unknown_noun(terms) if act == NULL else []
        return self._read(topic, question, ()) if topic else act

    def _read(self, terms: list[Term], question: Question, words: Words) -> Act:
        found = clauses(terms)
        if any(map(_is_about_the_system, found)):
            return Act(ActType.HELP, (ABOUT_THE_SYSTEM,))
        mark_tag_questions(found)
        is_search = any(term.is_value and NAME not in term.attributes for term in terms)
        wants_another = has(terms, Kind.ANOTHER)
        corrections = [False, *(_is_corrected(clause, terms) for clause in found)]
        declines = question.offers_more and term_at(terms, 0).is_a(Kind.NO, Kind.NOT)
        wishing = [clause for clause in found if clause.has(Kind.VALUE, Kind.ANOTHER)]
        for clause in found if question.follows_an_answer else ():
            clause.terms = without_complaint(clause, is_all_that_is_said=len(wishing) == 1)
        for clause in (clause for clause in found if clause.mood is Mood.TELL):
            wishes = _excuse(clause) if declines else _wishes_in_statement(clause, wants_another)
            clause.terms = wishes or [NOTHING]
        by_clause = [self._reader.read(clause, question, is_search) for clause in found]
        if words:
            GistReader(self._ontology, question, self._guess, by_clause).read(found, words)
        gathering = Gathering(self._ontology, question)
        for frame, corrects in zip(by_clause, corrections, strict=False):
            gathering.add(frame, corrects)
        remarks, answer = gathering.whole.remarks, _answer(terms)
        if frames := gathering.frames():
            return ActChooser(self._ontology, question, remarks, answer).act(frames)
        return act_of_remarks(remarks, answer, question, self._ontology, gathering.is_a_search)


def _wishes_in_statement(clause: Clause, wants_another: bool) -> list[Term]:
    """ "I had Italian yesterday" is no wish for Italian. With "something else", it rules it out."""
    is_of_another = clause.opener.tag == Tag.MY and not clause.has(Kind.NOT, Tag.BE)
    if is_of_another and sum(term.tag == Tag.WORD for term in clause.terms) >= _UNKNOWN_IN_A_STORY:
        return []
    if not clause.has(Tag.PAST):
        return clause.terms
    kept: list[Term] = []
    for term in clause.terms:
        if term.is_value and wants_another and term.tag != Tag.THING:
            kept += [Term((), Kind.NOT), term]
        elif not (term.is_value or term.hint):
            kept.append(term)
    return kept


def _last_unknown_noun(terms: list[Term]) -> list[Term]:
    """As in "I'd kill for some caviar". People, times, stories and what is denied are only chat."""
    if has(terms, Tag.PAST, Kind.NOT, Kind.NEED_NOT) or term_at(terms, 0).tag == Tag.MY:
        return []
    for phrase in reversed(noun_phrases(terms)):
        category = dictionary.category(text_of([phrase.head])) if phrase.head.tag == Tag.WORD else ""
        if category.startswith("noun") and category not in _CHAT_NOUNS and not phrase.is_verb:
            return phrase.terms
    return []


def _excuse(clause: Clause) -> list[Term]:
    """After a no to "anything else?", "I'll ask the others first" asks for no other venue."""
    return [term for term in clause.terms if not term.is_a(Kind.ANOTHER, Kind.FIRST, Tag.FEATURE)]


def _is_corrected(clause: Clause, turn: list[Term]) -> bool:
    """Whether the next clause overrides it, as after "sorry", or in "Two stars? I want at least three"."""
    is_an_echo = clause.is_fragment and clause.terms[-1].words == ("?",) and has(turn, Kind.WANT)
    return is_an_echo or has(clause.terms[-3:], Kind.NO, Kind.SORRY)


def _is_about_the_system(clause: Clause) -> bool:
    is_are_you = clause.opener.tag == Tag.BE and term_at(clause.terms, 1).tag == Tag.YOU
    asks_what_it_is = is_are_you and clause.has(Tag.WORD) and not clause.has(Kind.VALUE, Tag.TO)
    return asks_what_it_is or clause.has(Tag.SYSTEM)


def _answer(terms: list[Term]) -> Kind | None:
    """The caller's last yes or no before any value."""
    answer = None
    for term in terms:
        if term.is_value:
            break
        answer = term.kind if term.kind in (Kind.YES, Kind.NO) else answer
        answer = Kind.NO if term.kind == Kind.SORRY and term.words[0] == "no" else answer
    return answer
