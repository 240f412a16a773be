"""Puts a caller's acts into varied words, with the hesitations and asides of real speech."""

from collections.abc import Sequence
from random import Random

from sds.acts import DONTCARE, NAME, Act, ActType, Bounds, Item
from sds.acts.wider import LIST, REF, end_and_measure
from sds.callers.phrases import Attribute, read_phrasebook
from sds.domain import Domain
from sds.generation.phrasing import Phrasing
from sds.generation.templates import Wording, read_templates
from sds.generation.utterance import Fragment, filled, joined, with_article

PAUSE = "..."

_GREETS = 0.4
_OPENS = 0.15
_HESITATES = 0.15
_RESTARTS = 0.04
_DIGRESSES = 0.08
_WITHOUT_ITEMS = {
    ActType.HELLO: "greeting",
    ActType.AFFIRM: "yes",
    ActType.NEGATE: "no",
    ActType.REQALTS: "another",
    ActType.ACK: "okay",
    ActType.THANKYOU: "thanks",
    ActType.BYE: "bye",
}
"""The list in callers.toml for each act that is said with no items."""


class CallerWording:
    def __init__(self, domain: Domain) -> None:
        self.ontology, self.venues = domain.ontology, domain.venues
        self.book = read_phrasebook(domain)
        self.templates = read_templates(domain.grammars / "replies.toml", domain.ontology)
        self.plain = Phrasing(domain.ontology, self.templates, domain.venues)
        """The replies' own wording, which never varies."""

    def say(self, act: Act, question: Act, rng: Random) -> tuple[Act, Fragment]:
        """The act comes back as a transcriber would label it: a greeting makes `inform` into `hello`."""
        return _Sentence(self, question, rng).say(act)


def describe(phrasing: Phrasing, items: Sequence[Item]) -> Fragment:
    named = [phrasing.value(item) for item in items if item.attribute == NAME]
    return named[0] if named else with_article(phrasing.description(items, "or"))


