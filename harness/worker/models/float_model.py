"""What the unquantized model gives on a case's test inputs.

It loads weights with its own code. It shares ExecuTorch's model definitions with both flows, and the fix that
the speech encoder needs with the legacy flow.
"""

from typing import Any

import numpy as np
import torch

from harness.formats.cases.export import Decoder
from harness.formats.cases.module import Module
from harness.formats.fixture import Fixture
from harness.formats.jobs import RunFloatModel
from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.tensors import LOGITS, Array, Outputs
from harness.worker.models import modules, network
from harness.worker.models.registry import read_long_rope
from harness.worker.runners.probe import EVICTOR, lengths


@torch.no_grad()
def write(job: RunFloatModel) -> None:
    """Write the test inputs as inputs.npz, and the float model's results as outputs.npz."""
    if isinstance(job.declared, Module):
        inputs, found = _module(job.declared)
    else:
        assert job.fixture is not None
        inputs = dict(np.load(Fixture(job.fixture).probe))
        found = _decoder(job.declared, Fixture(job.fixture), inputs)
    np.savez(job.out / "inputs.npz", allow_pickle=False, **inputs)
    Outputs({name: tensor.float().numpy() for name, tensor in found.items()}).save(job.out / "outputs.npz")


def _module(module: Module) -> tuple[dict[str, Array], dict[str, torch.Tensor]]:
    inputs: dict[str, Array] = {}
    found = {}
    for method, given in modules.probe(module).items():
        inputs |= {f"{method}/{n}": tensor.numpy() for n, tensor in enumerate(given)}
        found[f"model/{method}/output0"] = modules.graphs(module)[method][0](*given)
    return inputs, found


def _decoder(decoder: Decoder, fixture: Fixture, inputs: dict[str, Array]) -> dict[str, torch.Tensor]:
    name = decoder.model.name
    prefill = 0 if decoder.mode == "kv" else decoder.prefill
    _, total = lengths(inputs, prefill, decoder.context - _decode_width(decoder) + 1)
    read_long_rope()
    model = network.decoder(name, fixture, total)
    model.load_state_dict(_weights(name, fixture, network.arguments(name, fixture, total)))
    tokens = first = torch.from_numpy(inputs["tokens"][None, :total])
    found = {}
    if "media" in inputs:
        encoders, embedding = network.encoders(name, fixture)
        for component, encoder in encoders.items():
            given = inputs.get(f"{component}/forward/0", inputs["media"])
            found[f"{component}/forward/output0"] = encoder(torch.from_numpy(given))
        first = (embedding or model.tok_embeddings)(tokens)
        first[tokens == int(inputs["slot"])] = next(iter(found.values()))[0]

    _, masks, _, keys, values = model.get_example_inputs()
    logits, *hidden, keys, values = model(first, *masks, torch.arange(total)[None], *keys, *values)
    values, states = values[: len(keys)], values[len(keys) :]
    found |= {"text_decoder/hidden": hidden[0][0]} if hidden else {}
    found |= {f"text_decoder/state/{n}": each[0] for n, each in enumerate(states)}
    if decoder.model.weights == "hub" and "media" not in inputs and fixture.pretrained.exists():
        from transformers import AutoModelForCausalLM

        logits = AutoModelForCausalLM.from_pretrained(fixture.pretrained).float()(tokens).logits
    found[f"text_decoder/{LOGITS}"] = logits[0]
    for layer, (key, value) in enumerate(zip(keys, values, strict=True)):
        found[f"text_decoder/k/{layer}"] = key[0].permute(2, 0, 1)
        found[f"text_decoder/v/{layer}"] = value[0].permute(1, 0, 2)
    return found | _evicted(decoder, fixture, keys, values)


def _decode_width(decoder: Decoder) -> int:
    ahead = decoder.lookahead
    tokens = (ahead.window + ahead.gcap) * (ahead.ngram - 1)
    return 1 << (tokens - 1).bit_length() if decoder.mode == "lookahead" else 1


def _weights(name: str, fixture: Fixture, config: Any) -> dict[str, torch.Tensor]:
    weights = network.checkpoint(fixture)
    for key, value in weights.items():
        if key == "tok_embeddings.weight":
            weights[key] = value * config.embedding_scale_factor
        elif "norm" in key and name in network.OFFSET_NORMS:
            weights[key] = value + 1
        elif key.endswith(("wq.weight", "wk.weight")) and network.entry(name).transform_weight:
            rotary = int(config.head_dim * config.partial_rotary_factor)
            weights[key] = network.regroup_rotary(
                value, len(value) // config.head_dim, rotary, interleave=False
            )
    return weights


def _evicted(
    decoder: Decoder, fixture: Fixture, keys: list[torch.Tensor], values: list[torch.Tensor]
) -> dict[str, torch.Tensor]:
    """What is left of the caches, with each key turned by its own layer's table to its new position."""
    if decoder.sink is None:
        return {}
    model = network.decoder(decoder.model.name, fixture, decoder.context)
    size, dropped = decoder.sink.size, decoder.sink.eviction
    turned = [_turned_back(model, layer, key.transpose(2, 3), dropped) for layer, key in enumerate(keys)]

    def kept(before: torch.Tensor, after: torch.Tensor, past: int) -> torch.Tensor:
        rows = torch.cat([before[:, :, :size], after[:, :, size + dropped :]], 2)
        return torch.nn.functional.pad(rows, (0, 0, 0, past - rows.shape[2]))

    found = {}
    widths = {DECODE: _decode_width(decoder), PREFILL: decoder.mode != "kv" and decoder.prefill}
    for method, width in widths.items():
        if width:
            past = decoder.context - width
            caches = [
                kept(key.transpose(2, 3), new[:, :, :past], past).transpose(2, 3)
                for key, new in zip(keys, turned, strict=True)
            ]
            caches += [kept(value, value[:, :, :past], past) for value in values]
            found[f"{EVICTOR}/{method}/caches"] = torch.cat([cache.flatten() for cache in caches])
    return found


def _turned_back(model: Any, layer: int, keys: torch.Tensor, steps: int) -> torch.Tensor:
    attention = model.layers[layer].attention
    if not attention.use_rope:
        return keys
    table = (
        "local_freqs"
        if getattr(model, "layer_types", None) and "sliding" in model.layer_types[layer]
        else "freqs"
    )
    cos, sin = getattr(model, f"{table}_cos"), getattr(model, f"{table}_sin")
    r3 = getattr(attention, "r3_weight", torch.eye(keys.shape[-1]))
    turned: torch.Tensor = attention.apply_rope_emb(
        keys @ r3.T, cos[steps, None] / cos[0], -sin[steps, None] / cos[0]
    )
    return turned @ r3
