"""Builds an int8 ONNX graph from the weights of a BERT or RoBERTa encoder."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import external_data_helper, helper, numpy_helper

from pagehound_core.encoders.checkpoints import WEIGHTS_FILE, Head

_FUSED = "com.microsoft"
# With the eighth bit, sums of two products overflow on processors that lack VNNI.
_WEIGHT_STEPS = 63
_ALIGNMENT = 1 << 16


def build_graph(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]], head: Head) -> tuple[bytes, bytes]:
    """The graph takes one text, unpadded, as `ids` and `segments` of shape (1, tokens).

    Its weights come apart, so that they can be memory-mapped.
    """
    graph = _Graph(config, weights)
    states = graph.embeddings()
    layers = config["num_hidden_layers"]
    for layer in range(layers):
        first_token_only = head == "relevance" and layer == layers - 1
        states = graph.layer(states, f"encoder.layer.{layer}", first_token_only)
    if head == "relevance":
        pooled = graph.node("Tanh", graph.exact_linear(states, "pooler.dense"))
        states = graph.exact_linear(pooled, "classifier")
    elif head == "span_logits":
        states = graph.exact_linear(states, "qa_outputs")
    return graph.serialise(states), bytes(graph.stored)


class _Graph:
    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> None:
        self.config = config
        self.weights = {name.removeprefix(f"{config['model_type']}."): w for name, w in weights.items()}
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.stored = bytearray()

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        tensor = numpy_helper.from_array(np.ascontiguousarray(value), name)
        if value.nbytes >= _ALIGNMENT:
            external_data_helper.set_external_data(tensor, WEIGHTS_FILE, len(self.stored), value.nbytes)
            self.stored += tensor.raw_data + bytes(-value.nbytes % _ALIGNMENT)
            tensor.ClearField("raw_data")
        self.constants.append(tensor)
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def weight_and_bias(self, name: str) -> tuple[str, str]:
        return self.constant(self.weights[f"{name}.weight"].T), self.constant(self.weights[f"{name}.bias"])

    def exact_linear(self, states: str, name: str) -> str:
        weight, bias = self.weight_and_bias(name)
        return self.node("Add", self.node("MatMul", states, weight), bias)

    def linear(self, states: str, name: str) -> str:
        weight = self.weights[f"{name}.weight"].T
        scale = np.abs(weight).max(axis=0).clip(min=1e-12) / _WEIGHT_STEPS
        steps = (weight / scale).round().astype(np.int8)
        zero = np.zeros(len(scale), np.int8)
        constants = map(self.constant, (steps, scale, zero, self.weights[f"{name}.bias"]))
        return self.node("DynamicQuantizeMatMul", states, *constants, domain=_FUSED)

    def add_and_normalise(self, states: str, residual: str, name: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", states, residual),
            *self.weight_and_bias(f"{name}.LayerNorm"),
            epsilon=self.config["layer_norm_eps"],
        )

    def rows(self, tensor: str, start: str, end: str, axis: int) -> str:
        return self.node("Slice", tensor, start, end, self.constant(np.array([axis])))

    def embeddings(self) -> str:
        words, positions, segments = (
            self.weights[f"embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
        )
        if self.config["model_type"] == "roberta":
            positions = positions[self.config["pad_token_id"] + 1 :]
        half_words = self.node("Gather", self.constant(words.astype(np.float16)), "ids")
        tokens = self.node(
            "Add",
            self.node("Cast", half_words, to=onnx.TensorProto.FLOAT),
            self.node("Gather", self.constant(segments), "segments"),
        )
        length = self.node("Shape", "ids", start=1)
        places = self.rows(self.constant(positions), self.constant(np.array([0])), length, axis=0)
        return self.add_and_normalise(tokens, places, "embeddings")

    def layer(self, states: str, name: str, first_token_only: bool) -> str:
        keys, values = (self.linear(states, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if first_token_only:
            states = self.rows(states, self.constant(np.array([0])), self.constant(np.array([1])), axis=1)
        queries = self.linear(states, f"{name}.attention.self.query")
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", queries, keys, values, num_heads=heads, domain=_FUSED)
        attended = self.linear(attended, f"{name}.attention.output.dense")
        states = self.add_and_normalise(attended, states, f"{name}.attention.output")
        widened = self.node("Gelu", self.linear(states, f"{name}.intermediate.dense"), domain=_FUSED)
        return self.add_and_normalise(self.linear(widened, f"{name}.output.dense"), states, f"{name}.output")

    def serialise(self, output: str) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, onnx.TensorProto.INT64, [1, "tokens"]) for name in ("ids", "segments")
        ]
        outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, "encoder", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())
