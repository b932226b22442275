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
from harness.worker.models import hub, media, network, seeded, text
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
    if declared.has_seeded_speech:
        width = json.loads(fixture.params.read_bytes())["dim"]
        torch.save([torch.from_numpy(2 * seeded.noise("speech", (1, 6, width)))], fixture.embeddings)
    np.savez(fixture.probe, allow_pickle=False, **probe)


def _write_conversation(
    fixture: Fixture, content: str, files: list[str] | dict[str, list[str]] | None = None
) -> None:
    sample = {"files": files or [], "messages": [{"role": "user", "content": content}]}
    fixture.calibration.write_text(json.dumps([sample], indent=1))


def _copy(files: Files, fixture: Fixture) -> None:
    # The legacy flow reads JSON in the locale's encoding, so both flows are given plain ASCII.
    _write_conversation(fixture, text.CALIBRATION)
    for source, target in ((files.params, fixture.params), (files.calibration, fixture.calibration)):
        if source is None:
            continue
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
    """Write a conversation about an image, a sound or both, and return a probe that begins with one."""
    encoders, _ = network.encoders(model.name, fixture)
    shapes = {name: tuple(each.get_example_inputs()[0].shape) for name, each in encoders.items()}
    files = {media.KINDS[name]: [media.write(model, fixture, name, shapes[name])] for name in encoders}
    marks = text.MEDIA_TOKENS[model.name][: len(encoders)]
    # A multimodal sample may not be longer than the context, and a miniature's tokens are bytes.
    # It has one image whatever `images` says: the legacy flow fails on a sample that has two.
    listed = files if len(files) > 1 else next(iter(files.values()))
    _write_conversation(fixture, "".join(marks) + text.CALIBRATION[:96], listed)

    first, *others = shapes
    registered = encoder_config(network.entry(model.name))
    slot = text.encode(fixture.tokenizer, marks[0])[-1]
    slots = np.full(getattr(registered, "img_seq_len", 0) or registered.audio_seq_len, slot)
    return {
        "tokens": np.concatenate([tokens[:2], slots, tokens[2:]]),
        "media": seeded.noise("probe", shapes[first]),
        "slot": np.array(slot),
    } | {f"{name}/forward/0": seeded.noise(name, shapes[name]) for name in others}
