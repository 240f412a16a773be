"""Why the system replied as it did. A trained policy gives no motives, so these state only what held."""

from collections.abc import Iterable, Sequence

from sds.acts import NAME, NONE, Act, ActType, Item
from sds.acts.wider import (
    ABOUT_THE_SYSTEM,
    COUNT,
    LATER,
    LIST,
    METRES,
    NEAR_IT,
    NOW,
    RANK,
    REF,
    SEARCHES,
    UNKNOWN,
)
from sds.conversation import LEAST_UNDERSTOOD
from sds.domain import Ontology
from sds.turn import Turn
from sds.web.explaining.beliefs import exact_beliefs
from sds.web.explaining.glosses import is_wider, wider_in_words, wish_in_words, wishes_in_words

_Step = tuple[str, str]
"""What one act of the reply does, and the facts behind it."""

_COMMANDS = {
    ActType.REPEAT: "The caller asked to hear the last reply again.",
    ActType.HELP: "The caller asked for help.",
    ActType.RESTART: "The caller asked to start again, so the goal was cleared.",
}
_PLAIN_STEPS = {
    ActType.HELLO: ("Ask openly", "The caller may say anything."),
    ActType.REQMORE: ("Invite more", ""),
    ActType.REPEAT: ("Ask again", ""),
    ActType.HELP: ("Explain what can be said", ""),
    ActType.BYE: ("Say goodbye", "The call is over."),
    ActType.AFFIRM: ("Answer yes", "The table says so."),
    ActType.NEGATE: ("Answer no", "The table says otherwise."),
}


def reason_for_turn(turn: Turn) -> str:
    """What led to the reply as a whole."""
    meant = [(act, p) for act, p in turn.acts if act.type is not ActType.NULL]
    if turn.number == 0:
        return "Every call opens with the greeting."
    if turn.silences:
        return "The caller has stayed silent." if turn.ended else "The caller said nothing for a while."
    if turn.rejected:
        again = "" if turn.move.act.type is ActType.REPEAT else " The turn before wasn't understood either."
        return _why_rejected(turn, meant) + again
    best = meant[0][0] if meant else None
    if best and not best.rest and best.type in _COMMANDS and ABOUT_THE_SYSTEM not in best.items:
        return _COMMANDS[best.type]
    if turn.goals and turn.goals[0].constraints:
        return f"The likeliest goal stands at {turn.goals[0].probability:.0%}."
    return ""


def steps_of_reply(turn: Turn, ontology: Ontology | None) -> list[dict[str, str]]:
    steps = []
    for act in turn.move.acts:
        wider = [item for item in act.items if is_wider(item, ontology) and item.attribute not in SEARCHES]
        name, why = _wider_step(act, wider) or _plain_step(act, turn)
        steps.append({"act": str(act), "name": name, "why": why})
    return steps


def _why_rejected(turn: Turn, meant: Sequence[tuple[Act, float]]) -> str:
    if not turn.words:
        return "No words were recognised."
    if sum(p for _, p in meant) < LEAST_UNDERSTOOD:
        return "The words meant nothing to the system."
    return f"The system would not act on the best reading, which has {meant[0][1]:.0%}."


def _wider_step(act: Act, wider: Sequence[Item]) -> _Step | None:
    """The step for an act that goes beyond the paper's, as docs/formats.md lists them."""
    first = {item.attribute: item for item in reversed(wider)}
    count = first[COUNT].value if COUNT in first else None
    if act.type is ActType.ACK:
        return _acknowledgement(act)
    if act.type is ActType.HELP and wider:
        return ("Say who it is" if ABOUT_THE_SYSTEM in wider else "Say what it does know"), ""
    if act.type is ActType.SELECT and count:
        return "Ask which venue", f"The caller's words fit {count} of them."
    if act.type is ActType.REQUEST and REF in first:
        if NEAR_IT in wider:
            return "Ask where the caller is", "It has no place to measure from."
        return "Ask which venue", "It can't tell which one the caller means."
    if UNKNOWN in first:
        unknown = " and ".join(f"“{item.value}”" for item in wider if item.attribute == UNKNOWN)
        return "Admit what it doesn't know", f"It has nothing for {unknown}."
    if LIST in first:
        listed = first[LIST].value
        return ("List the matches" if listed == NAME else f"List the values of {listed}"), f"{count} in all."
    if RANK in first:
        ranking = wider_in_words(first[RANK])
        if not act.venue:
            return "Say that it can't rank them", f"The table doesn't tell which is {ranking}."
        return ("Rank the matches" if count else "Compare"), f"It looks for {ranking}."
    return None


def _acknowledgement(act: Act) -> _Step:
    if LATER in act.items:
        return "Put off a second goal", "Each goal has a belief of its own."
    if NOW in act.items:
        return "Turn to the next goal", "Each goal has a belief of its own."
    return "Say what it took the words for", "They were matched by meaning."


def _plain_step(act: Act, turn: Turn) -> _Step:
    asked = _labels(map(Item, act.requested))
    match act.type:
        case ActType.REQUEST:
            return f"Ask for the {asked}", ""
        case ActType.CONFREQ:
            return f"Confirm in passing, and ask for the {asked}", _beliefs_in(act, turn)
        case ActType.CONFIRM:
            return "Confirm", _beliefs_in(act, turn)
        case ActType.SELECT:
            return "Offer a choice", _beliefs_in(act, turn)
        case ActType.INFORM:
            return _statement(act, turn)
    return _PLAIN_STEPS.get(act.type, (act.type.capitalize(), ""))


def _statement(act: Act, turn: Turn) -> _Step:
    if act.is_no_match:
        wishes = "; ".join(wishes_in_words(item for item in act.valued if item.attribute != NAME))
        if any(item.attribute == NAME and item.negated for item in act.items):
            return "Say that there is no other", "Every match has been named."
        return "Say that nothing matches", f"No venue is known to fit {wishes}." if wishes else ""
    if not act.venue:
        return "Say what isn't known", "An empty cell in the table is not a no."
    if act is turn.move.nearest:
        return "Suggest the closest thing", "It meets only part of the goal."
    if any(item.attribute == METRES for item in act.items):
        return f"Say how far {act.venue} is", "It measures as the crow flies."
    facts = [item for item in act.valued if item.attribute not in (NAME, *SEARCHES)]
    given = _labels(item for item in facts if item.value != NONE)
    lacking = _labels(item for item in facts if item.value == NONE)
    sources = [
        f"From the table: {given}." if given else "",
        f"Not in the table: {lacking}." if lacking else "",
    ]
    return f"Tell of {act.venue}", " ".join(filter(None, sources))


def _labels(items: Iterable[Item]) -> str:
    return ", ".join(dict.fromkeys(item.attribute.replace("_", " ") for item in items))


def _beliefs_in(act: Act, turn: Turn) -> str:
    beliefs = exact_beliefs(turn) or {}
    figures = [
        f"{p:.0%} in {wish_in_words(wish)}" for wish, p in beliefs.items() if set(wish) & set(act.items)
    ]
    return f"Its belief is {', and '.join(figures)}." if figures else ""
