"""Runs a converted Whisper model. One `Network` may serve many threads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from sds.errors import SdsError
from sds.recognition.engine import Audio
from sds.recognition.whisper.features import encoder_inputs
from sds.recognition.whisper.pieces import Pieces

HEAD_SIZE = 64
_MULTILINGUAL_VOCABULARY = 51865

Tensor: TypeAlias = NDArray[np.float32]
Sound: TypeAlias = dict[str, Tensor]
"""An encoded utterance, as inputs to the decoder."""


@dataclass(frozen=True)
class AttentionCache:
    """The decoder's keys and values for every token that it was given, layer by layer."""

    prompt: Sequence[Tensor]
    """All turns share it, so it is kept apart from the text that grows."""
    text: Sequence[Tensor]

    def __len__(self) -> int:
        return int(self.prompt[1].shape[1] + self.text[1].shape[1])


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
        tables = json.loads((folder / "tables.json").read_bytes())
        self._bands = tables["bands"]
        self.pieces = Pieces(folder / "tokenizer.json", tables["ids"], tables["spoken"], tables["special"])
        vocabulary, width = self._embeddings.shape
        self.is_multilingual = vocabulary >= _MULTILINGUAL_VOCABULARY
        heads, layers = width // HEAD_SIZE, len(self._encoder.get_outputs()) // 2
        keys, values = (
            np.zeros((heads, HEAD_SIZE, 0), np.float32),
            np.zeros((heads, 0, HEAD_SIZE), np.float32),
        )
        self._nothing = [keys, values] * layers

    def encode(self, audio: Audio) -> Sound:
        inputs = encoder_inputs(audio, self._bands)
        memory = self._encoder.run(None, inputs)
        return {"frame_bias": inputs["frame_bias"], **{f"sound{n}": part for n, part in enumerate(memory)}}

    def read_prompt(self, prompt: str) -> AttentionCache:
        """The decoder's memory of a prompt.

        It listens to silence meanwhile, and not to the turn. That predicts the turn's words nearly as well,
        and the work is done only once.
        """
        tokens, blank = (
            self.pieces.tokens(f"<|startofprev|>{prompt}"),
            AttentionCache(self._nothing, self._nothing),
        )
        silence = self.encode(np.zeros(1, np.float32))
        read, _ = self.decode(silence, blank, tokens, in_sequence(len(tokens), blank), wanted=[-1])
        return AttentionCache(prompt=read.text, text=self._nothing)

    def decode(
        self,
        sound: Sound,
        memory: AttentionCache,
        tokens: list[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> tuple[AttentionCache, Tensor]:
        """The memory with `tokens` added, and how likely each piece is to follow each of the `wanted` ones.

        `sees` has a row for each new token, which marks that token and those before it in its own text.
        """
        inputs = {
            "tokens": self._embeddings[tokens].astype(np.float32),
            "positions": sees.sum(axis=1, dtype=np.int64) - 1,
            "mask": np.where(sees, 0, -1e9).astype(np.float32),
            "wanted": np.array(wanted, np.int64),
            **{f"prompt{n}": part for n, part in enumerate(memory.prompt)},
            **{f"text{n}": part for n, part in enumerate(memory.text)},
        }
        *text, chances = self._decoder.run(None, sound | inputs)
        return AttentionCache(memory.prompt, text), chances


def load_network(folder: Path, threads: int) -> Network:
    try:
        return Network(folder, threads)
    except Exception as error:  # ONNX Runtime's errors and the tokenizer's have no narrower base class.
        raise SdsError(
            f"The Whisper model in {folder} is broken. Delete it, and it is made again."
        ) from error


def in_sequence(count: int, memory: AttentionCache) -> NDArray[np.bool_]:
    """What each of `count` tokens sees when they follow each other and all that is in `memory`."""
    return np.tri(count, len(memory) + count, len(memory), dtype=bool)
