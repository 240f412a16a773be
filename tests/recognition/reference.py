"""Whisper as its paper has it: in floats, on the whole 30 s window, one text at a time, with nothing kept."""

import json

import numpy as np
from safetensors.numpy import load_file
from scipy.signal import stft
from scipy.special import erf, log_softmax, softmax

WINDOW = 30 * 16_000


class PlainWhisper:
    def __init__(self, folder):
        self._weights = {
            name.removeprefix("model."): tensor
            for name, tensor in load_file(folder / "model.safetensors").items()
        }
        self._config = json.loads((folder / "config.json").read_bytes())
        published = json.loads((folder / "preprocessor_config.json").read_bytes())
        self.mel_filters = np.array(published["mel_filters"], np.float32)

    def encode(self, audio):
        window = np.pad(audio, (0, WINDOW - len(audio)))
        _, _, spectra = stft(window, window="hann", nperseg=400, noverlap=240, boundary="even")
        power = np.abs(spectra[:, :-1] * 200) ** 2  # SciPy divides by the sum of the window.
        mel = np.log10(np.maximum(self.mel_filters @ power, 1e-10))
        x = (np.maximum(mel, mel.max() - 8).T + 4) / 4
        x = _gelu(self._convolve(_gelu(self._convolve(x, "encoder.conv1")), "encoder.conv2")[::2])
        x = x + self._weights["encoder.embed_positions.weight"]
        for layer in range(self._config["encoder_layers"]):
            x = x + self._attend(x, f"encoder.layers.{layer}.self_attn")
            x = x + self._feed_forward(x, f"encoder.layers.{layer}")
        return self._norm(x, "encoder.layer_norm")

    def log_chances(self, encoded, tokens):
        """For each of the tokens, the log probability of every token that could follow it."""
        embeddings = self._weights["decoder.embed_tokens.weight"]
        x = embeddings[tokens] + self._weights["decoder.embed_positions.weight"][: len(tokens)]
        future = np.where(np.tri(len(tokens)), 0, -np.inf).astype(np.float32)
        for layer in range(self._config["decoder_layers"]):
            x = x + self._attend(x, f"decoder.layers.{layer}.self_attn", mask=future)
            x = x + self._attend(x, f"decoder.layers.{layer}.encoder_attn", source=encoded)
            x = x + self._feed_forward(x, f"decoder.layers.{layer}")
        return log_softmax(self._norm(x, "decoder.layer_norm") @ embeddings.T, axis=1)

    def _convolve(self, x, name):
        padded, kernel = np.pad(x, ((1, 1), (0, 0))), self._weights[f"{name}.weight"]
        taps = (padded[tap : tap + len(x)] @ kernel[:, :, tap].T.copy() for tap in range(3))
        return sum(taps) + self._weights[f"{name}.bias"]

    def _attend(self, x, name, source=None, mask=0):
        x = self._norm(x, f"{name}_layer_norm")
        source = x if source is None else source
        queries, keys, values = (
            np.split(
                self._linear(rows, f"{name}.{part}_proj"), self._config["encoder_attention_heads"], axis=1
            )
            for part, rows in (("q", x), ("k", source), ("v", source))
        )
        heads = [
            softmax(q @ k.T / q.shape[1] ** 0.5 + mask, axis=1) @ v
            for q, k, v in zip(queries, keys, values, strict=True)
        ]
        return self._linear(np.hstack(heads), f"{name}.out_proj")

    def _feed_forward(self, x, name):
        hidden = _gelu(self._linear(self._norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self._linear(hidden, f"{name}.fc2")

    def _linear(self, x, name):
        return x @ self._weights[f"{name}.weight"].T + self._weights.get(f"{name}.bias", 0)

    def _norm(self, x, name):
        standard = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5)
        return standard * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(x):
    return x * (1 + erf(x / 2**0.5)) / 2
