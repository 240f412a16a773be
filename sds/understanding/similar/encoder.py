"""The sentence encoder, which turns a phrase into a vector whose direction stands for its meaning."""

import hashlib
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sds.errors import SdsError
from sds.files import cache_folder, replacing

Vectors = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""The fitted probabilities depend on these very weights."""
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_FOLDER_VARIABLE = "SDS_SIMILARITY_MODEL"
_HUB_WAIT_SECONDS = 2
_BATCH = 64
_MOST_TOKENS = 24
_WORTH_STORING = 100
"""Fewer phrases are encoded in a thirtieth of a second."""

_loading = threading.Lock()


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            editable = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # Neither library's errors have a narrower base class.
            raise SdsError(
                f"The model in {tokenizer.parent} is broken. Delete it and get it again."
            ) from error
        editable.padding, editable.truncation = Padding(), Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = editable.compile()
        self._version = f"{REVISION} {network.stat().st_size}"

    def encode(self, phrases: Sequence[str]) -> Vectors:
        """A unit vector for each phrase, so that a product of two is their cosine."""
        batches = (phrases[start : start + _BATCH] for start in range(0, len(phrases), _BATCH))
        return np.concatenate([self._encode_batch(batch) for batch in batches])

    def encode_stored(self, phrases: Sequence[str]) -> Vectors:
        """Like `encode`, but a long list is encoded once and then read from the cache."""
        if len(phrases) < _WORTH_STORING:
            return self.encode(phrases)
        digest = hashlib.sha256("\n".join([self._version, *phrases]).encode()).hexdigest()
        file = cache_folder() / "vectors" / f"{digest[:16]}.npz"
        if file.is_file():
            with np.load(file) as stored:
                return np.asarray(stored["vectors"])
        vectors = self.encode(phrases)
        with suppress(SdsError), replacing(file) as scratch, scratch.open("wb") as opened:
            np.savez(opened, vectors=vectors)
        return vectors

    def _encode_batch(self, phrases: Sequence[str]) -> Vectors:
        encodings = self._tokenizer.encode_batch(list(phrases))
        tokens = np.array([encoding.ids for encoding in encodings], np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": np.zeros_like(tokens)}
        sums = (self._session.run(None, inputs)[0] * mask[..., None]).sum(1)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)


def shared_encoder() -> Encoder | None:
    """The process's one encoder. If the model can't be had, one line on standard error says so."""
    with _loading:
        return _load_once()


@cache
def _load_once() -> Encoder | None:
    try:
        return Encoder(*model_files())
    except SdsError as error:
        print(f"sds: Understanding by the grammar alone, without paraphrases. {error}", file=sys.stderr)
        return None


def model_files(*, download: bool = True) -> list[Path]:
    """The network and its tokenizer, from the user's folder or else from the hub's cache."""
    if folder := os.environ.get(_FOLDER_VARIABLE):
        if missing := [name for name in _FILES if not Path(folder, name).is_file()]:
            raise SdsError(f"{folder} has no {missing[0]}. Set {_FOLDER_VARIABLE} to a copy of {MODEL}.")
        return [Path(folder, name) for name in _FILES]

    # The hub's own look-up takes longer to import than the model takes to load.
    from huggingface_hub.constants import HF_HUB_CACHE

    snapshot = Path(HF_HUB_CACHE, f"models--{MODEL.replace('/', '--')}", "snapshots", REVISION)
    cached = [snapshot / name for name in _FILES]
    if all(file.is_file() for file in cached):
        return cached
    if not download:
        raise SdsError(f"The model {MODEL} is not downloaded yet. Run `sds chat` once, online.")
    return _downloaded()


def _downloaded() -> list[Path]:
    """One short request comes first, because a download goes on trying for long when there is no network."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        get_hf_file_metadata(hf_hub_url(MODEL, _FILES[-1], revision=REVISION), timeout=_HUB_WAIT_SECONDS)
        return [Path(hf_hub_download(MODEL, name, revision=REVISION)) for name in _FILES]
    except Exception as error:  # The hub's errors and those of its HTTP client share no base class.
        raise SdsError(
            f"Can't download {MODEL} ({type(error).__name__}). Try again online, or set {_FOLDER_VARIABLE}."
        ) from error
