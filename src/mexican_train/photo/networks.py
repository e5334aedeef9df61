"""Runs the two networks that `training/photo` makes."""

import os
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from ..game.errors import InputError
from .geometry import Floats


def run(name: str, pictures: Floats) -> list[Floats]:
    """A network's outputs for a batch of pictures: rows of RGB pixels, from 0 to 255."""
    batch = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    outputs: list[Floats] = _session(name).run(None, {"pictures": batch})
    return outputs


@cache
def _session(name: str) -> Any:
    # It is read as the library loads. Without it, ONNX Runtime stores a device id and reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except (ImportError, OSError) as error:
        raise InputError("photo_unavailable") from error
    # Older builds for Windows do not read the variable.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One core, because a server has games to run meanwhile; and no memory kept between photographs.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    model = files(__package__).joinpath("models", f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
