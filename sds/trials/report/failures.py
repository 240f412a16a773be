"""Why a dialogue failed: how the call ended, and what it left undone."""

from sds.acts import ActType, Item, read_act
from sds.audio import RATE
from sds.call.events import Outcome
from sds.callers.user import MOST_TURNS
from sds.drivers.synthesised import LONGEST_CALL_SECONDS
from sds.trials.report.dialogues import Dialogue, is_judged_on_no_match

_FEWEST_REPEATS = 3
"""No synthesised caller gives up sooner."""


def why_failed(dialogue: Dialogue) -> str:
    """Empty if the task was completed."""
    return "" if dialogue.call.result.full.done else f"{_shortfall(dialogue)} {_ending(dialogue)}"


def _shortfall(dialogue: Dialogue) -> str:
    result, venue = dialogue.call.result, dialogue.call.result.venue
    if is_judged_on_no_match(dialogue.call):
        return "Nothing meets the task, and the system never said so."
    if not venue:
        return "The call ended with no venue on offer."
    unmet = [item for item, agrees in dialogue.matrix.items() if not agrees]
    if result.partial.done:
        return f"{venue} was right, but {', '.join(_unanswered(item.attribute, dialogue) for item in unmet)}."
    if missed := [_missed(item, dialogue) for item in unmet if item.value is not None]:
        return f"{venue} {'misses' if dialogue.venue else 'was not said to meet'} {', '.join(missed)}."
    return f"The caller asked for another venue than {venue}, and got none."


def _missed(constraint: Item, dialogue: Dialogue) -> str:
    """The constraint, with the venue's own value if that is known."""
    actual = dialogue.venue.values(constraint.attribute) if dialogue.venue else ()
    return f"{constraint} (it has {' and '.join(actual)})" if actual else str(constraint)


def _unanswered(attribute: str, dialogue: Dialogue) -> str:
    told = dialogue.call.result.told.get(attribute)
    return (
        f"{attribute} was wrongly given as {' and '.join(told)}" if told else f"{attribute} was never given"
    )


def _ending(dialogue: Dialogue) -> str:
    result, recorded = dialogue.call.result, dialogue.recorded
    replies = [turn for turn in recorded.turns if turn.outcome is not Outcome.TAKEN_BACK]
    last_said = result.utterances[-1] if result.utterances else None
    meant = last_said and (last_said.act or last_said.parsed)
    if meant and any(part.type is ActType.BYE for part in meant.parts):
        return "The caller said goodbye."
    if replies and read_act(replies[-1].system_act).type is ActType.BYE:
        if not (replies[-1].heard and last_said):
            return "The system hung up after a silence."
        heard = f"“{last_said.heard_words}”"
        mistaken = ", though the caller had not said goodbye" if meant else ""
        return f"The system hung up on hearing {heard}{mistaken}."
    if recorded.length >= LONGEST_CALL_SECONDS * RATE:
        return f"The call reached its limit of {LONGEST_CALL_SECONDS // 60} minutes."
    if not dialogue.call.subject and result.turns >= MOST_TURNS:
        return f"The caller gave up after {result.turns} turns."
    repeats = sum(turn.system_act == replies[-1].system_act for turn in replies)
    if repeats >= _FEWEST_REPEATS:
        return f"The caller hung up, having had the same reply {repeats} times."
    return "The caller hung up."
