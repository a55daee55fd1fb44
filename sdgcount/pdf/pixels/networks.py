"""The two neural networks that RapidOCR's package holds, made ready for one core."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import rapidocr
from onnx import helper, numpy_helper

from sdgcount.pdf.content.rendering import Pixels

# Unless this is set before it loads, onnxruntime keeps a device ID and reports its use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_MODELS = Path(rapidocr.__file__).parent / "models"
_RUNTIME = "com.microsoft"  # onnxruntime's own operators
_FEWEST_CHANNELS = 96  # a smaller product costs little, and suffers most from rounding
_LARGEST_WEIGHT = 63  # with 127, sums overflow on some processors and not on others


def text_likelihoods(grey: Pixels) -> Pixels:
    """For each pixel, that it lies in the core of a line. The sides must be multiples of 32."""
    return _run(_detector(), grey).reshape(grey.shape)


def character_likelihoods(grey: Pixels) -> Pixels:
    """A row for every 8 pixels along a line, with a column for each of the `alphabet`."""
    return _run(_recogniser(), grey)


@cache
def alphabet() -> list[str]:
    """The first is the blank that parts one character from the next."""
    return ["", *_recogniser().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def _run(session: Any, grey: Pixels) -> Pixels:
    channels = np.repeat(grey[None, None] / np.float32(127.5) - 1, 3, axis=1)
    result: Pixels = session.run(None, {"x": channels})[0][0]
    return result


@cache
def _detector() -> Any:
    return _session(onnx.load(min(_MODELS.glob("*_det_*.onnx"))))


@cache
def _recogniser() -> Any:
    model = onnx.load(min(_MODELS.glob("*_rec_*.onnx")))
    _take_any_height(model.graph)
    return _session(model)


def _session(model: onnx.ModelProto) -> Any:
    del model.graph.value_info[:]  # the shapes between the steps, which change
    _multiply_in_bytes(model.graph)
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would plan, and keep, memory for each size of input
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )


def _take_any_height(graph: onnx.GraphProto) -> None:
    """Only the step that averages a line's rows is tied to a height of 48 pixels."""
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    [(place, pool)] = [(i, n) for i, n in enumerate(graph.node) if n.op_type == "AveragePool"]
    rows = helper.make_node("ReduceMean", pool.input, ["one row"], axes=[2])
    pool.CopyFrom(
        helper.make_node(
            "AveragePool", rows.output, pool.output, kernel_shape=[1, 2], strides=[1, 2]
        )
    )
    graph.node.insert(place, rows)


def _multiply_in_bytes(graph: onnx.GraphProto) -> None:
    """Most time goes to products with fixed weights, which are far quicker in whole numbers."""
    constants = {constant.name: constant for constant in graph.initializer}
    additions = {node.input[0]: node for node in graph.node if node.op_type == "Add"}
    for place, node in reversed(list(enumerate(graph.node))):
        addition = additions.get(node.output[0])
        if node.op_type not in ("Conv", "MatMul") or not addition:
            continue
        if node.input[1] not in constants or addition.input[1] not in constants:
            continue
        weights = numpy_helper.to_array(constants[node.input[1]]).squeeze()
        if weights.ndim != 2 or min(weights.shape) < _FEWEST_CHANNELS:
            continue
        # A convolution over one pixel is a product, once the channels come last.
        is_convolution = node.op_type == "Conv"
        weights = weights.T if is_convolution else weights
        step = np.abs(weights).max(axis=0).clip(1e-9) / _LARGEST_WEIGHT
        bias = numpy_helper.to_array(constants[addition.input[1]]).ravel()
        name = node.output[0]
        arrays = {"weights": (weights / step).round().astype(np.int8), "step": step, "bias": bias}
        graph.initializer.extend(numpy_helper.from_array(a, name + k) for k, a in arrays.items())
        inputs = [name, name + "weights", name + "step", "", name + "bias"]
        product = helper.make_node("DynamicQuantizeMatMul", inputs, [name + "sum"], domain=_RUNTIME)
        there, back = ([0, 2, 3, 1], [0, 3, 1, 2]) if is_convolution else ([0, 1, 2], [0, 1, 2])
        node.CopyFrom(helper.make_node("Transpose", node.input[:1], [name], perm=there))
        addition.CopyFrom(helper.make_node("Transpose", product.output, addition.output, perm=back))
        graph.node.insert(place + 1, product)
