"""Runs the files of one `qnn-lower` command on prompts and tasks, in the emulator or on a device."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from harness.formats import metrics
from harness.formats.errors import UsageError
from harness.formats.jobs import RunLowered, RunOfLowered
from harness.formats.pte.lookahead import Tree
from harness.formats.pte.program import read
from harness.formats.tensors import Array, Step
from harness.worker.runners import llama, on_device
from harness.worker.runners.decoder import Decoder, Runner, schedule
from harness.worker.runners.emulator import Emulator
from harness.worker.runners.executor import Executor
from harness.worker.runners.probe import Feed, embedder, one_by_one
from harness.worker.runners.replay import replay
from lowering.bundles import TEXT_DECODER, TOKEN_EMBEDDING
from lowering.command import flags
from lowering.command.evaluating import Subject
from lowering.command.request import Request
from lowering.llm.batches import Row


class Run:
    def __init__(self, job: RunLowered) -> None:
        self.job, self.subject = job, Subject(Request(flags.read(job.words)))
        self.programs = {name: read(file) for name, file in job.programs.items()}
        self.program = self.programs[TEXT_DECODER]
        self.runner: Runner
        self.feed: Feed
        if device := job.device:
            models = {Path(file): name for file, name in device.models.items()}
            self.runner, self.feed = Executor(on_device.workspace(device), models, device.scratch), replay
        else:
            self.runner, self.feed = Emulator(), one_by_one

    def decoder(self, row: Row) -> Decoder:
        """Ready for a sequence that begins with `row`."""
        features: dict[int, Array] = {}
        for encoder in self.subject.encoders:
            given = row.media[encoder.component]
            inputs = [[each.numpy()] for each in given]
            found = self.runner.run(self.programs[encoder.component], "forward", inputs) if given else []
            vectors = [
                v for each, [out] in zip(given, found, strict=True) for v in out[0, : encoder.length(each)]
            ]
            places = [place for place, token in enumerate(row.tokens) if token == encoder.token]
            features |= zip(places, vectors, strict=True)
        table = self.programs.get(TOKEN_EMBEDDING)
        embed = embedder(self.runner, table, features) if table else None
        return Decoder(self.runner, self.program, embed, self.job.encodings)

    def logits(self, tokens: Sequence[int]) -> Array:
        decoder = self.decoder(Row(tokens))
        if len(tokens) > decoder.capacity:
            raise UsageError(f"{len(tokens)} tokens do not fit the file's context of {decoder.capacity}")
        steps: list[Step] = list(schedule(self.program, len(tokens), len(tokens)))
        return np.concatenate(self.feed(decoder, steps, np.array(tokens)))


def answer(run: Run) -> RunOfLowered:
    args, tokenizer, device = run.subject.request.args, run.subject.tokenizer, run.job.device
    answers: list[str] = []
    speed = None
    for turn in range(len(args.prompt)):
        row = run.subject.prompt(answers)
        prompt, decoder = list(row.tokens), run.decoder(row)
        steps = min(args.max_seq_len, decoder.capacity) - len(prompt)
        if steps < 1 and answers:
            break
        if steps < 1:
            raise UsageError(f"--prompt takes {len(prompt)} tokens, which fill the file's context")
        if device and run.job.own_loop:
            (scratch := device.scratch / str(turn)).mkdir()
            model = device.models[str(run.program.path)]
            place = on_device.workspace(device), run.program, model, scratch
            found = llama.generate(*place, prompt, steps, Tree(args.ngram, args.window, args.gcap))
            tokens, speed = found.tokens, found.tokens_per_second
        else:
            tokens = decoder.generate(prompt, steps, tokenizer.stops)
        end = next((at for at, token in enumerate(tokens) if token in tokenizer.stops), len(tokens))
        # Decoded alone, the first piece would lose its leading space.
        answers.append(tokenizer.decode(prompt + tokens[:end]).removeprefix(tokenizer.decode(prompt)))
    return RunOfLowered(answers=answers, tokens_per_second=speed)


def compare(run: Run) -> RunOfLowered:
    found = {file.stem: np.load(file) for file in sorted(run.job.scratch.glob("*.npy"))}
    found[".pte"] = run.logits(run.subject.prompt().tokens)
    pairs = [("float", "quantized"), ("quantized", ".pte"), ("float", ".pte")]
    return RunOfLowered(
        sqnr={
            f"{other} against {one}": metrics.sqnr(found[one], found[other])
            for one, other in pairs
            if {one, other} <= found.keys()
        }
    )


def score(run: Run) -> RunOfLowered:
    return RunOfLowered(scores=run.subject.score(lambda each: torch.from_numpy(run.logits(each))))
