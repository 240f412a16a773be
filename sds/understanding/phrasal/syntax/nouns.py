"""Groups a clause's terms into noun phrases, each with the word that links it to the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from sds.understanding import dictionary
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind

ORDINALS = (Kind.FIRST, Kind.SECOND, Kind.THIRD, Kind.LAST, Tag.FOURTH, Tag.FIFTH)
_DETERMINERS = (Tag.A, Tag.THE, Tag.THIS, Tag.MY, Tag.THEIR)
_NOMINALS = (
    *(Kind.ATTRIBUTE, Tag.WORD, Tag.THING, Tag.LIGHT, Tag.NUMBER, Tag.TIME, Tag.UNIT),
    *(Tag.SUPERLATIVE, Tag.COMPARATIVE, Tag.PREVIOUS, Tag.SAME, Tag.NEAREST, *ORDINALS),
)
_NO_LINKS = (Kind.OR, Tag.COMMA, Kind.ANY, Kind.ANOTHER, Tag.ME, Tag.THERE)


@dataclass(eq=False)
class NounPhrase:
    lead: list[Term] = field(default_factory=list)
    """The terms between the noun phrase before and this one, its determiner among them."""
    terms: list[Term] = field(default_factory=list)
    link: Term = NOTHING
    """The verb or preposition that it depends on. In "with a pool and a spa", both depend on "with"."""
    determiner: Tag = Tag.NONE
    is_verb: bool = False
    """It is no noun phrase at all, but a content word that stands where a verb would."""
    previous: "NounPhrase | None" = field(default=None, repr=False)
    following: "NounPhrase | None" = field(default=None, repr=False)

    def has(self, *classes: Kind | Tag) -> bool:
        return has(self.terms, *classes)

    def drop(self, *classes: Kind | Tag) -> None:
        self.terms = [term for term in self.terms if not term.is_a(*classes)]

    def earlier(self) -> Iterator["NounPhrase"]:
        """The noun phrases before it in the clause, the nearest first."""
        phrase = self.previous
        while phrase:
            yield phrase
            phrase = phrase.previous

    @property
    def head(self) -> Term:
        return self.terms[-1] if self.terms else NOTHING

    @property
    def is_definite(self) -> bool:
        return self.determiner in (Tag.THE, Tag.THIS)

    @property
    def is_joined(self) -> bool:
        """Whether it follows "and", "or" or a comma."""
        return has(self.lead, Kind.OR, Tag.COMMA)

    @property
    def is_one_venue(self) -> bool:
        """Whether it is like "the hotel" or "that one"."""
        return self.is_definite and self.has(Tag.THING) and not self.head.is_plural

    @property
    def is_any_venue(self) -> bool:
        """Whether it is like "a cheap hotel" or "somewhere", and not like "the hotel" or "my hotel"."""
        return self.has(Tag.THING) and not self.is_one_venue and self.determiner not in (Tag.MY, Tag.THEIR)


def noun_phrases(terms: list[Term]) -> list[NounPhrase]:
    """Every term is in one of them. The last may have only a lead."""
    phrases = [NounPhrase()]
    for at, term in enumerate(terms):
        phrase, is_nominal = phrases[-1], _is_nominal(term)
        if phrase.terms and (not is_nominal or _is_closed(phrase, term)):
            phrase = NounPhrase(link=phrase.link if term.is_a(Kind.OR, Tag.COMMA) else NOTHING)
            phrases.append(phrase)
        if not is_nominal:
            _lead_with(phrase, term)
            continue
        if not phrase.terms:
            phrase.is_verb = _is_verb(terms, at)
            phrase.determiner = Tag.THE if term.words[:1] == ("the",) else phrase.determiner
        phrase.terms.append(term)
    for phrase, following in pairwise(phrases):
        phrase.following, following.previous = following, phrase
    return phrases


def terms_of(phrases: list[NounPhrase]) -> list[Term]:
    return [term for phrase in phrases for term in (*phrase.lead, *phrase.terms)]


def _lead_with(phrase: NounPhrase, term: Term) -> None:
    phrase.lead.append(term)
    ends_a_link = phrase.link.is_a(Tag.NEAR, Kind.CUE) and term.is_a(Tag.TO, Tag.OF, Tag.FROM)
    if term.tag in _DETERMINERS:
        phrase.determiner = term.tag
    elif not (ends_a_link or term.is_a(*_NO_LINKS)):
        phrase.link, phrase.determiner = term, Tag.NONE


def _is_nominal(term: Term) -> bool:
    if term.is_value or term.hint or term.is_a(*_NOMINALS):
        return True
    return term.kind == Kind.VALUE and term.tag in (Tag.NONE, Tag.PLAIN, Tag.CHAT)


def _is_closed(phrase: NounPhrase, term: Term) -> bool:
    """A noun phrase ends with its verb, name or venue: "is | the hotel | expensive"."""
    head = phrase.head
    is_pronoun = term.tag == Tag.THING and term.words[0].startswith("some")
    if phrase.is_verb or is_pronoun or (term.tag == Tag.TIME and head.tag != Tag.TIME):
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
    if term.tag == Tag.WORD and before.tag not in _DETERMINERS and _takes_an_object(term.words[0], after):
        return True
    if before.tag == Tag.TO:
        if term.tag == Tag.NAME:
            return _takes_an_infinitive(earlier) and _may_be_a_verb(term.words[0], among=2)
        return not earlier.is_a(Tag.NEAR, Kind.CUE, Tag.NEAREST)
    if before.kind == Kind.WANT:
        return before.words[-1] in ("i", "we", "you", "one", "they")
    if before.kind == Kind.IS_IT:
        return before.words[0] in ("do", "does", "will") and term.tag == Tag.WORD
    if before.tag == Tag.RELATIVE or before.words == ("who",):
        return before.words != ("where",) and term.tag == Tag.WORD
    is_let = before.tag == Tag.ME and not earlier.words and term.tag == Tag.WORD  # "Let me write"
    return is_let or before.is_a(Tag.I, Tag.YOU) or (before.tag == Tag.AUX and earlier.is_a(Tag.I, Tag.YOU))


def _takes_an_infinitive(term: Term) -> bool:
    """As the first words of "somewhere to park", "cheap to park" and "I need to park" do."""
    is_a_want = term.kind == Kind.WANT and term.words[:1] in (("i",), ("we",))
    is_adjective = term.is_a(Kind.VALUE, Tag.WORD) and dictionary.category(text_of([term])).startswith("adj")
    return is_adjective or term.is_a(Tag.THING, Tag.WH, Tag.DESIRE, Kind.IS_IT) or is_a_want


def _takes_an_object(word: str, after: Term) -> bool:
    """As in "set an alarm" and "watching old films"."""
    is_participle = word.endswith("ing") and (after.is_value or after.tag == Tag.THING)
    is_before_a_noun = is_participle or after.is_a(Tag.A, Tag.THE, Tag.MY, Tag.ME)
    return is_before_a_noun and _may_be_a_verb(word, among=2)


def _may_be_a_verb(word: str, among: int | None = None) -> bool:
    """Whether one of the word's senses is a verb, or one of so many of the most used."""
    return any(sense.part_of_speech == "verb" for sense in dictionary.senses(word)[:among])
