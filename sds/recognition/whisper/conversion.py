"""Turns Whisper's published checkpoint into the files that `Network` runs, without PyTorch."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from sds.recognition.whisper.graph import Graph
from sds.recognition.whisper.network import Tensor

SOURCE_FILES = ("config.json", "model.safetensors", "preprocessor_config.json", "tokenizer.json")

_SPOKEN = re.compile(r"Ġ?(?:[A-Za-z]+|[0-9]+)|'[a-z]+|[.,?!-]|\.\.\.")
"""The tokens of spoken English (Ġ is a space). Without the rest, Whisper can't write "[music]"."""
_NO_SPEECH = ("<|nocaptions|>", "<|nospeech|>")


def convert(source: Path, target: Path) -> None:
    """Fill the folder `target` from a folder of `SOURCE_FILES`."""
    config, features, tokenizer = (
        json.loads((source / name).read_bytes()) for name in SOURCE_FILES if name.endswith(".json")
    )
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spoken = {index: token.replace("Ġ", " ") for token, index in ids.items() if _SPOKEN.fullmatch(token)}
    [no_speech] = [ids[token] for token in _NO_SPEECH if token in ids]
    # Where Whisper says "no speech" it would otherwise name a language or, in English, say "no timestamps".
    speech = [
        index for token, index in ids.items() if re.fullmatch(r"<\|([a-z]{2,3}|notimestamps)\|>", token)
    ]
    outputs = [*spoken, ids["<|endoftext|>"], no_speech, *speech]
    with safe_open(source / "model.safetensors", "numpy") as checkpoint:

        def weights(name: str) -> Tensor:
            return np.asarray(checkpoint.get_tensor(f"model.{name}"), np.float32)

        encoder, decoder = Graph(weights, config["d_model"]), Graph(weights, config["d_model"])
        layers = config["decoder_layers"]
        encoder.save(target / "encoder.onnx", _encode(encoder, config["encoder_layers"], layers))
        decoder.save(target / "decoder.onnx", _decode(decoder, layers, outputs))
        np.save(target / "embeddings.npy", weights("decoder.embed_tokens.weight").astype(np.float16))
    np.savez(
        target / "tables.npz",
        mel_filters=np.array(features["mel_filters"], np.float32),
        ids=outputs,
        pieces="|".join(spoken.values()),
    )
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _encode(graph: Graph, layers: int, decoder_layers: int) -> list[str]:
    """From log mel bands to the keys and values that each layer of the decoder attends to."""
    x = graph.floats("mel")
    for stride in (1, 2):
        weight, bias = (graph.weights(f"encoder.conv{stride}.{part}") for part in ("weight", "bias"))
        x = graph.op("Gelu", graph.op("Conv", x, weight, bias, pads=[1, 1], strides=[stride]))
    x = graph.op("Gather", graph.op("Transpose", graph.op("Squeeze", x, [0])), graph.indices("frames"))
    x = _positioned(graph, x, "encoder")
    frame_bias = graph.floats("frame_bias")
    for layer in range(layers):
        name = f"encoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        memory = graph.keys_and_values(normed, f"{name}.self_attn")
        x = graph.op("Add", x, graph.attend(normed, f"{name}.self_attn", memory, frame_bias))
        x = graph.feed_forward(x, name)
    x = graph.norm(x, "encoder.layer_norm")
    names = (f"decoder.layers.{layer}.encoder_attn" for layer in range(decoder_layers))
    return [value for name in names for value in graph.keys_and_values(x, name)]


def _decode(graph: Graph, layers: int, outputs: list[int]) -> list[str]:
    """From new tokens to the keys and values of all tokens so far, and the chances of what follows."""
    x = _positioned(graph, graph.floats("tokens"), "decoder")
    mask, frame_bias, wanted = graph.floats("mask"), graph.floats("frame_bias"), graph.indices("wanted")
    memories = []
    for layer in range(layers):
        name, slots = f"decoder.layers.{layer}", (2 * layer, 2 * layer + 1)
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        new = zip(slots, graph.keys_and_values(normed, f"{name}.self_attn"), strict=True)
        memory = [graph.op("Concat", graph.floats(f"text{slot}"), value, axis=1) for slot, value in new]
        memories += memory
        if layer == layers - 1:  # The other tokens were needed only for their keys and values.
            x, normed, mask = (graph.op("Gather", value, wanted) for value in (x, normed, mask))
        x = graph.op("Add", x, graph.attend(normed, f"{name}.self_attn", memory, mask))
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        sound = [graph.floats(f"sound{slot}") for slot in slots]
        x = graph.op("Add", x, graph.attend(normed, f"{name}.encoder_attn", sound, frame_bias))
        x = graph.feed_forward(x, name, exact=True)
    x = graph.norm(x, "decoder.layer_norm")
    logits = graph.project(x, graph.weights("decoder.embed_tokens.weight")[outputs])
    return [*memories, graph.op("Softmax", logits)]


def _positioned(graph: Graph, x: str, side: str) -> str:
    table = graph.weights(f"{side}.embed_positions.weight")
    return graph.op("Add", x, graph.op("Gather", table, graph.indices("positions")))
