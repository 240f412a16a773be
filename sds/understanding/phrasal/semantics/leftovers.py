"""Accounts for the content words that the domain has no meaning for.

The slot that a word fills decides. What is wished for or asked about is looked for in the venues' own
descriptions, or else reported as unknown. What is only told, as in "I'm out with friends", is chat.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sds.acts import Item
from sds.acts.wider import MENTIONS
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.moods import is_feature
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.nouns import NounPhrase
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, text_of
from sds.understanding.phrasal.tokens import Kind

_MOST_WORDS = 4
"""Of a longer run, the last words are read back, since they hold its noun."""
_USES_OF_A_PLAIN_VERB = 150
"""A verb that WordNet's texts have more often than this, such as "move", names no activity to look for."""
_CHAT_CATEGORIES = ("adv.all", dictionary.FUNCTION_WORD)
_BEFORE_A_SUBJECT = (
    Tag.OF,
    Tag.FOR,
    Tag.ABOUT,
    Tag.IN,
    Tag.BE,
    Tag.AUX,
    Kind.QUERY,
    Tag.THAN,
    Tag.DIRECTIONS,
)
_BEFORE_A_PLACE = (Tag.NEAR, Kind.CUE, Tag.IN, Tag.FROM, Tag.HOW_FAR)


@dataclass
class LeftoverReader:
    """Takes one clause's left-over words out of its noun phrases, or makes them values of `mentions`."""

    clause: Clause
    frame: SemanticFrame
    ontology: Ontology
    mentioned: Callable[[str], str | None]
    """The form in which some venue's description has the words, if one does."""

    def read(self, phrases: list[NounPhrase]) -> None:
        is_after_verdict = False
        for at, phrase in enumerate(phrases):
            is_after_verdict |= (
                has(phrase.lead, Tag.VERDICT) and at > 0 and phrase.link.words[:1] != ("should",)
            )
            is_after_verdict |= self.clause.opener.is_a(Tag.THIS, Tag.IT) and phrase.link.tag == Tag.VERDICT
            own = self._left_over(phrase, phrases[:at])
            if not own:
                continue
            content = [term for term in own if not _is_chat(term)]
            others = [term for term in phrase.terms if term not in own]
            if content and not is_after_verdict and not self._is_aside(phrases, at, content):
                others += self._report(phrases, at, content, others)
            elif not phrase.is_verb and not others and phrase.link.kind != Kind.NOT:
                others = [Term((), Kind.PAUSE)]  # "Not" can't reach across it.
            phrase.terms = others

    def _left_over(self, phrase: NounPhrase, earlier: list[NounPhrase]) -> list[Term]:
        """The unknown words, with the known ones that here are part of them or mean something else."""
        if phrase.is_verb:
            is_asked = (
                self.frame.mood is not Mood.WISH and phrase.link.tag != Tag.TO and phrase.has(Kind.ATTRIBUTE)
            )
            return [] if is_asked or phrase.has(Tag.LIGHT) else phrase.terms
        is_priced = self.clause.opener.words[:2] == ("how", "much") and phrase.determiner == Tag.A
        if is_priced and phrase.head.is_value and phrase.head.tag == Tag.NONE:
            return phrase.terms  # "How much is a beer?" is no question about the venue's price.
        is_feature_slot = self._is_feature_slot(phrase, earlier)
        own: list[Term] = []
        for at, term in enumerate(phrase.terms):
            follows_unknown = bool(own) and own[-1] is phrase.terms[at - 1] and own[-1].tag == Tag.WORD
            is_light = term.tag == Tag.LIGHT and (phrase.has(Tag.WORD) or self._is_lone(term, phrase))
            is_head = follows_unknown and self._ends_a_compound(own[-1], term)
            if (
                term.tag == Tag.WORD
                or is_light
                or is_head
                or (is_feature_slot and self._is_no_feature(term, phrase))
            ):
                own.append(term)
            elif term.kind == Kind.ATTRIBUTE and phrase.determiner == Tag.MY and self.frame.mood is Mood.WISH:
                own.append(term)  # "Where can I charge my phone?"
        if own and phrase.head is own[-1] and phrase.head.tag == Tag.WORD and self._is_one_noun(phrase):
            return [term for term in phrase.terms if not term.is_a(Tag.NUMBER, Tag.SUPERLATIVE, Tag.NEAREST)]
        return own

    def _is_lone(self, term: Term, phrase: NounPhrase) -> bool:
        """ "A view" is a wish by itself, and "the policy on pets" is about pets."""
        has_feature = any(is_feature(other, self.ontology) for other in self.clause.terms)
        return len(phrase.terms) == 1 and term.words != ("live",) and not has_feature

    def _is_feature_slot(self, phrase: NounPhrase, earlier: list[NounPhrase]) -> bool:
        """After "a hotel with" or "does it have", a noun is something that the venue has."""
        is_mine = has(phrase.lead, Tag.I, Tag.TO)  # "A place to have dinner"
        has_it = (phrase.link.tag == Tag.HAVE and not is_mine) or phrase.link.words[:1] in (
            ("with",),
            ("without",),
        )
        if self.frame.mood is Mood.CHECK:
            is_subject = not earlier and self.clause.opener.kind != Kind.IS_IT and not phrase.is_definite
            return (
                has_it or (is_subject and not has(phrase.lead, Tag.THIS, Tag.IT))
            ) and not phrase.is_definite
        has_owner = any(other.has(Tag.THING) or has(other.lead, Kind.ANY) for other in earlier)
        return has_it and has_owner and self.frame.mood is not Mood.TELL

    def _is_no_feature(self, term: Term, phrase: NounPhrase) -> bool:
        """In "a hotel with a restaurant" or "with breakfast", the last noun is not what is sought."""
        if term.kind in (Kind.ATTRIBUTE, Kind.QUERY):
            return False
        if term.hint and (term.hint.value or self.frame.mood is Mood.CHECK) and phrase.link.tag != Tag.BE:
            return not any(other.is_value or other.kind == Kind.ATTRIBUTE for other in phrase.terms)
        is_landmark = term.tag == Tag.NAME and phrase.determiner == Tag.A
        return is_landmark or (term.tag == Tag.THING and term.is_value)

    def _ends_a_compound(self, word: Term, noun: Term) -> bool:
        """ "Peruvian food" and "dress code" are one noun each, and "the exact address" is the address."""
        if noun.kind != Kind.ATTRIBUTE or _is_chat(word):
            return bool(noun.hint and noun.hint.value and noun.kind != Kind.VALUE) and not _is_chat(word)
        return self.frame.mood is not Mood.ASK and self._is_searchable_attribute(noun)

    def _is_searchable_attribute(self, term: Term) -> bool:
        return term.kind == Kind.ATTRIBUTE and all(key in self.ontology.values for key in term.attributes)

    def _is_one_noun(self, phrase: NounPhrase) -> bool:
        """In "Burger King" and "a wine shop", the known word only qualifies the other."""
        is_noun = dictionary.category(phrase.head.words[0]).startswith("noun")
        modifiers = [term for term in phrase.terms if term.is_value and not is_feature(term, self.ontology)]
        return is_noun and bool(modifiers) and self._asks_for_facts() and phrase.link.is_a(*_BEFORE_A_SUBJECT)

    def _asks_for_facts(self) -> bool:
        return self.frame.mood is not Mood.TELL and any(
            term.kind == Kind.QUERY or (term.kind == Kind.ATTRIBUTE and not term.weak)
            for term in self.clause.terms
        )

    def _is_aside(self, phrases: list[NounPhrase], at: int, content: list[Term]) -> bool:
        phrase, mood = phrases[at], self.frame.mood
        if mood is Mood.TELL or self.frame.services or phrase.determiner == Tag.THIS:
            return True
        if phrase.is_verb:
            return self._is_idle_verb(phrases, at)
        if any(
            dictionary.category(term.words[-1]) == "noun.time" for term in content if term.tag == Tag.WORD
        ):
            return not self.mentioned(text_of(content)) or phrase.link.is_a(Tag.FOR, Tag.IN, Tag.AS)
        if mood is Mood.CHECK:
            return False
        if phrase.has(Tag.NUMBER) or (phrase.determiner == Tag.MY and not (at and phrases[at - 1].is_verb)):
            return True
        if (
            phrase.link.is_a(Tag.AS, Tag.THAN)
            and phrase.link.kind != Kind.CUE
            and not self.clause.has(Tag.COMPARATIVE)
        ):
            return phrase.link.words != ("by",)
        is_company = dictionary.category(content[-1].words[-1]) == "noun.person" and phrase.link.words == (
            "with",
        )
        is_occasion = (
            phrase.link.tag == Tag.FOR and phrase.determiner != Tag.NONE and not self._asks_for_facts()
        )
        after_place = (
            at > 0 and phrases[at - 1].head.is_value and [term.tag for term in phrase.lead] == [Tag.COMMA]
        )
        is_region = (
            after_place and phrases[at - 1].head.tag == Tag.NONE and _is_place_name(content[0].words[0])
        )
        return is_company or is_occasion or is_region

    def _is_idle_verb(self, phrases: list[NounPhrase], at: int) -> bool:
        """ "Somewhere to ski" seeks skiing. In "to rent a flat" or "a flat to rent", it is the flat."""
        phrase, words = phrases[at], text_of(phrases[at].terms)
        following = next(
            (other for other in phrases[at + 1 : at + 2] if not other.has(Tag.TIME)), NounPhrase()
        )
        has_object = bool(following.terms) and not following.link.is_a(Tag.IN, Tag.NEAR, Kind.CUE, Tag.FOR)
        if following.determiner == Tag.MY and self._activity(words):
            following.terms = []  # "To park my car" is parking.
            return False
        if self.frame.mood is Mood.CHECK:
            is_of_feature = any(is_feature(term, self.ontology) for term in self.clause.terms)
            return is_of_feature or (has_object and following.has(Tag.WORD))
        if has_object or self._asks_for_facts():
            return True
        if self._activity(words) or has(phrase.lead, Tag.RELATIVE):
            return False
        has_venue = any(term.tag == Tag.THING and (term.is_value or term.hint) for term in self.clause.terms)
        return has_venue or sum(sense.uses for sense in dictionary.senses(words)) > _USES_OF_A_PLAIN_VERB

    def _activity(self, verb: str) -> str | None:
        """A description says "parking" or "dancing" where a caller says "to park" or "to dance"."""
        gerunds = (
            f"{verb}ing",
            f"{verb.removesuffix('e')}ing",
            f"{verb}{verb[-1]}ing",
            *[verb] * verb.endswith("ing"),
        )
        return next(filter(None, map(self.mentioned, gerunds)), None)

    def _report(
        self, phrases: list[NounPhrase], at: int, content: list[Term], others: list[Term]
    ) -> list[Term]:
        """Notes the words as unknown, or gives the term by which a description is searched for them."""
        phrase, frame = phrases[at], self.frame
        words = " ".join(text_of(content).split()[-_MOST_WORDS:])
        if content[-1].tag == Tag.THING and content[-1].is_value:
            frame.unknowns.append(
                f"having a {words}"
            )  # The domain knows bars, but not which hotels have one.
            return []
        if phrase.is_verb and (activity := self._activity(words)):
            words, content = activity, [Term((activity,), tag=Tag.WORD)]
        if frame.mood is Mood.CHECK:
            return self._report_in_check(phrases, at, words, others)
        if self._asks_for_facts() and not phrase.link.is_a(Tag.HAVE, Tag.RELATIVE):
            is_next = not at or phrases[at - 1].has(Kind.ATTRIBUTE) or has(phrase.lead, Kind.QUERY)
            is_subject = phrase.link.tag == Tag.OF or (is_next and phrase.link.is_a(*_BEFORE_A_SUBJECT))
            if attributes := [term for term in others if term.kind == Kind.ATTRIBUTE]:
                is_noun = not dictionary.category(content[-1].words[-1]).startswith(("adj", "verb"))
                frame.strangers += (
                    [f"{words} {text_of(attributes)}"] if is_noun and not has(others, Kind.VALUE) else []
                )
            elif phrase.is_joined or (not at and not is_subject and phrase.determiner != Tag.NONE):
                frame.unknowns.append(words)
            elif is_subject or (at + 1 < len(phrases) and not phrases[at + 1].lead):
                frame.strangers.append(words)
            return []
        is_place = phrase.link.is_a(*_BEFORE_A_PLACE) or (
            frame.mood is Mood.ASK and not self.clause.has(Tag.THING, Tag.WH)
        )
        is_name = phrase.determiner == Tag.THE and has(others, Tag.THING) and phrase.link.tag == Tag.ABOUT
        if not (is_place or is_name) and (form := self._mention(content)):
            return [Term(tuple(words.split()), Kind.VALUE, readings=(Item(MENTIONS, form),))]
        frame.unknowns.append(words)
        return []

    def _report_in_check(
        self, phrases: list[NounPhrase], at: int, words: str, others: list[Term]
    ) -> list[Term]:
        """A yes or a no is given only if the whole question was understood."""
        phrase, frame = phrases[at], self.frame
        beside = _conjunct(phrases, at)
        known = [term for other in beside for term in other.terms if term.is_a(Kind.VALUE, Kind.ATTRIBUTE)]
        known = [
            term for term in known if not term.is_a(Tag.NAME, Tag.THING) and MENTIONS not in term.attributes
        ]
        is_subject = at == 0 and phrase.is_definite and self.clause.opener.kind != Kind.IS_IT
        is_subject &= phrase.terms[0] not in known
        if (
            is_subject
            and known
            and not self.ontology.subtypes
            and all(map(dictionary.is_ordinary, words.split()))
        ):
            pass  # In "is the unit furnished?", any noun stands for the one that was offered.
        elif is_subject and known:
            frame.strangers.append(words)
        elif any(is_feature(term, self.ontology) for term in known):
            frame.requests += [term.attributes[0] for term in known]
            frame.unknowns += [words] if phrase.is_definite and at == 0 else []
        elif not known and not phrase.link.is_a(*_BEFORE_A_PLACE) and (form := self.mentioned(words)):
            return [Term(tuple(words.split()), Kind.VALUE, readings=(Item(MENTIONS, form),))]
        elif any(term.is_value for term in known):
            frame.strangers.append(text_of(term for other in beside for term in other.terms))
        else:
            frame.unknowns.append(words)
            others[:] = [term for term in others if not self._is_searchable_attribute(term)]
        return []

    def _mention(self, content: list[Term]) -> str | None:
        """A description need not have the attribute of "halal food", or the use of "swimming pool"."""
        words = [term for term in content if term.kind != Kind.ATTRIBUTE and term.tag != Tag.LIGHT]
        nouns = [term for term in words if term is words[-1] or not term.words[-1].endswith("ing")]
        texts = dict.fromkeys(text_of(terms) for terms in (content, words, nouns) if terms)
        return next(filter(None, map(self.mentioned, texts)), None)


def _is_place_name(word: str) -> bool:
    return dictionary.category(word) in ("noun.location", dictionary.COUNTRY) or len(word) == 2


def _is_chat(term: Term) -> bool:
    word = term.words[-1] if term.words else ""
    is_letter = len(word) == 1 and word.isascii()
    return term.tag == Tag.WORD and (is_letter or dictionary.category(word) in _CHAT_CATEGORIES)


def _conjunct(phrases: list[NounPhrase], at: int) -> list[NounPhrase]:
    """The noun phrases round this one, as far as an "and" or a comma on either side."""
    start = next((index for index in range(at, 0, -1) if phrases[index].is_joined), 0)
    end = next((index for index in range(at + 1, len(phrases)) if phrases[index].is_joined), len(phrases))
    return phrases[start:end]
