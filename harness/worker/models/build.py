"""Writes a model's fixture."""

import json
import shutil

import numpy as np
import torch

from harness.formats.cases.export import Files, Model
from harness.formats.errors import UsageError
from harness.formats.fixture import Fixture
from harness.formats.jobs import BuildModel
from harness.formats.tensors import Array
from harness.worker.models import hub, network, seeded, text
from harness.worker.models.registry import encoder_config, example


def build(job: BuildModel) -> None:
    declared, fixture = job.model, Fixture(job.out)
    if declared.name not in (known := example().SUPPORTED_LLM_MODELS):
        raise UsageError(f"ExecuTorch's registry has no model {declared.name!r}; it has {', '.join(known)}")
    multimodal = encoder_config(network.entry(declared.name)) is not None
    (fixture.folder / "encoder.json").write_text("{}")
    if isinstance(declared.weights, Files):
        if multimodal:
            raise UsageError(f"{declared.name} is multimodal; record its export as a command flow instead")
        _copy(declared.weights, fixture)
        _check(declared.name, declared.weights, fixture)
    else:
        hub.write(declared, job.revision, fixture) if job.revision else seeded.write(declared, fixture)
        _write_conversation(fixture, text.CALIBRATION)
    probe = {"tokens": np.array(text.encode(fixture.tokenizer, text.PROBE))}
    if multimodal:
        probe = _add_media(declared, fixture, probe["tokens"])
    np.savez(fixture.probe, allow_pickle=False, **probe)


def _write_conversation(fixture: Fixture, content: str, files: tuple[str, ...] = ()) -> None:
    sample = {"files": files, "messages": [{"role": "user", "content": content}]}
    fixture.calibration.write_text(json.dumps([sample], indent=1))


def _copy(files: Files, fixture: Fixture) -> None:
    # The legacy flow reads JSON in the locale's encoding, so both flows are given plain ASCII.
    for source, target in ((files.params, fixture.params), (files.calibration, fixture.calibration)):
        try:
            target.write_text(json.dumps(json.loads(source.read_bytes()), indent=1))
        except ValueError as error:
            raise UsageError(f"{source} is not JSON: {error}") from error
    shutil.copyfile(files.checkpoint, fixture.checkpoint)
    if files.tokenizer.is_dir():
        shutil.copytree(files.tokenizer, fixture.pretrained)
    else:
        shutil.copyfile(files.tokenizer, fixture.folder / "tokenizer.model")


def _check(name: str, files: Files, fixture: Fixture) -> None:
    """Read each file once, so that a bad one is named now and does not fail both flows a minute later."""

    def conversations() -> None:
        samples = example("dataset.loaders").load_conversation_samples([fixture.calibration])
        if not samples or not all(sample.messages for sample in samples):
            raise ValueError('it must be a list of conversations, each with "messages"')

    def weights() -> None:
        with torch.device("meta"):
            model = network.decoder(name, fixture, context=2)
        model.load_state_dict(network.checkpoint(fixture), assign=True)

    readers = {
        "params": lambda: network.arguments(name, fixture, context=2),
        "calibration": conversations,
        "tokenizer": lambda: text.encode(fixture.tokenizer, text.PROBE),
        "checkpoint": weights,
    }
    for key, read in readers.items():
        try:
            read()
        except Exception as error:
            cause = " ".join(str(error).split())[:240]
            raise UsageError(f"{getattr(files, key)} will not do as the {key} of {name}: {cause}") from error


def _add_media(model: Model, fixture: Fixture, tokens: Array) -> dict[str, Array]:
    """Write a conversation about images or a sound, and return a probe that begins with one."""
    from transformers import AutoConfig

    config = AutoConfig.from_pretrained(fixture.pretrained)
    shape = tuple(network.encoder(model.name, fixture, config).get_example_inputs()[0].shape)
    np.save(fixture.folder / "media0.npy", seeded.noise("media0.npy", shape))
    mark = text.MEDIA_TOKENS[model.name][0]
    # A multimodal sample may not be longer than the context, and a miniature's tokens are bytes.
    # It has one image whatever `images` says: the legacy flow fails on a sample that has two.
    _write_conversation(fixture, mark + text.CALIBRATION[:96], ("media0.npy",))

    registered = encoder_config(network.entry(model.name))
    length = "audio_seq_len" if hasattr(registered, "audio_seq_len") else "img_seq_len"
    slot = text.encode(fixture.tokenizer, mark)[-1]
    slots = np.full(fixture.encoder.get(length, getattr(registered, length)), slot)
    return {
        "tokens": np.concatenate([tokens[:2], slots, tokens[2:]]),
        "media": seeded.noise("probe", shape),
        "slot": np.array(slot),
    }
