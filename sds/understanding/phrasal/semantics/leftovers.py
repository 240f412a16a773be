"""Accounts for the content words that the domain has no meaning for.

What is wished for or asked about is looked for in the venues' own descriptions, or else reported as unknown.
What is only told, as in "I'm out with friends", is chat.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sds.acts import Item
from sds.acts.wider import MENTIONS
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words, gerunds
from sds.understanding.phrasal.semantics.paraphrases import is_matched_by_meaning
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.semantics.slots import Slot, conjunct, slot_of
from sds.understanding.phrasal.semantics.unlisted import as_unlisted_value
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, text_of
from sds.understanding.phrasal.tokens import Kind

_MOST_WORDS = 4
"""Of a longer run, the last words are read back, since they hold its noun."""
_CHAT_CATEGORIES = ("adv.all", dictionary.FUNCTION_WORD)
_CHAT = Term((), Kind.PAUSE)
"""Stands in for words that were chat, so that "not" can't reach across them."""


@dataclass
class LeftoverReader:
    clause: ParsedClause
    mentioned: Callable[[Words], str | None]
    """The form in which some venue's description has the words, if one does."""

    def read(self) -> None:
        for phrase in self.clause.phrases:
            self._drop_idle_paraphrases(phrase)
            if not (own := self._left_over(phrase)):
                continue
            words = [term for term in own if not _is_chat(term)]
            slot = self._slot(phrase, words) if words else Slot.ASIDE
            beside = conjunct(phrase)
            phrase.terms = [term for term in phrase.terms if term not in own]
            if slot is not Slot.ASIDE:
                self._report(phrase, words, slot, beside)
                is_sought = self.clause.mood is Mood.WISH and not self._is_feature_slot(phrase)
                self.clause.frame.hints += [term.hint for term in own[1:] if term.hint and is_sought]
            elif hints := [term.hint for term in own if term.hint]:
                self.clause.frame.hints += hints  # "For our anniversary dinner"
            elif not (phrase.terms or phrase.is_verb or phrase.link.kind == Kind.NOT):
                phrase.terms = [_CHAT]

    def _slot(self, phrase: NounPhrase, words: list[Term]) -> Slot:
        return slot_of(phrase, words, self.clause, lambda: self._mention(phrase, words) is not None)

    def _drop_idle_paraphrases(self, phrase: NounPhrase) -> None:
        """A match by meaning is only a hint where the words were chat, as in "for a romantic weekend"."""
        if phrase.link.kind == Kind.NEED_NOT:
            return
        for term in [term for term in phrase.terms if is_matched_by_meaning(term)]:
            is_quoted = term.is_mention and " " in str(term.readings[0].value)  # "For an early train"
            if not is_quoted and self._slot(phrase, [term]) is Slot.ASIDE and not phrase.is_verb:
                phrase.terms.remove(term)
                is_told = (
                    self.clause.mood is Mood.TELL
                    and term.tag != Tag.FEATURE
                    and MENTIONS not in term.attributes
                )
                self.clause.frame.hints += (
                    term.readings[:1] if is_told and not self.clause.has(Kind.NOT) else ()
                )

    def _left_over(self, phrase: NounPhrase) -> list[Term]:
        """The unknown words, with the known ones that here are part of them or mean something else."""
        if phrase.is_verb:
            is_asked = self.clause.is_question and phrase.link.tag != Tag.TO and phrase.has(Kind.ATTRIBUTE)
            return [] if is_asked or phrase.has(Tag.LIGHT) else phrase.terms
        if self._is_one_unknown_noun(phrase):
            return [term for term in phrase.terms if not term.is_a(Tag.NUMBER, Tag.SUPERLATIVE, Tag.NEAREST)]
        own: list[Term] = []
        for before, term in zip([_CHAT, *phrase.terms], phrase.terms, strict=False):
            is_compound = before.tag == Tag.WORD and not _is_chat(before) and self._ends_a_compound(term)
            if term.tag == Tag.WORD or is_compound or self._has_another_sense(term, phrase):
                own.append(term)
        return own

    def _is_one_unknown_noun(self, phrase: NounPhrase) -> bool:
        """As are "the bus station", "the address of Burger King" and "how much is a beer?"."""
        clause, head, terms = self.clause, phrase.head, phrase.terms
        if head.tag == Tag.NAME and len(terms) > 1 and len(head.words) == 1:
            return terms[-2].tag == Tag.WORD and _is_noun(terms[-2])
        is_a_kind_of = any(term.is_value and term.tag != Tag.FEATURE for term in terms)
        if not is_a_kind_of or clause.mood is Mood.CHECK:
            return False
        if head.tag == Tag.WORD:
            is_subject = (
                phrase.link.is_a(Tag.OF, Tag.FOR, Tag.IN, Tag.BE, Kind.QUERY) and clause.asks_for_facts
            )
            return (is_subject or phrase.link.tag == Tag.ABOUT) and _is_noun(head)
        return (
            clause.opener.words[:2] == ("how", "much") and phrase.determiner == Tag.A and head.tag == Tag.NONE
        )

    def _ends_a_compound(self, noun: Term) -> bool:
        """ "Peruvian food" and "conference room" are one noun each."""
        if noun.kind == Kind.ATTRIBUTE:
            return self.clause.mood is not Mood.ASK and self.clause.is_searchable(noun)
        return noun.kind != Kind.VALUE and noun.hint is not None and bool(noun.hint.value)

    def _has_another_sense(self, term: Term, phrase: NounPhrase) -> bool:
        """In "a hotel with a restaurant" or "is breakfast included?", no restaurant is sought."""
        clause = self.clause
        if term.is_a(Tag.LIGHT, Tag.UNIT):
            is_alone = len(phrase.terms) == 1 and term.words != ("live",) and not clause.has(Tag.FEATURE)
            return is_alone or phrase.has(Tag.WORD)
        if term.kind == Kind.ATTRIBUTE:
            return phrase.determiner == Tag.MY and not clause.is_question  # "Where can I charge my phone?"
        if term.hint and not term.is_value:
            if term.hint.value and phrase.head.words == ("number",):
                return True  # "The room number"
            is_topic = clause.mood is Mood.ASK and _asks_after(clause) and not clause.asks_for_facts
            is_feature = self._is_feature_slot(phrase) and (
                bool(term.hint.value) or clause.mood is Mood.CHECK
            )
            return (is_topic or is_feature) and not phrase.has(Kind.VALUE, Kind.ATTRIBUTE)
        is_a_venue = term.tag == Tag.THING or (term.tag == Tag.NAME and phrase.determiner == Tag.A)
        return term.is_value and is_a_venue and self._is_feature_slot(phrase)

    def _is_feature_slot(self, phrase: NounPhrase) -> bool:
        """After "a hotel with" or "does it have", a noun is something that the venue has."""
        clause, link = self.clause, phrase.link
        is_had = link.tag == Tag.HAVE and not has(phrase.lead, Tag.I, Tag.TO)
        is_had |= link.words[:1] in (("with",), ("without",)) or link.words[-1:] == ("got",)
        if clause.mood is Mood.CHECK:
            has_subject = (
                phrase.previous or clause.opener.kind == Kind.IS_IT or has(phrase.lead, Tag.THIS, Tag.IT)
            )
            return (is_had or not has_subject) and not phrase.is_definite
        has_owner = any(other.has(Tag.THING) or has(other.lead, Kind.ANY) for other in phrase.earlier())
        return is_had and has_owner and clause.mood is not Mood.TELL

    def _report(self, phrase: NounPhrase, words: list[Term], slot: Slot, beside: list[Term]) -> None:
        """`beside` holds the terms that the words stood among."""
        frame, text = self.clause.frame, " ".join(text_of(words).split()[-_MOST_WORDS:])
        if words[-1].tag == Tag.THING and words[-1].is_value and phrase.determiner == Tag.A:
            frame.unknowns.append(f"on-site {text}")  # The domain knows bars, but not which hotels have one.
        elif slot is Slot.FEATURE and (form := self._mention(phrase, words)):
            phrase.terms.append(Term(tuple(text.split()), Kind.VALUE, readings=(Item(MENTIONS, form),)))
            if phrase.is_verb and phrase.following and phrase.following.determiner == Tag.MY:
                phrase.following.terms = []  # "To park my car" is parking.
        elif slot is Slot.SUBJECT:
            frame.strangers.append(text)
        elif slot is Slot.QUALIFIER:
            self._report_qualifier(phrase, text, beside)
        else:
            frame.unknowns.append(as_unlisted_value(text, words, self.clause))
            if frame.mood is Mood.CHECK:  # "Is the food halal?" doesn't ask what the food is.
                phrase.terms = [term for term in phrase.terms if not self.clause.is_searchable(term)]

    def _report_qualifier(self, phrase: NounPhrase, text: str, beside: list[Term]) -> None:
        """A yes or a no is given only if the whole question was understood. A plain fact can still be."""
        frame = self.clause.frame
        if frame.mood is Mood.CHECK:
            values = [term for term in beside if term.is_value and not term.is_a(Tag.NAME, Tag.THING)]
            frame.requests += [term.attributes[0] for term in values if not is_matched_by_meaning(term)]
            if phrase.is_verb and phrase.link.tag == Tag.TO and not has(values, Tag.FEATURE):
                frame.unknowns.append(f"{text_of(values)} to {text}")  # "Is it cheap to park?"
            elif not has(values, Tag.FEATURE):
                frame.unknowns.append(text_of(term for term in beside if not term.is_a(Tag.NAME, Tag.THING)))
            elif phrase.is_definite and not phrase.previous:
                frame.unknowns.append(text)  # "Is the wifi fast?"
        else:
            frame.strangers.append(
                f"{text} {text_of(term for term in phrase.terms if term.kind == Kind.ATTRIBUTE)}"
            )

    def _mention(self, phrase: NounPhrase, terms: list[Term]) -> str | None:
        """A description says "parking" for "to park", and needn't say "swimming" before "pool"."""
        words = tuple(text_of(terms).split())
        forms: list[Words]
        if phrase.is_verb:
            forms = [(gerund,) for gerund in gerunds(words[0])]
            forms += [words] if terms[0].tag != Tag.NAME else []
        else:
            plain = [term for term in terms if not term.is_a(Kind.ATTRIBUTE, Tag.LIGHT)]
            nouns = [term for term in plain if term is plain[-1] or not term.words[-1].endswith("ing")]
            forms = [words, *(tuple(text_of(some).split()) for some in (plain, nouns) if some)]
        return next(filter(None, map(self.mentioned, dict.fromkeys(forms))), None)


def _asks_after(clause: ParsedClause) -> bool:
    """ "What time is breakfast?" asks after breakfast, and "where is breakfast served?" may seek some."""
    is_counted = clause.opener.tag == Tag.HOW_MANY and clause.has(Kind.IS_IT, Tag.IT, Tag.NAME)
    return is_counted or clause.opener.words in (("when",), ("what", "time"))


def _is_noun(term: Term) -> bool:
    return dictionary.category(term.words[-1]).startswith("noun")


def _is_chat(term: Term) -> bool:
    if term.tag != Tag.WORD:
        return False
    word = term.words[-1]
    return (len(word) == 1 and word.isascii()) or dictionary.category(word) in _CHAT_CATEGORIES
