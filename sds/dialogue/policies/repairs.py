"""The moves that settle a doubt about what was heard, or hand the turn back. Typed input needs no check."""

from collections.abc import Iterable

from sds.acts import NAME, Act, ActType, Item
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, rival
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import CLEAR, LIKELY, WORTH_A_GUESS, BeliefSummary
from sds.dialogue.policies.options import CandidateMove, Candidates, Option
from sds.domain import Ontology, Venues

SURE = 0.9
"""What is heard with this confidence is never asked for again."""


def clarifications(master: MasterState, summary: BeliefSummary, ontology: Ontology) -> Candidates:
    """Questions about the two values that are most in doubt."""
    doubts = _doubts(master, summary)
    found = confirmations(doubts)
    for item, p in doubts[:1]:
        other, other_p = rival(master, item)
        if other_p >= summary.plausible and other not in master.state.either:
            found[Option.SELECT] = CandidateMove(Move(Act(ActType.SELECT, (item, other))), p + other_p)
        if item.attribute != NAME and item.attribute in ontology.values:
            found[Option.ASK_AGAIN] = CandidateMove(ask(master, item.attribute), 1 - p)
    return found


def check_first(master: MasterState, summary: BeliefSummary, venues: Venues) -> Candidates:
    """A doubtful wish that the venue under discussion doesn't meet, such as another venue's name."""
    discussed = venues.having(NAME, master.state.discourse.venue)
    for item, p in _doubts(master, summary):
        if not discussed & venues.having(item.attribute, item.value):
            return {Option.CHECK_FIRST: CandidateMove(Move(Act(ActType.CONFIRM, (item,))), p)}
    return {}


def confirmations(doubts: Iterable[tuple[Item, float]]) -> Candidates:
    return {
        option: CandidateMove(Move(Act(ActType.CONFIRM, (item,))), p)
        for option, (item, p) in zip((Option.CONFIRM, Option.CONFIRM_OTHER), doubts, strict=False)
    }


def prompts(master: MasterState, summary: BeliefSummary, venues: Venues) -> Candidates:
    """Moves that hand the turn back. "Anything else?" also stands in for a second apology."""
    discourse, found = master.state.discourse, {}
    unclear = 1 - min(master.act_probability, master.state.confidence)
    done = summary.intents[Intent.ASSENT] + summary.intents[Intent.GOODBYE]
    if master.state.confidence < CLEAR:
        found[Option.APOLOGISE] = CandidateMove(Move(Act(ActType.REPEAT)), unclear)
    elif master.state.confidence < SURE and (master.act_probability < CLEAR or _says_nothing(master)):
        found[Option.ASK_TO_REPEAT] = CandidateMove(Move(Act(ActType.REPEAT)), unclear)
    deaf = summary.intents[Intent.NOTHING] >= LIKELY and discourse.times_said(Act(ActType.REPEAT))
    still_suits = master.matches & venues.having(NAME, discourse.venue)
    if discourse.venue and (done >= WORTH_A_GUESS or (deaf and still_suits)):
        found[Option.ANYTHING_ELSE] = CandidateMove(Move(Act(ActType.REQMORE)), done)
    return found


def _doubts(master: MasterState, summary: BeliefSummary) -> list[tuple[Item, float]]:
    """The wishes that are not yet sure, the most doubtful first. Beside a likely name, no other matters."""
    names = {item: p for item, p in summary.wishes.items() if item.attribute == NAME and p >= LIKELY}
    doubts = [(item, p) for item, p in (names or summary.wishes).items() if p < 1 - summary.plausible]
    return [] if master.state.typed else sorted(doubts, key=lambda doubt: abs(doubt[1] - 0.5))


def _says_nothing(master: MasterState) -> bool:
    """Such as a "hello" or a "no" in the middle of a search: more likely the remains of something else."""
    is_opening = master.state.discourse.act.type is ActType.HELLO
    bears_on_goal = master.state.belief.user_actions[0].matches
    return master.intent is Intent.SEARCH and not (bears_on_goal or is_opening)
