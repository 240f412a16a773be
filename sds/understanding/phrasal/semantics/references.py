"""Reads the noun phrases that point to a venue: "the first one", "the hotel", "near the Regent"."""

from dataclasses import dataclass

from sds.acts import NAME, Item
from sds.acts.wider import HOW_FAR, NEAR_IT, NEAREST, REF, Position, Relation, described, related
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.nouns import ORDINALS, NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_INDICES = {Kind.FIRST: 0, Kind.SECOND: 1, Kind.THIRD: 2, Tag.FOURTH: 3, Tag.FIFTH: 4, Kind.LAST: -1}
_DEGREES = (Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.NEAREST, Tag.SAME)
_PRONOUNS = (Tag.IT, Tag.THERE, Tag.ME, Tag.THIS)


@dataclass
class ReferenceReader:
    """Moves one clause's references into its frame, and takes their terms out of the noun phrases."""

    clause: Clause
    frame: SemanticFrame
    question: Question
    near_attribute: str | None
    """The domain's own attribute for the landmark that a venue is near, if it has one."""

    def read(self, phrases: list[NounPhrase]) -> None:
        asks_how_far = self._asks_how_far()
        if asks_how_far:
            self.frame.wider.append(HOW_FAR)
            self.frame.mood = Mood.ASK
        is_of_each = any(phrase.determiner == Tag.THEIR and phrase.head.is_plural for phrase in phrases)
        if (self.clause.has(Tag.BOTH) and not self.question.options) or (
            is_of_each and self.question.has_list
        ):
            self.frame.wider.append(Item(REF, Position.BOTH))
        has_origin = False
        for phrase in phrases:
            if phrase.has(Tag.SAME):
                self._same(phrase)
            elif phrase.terms and self._is_origin(phrase) and not has_origin:
                has_origin = self._origin(phrase, asks_how_far)
            else:
                self._subject(phrase, is_first=phrase is phrases[0])
        if self.clause.has(Tag.NEAREST) and not any(
            self._is_landmark(p.head) for p in phrases if self._is_origin(p)
        ):
            self.frame.wider.append(NEAREST)
        elif not (has_origin or asks_how_far) and self._says_nearby():
            self.frame.wider.append(NEAR_IT)

    def _asks_how_far(self) -> bool:
        """A domain may use "how far" for an attribute of its own."""
        is_far = any(term.tag == Tag.HOW_FAR and term.kind != Kind.QUERY for term in self.clause.terms)
        return is_far and self.frame.mood in (Mood.ASK, Mood.CHECK)

    def _says_nearby(self) -> bool:
        """Whether "near" has a pronoun or nothing after it. "Close to the" has only broken off."""
        terms = self.clause.terms
        for at, term in enumerate(terms):
            if term.tag == Tag.NEAR and not has(terms[:at], Kind.NOT, Kind.NEED_NOT, Kind.DO_NOT_MIND):
                has_preposition = term_at(terms, at + 1).is_a(Tag.TO, Tag.OF, Tag.FROM)
                following = term_at(terms, at + 1 + has_preposition)
                if following.is_a(*_PRONOUNS):
                    return not term_at(terms, at + 2 + has_preposition).is_a(Kind.VALUE, Tag.WORD)
                has_object = following.is_a(Tag.THE, Tag.A, Tag.MY, Tag.NAME, Tag.WORD) or has_preposition
                is_adjective = term.words == ("nearby",) and following.is_a(Kind.VALUE, Tag.THING)
                return is_adjective or not (
                    has_object or following.is_value or term.words in (("near",), ("next", "to"))
                )
        return False

    def _is_origin(self, phrase: NounPhrase) -> bool:
        """Whether a search, a distance or a route starts from it."""
        link, clause = phrase.link, self.clause
        if link.tag == Tag.NEAR or (link.kind == Kind.CUE and self.near_attribute in link.attributes):
            return link.words != ("nearby",) or phrase.is_definite
        if link.is_a(Tag.TO, Tag.FROM, Tag.HOW_FAR) and clause.has(Tag.NEAREST, Tag.HOW_FAR):
            return link.tag != Tag.HOW_FAR or link.words[-1] == "from"
        if link.tag == Tag.IN and phrase.head.tag == Tag.NAME and not phrase.has(Tag.WORD):
            is_where_i_am = self.frame.mood is Mood.TELL and clause.opener.tag == Tag.I
            return is_where_i_am and not clause.has(Tag.TO)
        return link.tag == Tag.AS and phrase.head.tag == Tag.NAME and clause.has(Tag.SAME)

    def _is_landmark(self, term: Term) -> bool:
        return term.is_value and self.near_attribute in term.attributes

    def _origin(self, phrase: NounPhrase, asks_how_far: bool) -> bool:
        """Whether the phrase was taken as a reference, and is no value of the domain's own."""
        head = next((term for term in phrase.terms if term.tag == Tag.NAME), phrase.head)
        is_where_i_am = phrase.link.tag == Tag.IN
        needs_name = (asks_how_far or is_where_i_am or self.clause.has(Tag.SAME)) and head.tag == Tag.NAME
        if self._is_landmark(head) and not needs_name:
            phrase.terms = [
                head.meaning_only(*(i for i in head.readings if i.attribute == self.near_attribute))
            ]
            return False
        if references := self._references(phrase, is_particular=phrase.determiner != Tag.A):
            is_relative = asks_how_far or self.clause.has(Tag.NEAREST, Tag.SAME)
            if asks_how_far or not self.clause.has(Kind.NOT, Kind.NEED_NOT):
                self.frame.wider += references if is_relative else [*references, NEAR_IT]
            phrase.terms = []
        elif phrase.head.tag == Tag.THING and phrase.head.is_value and not phrase.has(Tag.WORD):
            self.frame.unknowns.append(f"being near a {text_of(phrase.terms)}")
            phrase.terms = []
        return not phrase.terms

    def _subject(self, phrase: NounPhrase, is_first: bool) -> None:
        if phrase.head.words[:2] == ("go", "back") and self.clause.has(Tag.TO):
            phrase.terms = []  # What follows says where to.
        elif phrase.has(*ORDINALS) and self.question.options:
            self._option(phrase)
        elif phrase.has(*ORDINALS, Tag.PREVIOUS):
            self._position(phrase)
        elif (
            phrase.determiner == Tag.MY and phrase.head.tag == Tag.THING and self.frame.mood is not Mood.CHECK
        ):
            phrase.terms = [term for term in phrase.terms if not term.is_value or len(phrase.terms) > 1]
        elif self._is_described(phrase, is_first) and (references := self._references(phrase, True)):
            self.frame.wider += references
            phrase.terms = []

    def _is_described(self, phrase: NounPhrase, is_first: bool) -> bool:
        """In "the hotel's number" the values stay as they are, since the paper's language can say that."""
        if phrase.has(Tag.NAME, Tag.WORD, *_DEGREES) or phrase.head.is_plural or not phrase.has(Tag.THING):
            return False
        if not (phrase.is_definite or phrase.determiner == Tag.MY):
            return False
        if phrase.head.words == ("one",) and self.frame.mood is Mood.ASK:
            return True
        if self.frame.mood is Mood.CHECK:
            is_subject = is_first and self.clause.opener.kind != Kind.IS_IT
            return is_subject or phrase.link.is_a(Tag.IN, Tag.THAN)
        asks_of_it = self.frame.mood is Mood.ASK and not self.clause.has(Kind.ATTRIBUTE, Kind.QUERY)
        is_wider = bool(self.frame.unknowns or self.frame.wider or self.frame.services)
        return (
            phrase.link.tag == Tag.THAN
            or is_wider
            or (asks_of_it and self.clause.has(Tag.WORD, Tag.COMPARATIVE))
        )

    def _references(self, phrase: NounPhrase, is_particular: bool) -> list[Item]:
        if names := [
            item for term in phrase.terms if term.is_value for item in term.readings if item.attribute == NAME
        ]:
            return list(map(described, names))
        if phrase.has(Tag.WORD):
            return []
        positions = [
            Item(REF, _position(term)) for term in phrase.terms if term.is_a(*ORDINALS, Tag.PREVIOUS)
        ]
        if not (positions or (is_particular and phrase.has(Tag.THING))):
            return []
        return positions + [described(term.readings[0]) for term in phrase.terms if term.is_value]

    def _position(self, phrase: NounPhrase) -> None:
        """ "My first time" and "first I need a hotel" point to no venue."""
        is_alone = all(
            term.is_a(*ORDINALS, Kind.OKAY, Kind.YES, Tag.COMMA, Tag.STOP) for term in self.clause.terms
        )
        says_one = any(term.words[-1:] == ("one",) or term.tag == Tag.PREVIOUS for term in phrase.terms)
        own = [term for term in phrase.terms if not term.is_a(Kind.ATTRIBUTE)]
        is_told = self.frame.mood is Mood.TELL and phrase.link.tag == Tag.THAN
        if (phrase.is_definite or says_one or is_alone) and not (is_told or phrase.has(Tag.WORD, Tag.TIME)):
            self.frame.wider += self._references(NounPhrase(terms=own), is_particular=True)
            phrase.terms = [term for term in phrase.terms if term not in own]
        else:
            phrase.terms = [term for term in phrase.terms if not term.is_a(*ORDINALS)]

    def _option(self, phrase: NounPhrase) -> None:
        """An answer to "this or that?"."""
        for term in phrase.terms:
            index = _INDICES.get(term.kind, _INDICES.get(term.tag))
            if index is not None and self.question.options[index:]:
                self.frame.guesses.append(
                    self.question.options[index]._replace(negated=self.clause.has(Kind.NOT))
                )
        phrase.terms = [term for term in phrase.terms if not term.is_a(*ORDINALS)]

    def _same(self, phrase: NounPhrase) -> None:
        attributes = [term.attributes[-1] for term in phrase.terms if term.kind == Kind.ATTRIBUTE]
        self.frame.wider += [related(Relation.SAME, attribute) for attribute in attributes]
        phrase.terms = [term for term in phrase.terms if term.kind != Kind.ATTRIBUTE]


def _position(term: Term) -> Position:
    return Position(term.kind if term.kind in _INDICES else term.tag)
