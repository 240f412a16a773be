"""Groups a clause's terms into noun phrases, each with the word that links it to the rest."""

from dataclasses import dataclass, field

from sds.understanding import dictionary
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind

ORDINALS = (Kind.FIRST, Kind.SECOND, Kind.THIRD, Kind.LAST, Tag.FOURTH, Tag.FIFTH)
_DETERMINERS = (Tag.A, Tag.THE, Tag.THIS, Tag.MY, Tag.THEIR)
_NOMINALS = (
    *(Kind.ATTRIBUTE, Tag.WORD, Tag.THING, Tag.LIGHT, Tag.NUMBER, Tag.TIME, Tag.UNIT),
    *(Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.PREVIOUS, Tag.SAME, Tag.NEAREST, *ORDINALS),
)


@dataclass
class NounPhrase:
    lead: list[Term] = field(default_factory=list)
    """The terms between the noun phrase before and this one, its determiner among them."""
    terms: list[Term] = field(default_factory=list)
    link: Term = NOTHING
    """The verb or preposition that it depends on. In "with a pool and a spa", both depend on "with"."""
    determiner: Tag = Tag.NONE
    is_verb: bool = False
    """It is no noun phrase at all, but a content word that stands where a verb would."""

    def has(self, *classes: Kind | Tag) -> bool:
        return has(self.terms, *classes)

    @property
    def is_definite(self) -> bool:
        return self.determiner in (Tag.THE, Tag.THIS)

    @property
    def is_joined(self) -> bool:
        """Whether it follows "and", "or" or a comma."""
        return has(self.lead, Kind.OR, Tag.COMMA)

    @property
    def head(self) -> Term:
        return self.terms[-1] if self.terms else NOTHING

    @property
    def is_any_venue(self) -> bool:
        """Whether it is like "a cheap hotel" or "somewhere", and not like "the hotel" or "my hotel"."""
        is_particular = self.is_definite and not self.head.is_plural
        is_venue = self.has(Tag.THING) or any(term.hint and not term.hint.value for term in self.terms)
        return is_venue and not is_particular and self.determiner not in (Tag.MY, Tag.THEIR)


def noun_phrases(terms: list[Term]) -> list[NounPhrase]:
    """Every term is in one of them. The last may have only a lead."""
    phrases = [NounPhrase()]
    for at, term in enumerate(terms):
        phrase, is_nominal = phrases[-1], _is_nominal(term)
        if phrase.terms and (not is_nominal or _is_closed(phrase, term)):
            phrase = NounPhrase(link=phrase.link if term.is_a(Kind.OR, Tag.COMMA) else NOTHING)
            phrases.append(phrase)
        if is_nominal:
            if not phrase.terms:
                phrase.is_verb = _is_verb(terms, at)
                if term.words[:1] == ("the",) and phrase.determiner == Tag.NONE:
                    phrase.determiner = Tag.THE
            phrase.terms.append(term)
            continue
        phrase.lead.append(term)
        if term.tag in _DETERMINERS:
            phrase.determiner = term.tag
        elif not term.is_a(Kind.OR, Tag.COMMA, Kind.ANY, Kind.ANOTHER, Tag.ME, Tag.THERE):
            is_part_of_link = phrase.link.is_a(Tag.NEAR, Kind.CUE) and term.is_a(Tag.TO, Tag.OF, Tag.FROM)
            phrase.link, phrase.determiner = phrase.link if is_part_of_link else term, Tag.NONE
    return phrases


def _is_nominal(term: Term) -> bool:
    if term.is_value or term.hint or term.is_a(*_NOMINALS):
        return True
    return term.kind == Kind.VALUE and term.tag in (Tag.NONE, Tag.PLAIN, Tag.CHAT)


def _is_closed(phrase: NounPhrase, term: Term) -> bool:
    """A noun phrase ends with its verb, name or venue: "is | the hotel | expensive"."""
    head = phrase.head
    if phrase.is_verb or term.tag == Tag.TIME != head.tag:
        return True
    if head.tag == Tag.NAME:
        is_its_kind = term.tag == Tag.THING and (term.is_value or term.hint is not None)
        return not (is_its_kind or term.tag == Tag.WORD) or phrase.link.is_a(Tag.BE, Tag.AUX)
    return head.is_a(Tag.THING, Tag.PREVIOUS) and term.tag != Tag.THING and not term.hint


def _is_verb(terms: list[Term], at: int) -> bool:
    """A word straight after "I" or "that" is a verb, even if it is also a column, as "rent" may be."""
    earlier, before, term, after = (term_at(terms, at + offset) for offset in (-2, -1, 0, 1))
    if not (term.is_a(Tag.WORD, Tag.NAME, Tag.LIGHT, Kind.ATTRIBUTE) and len(term.words) == 1):
        return False
    if term.tag == Tag.WORD and before.tag not in _DETERMINERS and _may_be_a_verb(term.words[0]):
        is_participle = term.words[0].endswith("ing") and (after.is_value or after.tag == Tag.THING)
        if is_participle or after.is_a(Tag.A, Tag.THE, Tag.MY, Tag.ME):
            return True
    if before.tag == Tag.TO:
        return term.tag != Tag.NAME and not earlier.is_a(Tag.NEAR, Kind.CUE, Tag.NEAREST)
    if before.kind == Kind.WANT:
        return before.words[-1] in ("i", "we", "you", "one")
    if before.kind == Kind.IS_IT:
        return before.words[0] in ("do", "does", "will") and term.tag == Tag.WORD
    if before.tag == Tag.RELATIVE:
        return before.words != ("where",) and term.tag == Tag.WORD
    return before.is_a(Tag.I, Tag.YOU) or (before.tag == Tag.AUX and earlier.is_a(Tag.I, Tag.YOU))


def _may_be_a_verb(word: str) -> bool:
    return any(sense.part_of_speech == "verb" for sense in dictionary.senses(word)[:2])
