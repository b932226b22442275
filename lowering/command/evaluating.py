"""The host's side of an evaluation: prompts as tokens, and the logits of the float and quantized models."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import nn

from lowering.bundles import AUDIO_ENCODER, VISION_ENCODER, Bundle
from lowering.command import flags
from lowering.command.request import Request
from lowering.errors import LoweringError
from lowering.llm import batches, families, loading, tasks
from lowering.llm.conversations import Conversation
from lowering.llm.decoder import Signature
from lowering.llm.encoder import Encoder
from lowering.llm.tokenizer import Tokenizer

_MARKS = {"<image>": VISION_ENCODER, "<audio>": AUDIO_ENCODER}
_MARK = re.compile(f"({'|'.join(_MARKS)})")


@dataclass(frozen=True)
class Subject:
    request: Request

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return loading.tokenizer_of(self.request.source)

    @cached_property
    def encoders(self) -> list[Encoder]:
        return loading.encoders_of(self.request.source)

    def check(self) -> None:
        """Find a bad task, prompt or file now, and not after the export."""
        request, methods = self.request, flags.runs(self.request.args)
        name = request.source.name
        if families.encoder_names(name) and (request.tasks or flags.SQNR in methods):
            raise LoweringError(f"{name} is multimodal, and only a text model is scored; use {flags.PROMPT}")
        if request.tasks:
            tasks.require_tasks(request.tasks, self.tokenizer, context=request.shapes.context)
        if {flags.PROMPT, flags.SQNR} & set(methods):
            length = len(self.prompt([""] * (len(request.args.prompt) - 1)).tokens)
            if length >= (room := min(request.args.max_seq_len, request.shapes.context)):
                raise LoweringError(f"--prompt takes {length} tokens of {room}; raise --max_seq_len")

    def prompt(self, answers: Sequence[str] = ()) -> batches.Row:
        """The conversation up to the turn that follows these answers."""
        args, name = self.request.args, self.request.source.name
        paths = {VISION_ENCODER: args.image_path, AUDIO_ENCODER: args.audio_path}
        prompts, files = list(args.prompt), {}
        for mark, component in _MARKS.items():
            if paths[component] and component not in families.family(name).media:
                raise LoweringError(f"{name} takes no {mark[1:-1]}; drop --{mark[1:-1]}_path")
            if not any(mark in each for each in prompts):
                prompts[0] = mark * len(paths[component]) + prompts[0]
            later = sum(each.count(mark) for each in prompts[len(answers) + 1 :])
            if shown := paths[component][: len(paths[component]) - later]:
                files[families.MODALITIES[component].files_key] = shown
        messages: list[dict[str, object]] = [{"role": "system", "content": args.system_prompt}] * bool(
            args.system_prompt
        )
        for prompt, answer in zip(prompts, [*answers, None], strict=False):
            messages.append({"role": "user", "content": _content(prompt, name)})
            if answer is not None:
                messages.append({"role": "assistant", "content": _content(answer, name)})
        conversation = Conversation("--prompt", messages, files)
        return batches.whole_row(conversation, self.tokenizer, self.encoders, name, to_answer=True)

    def host_models(self, calibrated: Bundle | None) -> dict[str, tasks.Logits]:
        request = self.request
        model = loading.load(request.source, request.shapes, cache_bits=32, int64_tokens=False)
        found = {"float": _logits(model.decoder, model.plan.signature(request.shapes.context))}
        if calibrated:
            inputs = tuple(each for each in calibrated.inputs if isinstance(each, torch.Tensor))
            found["quantized"] = _logits(calibrated.module, Signature(inputs, calibrated.meta))
        return found

    def score(self, logits: tasks.Logits) -> tasks.Scores:
        assert self.request.tasks
        # Every model gets the tokens that the file has room for, which are fewer in lookahead mode.
        shapes = self.request.shapes
        room = shapes.context - shapes.lengths["kv_forward"] + 1
        return tasks.score(self.request.tasks, self.tokenizer, logits, context=room)


def _content(text: str, model: str) -> str | list[dict[str, str]]:
    """A turn in the form that the model's chat template takes."""
    if not (media := families.family(model).media):
        return text
    parts = [(part, media.get(_MARKS.get(part, ""))) for part in _MARK.split(text) if part]
    if any(each.mark for each in media.values()):
        return "".join(kind.token.join(kind.mark) if kind and kind.mark else part for part, kind in parts)
    return [{"type": "image"} if kind else {"type": "text", "text": part} for part, kind in parts]


def _logits(module: nn.Module, whole: Signature) -> tasks.Logits:
    size, context = whole.inputs[0].shape

    @torch.no_grad()
    def logits(tokens: list[int]) -> torch.Tensor:
        rows = [batches.Row(tokens)] * size
        padded = batches.padded_tokens(rows, context, whole.inputs[0].dtype)
        found: torch.Tensor = module(padded, *batches.other_inputs(rows, whole))[0]
        return found[0, : len(tokens)]

    return logits
