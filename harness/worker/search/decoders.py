"""`qnn-lower --quant_recipe_suggestion`: the search of `tune`, on a decoder's layers and projections."""

import csv
import functools
from pathlib import Path

from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner

from lowering import progress
from lowering.llm.quantizing import Quantized
from lowering.specs import Target, compile_specs
from lowering.tuned.recipe import Recipe

from ...formats.searches import Task, Tuned
from ..recorder.accuracy import graphs
from .building import Settings
from .samples import Texts
from .subject import Subject
from .tuning import Tuner


class _Reporting(Task):
    def stage(self, name: str) -> None:
        progress.stage(f"suggesting a recipe: {name}")


def suggest(decoder: Quantized, task: Task, soc: str, errors: Path) -> Tuned:
    """The graph that takes a whole context stands for those that ship. `errors` gets each weight's cost."""
    floating = graphs.snapshot(decoder.observed)
    settings = Settings(QnnPartitioner(compile_specs(Target(soc), fp16=False)), {})
    applied = functools.reduce(Recipe.then, decoder.changes, Recipe())
    subject = Subject(
        graphs.snapshot(decoder.graph),
        decoder.batches,
        settings,
        floating,
        decoder.again,
        applied,
        "the decoder",
    )
    samples = Texts(floating, decoder.batches, decoder.lengths)
    tuner = Tuner(subject, samples, _Reporting(**vars(task)), weights_only=True)
    result = tuner.run(always_rank=True)
    with errors.open("w", newline="") as file:
        rows = sorted(tuner.costs.items(), key=lambda row: row[1])
        csv.writer(file).writerows([("weight", "SQNR of the logits with no other error"), *rows])
    return result
