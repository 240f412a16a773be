"""Whisper's layers as ONNX operations."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from sds.recognition.whisper.network import HEAD_SIZE, Tensor

Weights: TypeAlias = Callable[[str], Tensor]
Value: TypeAlias = str
"""The name of a tensor in the graph."""

_RUNTIME = "com.microsoft"
_HEADROOM = 100
"""Less than 127, because processors without VNNI add pairs of products in 16 bits."""
_BLOCK = 64


class KeysAndValues(NamedTuple):
    """What attention looks at. Keys are heads by width by rows, and values heads by rows by width."""

    keys: Value
    values: Value


class Graph:
    """Methods that take a `name` read their weights from the layer of that name in the checkpoint."""

    def __init__(self, weights: Weights, width: int) -> None:
        self.weights = weights
        self._width = width
        self._graph = onnx.GraphProto(name="whisper")

    def op(self, kind: str, *inputs: Value | NDArray[Any] | list[int], **attributes: Any) -> Value:
        output = f"{kind}{len(self._graph.node)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def floats(self, name: str) -> Value:
        self._graph.input.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        return name

    def indices(self, name: str) -> Value:
        self._graph.input.append(helper.make_tensor_value_info(name, onnx.TensorProto.INT64, None))
        return name

    def memory(self, name: str, layer: int) -> KeysAndValues:
        """Two inputs, numbered in the order in which the encoder and the decoder put them out."""
        return KeysAndValues(self.floats(f"{name}{2 * layer}"), self.floats(f"{name}{2 * layer + 1}"))

    def save(self, path: Path, outputs: list[Value]) -> None:
        for name in outputs:
            self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        onnx.save(helper.make_model(self._graph, ir_version=9, opset_imports=versions), path)

    def project(self, x: Value, matrix: Tensor) -> Value:
        """The product in int8, with a scale for each row of `x` and each row of `matrix`."""
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9) / _HEADROOM
        packed = np.rint(matrix.T / scales).astype(np.int8)
        peaks = self.op("ReduceMax", self.op("Abs", x), [-1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peaks), packed, scales, domain=_RUNTIME)
        return self.op("Mul", product, peaks)

    def project_by_blocks(self, x: Value, matrix: Tensor) -> Value:
        """The product in int8, with a scale for each block of a row: slower, but outliers do less harm."""
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(outputs, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-9) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        form = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", x, packed, scales.ravel(), domain=_RUNTIME, **form)

    def linear(self, x: Value, name: str, by_blocks: bool = False) -> Value:
        project = self.project_by_blocks if by_blocks else self.project
        return self.op("Add", project(x, self.weights(f"{name}.weight")), self.weights(f"{name}.bias"))

    def norm(self, x: Value, name: str) -> Value:
        return self.op("LayerNormalization", x, self.weights(f"{name}.weight"), self.weights(f"{name}.bias"))

    def keys_and_values(self, x: Value, name: str) -> KeysAndValues:
        keys = self.project(x, self.weights(f"{name}.k_proj.weight") * HEAD_SIZE**-0.5)
        return KeysAndValues(self._heads(keys, (1, 2, 0)), self._heads(self.linear(x, f"{name}.v_proj")))

    def attend(self, x: Value, name: str, memories: Sequence[KeysAndValues], bias: Value) -> Value:
        """Attention over the rows of all `memories`, which are never copied into one."""
        queries = self._heads(self.linear(x, f"{name}.q_proj"))
        matches = [self.op("MatMul", queries, memory.keys) for memory in memories]
        if len(memories) == 1:
            shares = self.op("Softmax", self.op("Add", matches[0], bias))
            read = self.op("MatMul", shares, memories[0].values)
        else:
            shares = self.op("Softmax", self.op("Add", self.op("Concat", *matches, axis=2), bias))
            first, second = memories
            split = self.op("Shape", first.values, start=1, end=2)
            before = self.op("MatMul", self.op("Slice", shares, [0], split, [2]), first.values)
            after = self.op("MatMul", self.op("Slice", shares, split, [2**31], [2]), second.values)
            read = self.op("Add", before, after)
        joined = self.op("Reshape", self.op("Transpose", read, perm=(1, 0, 2)), [-1, self._width])
        return self.linear(joined, f"{name}.out_proj")

    def feed_forward(self, x: Value, name: str, by_blocks: bool = False) -> Value:
        """`by_blocks` is for the second layer, when a few hidden units dwarf the rest."""
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{name}.fc2", by_blocks))

    def _heads(self, x: Value, order: tuple[int, int, int] = (1, 0, 2)) -> Value:
        split = self.op("Reshape", x, [-1, self._width // HEAD_SIZE, HEAD_SIZE])
        return self.op("Transpose", split, perm=order)

    def _constant(self, value: NDArray[Any] | list[int]) -> Value:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
