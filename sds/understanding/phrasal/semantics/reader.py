"""Reads one clause into a frame."""

from sds.acts import NAME, Item
from sds.acts.wider import HOW_FAR, RANK, REF, Position, Service
from sds.domain import Ontology, Venues
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.patterns import Patterns
from sds.understanding.phrasal.semantics.constraints import ConstraintReader, tokens_of
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.leftovers import LeftoverReader
from sds.understanding.phrasal.semantics.moods import settled_mood
from sds.understanding.phrasal.semantics.opening import read_opening
from sds.understanding.phrasal.semantics.references import ReferenceReader
from sds.understanding.phrasal.semantics.surveys import read_listing, read_ranking
from sds.understanding.phrasal.syntax.clauses import REMARKS, Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase, noun_phrases
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_SERVICES = {Tag(service): service for service in Service}
_UNANSWERABLE = {("what", "time"): "the time"}
_AROUND_A_REFERENCE = (
    *(Kind.WHAT_ABOUT, Kind.WHAT, Kind.MORE, Kind.OR, Tag.THE, Tag.THIS, Tag.ABOUT, Tag.TO, Tag.FOR),
    *(Tag.BUT, Tag.COMMA, Tag.STOP, Tag.TIME, Tag.YOU, Tag.DESIRE, Tag.PREVIOUS, Tag.AUX),
    *REMARKS,
)


class ClauseReader:
    def __init__(self, ontology: Ontology, venues: Venues, near_attribute: str | None) -> None:
        self._ontology, self._venues, self._near_attribute = ontology, venues, near_attribute
        self._phrases = Patterns().phrases

    def read(self, clause: Clause, question: Question, is_search: bool) -> SemanticFrame:
        """`is_search` says whether the turn has any value that is no name."""
        ontology = self._ontology
        clause.terms = _without_idle_words(clause)
        frame = SemanticFrame(settled_mood(clause, noun_phrases(clause.terms), ontology, question))
        clause.terms = read_opening(clause.terms, frame, self._venues.hours_attribute)
        clause.terms = self._read_services(clause, frame)
        phrases = noun_phrases(clause.terms)
        frame.refers_back = question.has_offer and _is_bare_reference(phrases)

        ReferenceReader(clause, frame, question, self._near_attribute).read(phrases)
        read_listing(clause, phrases, frame, ontology, question)
        for at in range(len(phrases)):
            self._mark_passing(phrases, at, frame.mood, clause)
        clause.terms = _terms_of(phrases) or clause.terms[:0]
        LeftoverReader(clause, frame, ontology, self._mentioned).read(phrases)

        terms = _terms_of(phrases)
        is_answer = question.asked or question.checked
        is_asked = frame.mood in (Mood.CHECK, Mood.ASK) or any(
            t.kind == Kind.ATTRIBUTE and not t.weak for t in terms
        )
        is_asked &= not any(phrase.is_any_venue for phrase in phrases) or frame.mood is Mood.CHECK
        reader = ConstraintReader(ontology, question, frame, is_asked or not (is_search or is_answer))
        reader.read(self._phrases(tokens_of(terms)))
        if clause.has(Tag.VERDICT) and clause.opener.is_a(Tag.THIS, Tag.IT) and not clause.has(Kind.NOT):
            frame.remarks.add(Kind.OKAY)  # "That works for me."
        if has(terms, Tag.WORD) or clause.has(Tag.WORD):
            frame.remarks.discard(Kind.NOT)  # "I don't drive" is no "no".
        frame.in_passing = frame.in_passing if frame.mood is not Mood.TELL else []
        frame.hints = _hints(phrases) if frame.mood in (Mood.WISH, Mood.TELL, Mood.ASK) else []
        read_ranking(clause, frame, question)
        _settle_open_question(clause, frame)
        if frame.mood is Mood.WISH:
            frame.wider = [item for item in frame.wider if item != Item(REF, Position.BOTH)]
        return frame

    def _mentioned(self, words: str) -> str | None:
        return words if self._venues.text_index.mentioning(words) else None

    def _read_services(self, clause: Clause, frame: SemanticFrame) -> list[Term]:
        """ "A number to book on" asks for the number, and "the number of a taxi" for no taxi."""
        asks_for_facts = frame.mood is not Mood.TELL and any(
            term.kind == Kind.ATTRIBUTE
            and term.tag != Tag.DIRECTIONS
            and term.attributes[0] not in self._ontology.values
            for term in clause.terms
        )
        kept: list[Term] = []
        for term in clause.terms:
            service = _SERVICES.get(term.tag)
            if service is None:
                kept.append(term)
            elif service is Service.TAXI and (asks_for_facts or clause.has(Kind.QUERY)):
                kept.append(term._replace(tag=Tag.WORD))
            elif service is Service.CALLING and clause.has(Tag.TAXI):
                continue
            elif not (
                (asks_for_facts and service is not Service.SENDING)
                or has(kept, Kind.NOT, Kind.NEED_NOT, Tag.PAST)
                or frame.mood is Mood.TELL
            ):
                frame.services.append(service)
                frame.mood = Mood.WISH if frame.mood is Mood.CHECK else frame.mood
        if Service.DIRECTIONS in frame.services:
            frame.requests += attributes_for(Purpose.ADDRESS, self._ontology.attributes)[:1]
            frame.mood = Mood.ASK
            start = next(
                (at for at, term in enumerate(kept) if term.tag == Tag.FROM or term.kind == Kind.CUE),
                len(kept),
            )
            end = next((at for at in range(start, len(kept)) if kept[at].tag == Tag.TO), len(kept))
            kept = kept[:start] + kept[end:]
            frame.strangers += [" ".join(term.words[0] for term in kept if term.tag == Tag.WORD)] * has(
                kept, Tag.WORD
            )
        return kept

    def _mark_passing(self, phrases: list[NounPhrase], at: int, mood: Mood, clause: Clause) -> None:
        """Outside a question, an attribute is asked for only as in "the address, please" or "with music"."""
        phrase = phrases[at]
        if mood in (Mood.CHECK, Mood.ASK) and not (
            phrase.link.tag == Tag.IN or phrase.link.words == ("with",)
        ):
            return
        after = phrases[at + 1].lead if at + 1 < len(phrases) else []
        is_definite = phrase.determiner in (Tag.THE, Tag.THEIR)
        is_told_of = has(after[:1], Tag.BE, Tag.VERDICT, Tag.DESIRE) or phrase.link.is_a(
            Tag.IN, Tag.AS, Tag.TO
        )
        follows_venue = any(other.has(Tag.THING, Kind.VALUE) for other in phrases[:at])
        is_denied = has(phrase.lead, Kind.NOT, Kind.NEED_NOT, Kind.DO_NOT_MIND)
        is_lacked = has(phrase.lead, Kind.NOT) and phrase.determiner == Tag.NONE
        is_had = phrase.link.tag == Tag.HAVE and follows_venue and phrase.determiner == Tag.NONE
        for index, term in enumerate(phrase.terms):
            if term.kind != Kind.ATTRIBUTE:
                continue
            is_searchable = any(attribute in self._ontology.values for attribute in term.attributes)
            is_fact = not is_searchable and not (follows_venue and phrase.link.is_a(Tag.FOR, Tag.OF, Tag.TO))
            is_asked = (is_definite or is_fact) and not is_told_of and not is_denied
            if mood is Mood.TELL:
                is_asked &= is_definite and clause.opener.tag == Tag.I
            phrase.terms[index] = term._replace(weak=not (is_asked or is_lacked or is_had))


