"""Reads one clause into a frame, in steps that each take the terms that they understand."""

from itertools import dropwhile, pairwise

from sds.acts import NAME, Item
from sds.acts.wider import BOTH, COUNT, LIST
from sds.domain import Ontology, Venues
from sds.understanding.phrasal.patterns import Patterns
from sds.understanding.phrasal.semantics.constraints import ConstraintReader, tokens_of
from sds.understanding.phrasal.semantics.ellipsis import read_ellipsis
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.leftovers import LeftoverReader
from sds.understanding.phrasal.semantics.lists import read_listing
from sds.understanding.phrasal.semantics.moods import settled_mood
from sds.understanding.phrasal.semantics.open_questions import settle_open_question
from sds.understanding.phrasal.semantics.opening import read_day_of_visit, read_opening
from sds.understanding.phrasal.semantics.paraphrases import ask_for_substitutes, without_misplaced_paraphrases
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.semantics.passing import mark_passing
from sds.understanding.phrasal.semantics.places import PlaceReader
from sds.understanding.phrasal.semantics.rankings import read_ranking
from sds.understanding.phrasal.semantics.references import read_as_name, read_references
from sds.understanding.phrasal.semantics.services import read_services
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase, noun_phrases, terms_of
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import YES, is_yes_no
from sds.understanding.question import Question
from sds.understanding.similar.mentions import Mentions


class ClauseReader:
    def __init__(self, ontology: Ontology, venues: Venues, near_attribute: str | None) -> None:
        self._ontology, self._venues, self._near_attribute = ontology, venues, near_attribute
        self._patterns, self._mentions = Patterns(), Mentions(venues)

    def read(self, said: Clause, question: Question, is_search: bool) -> SemanticFrame:
        """`is_search` says whether the turn has any value that is no name."""
        said.terms = without_misplaced_paraphrases(said, self._ontology)
        phrases = noun_phrases(said.terms)
        frame = SemanticFrame(settled_mood(said, phrases, self._ontology, question))
        terms = read_ellipsis(said.terms, frame, question)
        terms = read_opening(terms, frame, self._venues, question)
        terms = read_services(terms, frame, self._ontology)
        phrases = phrases if terms is said.terms else noun_phrases(terms)
        clause = ParsedClause(self._ontology, question, said.opener, terms, phrases, frame)

        for phrase in phrases:
            read_as_name(phrase, self._venues)
        PlaceReader(clause, self._near_attribute).read()
        read_references(clause)
        read_listing(clause)
        for phrase in phrases:
            mark_passing(phrase, clause)
        LeftoverReader(clause, self._mentions.literal).read()
        self._read_constraints(clause, is_search)
        _ask_for_features(clause, said.mood)
        ask_for_substitutes(frame, self._ontology)
        read_ranking(clause)
        _settle(clause)
        read_day_of_visit(terms, frame, self._venues)
        return frame

    def _read_constraints(self, clause: ParsedClause, is_search: bool) -> None:
        """A landmark is meant by name as the subject of a question, or when nothing else is sought."""
        question = clause.question
        is_subject = clause.mood is Mood.CHECK or (
            (clause.is_question or clause.asks_for_facts) and not clause.seeks_a_venue
        )
        expects_name = is_subject or not (is_search or question.asked or question.checked)
        reader = ConstraintReader(self._ontology, question, clause.frame, expects_name)
        reader.read(self._patterns.phrases(tokens_of(terms_of(clause.phrases))))


def _ask_for_features(clause: ParsedClause, said_as: Mood) -> None:
    """ "What about pets?" and "is there a fee?" ask for a value, which a yes would not make clear."""
    frame, ontology = clause.frame, clause.ontology
    features = [item for item in frame.items if is_yes_no(ontology, item.attribute)]
    is_inverted = any(item.value != ontology.spelling(item.attribute, YES) for item in features)
    is_a_noun = any(phrase.has(Tag.FEATURE) and phrase.determiner == Tag.THE for phrase in clause.phrases)
    if is_a_noun and (frame.requests or said_as is Mood.ASK):  # "The address and the parking"
        frame.mood = Mood.ASK
    elif clause.mood is not Mood.CHECK or not (said_as is Mood.ASK or is_inverted):
        return
    frame.requests = list(dict.fromkeys([*frame.requests, *(item.attribute for item in features)]))


def _settle(clause: ParsedClause) -> None:
    """Draws what follows from the clause as a whole."""
    frame = clause.frame
    if clause.mood is not Mood.CHECK:
        frame.hints += [hint for phrase in clause.phrases for hint in _hints(phrase, frame)]
        is_a_state = clause.opener.tag == Tag.I and any(
            verb.tag == Tag.BE and word.hint for verb, word in pairwise(clause.terms)
        )
        frame.is_sought = is_a_state or clause.has(Tag.DESIRE) or clause.seeks_a_venue
    if clause.has(Tag.VERDICT) and clause.opener.is_a(Tag.THIS, Tag.IT) and not clause.has(Kind.NOT):
        frame.remarks.add(Kind.OKAY)  # "That works for me."
    if clause.has(Tag.WORD):
        frame.remarks.discard(Kind.NOT)  # "I don't drive" is no "no".
    if clause.mood is not Mood.WISH or clause.seeks_a_venue or clause.has(Tag.IN, Tag.TO):
        frame.in_passing = []
    elif frame.requests and not frame.items:  # "Address and price range"
        frame.requests += [attribute for attribute in frame.in_passing if attribute not in frame.requests]
    if clause.opener.words[:2] == ("how", "much") and not clause.has(Kind.OR, Tag.COMMA):
        frame.requests = frame.requests[-1:]  # "How much does it weigh?" asks no price.
    begins_with_and = clause.opener is NOTHING and [term.words for term in clause.terms[:1]] == [("and",)]
    frame.is_a_sequel = term_at(clause.terms, 0).kind == Kind.OR and clause.terms[0].tag == Tag.BUT
    frame.is_elliptical = clause.question.has_offer and (
        begins_with_and or clause.opener.kind == Kind.WHAT_ABOUT
    )
    if clause.asks_for_advice and frame.is_empty and clause.mood is Mood.WISH and clause.seeks_a_venue:
        frame.hints.append(Item(""))  # "Can you recommend something?" begins a search.
    if clause.mood is Mood.ASK and not frame.requests:
        settle_open_question(clause)
    if clause.mood is Mood.WISH and not frame.requests:
        is_a_list = any(item.attribute in (LIST, COUNT) for item in frame.wider)
        is_of_both = frame.wider == [BOTH] and not frame.items and clause.has(Tag.ABOUT, Kind.MORE, Tag.THING)
        frame.wider = [item for item in frame.wider if item != BOTH or is_a_list or is_of_both]
        after_both = dropwhile(lambda term: term.tag != Tag.BOTH, clause.terms)
        attributes = {key for term in after_both if term.tag != Tag.THING for key in term.attributes}
        frame.shared = [item for item in frame.items if item.attribute in attributes - {NAME}]


def _hints(phrase: NounPhrase, frame: SemanticFrame) -> list[Item]:
    """ "Food" implies a restaurant by itself, and in "Chinese food" it only names the attribute."""
    given = {item.attribute for item in frame.items}
    return [
        term.hint
        for term in phrase.terms
        if term.hint and (term.is_value or given.isdisjoint(term.attributes))
    ]
