"""Counts the alarms of `--accuracy` on ExecuTorch's operator test models, beside eager PyTorch's figures.

Usage: alarms.py FOLDER [--every N] [--only NAME ...]
"""

import argparse
import contextlib
import copy
import gc
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import MagicMock

PRECISIONS = ("fp16", "8a8w")
# The tests' file imports these for its tests of whole models, and they need torchvision.
UNUSED = (
    "deeplab_v3 edsr inception_v3 inception_v4 mobilenet_v2 mobilenet_v3 torchvision_vit.model wav2letter"
)
# The emulator takes minutes on these.
SLOW = {"cdist", "cdist_forward"}


class Found(BaseException):
    """Ends a test at its first model. `subTest` lets it through."""


def models():
    """The first model of each operator test, with its inputs."""
    import torch

    sys.modules.update({f"executorch.examples.models.{name}": MagicMock() for name in UNUSED.split()})
    sys.modules.setdefault("graphviz", MagicMock())
    from executorch.backends.qualcomm.tests.test_qnn_delegate import TestQNNFloatingPointOperator

    class Harvest(TestQNNFloatingPointOperator):
        def subTest(self, *_args, **_kwargs):
            return contextlib.nullcontext()

        def lower_module_and_test_output(self, module, inputs, *_args, **_kwargs):
            raise Found(module.eval(), tuple(inputs))

    for name in sorted(vars(TestQNNFloatingPointOperator)):
        torch.manual_seed(0)
        try:
            if name.startswith("test_"):
                getattr(Harvest(name), name)()
        except Found as found:
            yield name.removeprefix("test_qnn_backend_"), *found.args
        except Exception:
            continue


def export(name, model, inputs, precision):
    """Also notes how far the file is from the eager model, without any code of the harness."""
    import torch
    from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
    from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
    from executorch.backends.qualcomm.utils import utils
    from executorch.runtime import Runtime
    from torch.utils._pytree import tree_leaves
    from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

    def fresh():
        return tuple(each.clone() for each in inputs)

    # A call may change the model's state.
    eager, graph = copy.deepcopy(model), model
    if precision != "fp16":
        graph = prepare_pt2e(torch.export.export(model, fresh(), strict=True).module(), QnnQuantizer())
        graph(*fresh())
        graph = convert_pt2e(graph)
    options = utils.generate_htp_compiler_spec(use_fp16=precision == "fp16")
    specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
    utils.to_edge_transform_and_lower_to_qnn(graph, fresh(), specs).to_executorch().save(f"{name}.pte")
    Path(f"{name}.txt").write_text("does not execute")
    expected = tree_leaves(eager(*fresh()))
    found = Runtime.get().load_program(f"{name}.pte").load_method("forward").execute(fresh())
    figures = []
    for ours, theirs in zip(expected, found[-len(expected) :], strict=True):
        if ours.is_floating_point():
            kept = ours.isfinite()
            error = (ours - theirs)[kept].double().norm()
            figures.append(f"{20 * (ours[kept].double().norm() / error).log10():.1f} dB")
        else:
            figures.append(f"{(ours != theirs).sum()} of {ours.numel()} wrong")
    Path(f"{name}.txt").write_text(", ".join(figures))


def warm_up():
    """What torch sets up on first use, so that each fork does not."""
    import torch
    from executorch.exir import to_edge

    to_edge(torch.export.export(torch.nn.Linear(2, 2), (torch.ones(1, 2),), strict=True))
    gc.freeze()


def export_all(options):
    chosen = [each for each in models() if each[0] in (options.only or {each[0]} - SLOW)][:: options.every]
    warm_up()
    for name, model, inputs in chosen:
        for precision in PRECISIONS:
            if child := os.fork():
                os.waitpid(child, 0)
                continue
            try:
                export(f"{name}-{precision}", model, inputs, precision)
            finally:
                os._exit(0)
    Path("count").write_text(str(len(chosen)))


def report(folder):
    from harness.formats import record, stages
    from harness.interfaces.render.accuracy import render

    counts = Counter()
    for found in stages.load(record.load(folder / "record")):
        verdict = "lost" if found.blamed else "unproven" if found.unproven else "kept"
        counts[found.component.rpartition("-")[2], verdict] += 1
        eager = folder / f"{found.component}.txt"
        figures = eager.read_text() if eager.exists() else "not saved"
        print(json.dumps([verdict, render(found).partition("\n")[0], f"eager: {figures}"]))
    print(f"{(folder / 'count').read_text().strip()} models:", dict(sorted(counts.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--only", nargs="+")
    options = parser.parse_args()
    if "QNN_PARITY_RECORDING" in os.environ:
        export_all(options)
    else:
        options.folder.mkdir()
        script = [sys.executable, Path(__file__).absolute(), *sys.argv[1:]]
        recorder = [sys.executable, "-m", "harness", "record", "--accuracy", "-o", "record", "--"]
        subprocess.run([*recorder, *script], cwd=options.folder, capture_output=True)
        report(options.folder)
