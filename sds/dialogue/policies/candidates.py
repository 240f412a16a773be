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
from sds.dialogue.policies.belief_summary import CLEAR, LIKELY, BeliefSummary, fit
from sds.dialogue.policies.choosing import PRESSING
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


class CandidateMoves:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers = domain.venues, Answers(domain)
        self._searchable = domain.ontology.values.keys() - {NAME}
        self._type = domain.ontology.type_attribute

    def candidates(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        found = self._answer(master, summary) | self._alternative(master, summary)
        if max([summary.intents[Intent.ASSENT], *(chance for _, chance in found.values())]) < PRESSING:
            if summary.overruled:
                return _confirmations(summary.overruled.items())
            found |= self._search(master, summary) | self._no_match(master, summary)
            found |= _clarifications(master, summary)
        return self._way_out(master, summary, found) | found | _prompts(master, summary)

    def _way_out(self, master: MasterState, summary: BeliefSummary, found: Candidates) -> Candidates:
        """A direct question, for when the same reply keeps coming up.

        A caller who seems to ask for the stars again and again is more likely saying how many they want.
        """
        said_before = all(master.state.discourse.times_said(move.act) for move, _ in found.values())
        if master.state.typed or not found or not said_before:
            return {}
        keys = summary.requests if Option.ANSWER in found else master.open_attributes
        key = next((key for key in keys if key in self._searchable), None)
        return {Option.ASK_AGAIN: Candidate(ask(master, key), 0.0)} if key else {}

    def _answer(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        discourse, question = master.state.discourse, summary.question
        chance = max([summary.intents[Intent.QUESTION], *summary.requests.values()])
        if chance < summary.plausible:
            return {}
        venue = self._answers.venue_in_question(question, master.constraints, discourse)
        if not venue and discourse.venue:
            # The question seems to be about another venue, but that part of it may have been misheard.
            venue = self._venues.named(discourse.venue)
            chance *= fit(master, venue, [item.attribute for item in question.valued] or master.marginals)
        if not venue or chance < summary.plausible:
            return {}
        requests = _worth_telling(venue, summary.requests) or list(summary.requests)[:1]
        return {Option.ANSWER: Candidate(self._answers.respond(venue, question, requests, discourse), chance)}

    def _alternative(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        chance = summary.intents[Intent.ALTERNATIVE]
        if chance < WORTH_A_GUESS:
            return {}
        move = self._answers.find_another(unnamed(master.constraints), master.state.discourse)
        return {Option.ALTERNATIVE: Candidate(move, chance)}

    def _no_match(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        if not summary.unsatisfiable:
            return {}
        move = self._answers.find(summary.unsatisfiable, master.state.discourse)
        chance = prod([summary.wishes.get(item, 1.0) for item in move.act.items])
        return {Option.NO_MATCH: Candidate(move, chance)} if chance >= WORTH_A_GUESS else {}

    def _search(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        discourse, wishes, wanted = master.state.discourse, summary.wishes, summary.satisfiable
        firm = [item for item in wanted if wishes.get(item, 1.0) >= WORTH_A_GUESS]
        found: Candidates = {}
        if self._venues.matching(firm) & self._venues.having(NAME, discourse.venue):
            if summary.intents[Intent.SEARCH] < WORTH_A_GUESS:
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
        move = self._answers.offer(venue, wanted, _worth_telling(venue, left_out | summary.requests))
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


def _clarifications(master: MasterState, summary: BeliefSummary) -> Candidates:
    """Questions about the two values that are most in doubt."""
    doubts = [(item, p) for item, p in summary.wishes.items() if p < 1 - summary.plausible]
    doubts.sort(key=lambda doubt: abs(doubt[1] - 0.5))
    found = _confirmations(doubts)
    for item, p in doubts[:1]:
        other, other_p = rival(master, item)
        if other_p >= summary.plausible:
            found[Option.SELECT] = Candidate(Move(Act(ActType.SELECT, (item, other))), p + other_p)
        if item.attribute != NAME:
            found[Option.ASK_AGAIN] = Candidate(ask(master, item.attribute), 1 - p)
    return found


def _prompts(master: MasterState, summary: BeliefSummary) -> Candidates:
    """Moves that hand the turn back. "Anything else?" also stands in for a second apology."""
    discourse, found = master.state.discourse, {}
    unclear = 1 - min(master.act_probability, master.state.confidence)
    done = summary.intents[Intent.ASSENT] + summary.intents[Intent.GOODBYE]
    if master.state.confidence < CLEAR:
        found[Option.APOLOGISE] = Candidate(Move(Act(ActType.REPEAT)), unclear)
    deaf = summary.intents[Intent.NOTHING] >= LIKELY and discourse.times_said(Act(ActType.REPEAT))
    if discourse.venue and (done >= WORTH_A_GUESS or deaf):
        found[Option.ANYTHING_ELSE] = Candidate(Move(Act(ActType.REQMORE)), done)
    return found
