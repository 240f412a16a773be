"""One exchange: what was heard, what is believed, and the reply."""

from dataclasses import dataclass, field
from typing import Any

from sds import nbest
from sds.acts import NULL, Act, ActType, Item, together
from sds.dialogue.manager import GoalBelief, Move
from sds.generation import Sentence
from sds.nbest import NBest

ENOUGH_OF_A_SENTENCE = 0.75
"""A caller who cuts in this far through a sentence has taken all of it in."""


@dataclass(frozen=True)
class Turn:
    number: int
    """The greeting is turn 0."""
    words: NBest[str]
    acts: NBest[Act]
    goals: tuple[GoalBelief, ...]
    move: Move
    sentences: tuple[Sentence, ...]
    state: Any = field(repr=False, compare=False)
    """The manager's state with the caller heard, and nothing yet said in reply."""
    silences: int = 0
    """How many prompts in a row, this one included, the caller's silence has drawn."""
    rejected: bool = False
    """The system says that it didn't understand."""

    @property
    def system_act(self) -> Act:
        """The act that the caller answers, joined by any others that the reply holds."""
        return together([self.move.act, *self.move.before, *self.move.after])

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def ended(self) -> bool:
        return self.system_act.type is ActType.BYE

    def as_json(self) -> dict[str, Any]:
        return {
            "turn": self.number,
            "words": nbest.as_json(self.words),
            "acts": nbest.as_json(self.acts),
            "belief": [_goal_as_json(goal) for goal in self.goals],
            "system_act": str(self.system_act),
            "text": self.text,
            "ended": self.ended,
            **({"note": self.move.note} if self.move.note else {}),
        }

    def played_move(self, share: float) -> Move:
        """As much of the move as lies in the first `share` of the text."""
        if share >= 1:
            return self.move
        act, nearest = self.move.act, self.move.nearest
        if not act.items:
            return self.move if share >= ENOUGH_OF_A_SENTENCE else Move(NULL)
        heard: set[Item] = set()
        left = share * len(self.text)
        for sentence in self.sentences:
            whole, part = (
                left >= ENOUGH_OF_A_SENTENCE * len(sentence.text),
                sentence.text[: max(0, int(left))],
            )
            heard |= {item for item, words in sentence.conveys.items() if whole or _holds(part, words)}
            left -= len(sentence.text) + 1
        items = tuple(item for item in act.items if item in heard)
        if not items or Act(act.type, items).venue != act.venue:
            return Move(NULL)
        nearest = nearest if nearest and nearest.items[0] in heard else None
        return self.move._replace(act=Act(act.type, items), nearest=nearest, after=())


def _holds(text: str, words: str) -> bool:
    return bool(words) and words.casefold() in text.casefold()


def _goal_as_json(goal: GoalBelief) -> dict[str, Any]:
    """An exclusion is written `"food": "!=Indian"`."""
    values: dict[str, str] = {}
    for attribute, value, negated in goal.constraints:
        text = f"!={value}" if negated else str(value)
        values[attribute] = f"{values[attribute]}, {text}" if attribute in values else text
    return {"goal": values, "p": round(goal.probability, 6), "grounding": dict(goal.grounding)}
