"""Turns Whisper's published checkpoint into the files that `Network` runs, without PyTorch."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from sds.recognition.whisper.graph import Graph, KeysAndValues
from sds.recognition.whisper.network import Tensor

SOURCE_FILES = ("config.json", "model.safetensors", "tokenizer.json")

_SPOKEN = re.compile(r"Ġ?(?:[A-Za-z]+|[0-9]+)|'[a-z]+|[.,?!-]|\.\.\.")
"""The tokens of spoken English (Ġ is a space). Without the rest, Whisper can't write "[music]"."""
_SPECIAL = re.compile(r"<\|[a-z]+\|>|Ġ?[\[(*]")
"""Tokens that are never written, but whose chances tell of silence, another language or mere noise."""


def convert(source: Path, target: Path) -> None:
    """Fill the folder `target` from a folder of `SOURCE_FILES`."""
    config, tokenizer = (json.loads((source / f).read_bytes()) for f in ("config.json", "tokenizer.json"))
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spoken, special = list(filter(_SPOKEN.fullmatch, ids)), list(filter(_SPECIAL.fullmatch, ids))
    outputs = [ids[token] for token in (*spoken, *special)]
    with safe_open(source / "model.safetensors", "numpy") as checkpoint:

        def weights(name: str) -> Tensor:
            return np.asarray(checkpoint.get_tensor(f"model.{name}"), np.float32)

        encoder, decoder = Graph(weights, config["d_model"]), Graph(weights, config["d_model"])
        layers = config["decoder_layers"]
        encoder.save(target / "encoder.onnx", _encode(encoder, config["encoder_layers"], layers))
        decoder.save(target / "decoder.onnx", _decode(decoder, layers, outputs))
        np.save(target / "embeddings.npy", weights("decoder.embed_tokens.weight").astype(np.float16))
    tables = {
        "bands": config["num_mel_bins"],
        "ids": outputs,
        "spoken": [token.replace("Ġ", " ") for token in spoken],
        "special": [token.replace("Ġ", " ") for token in special],
    }
    (target / "tables.json").write_text(json.dumps(tables), encoding="ascii")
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
        x = graph.op("Add", x, graph.attend(normed, f"{name}.self_attn", [memory], frame_bias))
        x = graph.feed_forward(x, name)
    x = graph.norm(x, "encoder.layer_norm")
    names = (f"decoder.layers.{layer}.encoder_attn" for layer in range(decoder_layers))
    return [value for name in names for value in graph.keys_and_values(x, name)]


def _decode(graph: Graph, layers: int, outputs: list[int]) -> list[str]:
    """From new tokens to the keys and values of the text so far, and the chances of what follows.

    The text comes after a prompt, which is the same at every step and so is kept apart.
    """
    x = _positioned(graph, graph.floats("tokens"), "decoder")
    mask, frame_bias, wanted = graph.floats("mask"), graph.floats("frame_bias"), graph.indices("wanted")
    memories: list[str] = []
    for layer in range(layers):
        name = f"decoder.layers.{layer}"
        prompt, old, sound = (graph.memory(part, layer) for part in ("prompt", "text", "sound"))
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        new = graph.keys_and_values(normed, f"{name}.self_attn")
        text = KeysAndValues(
            graph.op("Concat", old.keys, new.keys, axis=2), graph.op("Concat", old.values, new.values, axis=1)
        )
        memories += text
        if layer == layers - 1:  # The other tokens were needed only for their keys and values.
            x, normed, mask = (graph.op("Gather", value, wanted) for value in (x, normed, mask))
        x = graph.op("Add", x, graph.attend(normed, f"{name}.self_attn", [prompt, text], mask))
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        x = graph.op("Add", x, graph.attend(normed, f"{name}.encoder_attn", [sound], frame_bias))
        x = graph.feed_forward(x, name, by_blocks=True)
    x = graph.norm(x, "decoder.layer_norm")
    logits = graph.project(x, graph.weights("decoder.embed_tokens.weight")[outputs])
    return [*memories, graph.op("Softmax", logits)]


def _positioned(graph: Graph, x: str, side: str) -> str:
    table = graph.weights(f"{side}.embed_positions.weight")
    return graph.op("Add", x, graph.op("Gather", table, graph.indices("positions")))
