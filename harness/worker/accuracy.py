"""Runs the emulator, and compares its tensors with those of the float and the fake-quantized graph."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from executorch.devtools.etdump.serialize import deserialize_from_etdump_flatcc
from executorch.runtime import Runtime

from harness.formats.jobs import MeasureAccuracy
from harness.formats.journal import DUMPING
from harness.formats.pte import program as programs
from harness.formats.stages import Point, Points, point, stage_sqnr
from harness.formats.tensors import Array, Step, read_arrays
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.emulator import Emulator

Encoding = tuple[float, int] | None
_QNN_TYPES = {"UFIXED_POINT": "u", "UINT": "u", "SFIXED_POINT": "i", "INT": "i", "FLOAT": "f", "BOOL": "u"}


def measure(job: MeasureAccuracy) -> Points:
    return _decoder(job) if job.decoder else _operators(job)


def _numbered(arrays: dict[str, Array], group: str) -> list[Array]:
    return [array for name, array in arrays.items() if name.startswith(f"{group}/")]


def _real(values: Array, encoding: Encoding) -> Array:
    return (values.astype(np.float64) - encoding[1]) * encoding[0] if encoding else values


def _stored(values: Array, encoding: Encoding, dtype: str) -> Array:
    if encoding:
        limits = np.iinfo(dtype)
        values = np.clip(np.round(values / encoding[0]) + encoding[1], limits.min, limits.max)
    return values.astype(dtype)


def _points(names: list[str], arrays: dict[str, Array], run: list[Array]) -> list[Point]:
    return [
        point({"name": name}, arrays[f"float/{n}"], arrays.get(f"quantized/{n}"), run[n] if run else None)
        for n, name in enumerate(names)
    ]


def _decoder(job: MeasureAccuracy) -> Points:
    """Half of the tokens go through prefill and the rest through decode."""
    arrays, run, inputs, outputs = read_arrays(job.stem.with_suffix(".npz")), [], job.inputs, job.outputs
    text, layers = arrays["input/0"], len(_numbered(arrays, "float")) // 2
    if job.file:
        program = programs.read(job.file)

        def embed(step: Step, ids: Array) -> Array:
            rows = np.zeros((*ids.shape, text.shape[1]))
            rows[0, : step.stop - step.start] = text[step.start : step.stop]
            return _stored(rows, inputs[0], program.methods[step.method].inputs[0].dtype)

        driver = Decoder(Emulator(), program, embed if text.ndim == 2 else None)
        tokens = text if text.ndim == 1 else np.zeros(len(text), np.int64)
        logits = [driver.feed(step, tokens) for step in schedule(program, len(text) // 2, len(text))]
        caches = [
            _real(rows[: len(text)], each) for rows, each in zip(driver.cache, outputs[1:], strict=True)
        ]
        run = [np.concatenate(logits), *caches]
    names = ["logits", *(f"layer {layer} {kind}" for kind in "KV" for layer in range(layers))]
    last, *inner = _points(names, arrays, run)
    return Points(inner=[each for layer in range(layers) for each in inner[layer::layers]], outputs=[last])


def _operators(job: MeasureAccuracy) -> Points:
    arrays = read_arrays(job.stem.with_suffix(".npz"))
    about, given = json.loads(job.stem.with_suffix(".json").read_bytes()), _numbered(arrays, "input")
    run, dumped = (
        _run_dumping(job.stem.with_suffix(DUMPING), given, about["tensors"]) if job.dump else ([], {})
    )
    if job.file:
        program = programs.read(job.file)
        kinds = program.methods[job.method].inputs
        stored = [
            _stored(x, each, kind.dtype) for x, each, kind in zip(given, job.inputs, kinds, strict=True)
        ]
        [raw] = Emulator().run(program, job.method, [stored])
        run = [_real(values, each) for values, each in zip(raw, job.outputs, strict=True)]
    inner = []
    for operator in about["operators"]:
        exact, quantized = (
            arrays.get(f"{stage}.node/{operator['name']}") for stage in ("float", "quantized")
        )
        reference = exact if quantized is None else quantized
        # An operator may become several. The one that gives its result is the one nearest to it.
        scored = [
            (score, candidate)
            for candidate in dumped.get(operator["name"], ())
            if (score := stage_sqnr(reference, candidate)) is not None
        ]
        nearest = max(scored, key=lambda pair: pair[0])[1] if scored else None
        inner.append(point(operator, exact, quantized, nearest))
    names = [f"output {n}" for n in range(len(_numbered(arrays, "float")))]
    seen = map(stage_sqnr, _numbered(arrays, "calibration_float"), _numbered(arrays, "calibration_quantized"))
    worst = min((each for each in seen if each is not None), default=None)
    # A program gives its mutated buffers before its outputs.
    return Points(inner=inner, outputs=_points(names, arrays, run[-len(names) :]), on_calibration=worst)


def _run_dumping(
    file: Path, inputs: list[Array], tensors: list[dict[str, Any]]
) -> tuple[list[Array], dict[str, list[Array]]]:
    """The outputs, and the real values of the QNN tensors that each operator became."""
    # This loads the kernels that the program's CPU operators need.
    Emulator()._load(programs.read(file))
    room = 8 * sum(math.prod(each["shape"]) for each in tensors) + (64 << 20)
    loaded = Runtime.get().load_program(file, enable_etdump=True, debug_buffer_size=room)
    outputs = loaded.load_method("forward").execute([torch.tensor(each).contiguous() for each in inputs])
    with TemporaryDirectory() as scratch:
        events, data = Path(scratch, "events"), Path(scratch, "data")
        loaded.write_etdump_result_to_file(str(events), str(data))
        dump, buffer = deserialize_from_etdump_flatcc(events.read_bytes()), data.read_bytes()
    # Names repeat from one delegate to the next.
    places: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for name, tensor in _dumped_tensors(dump):
        places.setdefault((name, tuple(tensor.sizes)), []).append(tensor.offset)
    found: dict[str, list[Array]] = {}
    for each in tensors:
        offsets = places.get((each["name"], tuple(each["shape"])), []) if len(each["encodings"]) < 2 else []
        found.setdefault(each["origin"], []).extend(_decoded(each, buffer, offset) for offset in offsets)
    return [torch.as_tensor(output).numpy() for output in outputs], found


def _dumped_tensors(dump: Any) -> Iterator[tuple[str, Any]]:
    for event in (event.debug_event for run in dump.run_data for event in run.events or ()):
        if event and event.delegate_debug_id_str and event.debug_entry.tensor:
            yield event.delegate_debug_id_str, event.debug_entry.tensor


def _decoded(tensor: dict[str, Any], buffer: bytes, offset: int) -> Array:
    kind, _, bits = tensor["type"].removeprefix("QNN_DATATYPE_").rpartition("_")
    dtype = f"{_QNN_TYPES[kind]}{max(int(bits) // 8, 1)}"
    values = np.frombuffer(buffer, dtype, math.prod(tensor["shape"]), offset).reshape(tensor["shape"])
    if len(tensor["axis_order"]) == values.ndim:
        values = values.transpose(np.argsort(tensor["axis_order"]))
    return _real(values, next(((scale, -shift) for scale, shift in tensor["encodings"]), None))
