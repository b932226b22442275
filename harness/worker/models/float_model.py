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
from harness.worker.models.registry import example, fit_speech_encoder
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
    model = network.decoder(name, fixture, total)
    model.load_state_dict(_weights(name, fixture, network.arguments(name, fixture, total)))
    tokens = first = torch.from_numpy(inputs["tokens"][None, :total])
    found = {}
    if "media" in inputs:
        kind = network.pretrained_class(name)
        whole = kind.from_pretrained(fixture.pretrained, attn_implementation="eager").float()
        fit_speech_encoder()
        encoder = network.encoder(name, fixture, whole.config)
        encoder.load_state_dict(whole.state_dict(), strict=False)
        kind = "audio" if hasattr(network.entry(name), "audio_encoder") else "vision"
        features = found[f"{kind}_encoder/forward/output0"] = encoder(torch.from_numpy(inputs["media"]))
        first = whole.get_input_embeddings()(tokens)
        first[tokens == int(inputs["slot"])] = features[0]

    _, masks, _, keys, values = model.get_example_inputs()
    logits, keys, values = model(first, *masks, torch.arange(total)[None], *keys, *values)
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
    if decoder.sink is None:
        return {}
    config = network.arguments(decoder.model.name, fixture, decoder.context)
    found = {}
    for method, width in {
        DECODE: _decode_width(decoder),
        PREFILL: decoder.mode != "kv" and decoder.prefill,
    }.items():
        if width:
            evictor = example("model.static_llama").AttentionSinkRope(
                config, decoder.sink.size, decoder.sink.eviction, width
            )
            spare = decoder.context - width - keys[0].shape[-1]
            padded = [torch.nn.functional.pad(key, (0, spare)) for key in keys]
            kept = evictor(padded, [torch.nn.functional.pad(value, (0, 0, 0, spare)) for value in values])
            found[f"{EVICTOR}/{method}/caches"] = torch.cat(
                [cache.flatten() for half in kept for cache in half]
            )
    return found
