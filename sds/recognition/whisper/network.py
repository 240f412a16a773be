"""Runs a converted Whisper model one step at a time. One `Network` may serve many threads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sds.recognition.engine import Audio
from sds.recognition.whisper.features import encoder_inputs

HEAD_SIZE = 64
_MULTILINGUAL_VOCABULARY = 51865

Tensor: TypeAlias = NDArray[np.float32]
Sound: TypeAlias = dict[str, Tensor]
"""An encoded utterance, as inputs to the decoder."""


@dataclass(frozen=True)
class Text:
    """The decoder's memory of every token that it was given.

    All hypotheses of a search share one memory, and each sees only its own tokens through a mask. So the
    prompt is stored once, and nothing is copied when the beam is reordered.
    """

    memory: Sequence[Tensor]
    chances: Tensor
    """A row for each hypothesis: how likely each of `Network.pieces` is to come next, and then the end."""

    def __len__(self) -> int:
        return int(self.memory[0].shape[1])


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in ("encoder.onnx", "decoder.onnx")
        )
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        with np.load(folder / "tables.npz") as tables:
            self._mel_filters, self._ids = tables["mel_filters"], tables["ids"]
            self.pieces: list[str] = tables["pieces"].item().split("|")
        self.end = len(self.pieces)
        language = "<|en|><|transcribe|>" if len(self._embeddings) >= _MULTILINGUAL_VOCABULARY else ""
        self._start = self.tokens(f"<|startoftranscript|>{language}<|notimestamps|>")
        empty = np.zeros((self._embeddings.shape[1] // HEAD_SIZE, 0, HEAD_SIZE), np.float32)
        self._blank = Text([empty] * len(self._encoder.get_outputs()), np.zeros(0, np.float32))

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def encode(self, audio: Audio) -> Sound:
        inputs = encoder_inputs(audio, self._mel_filters)
        memory = self._encoder.run(None, inputs)
        return {"frame_bias": inputs["frame_bias"], **{f"sound{n}": part for n, part in enumerate(memory)}}

    def read(self, prompt: list[int], after: Text | None = None) -> Text:
        """The decoder's memory of a prompt.

        It listens to silence meanwhile, and not to the turn. That predicts the turn's words just as well,
        and the work can be done beforehand and kept.
        """
        tokens = prompt if after else [*self.tokens("<|startofprev|>"), *prompt]
        return self._append(self._silence, after or self._blank, tokens, wanted=(-1,))

    def begin(self, sound: Sound, prompt: Text) -> tuple[Text, float]:
        """The decoder at the transcript's start, and its probability that nobody speaks."""
        text = self._append(sound, prompt, self._start, wanted=(0, -1))
        return Text(text.memory, text.chances[1:]), float(text.chances[0, self.end + 1])

    def branch(
        self, sound: Sound, text: Text, pieces: list[int], paths: list[list[int]], prompt: int
    ) -> Text:
        """Add one piece for each hypothesis. It sees the `prompt` first tokens, and those on its path."""
        sees = np.zeros((len(pieces), len(text) + len(pieces)), bool)
        sees[:, :prompt] = True
        np.put_along_axis(sees, np.array(paths), True, axis=1)
        return self._run(sound, text, self._ids[pieces], sees, range(len(pieces)))

    @cached_property
    def _silence(self) -> Sound:
        return self.encode(np.zeros(1, np.float32))

    def _append(self, sound: Sound, text: Text, tokens: list[int], wanted: Sequence[int]) -> Text:
        sees = np.tri(len(tokens), len(text) + len(tokens), len(text), dtype=bool)
        return self._run(sound, text, tokens, sees, wanted)

    def _run(
        self,
        sound: Sound,
        text: Text,
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> Text:
        inputs = {
            "tokens": self._embeddings[tokens].astype(np.float32),
            "positions": sees.sum(axis=1, dtype=np.int64) - 1,
            "mask": np.where(sees, 0, -1e9).astype(np.float32),
            "wanted": np.array(wanted, np.int64),
            **{f"text{n}": part for n, part in enumerate(text.memory)},
        }
        *memory, chances = self._decoder.run(None, sound | inputs)
        return Text(memory, chances)
