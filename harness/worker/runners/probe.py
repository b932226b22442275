"""Runs all the files of one export on the same inputs, and gathers every output."""

import importlib
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from harness.formats.errors import CannotRunError, UsageError
from harness.formats.jobs import RunFiles
from harness.formats.pte.decoders import DECODE, PREFILL, Encoding, signature
from harness.formats.pte.lookahead import Tree
from harness.formats.pte.program import Program, Tensor, read
from harness.formats.samples import SAMPLE
from harness.formats.tensors import LOGITS, LOOKAHEAD, Array, Outputs, Step
from harness.worker.runners import lookahead
from harness.worker.runners.decoder import Decoder, Runner, schedule

DECODE_STEPS = 32
# The prompt reaches this far into a second prefill chunk.
_PAST_ONE_CHUNK = 8
EVICTOR = "attention_sink_evictor"

Inputs = Mapping[str, Array]
"""`tokens` for a decoder, with `media` and `slot` if it is multimodal.

For other methods `<component>/<method>/<n>`, or `<method>/<n>` in every component.
"""
Feed = Callable[[Decoder, list[Step], Array], list[Array]]
"""Takes a decoder through its steps under forced tokens, and gives each step's logits."""


def lengths(inputs: Inputs, prefill: int, capacity: int) -> tuple[int, int]:
    """How many tokens are the prompt, and how many there are in all."""
    after_media = int(np.flatnonzero(inputs["tokens"] == inputs["slot"])[-1]) + 1 if "slot" in inputs else 0
    prompt = max(prefill, after_media) + _PAST_ONE_CHUNK
    total = min(prompt + DECODE_STEPS, capacity, len(inputs["tokens"]))
    return min(prompt, total - 1), total


def one_by_one(decoder: Decoder, steps: list[Step], tokens: Array) -> list[Array]:
    return [decoder.feed(step, tokens) for step in steps]


def run_files(runner: Runner, job: RunFiles, feed: Feed = one_by_one) -> None:
    if job.plant:
        importlib.import_module("harness.worker.plants").plant(job.plant, job.out)
    programs = {name: read(file) for name, file in job.files.items()}
    inputs: Inputs = dict(np.load(job.inputs)) if job.inputs else {}
    found, left = Outputs(), dict(programs)
    for name, program in programs.items():
        if signature(program, DECODE) and not found.steps and ("tokens" in inputs or not job.only_given):
            _probe_decoder(runner, name, left, inputs, job.encodings[name], found, feed)
            others = {key: each for key, each in program.methods.items() if key not in (DECODE, PREFILL)}
            left[name] = replace(program, methods=others)
    for name, program in left.items():
        for method, declared in program.methods.items():
            prefix = f"{name}/{method}"
            if job.only_given and f"{prefix}/0" not in inputs:
                continue
            later = sum(key.startswith(f"{prefix}/0{SAMPLE}") for key in inputs)
            samples = ["", *(f"{SAMPLE}{n + 1}" for n in range(later))]
            kinds = {f"{method}/{n}": kind for n, kind in enumerate(declared.inputs)}
            batch = [[_input(inputs, name, key + sample, kinds[key]) for key in kinds] for sample in samples]
            for sample, outputs in zip(samples, runner.run(programs[name], method, batch), strict=True):
                found.tensors.update({f"{prefix}/output{n}{sample}": each for n, each in enumerate(outputs)})
    found.save(job.out)


def _input(inputs: Inputs, component: str, name: str, kind: Tensor | object) -> Array:
    if not isinstance(kind, Tensor):
        raise CannotRunError(f"input {name} is no tensor, and only methods that take tensors can be run")
    given = inputs.get(f"{component}/{name}", inputs.get(name))
    if given is not None and kind.takes(given.shape) and given.dtype == kind.dtype:
        return given
    random = np.random.default_rng(zlib.crc32(name.encode()))
    if kind.dtype.startswith("float"):
        return random.uniform(-1, 1, kind.shape).astype(kind.dtype)
    # Narrow integers are quantized values. Wide ones are indices, for which 0 and 1 are safe.
    top = np.iinfo(kind.dtype).max if kind.dtype in ("uint8", "int8", "uint16", "int16") else 1
    return random.integers(0, top, kind.shape, endpoint=True).astype(kind.dtype)


