"""The moves that make sense under the whole belief, each with the chance that it is apt.

The paper acts on the top hypothesis alone. Here an offer is of the venue likeliest to suit, and an answer
covers the requests that may have been made. A simulated caller doesn't mind wild guesses or long speeches,
and an unchecked policy learns to make both. The limits here are what keeps it bearable for people.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from math import prod
from typing import NamedTuple, TypeAlias

from sds.acts import NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers, names_a_venue, too_vague
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, rival, unnamed
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.choosing import PRESSING
from sds.dialogue.policies.outlook import CLEAR, LIKELY, Outlook, fit
from sds.domain import Domain, Venue

WORTH_A_GUESS = 0.25
"""The least chance for a move that changes the subject: another venue, or a claim that there is none."""
MOST_GUESSES = 2
"""A reply gives at most this many facts that the caller probably didn't ask for."""


class Option(IntEnum):
    ANSWER = 0
    ALTERNATIVE = auto()
    OFFER = auto()
    NO_MATCH = auto()
    ASK = auto()
    ASK_OTHER = auto()
    CONFIRM = auto()
    CONFIRM_OTHER = auto()
    SELECT = auto()
    ASK_AGAIN = auto()
    APOLOGISE = auto()
    ANYTHING_ELSE = auto()


class Candidate(NamedTuple):
    move: Move
    chance: float


Candidates: TypeAlias = dict[Option, Candidate]


class Proposer:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers = domain.venues, Answers(domain)
        self._searchable = domain.ontology.values.keys() - {NAME}
        self._type = domain.ontology.type_attribute

    def candidates(self, master: MasterState, outlook: Outlook) -> Candidates:
        found = self._answer(master, outlook) | self._alternative(master, outlook)
        if max([outlook.intents[Intent.ASSENT], *(chance for _, chance in found.values())]) < PRESSING:
            if outlook.overruled:
                return _confirmations(outlook.overruled.items())
            found |= self._search(master, outlook) | self._no_match(master, outlook)
            found |= _clarifications(master, outlook)
        return self._way_out(master, outlook, found) | found | _prompts(master, outlook)

    def _way_out(self, master: MasterState, outlook: Outlook, found: Candidates) -> Candidates:
        """A direct question, for when the same reply keeps coming up.

        A caller who seems to ask for the stars again and again is more likely saying how many they want.
        """
        said_before = all(master.state.discourse.times_said(move.act) for move, _ in found.values())
        if master.state.typed or not found or not said_before:
            return {}
        keys = outlook.requests if Option.ANSWER in found else master.open_attributes
        key = next((key for key in keys if key in self._searchable), None)
        return {Option.ASK_AGAIN: Candidate(ask(master, key), 0.0)} if key else {}

    def _answer(self, master: MasterState, outlook: Outlook) -> Candidates:
        discourse, question = master.state.discourse, outlook.question
        chance = max([outlook.intents[Intent.QUESTION], *outlook.requests.values()])
        if chance < outlook.plausible:
            return {}
        venue = self._answers.venue_in_question(question, master.constraints, discourse)
        if not venue and discourse.venue:
            # The question seems to be about another venue, but that part of it may have been misheard.
            venue = self._venues.named(discourse.venue)
            chance *= fit(master, venue, [item.attribute for item in question.valued] or master.marginals)
        if not venue or chance < outlook.plausible:
            return {}
        requests = _worth_telling(venue, outlook.requests) or list(outlook.requests)[:1]
        return {Option.ANSWER: Candidate(self._answers.respond(venue, question, requests), chance)}

    def _alternative(self, master: MasterState, outlook: Outlook) -> Candidates:
        chance = outlook.intents[Intent.ALTERNATIVE]
        if chance < WORTH_A_GUESS:
            return {}
        move = self._answers.find_another(unnamed(master.constraints), master.state.discourse)
        return {Option.ALTERNATIVE: Candidate(move, chance)}

    def _no_match(self, master: MasterState, outlook: Outlook) -> Candidates:
        if not outlook.unsatisfiable:
            return {}
        move = self._answers.find(outlook.unsatisfiable, master.state.discourse)
        chance = prod([outlook.wishes.get(item, 1.0) for item in move.act.items])
        return {Option.NO_MATCH: Candidate(move, chance)} if chance >= WORTH_A_GUESS else {}

    def _search(self, master: MasterState, outlook: Outlook) -> Candidates:
        discourse, wishes, wanted = master.state.discourse, outlook.wishes, outlook.satisfiable
        firm = [item for item in wanted if wishes.get(item, 1.0) >= WORTH_A_GUESS]
        found: Candidates = {}
        if self._venues.matching(firm) & self._venues.having(NAME, discourse.venue):
            if outlook.intents[Intent.SEARCH] < WORTH_A_GUESS:
                return {}
            wanted = firm
        else:
            keys = master.open_attributes[: 1 if self._type in master.open_attributes else 2]
            for option, key in zip((Option.ASK, Option.ASK_OTHER), keys, strict=False):
                found[option] = Candidate(ask(master, key), master.top_two[0])
            knows_nothing = not master.constraints and master.open_attributes
            if knows_nothing or too_vague(master.matches, master.open_attributes, discourse):
                return found
        left_out = {item.attribute: p for item, p in wishes.items() if item not in wanted}
        # Asked about a venue by name, the system describes it even if it breaks another constraint.
        if max(left_out.values(), default=0) >= LIKELY and not names_a_venue(wanted):
            return found
        venue = self._answers.best(self._venues.matching(wanted), discourse)
        move = self._answers.offer(venue, wanted, _worth_telling(venue, left_out | outlook.requests))
        return found | {Option.OFFER: Candidate(move, fit(master, venue, master.marginals))}


