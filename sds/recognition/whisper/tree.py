"""What one Whisper model makes of one utterance, for any transcripts that it is asked about."""

import math
from collections.abc import Iterable
from concurrent.futures import CancelledError
from threading import Event

import numpy as np

from sds.recognition.engine import Audio
from sds.recognition.whisper.network import AttentionCache, Network, Tensor, in_sequence
from sds.recognition.whisper.pieces import Spelling

_ASIDES = ("[", "(", "*", " [", " (", " *")
_LEAST_CHANCE = 1e-30
_UNWILLING_END = math.log(0.2)
"""An end less likely than this costs double. Otherwise to stop would be cheaper than to spell a hard name."""


class TranscriptTree:
    """Transcripts that begin alike share the decoder's work on that beginning.

    All share one memory, in which each token sees only its own transcript through a mask. So the prompt is
    stored once, nothing is copied when a beam is reordered, and one run of the decoder scores many sentences.
    """

    def __init__(
        self, network: Network, audio: Audio, prompt: AttentionCache, abandoned: Event | None = None
    ) -> None:
        """Once `abandoned` is set, the next run of the network raises `CancelledError` instead."""
        self._network, self.pieces, self._abandoned = network, network.pieces, abandoned
        self._check_wanted()
        self.audio, self._sound = audio, network.encode(audio)
        language = "<|en|><|transcribe|>" if network.is_multilingual else ""
        start = self.pieces.tokens(f"<|startoftranscript|>{language}<|notimestamps|>")
        # The first token is read twice. Without the prompt, it tells more truly what kind of sound this is.
        sees = in_sequence(len(start) + 1, prompt)
        sees[-1, :-1] = False
        self._memory, chances = network.decode(self._sound, prompt, [*start, start[0]], sees, [0, -2, -1])
        prompted, first, unprompted = chances
        self.no_speech = float(prompted[self.pieces.find("<|nocaptions|>", "<|nospeech|>")].sum())
        """Whisper's chance that nobody speaks."""
        self.english = float(unprompted[self.pieces.find("<|en|>")].sum()) if network.is_multilingual else 1.0
        """Its chance that the speech is English."""
        self.aside = float(first[self.pieces.find(*_ASIDES)].sum())
        """Its chance of describing the sound, as in "[mumbling]", instead of writing words."""
        self._root = len(prompt) + len(start)
        self._chances: dict[Spelling, Tensor] = {(): first}
        self._places: dict[Spelling, list[int]] = {(): []}
        """Where in the memory the pieces of each spelling are."""

    def chances(self, spelling: Spelling) -> Tensor:
        """How likely each piece is to follow a spelling that the tree has grown to."""
        return self._chances[spelling]

    def grow(self, spellings: Iterable[Spelling]) -> None:
        """Add the spellings and all their beginnings, in one run of the decoder."""
        beginnings = (spelling[:length] for spelling in spellings for length in range(len(spelling) + 1))
        new = [spelling for spelling in dict.fromkeys(beginnings) if spelling not in self._places]
        if not new:
            return
        self._check_wanted()
        sees = np.zeros((len(new), len(self._memory) + len(new)), bool)
        sees[:, : self._root] = True
        for row, spelling in enumerate(new):
            self._places[spelling] = [*self._places[spelling[:-1]], len(self._memory) + row]
            sees[row, self._places[spelling]] = True
        tokens = [self.pieces.ids[spelling[-1]] for spelling in new]
        self._memory, chances = self._network.decode(self._sound, self._memory, tokens, sees, range(len(new)))
        self._chances.update(zip(new, chances, strict=True))

    def log_likelihoods(self, spellings: list[Spelling]) -> list[float]:
        """The log probability of each as the whole transcript, whatever its case and its marks."""
        self.grow(spellings)
        return [self._log_likelihood(spelling) for spelling in spellings]

    def _check_wanted(self) -> None:
        if self._abandoned and self._abandoned.is_set():
            raise CancelledError

    def _log_likelihood(self, spelling: Spelling) -> float:
        pieces = self.pieces
        if spelling and spelling[-1] in pieces.marks:
            # Only a full stop may stand for the last mark, since a comma would have led on to more words.
            words, last_marks = spelling[:-1], {spelling[-1], *pieces.full_stops}
            ending = self._log_chance(words, last_marks) + self._log_chance(spelling, [pieces.end])
        else:
            words, ending = spelling, self._log_chance(spelling, [pieces.end, *pieces.full_stops])
        steps = [self._log_chance(words[:place], pieces.alike(piece)) for place, piece in enumerate(words)]
        return sum(steps) + ending + min(0.0, ending - _UNWILLING_END)

    def _log_chance(self, spelling: Spelling, following: Iterable[int]) -> float:
        return math.log(max(float(self._chances[spelling][list(following)].sum()), _LEAST_CHANCE))
