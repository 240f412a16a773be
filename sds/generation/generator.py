"""Chooses the templates for each kind of system act, and fills those of its questions."""

from collections.abc import Sequence
from itertools import islice

from sds.acts import DONTCARE, NAME, NO_MATCH, NONE, NULL, Act, ActType, Item
from sds.acts.wider import ABOUT_THE_SYSTEM, COUNT, LIST, NEAR_IT, RANK, REF
from sds.domain import Domain
from sds.generation.notices import Notices
from sds.generation.overviews import Overviews
from sds.generation.phrasing import Phrasing
from sds.generation.statements import Statements
from sds.generation.templates import read_templates
from sds.generation.utterance import Fragment, Sentence, joined, sentences, with_article

MOST_OPTIONS = 4
"""A directive prompt lists this many values, and gives two as examples where there are more."""
_POSITIONS = ("the first", "the second", "the third", "the fourth")


class Generator:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        templates = read_templates(domain.grammars / "replies.toml", domain.ontology)
        self._phrasing = Phrasing(domain.ontology, templates, domain.venues)
        self.replies = templates.replies
        self.examples = templates.examples or tuple(
            f"Tell me about {v.name}" for v in islice(domain.venues, 1)
        )
        """Things that a caller might try saying."""
        self._statements = Statements(domain, self._phrasing, self.replies)
        self._overviews = Overviews(domain, self._phrasing, self.replies)
        self._notices = Notices(domain, self._phrasing, self.replies)

    def fixed(self, template: str) -> list[Sentence]:
        """One of `replies` that doesn't depend on an act."""
        return sentences(template, example=self.examples[0].rstrip(".?!"))

    def say(self, act: Act, nearest: Act | None = None, previous: Act = NULL) -> list[Sentence]:
        """`previous` is the act said just before in the same reply, which needn't be said again."""
        wider = {item.attribute for item in act.items if self._ontology.is_wider(item)}
        if act.is_no_match:
            return self._no_match(act) + (
                self._statements.offer(nearest, self.replies.nearest) if nearest else []
            )
        if RANK in wider and LIST not in wider:
            return self._overviews.ranking(act)
        match act.type:
            case ActType.INFORM if LIST in wider:
                return self._overviews.listing(act)
            case ActType.AFFIRM | ActType.NEGATE if act.venue:
                return self._statements.yes_or_no(act)
            case ActType.INFORM if act.venue:
                return self._statements.offer(act, self.replies.offer, previous)
            case ActType.SELECT if COUNT in wider:
                return self._overviews.which(act)
            case ActType.REQUEST if REF in wider:
                return self.fixed(
                    self.replies.unclear_origin if NEAR_IT in act.items else self.replies.unclear_venue
                )
        return self._question(act, previous) or self._notice(act) or self._remark(act)

    def directions(self, question: Act) -> list[Sentence]:
        """What a directive prompt adds to a question or a choice: how to answer it."""
        if question.type is ActType.SELECT:
            positions = joined(_POSITIONS[: len(question.items)], ", ", " or ")
            return sentences(self.replies.directions_by_position, options=positions)
        key = next(iter(question.requested), "")
        if not (values := self._ontology.values.get(key)):
            return []
        whole = len(values) <= MOST_OPTIONS
        options = [self._phrasing.value(Item(key, value)) for value in (values if whole else values[:2])]
        template = self.replies.directions if whole else self.replies.directions_like
        return sentences(template, options=joined(options, ", ", " or "))

    def _notice(self, act: Act) -> list[Sentence]:
        if not act.items:
            return []
        if ABOUT_THE_SYSTEM in act.items:
            return self.fixed(self.replies.about) + self._notices.abilities(
                Act(ActType.HELP, (Item(LIST, NAME),))
            )
        wordings = {
            ActType.INFORM: self._notices.admission,
            ActType.ACK: self._notices.acknowledgement,
            ActType.HELP: self._notices.abilities,
        }
        return wordings[act.type](act) if act.type in wordings else []

    def _remark(self, act: Act) -> list[Sentence]:
        fixed = {
            ActType.HELLO: self.replies.hello_again,
            ActType.REQMORE: self.replies.reqmore,
            ActType.BYE: self.replies.bye,
            ActType.HELP: self.replies.help,
        }
        return self.fixed(fixed.get(act.type, self.replies.sorry))

    def _question(self, act: Act, previous: Act) -> list[Sentence]:
        if act.type is ActType.CONFIRM and act.valued:
            return self._confirmation(act.valued)
        if act.type is ActType.SELECT and act.valued:
            options = joined(map(self._phrasing.option, act.valued), ", ", " or ")
            return sentences(self.replies.select, self._phrasing.conveys(act.valued), options=options)
        if act.type not in (ActType.REQUEST, ActType.CONFREQ) or not act.requested:
            return []
        said = []
        if (echoed := act.valued) and not set(echoed) <= set(previous.items):
            said = sentences(
                self.replies.echo, self._phrasing.conveys(echoed), description=self._search(echoed)
            )
        for attribute in act.requested:
            label = self._phrasing.label(attribute)
            said += sentences(self._phrasing.wording(attribute).ask, {Item(attribute): label}, label=label)
        return said

    def _confirmation(self, items: Sequence[Item]) -> list[Sentence]:
        conveys, first = self._phrasing.conveys(items), items[0]
        if all(item.value == DONTCARE for item in items):
            return sentences(self.replies.confirm_any, conveys, label=self._phrasing.label(first.attribute))
        if first.attribute == NAME and not first.negated:
            return sentences(self.replies.confirm_name, conveys, name=self._phrasing.value(first))
        return sentences(self.replies.confirm, conveys, description=self._search(items))

    def _no_match(self, act: Act) -> list[Sentence]:
        """The venues already offered are in the act, but are not read out. Half of a claim claims nothing."""
        known = [item for item in act.items if item.attribute == NAME and item != NO_MATCH]
        conveys = dict.fromkeys(act.items, "")
        searched = [item for item in act.valued if item.attribute != NAME and item.value != NONE]
        description = self._phrasing.description(searched, "or")
        if lacking := [item.attribute for item in act.valued if item.value == NONE and item != NO_MATCH]:
            label = self._phrasing.thing(lacking[0])
            return sentences(self.replies.none_lacking, conveys, description=description, label=label)
        if self._could_be_met(searched, known):
            other = joined(["other", description]) if known else description
            return sentences(self.replies.none_known, conveys, description=other)
        if len(known) == 1:
            return sentences(
                self.replies.only, conveys, name=self._phrasing.value(known[0]), description=description
            )
        return sentences(
            self.replies.no_other if known else self.replies.no_match, conveys, description=description
        )

    def _could_be_met(self, searched: Sequence[Item], known: Sequence[Item]) -> bool:
        """Whether some other venue fails the search only where the table doesn't say."""
        possible = self._venues.matching(known)
        for attribute in {item.attribute for item in searched}:
            meeting = self._venues.matching(item for item in searched if item.attribute == attribute)
            possible &= meeting | ~self._venues.knowing(attribute)
        return bool(possible)

    def _search(self, items: Sequence[Item]) -> Fragment:
        return with_article(self._phrasing.description(items, "or"))
