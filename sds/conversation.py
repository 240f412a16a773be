"""The text loop: words or acts in, a reply out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from sds.acts import NULL, Act, ActType
from sds.acts.wider import ABOUT_THE_SYSTEM
from sds.dialogue.manager import GREETING, Initiative, Move
from sds.generation import Sentence
from sds.generation.utterance import apologising_once
from sds.nbest import NBest, checked, is_certain, merged, normalised
from sds.prompting import Prompter, open_question
from sds.system import DialogueSystem
from sds.turn import Turn

GOALS_SHOWN = 5
MOST_SILENCES = 3
"""The third silence in a row ends the call."""
LEAST_UNDERSTOOD = 0.08
"""With less than this on acts that mean something, the turn is taken for noise and changes nothing."""
SURE_OF_RESTART = 0.6
LATELY = 16
"""For this many turns, a caller remembers having been asked to say something again."""

_HELP = Move(Act(ActType.HELP))
_APOLOGY = Move(Act(ActType.REPEAT))


class Conversation:
    """One caller's dialogue.

    Proposing a turn changes nothing, so a reply is taken back by not committing it. "Repeat", "help",
    "start again" and silence are handled here, so that they work the same with every manager.
    """

    def __init__(self, system: DialogueSystem | None = None) -> None:
        self.system = system or DialogueSystem.load()
        self._manager, self._generator = self.system.whole_turn_manager, self.system.generator
        self._state = self._manager.said(self._manager.start(), GREETING)
        self._number = self._silences = 0
        self._prompt, self._apologies = GREETING, 0
        self._prompter = Prompter(self.system)
        self._said_lately: deque[Act] = deque(maxlen=LATELY)
        self._greeting = self._turn(
            GREETING, self._generator.fixed(self._generator.replies.hello), self._state
        )
        self._last = self._greeting
        self._number = 1

    @property
    def system_act(self) -> Act:
        """The act that the caller is answering."""
        return self._prompt.act

    @property
    def narrow(self) -> bool:
        """Whether the recogniser should expect nothing but answers to `system_act`."""
        return self._prompt.initiative is Initiative.SYSTEM

    def say(self, text: str) -> Turn:
        """Answer a typed sentence."""
        turn = self.propose([(text, 1.0)])
        self.commit(turn)
        return turn

    def greet(self) -> Turn:
        return self._greeting

    def propose(self, words: NBest[str], typed: bool | None = None) -> Turn:
        """By default, one hypothesis of probability 1 was typed, and any other list was heard."""
        words = checked(words)
        typed = is_certain(words) if typed is None else typed
        acts = self.system.parser.parse(words, self.system_act, typed=typed)
        return self._respond(normalised(words), acts, typed)

    def propose_acts(self, acts: NBest[Act]) -> Turn:
        known = self.system.domain.ontology.known
        return self._respond([], merged((known(act), p) for act, p in checked(acts)) or [(NULL, 1.0)], False)

    def propose_silence(self) -> Turn:
        replies, silences = self._generator.replies, self._silences + 1
        if silences >= MOST_SILENCES:
            move, said = Move(Act(ActType.BYE)), self._generator.fixed(replies.give_up)
        else:
            move = self._prompter.leading_question(self._prompt, self._state) or Move(Act(ActType.REQMORE))
            said = self._generator.fixed(replies.silence) + self._say(move)
        return self._turn(move, said, self._state, silences=silences)

    def commit(self, turn: Turn, played: float = 1.0) -> None:
        """Make the turn part of the dialogue, with only the first `played` share of its text as said."""
        move = turn.played_move(played)
        self._state = self._manager.said(turn.state, move)
        self._number, self._silences = turn.number + 1, turn.silences
        self._apologies = self._apologies + 1 if turn.rejected else 0
        self._said_lately.append(move.act)
        if move.act.type not in (ActType.NULL, ActType.REPEAT, ActType.HELP):
            self._prompt = move
        if not (turn.rejected or turn.silences):
            self._last = turn

    def _respond(self, words: NBest[str], acts: NBest[Act], typed: bool) -> Turn:
        meant = [(act, p) for act, p in acts if act.type is not ActType.NULL]
        best, confidence = meant[0] if meant else (NULL, 0.0)
        command = None if best.rest else best.type
        state, replies = self._state, self._generator.replies
        said: Sequence[Sentence] = ()
        if sum(p for _, p in meant) < LEAST_UNDERSTOOD:
            move = _APOLOGY
        elif command is ActType.REPEAT:
            move, said = self._last.move._replace(note=None), self._last.sentences
        elif command is ActType.HELP:
            move = Move(best) if best.items == (ABOUT_THE_SYSTEM,) else _HELP
        elif best.type is ActType.RESTART and confidence < SURE_OF_RESTART:
            move = _APOLOGY
        elif command is ActType.RESTART and not best.items:
            move, said, state = GREETING, self._generator.fixed(replies.restart), self._manager.start()
        else:
            # A typist can read what their words were taken for, so the best reading is acted on at once.
            heard = [(best, 1.0)] if typed and best == acts[0][0] else acts
            state = self._manager.hear(
                self._manager.start() if best.type is ActType.RESTART else state, heard
            )
            move = self._manager.choose(state)
        rejected = move.act.type is ActType.REPEAT
        if rejected:
            move, said, state = self._apology(state, typed)
        return replace(self._turn(move, said or self._wording(move), state, words, acts), rejected=rejected)

    def _apology(self, state: Any, typed: bool) -> tuple[Move, list[Sentence], Any]:
        """A second bare apology helps nobody, so it tells the caller what to say.

        If that fails too, or in speech after two apologies lately, it tries what it has said least often.
        """
        replies = self._generator.replies
        sorry = self._generator.fixed(replies.puzzled if typed else replies.sorry)
        is_worn = not typed and self._said_lately.count(_APOLOGY.act) > 1
        if not (self._apologies or is_worn):
            question = open_question(self._prompt)
            return _APOLOGY, sorry + (self._say(question) if question else []), state
        question = self._prompter.leading_question(self._prompt, state)
        guidance = (
            question._replace(initiative=question.initiative or Initiative.MIXED) if question else _HELP
        )
        changes_tack = self._apologies > 1 or is_worn
        others = self._prompter.other_questions(state, self._said_lately) if changes_tack else []
        move, state = min([*others, (guidance, state)], key=lambda each: self._said_lately.count(each[0].act))
        return move, sorry + self._say(move), state

    def _wording(self, move: Move) -> list[Sentence]:
        """After help, the caller needs to hear the question again. It says enough of what is on offer."""
        question = open_question(self._prompt) if move.act.type is ActType.HELP else None
        if question and move.before:
            return self._say(question._replace(before=move.before))
        return self._say(move) + (self._say(question) if question else [])

    def _say(self, move: Move) -> list[Sentence]:
        said: list[Sentence] = []
        for previous, act in pairwise([NULL, *move.before, move.act, *move.after]):
            said += (
                self._say_main(move, previous)
                if act is move.act
                else self._generator.say(act, previous=previous)
            )
        return said

    def _say_main(self, move: Move, previous: Act) -> list[Sentence]:
        replies = self._generator.replies
        open_prompts = {ActType.HELLO: replies.tell_more, ActType.REQMORE: replies.hello_again}
        if move.initiative is Initiative.USER and move.act.type in open_prompts:
            return self._generator.fixed(open_prompts[move.act.type])
        said = self._generator.say(move.act, move.nearest, previous)
        directive = move.initiative in (Initiative.MIXED, Initiative.SYSTEM)
        return said + self._generator.directions(move.act) if directive else said

    def _turn(
        self,
        move: Move,
        said: Sequence[Sentence],
        state: Any,
        words: NBest[str] = (),
        acts: NBest[Act] = ((NULL, 1.0),),
        silences: int = 0,
    ) -> Turn:
        goals = tuple(self._manager.goals(state, GOALS_SHOWN))
        return Turn(self._number, words, acts, goals, move, tuple(apologising_once(said)), state, silences)
