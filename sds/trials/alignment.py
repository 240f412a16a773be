"""Which of the system's turns answered which of the caller's utterances."""

from collections.abc import Sequence
from dataclasses import replace

from sds.acts import NULL, Act, ActType, read_act, together
from sds.call.events import Outcome
from sds.drivers.synthesised import Said
from sds.recording import RecordedCall
from sds.trials.result import Utterance
from sds.understanding import Parser
from sds.words import normalise


def heard_utterances(recorded: RecordedCall) -> list[Utterance]:
    """One for each turn that the system heard and didn't take back."""
    return [
        Utterance(
            *turn.speech,
            replies=(number,),
            context=_question_at(recorded, turn.speech[1], before=number),
            heard_words=turn.words[0][0] if turn.words else "",
            heard_act=read_act(turn.acts[0][0]),
        )
        for number, turn in enumerate(recorded.turns)
        if turn.speech and turn.outcome is not Outcome.TAKEN_BACK
    ]


def aligned(recorded: RecordedCall, said: Sequence[Said], parser: Parser) -> list[Utterance]:
    """Each heard turn goes to the speech that it overlaps most. One that overlaps none was noise."""
    parts: list[list[Utterance]] = [[] for _ in said]
    found = []
    for heard in heard_utterances(recorded):
        overlaps = [min(heard.end, one.end) - max(heard.start, one.at) for one in said]
        if max(overlaps, default=0) > 0:
            parts[overlaps.index(max(overlaps))].append(heard)
        else:
            found.append(with_truth(heard, "", NULL, parser))
    for one, pieces in zip(said, parts, strict=True):
        utterance = Utterance(
            one.at,
            one.end,
            replies=tuple(number for piece in pieces for number in piece.replies),
            context=_question_at(recorded, one.at),
            heard_words=" ".join(filter(None, (piece.heard_words for piece in pieces))),
            heard_act=_rejoined([piece.heard_act for piece in pieces]),
        )
        found.append(with_truth(utterance, one.text, one.act, parser))
    return sorted(found, key=lambda utterance: utterance.start)


def with_truth(utterance: Utterance, text: str, act: Act | None, parser: Parser) -> Utterance:
    words = normalise(text)
    return replace(
        utterance,
        words=words,
        act=act,
        parsed=parser.parse([(words, 1.0)], utterance.context, typed=True)[0][0],
    )


def _question_at(recorded: RecordedCall, sample: int, before: int | None = None) -> Act:
    """The main act of the last reply. An apology or help leaves the question before it open."""
    standing = (turn for turn in recorded.turns[:before] if turn.outcome is not Outcome.TAKEN_BACK)
    acts = [read_act(turn.system_act).parts[0] for turn in standing if turn.at <= sample]
    return next((act for act in reversed(acts) if act.type not in (ActType.REPEAT, ActType.HELP)), NULL)


def _rejoined(pieces: Sequence[Act]) -> Act:
    """One turn from the pieces into which pauses cut it. Their first acts merge, and any others follow."""
    fullest = max(pieces, key=lambda act: (len(act.items), act != NULL), default=NULL)
    merged = Act(fullest.type, tuple(dict.fromkeys(item for act in pieces for item in act.items)))
    return together([merged, *(further for act in pieces for further in act.rest)])