def embedder(runner: Runner, table: Program, features: Mapping[int, Array]) -> Callable[[Step, Array], Array]:
    """Looks tokens up in `table`, except at the positions that have an encoder's vector."""

    def embed(step: Step, ids: Array) -> Array:
        method = f"tok_embedding_{step.method}"
        [[embedded]] = runner.run(table, method, [[ids.astype(table.methods[method].inputs[0].dtype)]])
        for place in features.keys() & range(step.start, step.stop):
            embedded[0, place - step.start] = features[place]
        return embedded

    return embed


def _encoder_for(media: Array, programs: Mapping[str, Program]) -> str | None:
    """Of several encoders, the one that takes this shape."""
    encoders = [name for name in programs if "encoder" in name]
    takes = [name for name in encoders if programs[name].methods["forward"].inputs[0].shape == media.shape]
    return next(iter(takes + encoders), None)


def _probe_decoder(
    runner: Runner,
    name: str,
    left: dict[str, Program],
    inputs: Inputs,
    caches: list[Encoding],
    found: Outputs,
    feed: Feed,
) -> None:
    """Takes the decoder, and the components that work with it, out of `left`."""
    program = left.pop(name)
    embedding = next((key for key, each in left.items() if f"tok_embedding_{DECODE}" in each.methods), None)
    features: dict[int, Array] = {}
    if "media" in inputs and (encoder := _encoder_for(inputs["media"], left)):
        [[vectors]] = runner.run(left.pop(encoder), "forward", [[inputs["media"]]])
        found.tensors[f"{encoder}/forward/output0"] = vectors
        features = dict(
            zip(np.flatnonzero(inputs["tokens"] == inputs["slot"]).tolist(), vectors[0], strict=True)
        )
    table = left.pop(embedding) if embedding else None
    if table is None and len(program.methods[DECODE].inputs[0].shape) == 3:
        raise CannotRunError(f"{program.path.name} takes embeddings, and runs only with its token embedding")
    decoder = Decoder(runner, program, embedder(runner, table, features) if table else None, caches)
    tokens = inputs.get("tokens", np.random.default_rng(0).integers(0, decoder.vocabulary, decoder.capacity))
    if tokens.ndim != 1 or len(tokens) < 2 or tokens.min() < 0 or tokens.max() >= decoder.vocabulary:
        raise UsageError(f"tokens must be a list of two or more ids below {decoder.vocabulary}")
    prefill = signature(program, PREFILL)
    prompt, total = lengths({**inputs, "tokens": tokens}, prefill.width if prefill else 0, decoder.capacity)
    found.steps.extend(schedule(program, prompt, total))
    logits = feed(decoder, found.steps, tokens)

    def keep(prefix: str, values: list[Array]) -> None:
        for output, (key, value) in enumerate(zip([LOGITS, *decoder.names], values, strict=True)):
            found.tensors[f"{prefix}/{key}"] = value
            if scale := decoder.encoding(output)[0]:
                found.quanta[f"{prefix}/{key}"] = scale

    kept = [decoder.dequantize(n + 1, rows[:total].copy()) for n, rows in enumerate(decoder.cache)]
    keep(name, [np.concatenate(logits), *kept])
    if evictor := left.pop(EVICTOR, None):
        for method, declared in evictor.methods.items():
            [kept] = runner.run(evictor, method, [decoder.caches(declared.inputs[0].shape[-1])])
            flat = [decoder.dequantize(n + 1, cache).ravel() for n, cache in enumerate(kept)]
            found.tensors[f"{EVICTOR}/{method}/caches"] = np.concatenate(flat)
    if decoder.width > 1:
        start = next(step.start for step in found.steps if step.method == DECODE)
        tree = Tree.filling(decoder.width)
        keep(f"{name}/{LOOKAHEAD}", lookahead.drive(decoder, tree, start, tokens[:total]))