def _without_idle_words(clause: Clause) -> list[Term]:
    """ "Which one" asks for the name only by itself, and "name" is a verb in "name a hotel"."""
    terms = list(clause.terms)
    says_more = clause.has(
        Kind.VALUE, Tag.WORD, Tag.COMPARATIVE, Tag.SUPERLATIVE, Tag.NEAREST, Tag.OPEN, Kind.WANT
    )
    for at, term in enumerate(terms):
        if (
            term.kind == Kind.QUERY
            and term.attributes == (NAME,)
            and says_more
            and term.words[-1] != "called"
        ):
            terms[at : at + 1] = [Term(term.words[:1], Kind.WHAT), Term(term.words[1:], tag=Tag.THING)]
            clause.opener = terms[at] if clause.opener is term else clause.opener
        elif (
            term.attributes == (NAME,) and term.kind == Kind.ATTRIBUTE and term_at(terms, at + 1).tag == Tag.A
        ):
            terms[at] = Term(term.words, Kind.WANT)
    return terms


def _terms_of(phrases: list[NounPhrase]) -> list[Term]:
    return [term for phrase in phrases for term in (*phrase.lead, *phrase.terms)]


def _is_bare_reference(phrases: list[NounPhrase]) -> bool:
    """ "And the hotel?", "tell me about the Chinese one" """
    nouns = [phrase for phrase in phrases if phrase.terms and not phrase.has(Tag.TIME)]
    if (
        len(nouns) != 1
        or not nouns[0].is_definite
        or nouns[0].head.tag != Tag.THING
        or nouns[0].head.is_plural
    ):
        return False
    is_described = all(term.is_value or term.tag == Tag.THING for term in nouns[0].terms) and not nouns[
        0
    ].has(Tag.NAME)
    return is_described and all(term.is_a(*_AROUND_A_REFERENCE) for phrase in phrases for term in phrase.lead)


def _hints(phrases: list[NounPhrase]) -> list[Item]:
    """ "Food" implies a restaurant by itself, and in "Chinese food" it only names the attribute."""
    return [
        term.hint
        for phrase in phrases
        for term in phrase.terms
        if term.hint and not (term.kind == Kind.ATTRIBUTE and phrase.has(Kind.VALUE))
    ]


def _settle_open_question(clause: Clause, frame: SemanticFrame) -> None:
    """An open question that asks for no fact is a search: "which hotel has a pool?"."""
    if frame.mood is not Mood.ASK or frame.requests:
        return
    if HOW_FAR in frame.wider or any(
        item.attribute == RANK and clause.has(Tag.COMPARATIVE, Tag.SUPERLATIVE) for item in frame.wider
    ):
        return
    if (
        frame.is_empty
        and clause.opener.words in _UNANSWERABLE
        and not clause.has(Tag.THING)
        and not frame.hints
    ):
        frame.unknowns.append(_UNANSWERABLE[clause.opener.words])
    elif clause.opener.tag == Tag.HOW_MUCH and not frame.unknowns:
        frame.unknowns.append(" ".join(clause.opener.words))
    elif (
        not frame.unknowns
        or clause.has(Tag.NEAREST)
        or any(p.is_any_venue for p in noun_phrases(clause.terms))
    ):
        frame.mood = Mood.WISH
