"""Whisper's layers as ONNX operations."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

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

    def save(self, path: Path, outputs: list[Value]) -> None:
        for name in outputs:
            self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        onnx.save(helper.make_model(self._graph, ir_version=9, opset_imports=versions), path)

    def project(self, x: Value, matrix: Tensor) -> Value:
        """In int8, with a scale for each row of `x` and each row of `matrix`."""
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9) / _HEADROOM
        packed = np.rint(matrix.T / scales).astype(np.int8)
        peaks = self.op("ReduceMax", self.op("Abs", x), [-1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peaks), packed, scales, domain=_RUNTIME)
        return self.op("Mul", product, peaks)

    def linear(self, x: Value, name: str, exact: bool = False) -> Value:
        """`exact` keeps the product in floats, for when a few of the inputs dwarf the rest."""
        matrix = self.weights(f"{name}.weight")
        product = self.op("MatMul", x, matrix.T) if exact else self.project(x, matrix)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def norm(self, x: Value, name: str) -> Value:
        return self.op("LayerNormalization", x, self.weights(f"{name}.weight"), self.weights(f"{name}.bias"))

    def keys_and_values(self, x: Value, name: str) -> list[Value]:
        keys = self.project(x, self.weights(f"{name}.k_proj.weight"))
        return [self._heads(keys), self._heads(self.linear(x, f"{name}.v_proj"))]

    def attend(self, x: Value, name: str, memory: list[Value], bias: Value) -> Value:
        keys, values = memory
        queries = self._heads(self.linear(x, f"{name}.q_proj"))
        match = self.op("FusedMatMul", queries, keys, transB=1, alpha=HEAD_SIZE**-0.5, domain=_RUNTIME)
        read = self.op("MatMul", self.op("Softmax", self.op("Add", match, bias)), values)
        joined = self.op("Reshape", self.op("Transpose", read, perm=(1, 0, 2)), [-1, self._width])
        return self.linear(joined, f"{name}.out_proj")

    def feed_forward(self, x: Value, name: str, exact: bool = False) -> Value:
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{name}.fc2", exact))

    def _heads(self, x: Value) -> Value:
        split = self.op("Reshape", x, [-1, self._width // HEAD_SIZE, HEAD_SIZE])
        return self.op("Transpose", split, perm=(1, 0, 2))

    def _constant(self, value: NDArray[Any] | list[int]) -> Value:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