def _worth_telling(venue: Venue, chances: dict[str, float]) -> list[str]:
    """The attributes that the caller probably wants to hear of, and a few guesses that have an answer."""
    ranked = sorted(chances, key=lambda key: -chances[key])
    guesses = [key for key in ranked if chances[key] < LIKELY and venue.values(key)]
    return [key for key in ranked if chances[key] >= LIKELY] + guesses[:MOST_GUESSES]


def _confirmations(doubts: Iterable[tuple[Item, float]]) -> Candidates:
    return {
        option: Candidate(Move(Act(ActType.CONFIRM, (item,))), p)
        for option, (item, p) in zip((Option.CONFIRM, Option.CONFIRM_OTHER), doubts, strict=False)
    }


def _clarifications(master: MasterState, outlook: Outlook) -> Candidates:
    """Questions about the two values that are most in doubt."""
    doubts = [(item, p) for item, p in outlook.wishes.items() if p < 1 - outlook.plausible]
    doubts.sort(key=lambda doubt: abs(doubt[1] - 0.5))
    found = _confirmations(doubts)
    for item, p in doubts[:1]:
        other, other_p = rival(master, item)
        if other_p >= outlook.plausible:
            found[Option.SELECT] = Candidate(Move(Act(ActType.SELECT, (item, other))), p + other_p)
        if item.attribute != NAME:
            found[Option.ASK_AGAIN] = Candidate(ask(master, item.attribute), 1 - p)
    return found


def _prompts(master: MasterState, outlook: Outlook) -> Candidates:
    """Moves that hand the turn back. "Anything else?" also stands in for a second apology."""
    discourse, found = master.state.discourse, {}
    unclear = 1 - min(master.act_probability, master.state.confidence)
    done = outlook.intents[Intent.ASSENT] + outlook.intents[Intent.GOODBYE]
    if master.state.confidence < CLEAR:
        found[Option.APOLOGISE] = Candidate(Move(Act(ActType.REPEAT)), unclear)
    deaf = outlook.intents[Intent.NOTHING] >= LIKELY and discourse.times_said(Act(ActType.REPEAT))
    if discourse.venue and (done >= WORTH_A_GUESS or deaf):
        found[Option.ANYTHING_ELSE] = Candidate(Move(Act(ActType.REQMORE)), done)
    return found
