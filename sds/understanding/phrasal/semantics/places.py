"""Reads where a search or a distance starts from: "near the Crown", "how far is it from there?"."""

from dataclasses import dataclass
from itertools import pairwise

from sds.acts.wider import BOTH, HOW_FAR, NEAR_IT, NEAREST, Extreme, ranking
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.semantics.references import references_in
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

_PRONOUNS = (Tag.IT, Tag.THERE, Tag.ME, Tag.THIS)
_THE_VENUE = (("it",), ("that",), ("there",))
_NEARER = (("closer",), ("nearer",))
_BEGINS_A_NOUN = (Tag.THE, Tag.A, Tag.MY, Tag.WORD, Kind.VALUE)


@dataclass
class PlaceReader:
    clause: ParsedClause
    near_attribute: str | None
    """The domain's own attribute for the landmark that a venue is near, if it has one."""

    def read(self) -> None:
        clause, frame = self.clause, self.clause.frame
        if self._read_own_distance() or self._read_which_is_nearer():
            return
        # A domain may use "how far" for an attribute of its own.
        is_far = any(term.tag == Tag.HOW_FAR and term.kind != Kind.QUERY for term in clause.terms)
        is_of_a_pair = clause.mood is Mood.CHECK and clause.has(Tag.NEAR) and self._says_each_other()
        if (is_far or is_of_a_pair) and clause.is_question:
            frame.mood = Mood.ASK
            frame.wider.append(HOW_FAR)
        origins = [phrase for phrase in clause.phrases if phrase.terms and self._is_origin(phrase)]
        landmarks = [phrase for phrase in origins if self._read_as_landmark(phrase)]
        if others := [phrase for phrase in origins if phrase not in landmarks]:
            self._read_as_reference(others[0])
        is_nearer = any(term.words in _NEARER for term in clause.terms)
        wants_a_nearer = is_nearer and not origins and clause.mood is not Mood.TELL
        if (clause.has(Tag.NEAREST) or wants_a_nearer) and not landmarks:
            frame.wider += [NEAREST, NEAR_IT] if self._says_to_it() else [NEAREST]
        elif not origins and HOW_FAR not in frame.wider and self._says_nearby():
            frame.wider.append(NEAR_IT)

    def _read_own_distance(self) -> bool:
        """With a column such as `distance_to_beach`, "how far" asks for it and "near" ranks by it."""
        for phrase in self.clause.phrases:
            columns = [
                key for key in phrase.head.attributes if "distance" in key and not phrase.has(Kind.VALUE)
            ]
            if columns and self.clause.has(Tag.NEAR, Tag.NEAREST) and self.clause.mood is not Mood.CHECK:
                self.clause.frame.wider.append(ranking(Extreme.LOWEST, columns[0]))
                phrase.drop(Kind.ATTRIBUTE)
            if columns:
                return True
        return False

    def _read_which_is_nearer(self) -> bool:
        """An area is no point to measure from, so "which is closer to the centre?" asks where each is."""
        clause, frame = self.clause, self.clause.frame
        place = next((p for p in clause.phrases if p.link.words[:1] in _NEARER and p.head.is_value), None)
        if place is None or clause.mood is not Mood.ASK or not clause.question.has_offer:
            return False
        if areas := attributes_for(Purpose.LOCALITY, place.head.attributes):
            frame.requests.append(areas[0])
        elif references := references_in(place.terms):
            frame.wider += [*references, NEAREST]
        else:
            return False
        place.terms = []
        frame.wider += [] if any(phrase.has(Tag.NAME) for phrase in clause.phrases) else [BOTH]
        return True

    def _is_origin(self, phrase: NounPhrase) -> bool:
        link, clause = phrase.link, self.clause
        if link.tag == Tag.NEAR or (link.kind == Kind.CUE and self.near_attribute in link.attributes):
            return link.words[-1] not in ("nearby", "there") or phrase.is_definite
        if link.is_a(Tag.TO, Tag.FROM, Tag.HOW_FAR) and clause.has(Tag.NEAREST, Tag.HOW_FAR):
            return link.tag != Tag.HOW_FAR or link.words[-1] == "from"
        if phrase.head.tag != Tag.NAME or phrase.has(Tag.WORD):
            return False
        is_same_as = link.tag == Tag.AS and clause.has(Tag.SAME)
        return is_same_as or link.is_a(Tag.LATER, Tag.EARLIER) or self._is_where_i_am(phrase)

    def _is_where_i_am(self, phrase: NounPhrase) -> bool:
        clause = self.clause
        is_of_me = clause.mood is Mood.TELL and clause.opener.tag == Tag.I and not clause.has(Tag.TO)
        return is_of_me and phrase.link.tag == Tag.IN and phrase.head.tag == Tag.NAME

    def _read_as_landmark(self, phrase: NounPhrase) -> bool:
        """The domain's own landmarks stay values, unless it is their place on the map that matters."""
        head = _name_or_head(phrase)
        readings = [item for item in head.readings if item.attribute == self.near_attribute]
        is_on_the_map = HOW_FAR in self.clause.frame.wider or self.clause.has(Tag.SAME)
        needs_name = head.tag == Tag.NAME and (is_on_the_map or self._is_where_i_am(phrase))
        if not (head.is_value and readings) or needs_name or phrase.terms[0].tag == Tag.WORD:
            return False
        phrase.terms = [Term(head.words, Kind.VALUE, readings=tuple(readings))]
        return True

    def _read_as_reference(self, phrase: NounPhrase) -> None:
        clause, frame = self.clause, self.clause.frame
        references = references_in(phrase.terms) if phrase.determiner != Tag.A or phrase.has(Tag.NAME) else []
        if references and HOW_FAR in frame.wider:
            frame.wider += references
        elif references and has(self._up_to(phrase), Kind.NOT, Tag.HOW_FAR):
            frame.unknowns.append(f"being far from {text_of(phrase.terms)}")
        elif references and not clause.has(Kind.NEED_NOT):
            frame.wider += references if clause.has(Tag.NEAREST, Tag.SAME) else [*references, NEAR_IT]
        elif (
            phrase.head.tag == Tag.THING and phrase.head.is_value and not (references or phrase.has(Tag.WORD))
        ):
            frame.unknowns.append(f"being near a {text_of(phrase.terms)}")
        elif not references:
            return
        phrase.terms = []

    def _says_to_it(self) -> bool:
        """As "the nearest to it" does, and "the nearest to me" does not."""
        pairs = pairwise(self.clause.terms)
        return any(link.tag == Tag.TO and word.words[:1] in _THE_VENUE for link, word in pairs)

    def _says_each_other(self) -> bool:
        return any(
            term.tag == Tag.BOTH and term.words[-1] in ("other", "another") for term in self.clause.terms
        )

    def _up_to(self, phrase: NounPhrase) -> list[Term]:
        return [term for other in (phrase, *phrase.earlier()) for term in other.lead]

    def _says_nearby(self) -> bool:
        """Whether "near" has a pronoun or nothing after it. "Close to the" has only broken off."""
        terms = self.clause.terms
        at = next((at for at, term in enumerate(terms) if term.tag == Tag.NEAR), None)
        if at is None or has(terms[:at], Kind.NOT, Kind.NEED_NOT, Kind.DO_NOT_MIND):
            return False
        has_preposition = term_at(terms, at + 1).is_a(Tag.TO, Tag.OF, Tag.FROM)
        following = term_at(terms, at + 1 + has_preposition)
        if following.is_a(*_PRONOUNS) or terms[at].words[-1] in ("nearby", "there", "it"):
            return True
        needs_object = has_preposition or terms[at].words in (("near",), ("next", "to"))
        return not (needs_object or following.is_a(*_BEGINS_A_NOUN))


def _name_or_head(phrase: NounPhrase) -> Term:
    return next((term for term in phrase.terms if term.tag == Tag.NAME), phrase.head)
