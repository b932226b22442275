"""ExecuTorch's analysis of each layer's quantization error, and the recipes that it proposes."""

import logging
from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace

import torch
from executorch.backends.qualcomm.quantizer.quant_recipe import QuantRecipe
from torch.fx import GraphModule

from lowering import progress
from lowering.llm.families import LLAMA
from lowering.upstream import example

_log = logging.getLogger(__name__)
_ANALYZER = f"{LLAMA}.mix_precision_analyzer"


def suggest(
    floating: GraphModule,
    quantized: GraphModule,
    inputs: Iterable[tuple[torch.Tensor, ...]],
    *,
    model: str,
    layers: int,
    recipe: QuantRecipe,
    folder: Path,
) -> None:
    """Write `<model>_quantization_error.csv` and, if a layer needs more bits, `<model>_suggest_recipe.py`."""
    progress.stage("measuring each layer's error")
    # The analyzer writes debug handles into both graphs.
    kept = [(node, dict(node.meta)) for node in quantized.graph.nodes]
    analyzer = example(f"{_ANALYZER}:PerLayerSqnrAnalyzer")(model, layers, floating, quantized, recipe)
    batches = ({"input_ids": each, "attention_mask": None} for each in inputs)
    report = analyzer.analyze(SimpleNamespace(get_inputs=lambda each, _mask: each), batches)
    for node, meta in kept:
        node.meta = meta
    report.save_analysis_summary(str(folder))
    if recipes := report.suggest_recipe_overrides():
        example(f"{_ANALYZER}:save_suggest_recipes")(report, recipes, str(folder))
    else:
        _log.warning("no layer is below 10 dB, so no other recipe is suggested")