class _Sentence:
    """One utterance. It draws a wording for every attribute, and builds its phrases as replies do."""

    def __init__(self, wording: CallerWording, question: Act, rng: Random) -> None:
        self._book, self._phrases = wording.book, wording.book.phrases
        self._ontology, self._question, self._rng = wording.ontology, question, rng
        templates = wording.templates
        drawn = {
            key: self._draw(wording.plain.wording(key), own) for key, own in self._book.attributes.items()
        }
        noun = rng.choice(self._book.nouns or [""]) or templates.noun
        varied = templates.model_copy(update={"attributes": templates.attributes | drawn, "noun": noun})
        self._phrasing = Phrasing(wording.ontology, varied, wording.venues)

    def say(self, act: Act) -> tuple[Act, Fragment]:
        words = joined(map(self._meaning, act.parts), ", and ")
        first = words.text.split()[0]
        if self._happens(_RESTARTS) and act.items:
            words = joined([first.rstrip(","), words], ", ")
        if self._happens(_DIGRESSES) and act.type is ActType.INFORM:
            words = joined([words, self._pick(self._phrases.aside)], ", ")
        if self._happens(_OPENS):
            opener = self._pick(self._phrases.opener)
            words = joined([opener, words], " " if opener.text.endswith(PAUSE) else ", ")
        if self._happens(_GREETS) and self._question.type is ActType.HELLO and act.type is ActType.INFORM:
            return Act(ActType.HELLO, act.items), joined([self._pick(self._phrases.greeting), words], ", ")
        return act, words

    def _meaning(self, act: Act) -> Fragment:
        phrases, items = self._phrases, act.items
        if not items:
            return self._pick(getattr(phrases, _WITHOUT_ITEMS[act.type]))
        if act.type is ActType.INFORM and self._ontology.is_wider(items[-1]):
            wishes = [self._wishes(items[:-1])] if items[:-1] else []
            return joined([*wishes, self._browsing(items[-1])], ", ")
        return self._with_items(act)

    def _with_items(self, act: Act) -> Fragment:
        phrases, items = self._phrases, act.items
        match act.type:
            case ActType.REQUEST:
                return self._request(act)
            case ActType.CONFIRM if (own := self._own(items[0].attribute).check) and _is_plain(items[0]):
                return self._pick(own, value=self._phrasing.value(items[0]))
            case ActType.CONFIRM:
                return self._pick(phrases.check, thing=describe(self._phrasing, items))
            case ActType.DENY:
                right = joined(map(self._option, items[1:]), " or ")
                return self._pick(phrases.deny, wrong=self._option(items[0]), right=right)
            case ActType.AFFIRM:
                return self._pick(phrases.yes_and, more=self._wishes(items))
            case ActType.NEGATE:
                return self._pick(phrases.no_but, more=self._wishes(items))
            case ActType.REQALTS if any(item.value != DONTCARE for item in items):
                return self._wishes(items, phrases.instead)
            case ActType.REQALTS:
                return joined([self._pick(phrases.another), self._wishes(items)], ", ")
        return self._wishes(items)

    def _browsing(self, item: Item) -> Fragment:
        """The caller picks by number, or asks for a list or a ranking."""
        if item.attribute == REF:
            return self._pick(self._phrases.pick, ordinal=str(item.value))
        if item.attribute == LIST:
            return self._pick(self._phrases.options)
        extreme, attribute = end_and_measure(item)
        return self._pick(self._phrases.ranking, extreme=extreme, label=self._phrasing.label(attribute))

    def _request(self, act: Act) -> Fragment:
        questions = [self._own(attribute).ask for attribute in act.requested]
        if all(questions) and not act.valued and self._happens(0.6 / len(questions)):
            return joined(map(self._pick, questions), ", and ")
        labels = joined([f"the {self._phrasing.label(key)}" for key in act.requested], ", ", " and ")
        return self._pick(
            self._phrases.ask, labels=self._halting(joined([labels, *map(self._of, act.valued)]))
        )

    def _of(self, item: Item) -> Fragment:
        """Which venue a question is about: its name, or a reference such as `ref="type=hotel"`."""
        if item.attribute == NAME:
            return joined(["of", self._phrasing.value(item)])
        attribute, _, value = str(item.value).partition("=")
        return joined(["of the", self._phrasing.value(Item(attribute, value))])

    def _wishes(self, items: Sequence[Item], frames: Sequence[str] = ()) -> Fragment:
        wanted = [item for item in items if item.value != DONTCARE]
        parts = [self._wish(wanted, frames)] if wanted else []
        for item in items:
            if item.value != DONTCARE:
                continue
            if len(items) == 1 and self._was_asked(item) and self._happens(0.7):
                return self._pick(self._phrases.whatever)
            parts.append(self._pick(self._phrases.any, label=self._phrasing.label(item.attribute)))
        return joined(parts, ", and ")

    def _wish(self, items: Sequence[Item], frames: Sequence[str]) -> Fragment:
        """People answer a question in a word or two, and otherwise describe what they want."""
        first = items[0]
        if first.attribute == NAME and len(items) == 1:
            return self._pick(self._phrases.named, name=self._halting(self._phrasing.value(first)))
        if (
            len(items) == 1
            and _is_plain(first)
            and not frames
            and self._was_asked(first)
            and self._happens(0.7)
        ):
            alone = self._own(first.attribute).alone
            return self._pick(alone, value=self._phrasing.value(first)) if alone else self._option(first)
        return self._pick(frames or self._phrases.want, thing=self._halting(describe(self._phrasing, items)))

    def _option(self, item: Item) -> Fragment:
        return self._phrasing.value(item) if self._bare(item) else self._phrasing.option(item)

    def _bare(self, item: Item) -> bool:
        """Whether the value makes sense without the words around it: a number doesn't."""
        is_word = _is_plain(item) and item.value != DONTCARE and not str(item.value).isdecimal()
        return is_word and item.attribute != self._ontology.type_attribute

    def _was_asked(self, item: Item) -> bool:
        offered = (
            self._question.type is ActType.SELECT and self._question.items[0].attribute == item.attribute
        )
        return offered or item.attribute in self._question.requested

    def _halting(self, words: Fragment) -> Fragment:
        return joined([self._pick(self._phrases.hesitation), words]) if self._happens(_HESITATES) else words

    def _draw(self, plain: Wording, own: Attribute) -> Wording:
        choose = self._rng.choice
        drawn: dict[str, object] = {
            "label": choose(own.labels) if own.labels else plain.label,
            "words": plain.words | {value: choose(words) for value, words in own.words.items() if words},
        }
        if places := [(before, None) for before in own.before] + [(None, after) for after in own.after]:
            drawn["adjective"], drawn["phrase"] = choose(places)
        return plain.model_copy(update=drawn)

    def _own(self, attribute: str) -> Attribute:
        return self._book.attributes.get(attribute) or Attribute()

    def _pick(self, templates: Sequence[str], **slots: Fragment | str) -> Fragment:
        return filled(self._rng.choice(templates), **slots)

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance


def _is_plain(item: Item) -> bool:
    return not item.negated and not isinstance(item.value, Bounds)
