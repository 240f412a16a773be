"""A web call's dialogue, which remembers what was typed and can have a second manager listen in."""

from dataclasses import dataclass, replace

from sds.acts import NULL, ActType
from sds.conversation import Conversation
from sds.dialogue.manager import Move
from sds.nbest import NBest, is_certain
from sds.system import DialogueSystem
from sds.turn import Turn


class WordsInNoise(list[tuple[str, float]]):
    """What the recogniser made of typed text that was spoken into noise. It remembers the text."""

    text: str


@dataclass(frozen=True)
class WebTurn(Turn):
    written: str | None = None
    """The text, if the caller typed the turn."""
    in_noise: bool = False
    """The text was spoken into noise, so the manager got only what was recognised."""
    rival: Turn | None = None
    """What the second manager made of the same words."""
    meant: Turn | None = None
    """The turn with nothing misheard, for as long as the caller has typed all their turns."""


class Follower:
    """A manager that follows another's dialogue. It proposes replies, but is told those that were given."""

    def __init__(self, system: DialogueSystem) -> None:
        self.conversation = Conversation(system)

    def follow(self, own: Turn, given: Turn, played: float) -> None:
        """An MDP forgets a turn when it apologises, so its own apology counts, and not the other's."""
        state = own.state
        if own.move.act.type is ActType.REPEAT:
            state = self.conversation.system.whole_turn_manager.said(state, own.move)
        move = Move(NULL) if given.move.act.type is ActType.REPEAT else given.move
        self.conversation.commit(replace(given, state=state, move=move), played)


class WebConversation(Conversation):
    """Two managers would ask different questions, and a "yes" to one is no answer to the other.

    So only one leads. The `rival` hears the same N-best lists in answer to the same questions, which leaves
    how they weigh that evidence as the only difference. The `clerk` notes the typed text, to judge both by.
    """

    def __init__(
        self, system: DialogueSystem, rival: DialogueSystem | None = None, clerk: DialogueSystem | None = None
    ) -> None:
        super().__init__(system)
        self.is_read = False
        """The caller reads the replies and hears none, so one that they talk over counts in full."""
        self._rival = Follower(rival) if rival else None
        self._clerk = Follower(clerk) if clerk else None

    def greet(self) -> Turn:
        rival = self._rival.conversation.greet() if self._rival else None
        return WebTurn(**vars(super().greet()), rival=rival)

    def propose(self, words: NBest[str], typed: bool | None = None) -> Turn:
        typed = is_certain(words) if typed is None else typed
        turn = super().propose(words, typed)
        in_noise = isinstance(words, WordsInNoise)
        written = words.text if isinstance(words, WordsInNoise) else words[0][0] if typed and words else None
        rival = meant = None
        if self._rival:
            listening = self._rival.conversation
            rival = listening.propose(words, typed) if typed else listening.propose_acts(turn.acts)
        if self._clerk and written is not None:
            meant = self._clerk.conversation.propose([(written, 1.0)])
        return WebTurn(**vars(turn), written=written, in_noise=in_noise, rival=rival, meant=meant)

    def propose_silence(self) -> Turn:
        rival = self._rival.conversation.propose_silence() if self._rival else None
        meant = self._clerk.conversation.propose_silence() if self._clerk else None
        return WebTurn(**vars(super().propose_silence()), rival=rival, meant=meant)

    def commit(self, turn: Turn, played: float = 1.0) -> None:
        assert isinstance(turn, WebTurn)
        played = 1.0 if self.is_read else played
        super().commit(turn, played)
        if self._rival and turn.rival:
            self._rival.follow(turn.rival, turn, played)
        if self._clerk and turn.meant:
            self._clerk.follow(turn.meant, turn, played)
        elif turn.number:
            self._clerk = None  # Nobody knows for certain what was said aloud.
