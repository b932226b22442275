"""Runs the operator tests in ExecuTorch's wheel as far as the file, with the speed-ups and without."""

import ast
import hashlib
import json
import random
import re
import subprocess
import sys
import time
import unittest
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock

from harness.formats.installed import executorch_folder

SUITES = ("TestQNNFloatingPointOperator", "TestQNNQuantizedOperator")
TIMESTAMP = re.compile(rb"(?<=\xcd\xab\x78\x56).{8}", re.DOTALL)
# Only the tests of whole models and of the debugger call these, which need packages that are not installed.
MODELS = (
    "deeplab_v3 edsr inception_v3 inception_v4 mobilenet_v2 mobilenet_v3 torchvision_vit.model wav2letter"
)
UNUSED = ("graphviz", *(f"executorch.examples.models.{name}" for name in MODELS.split()))
UNREPEATABLE = "TestQNNQuantizedOperator.test_qnn_backend_mean", 7
"""This file, of a mean over a tensor of rank 5, differs between two stock runs. Only its size is compared."""
FOUND = "found.json"
LOWERING = ("dynamic_shapes", "passes_job", "skip_node_id_set", "skip_node_op_set", "skip_mutable_buffer")


def names():
    """Read from the source, since importing it takes seconds."""
    source = executorch_folder() / "backends/qualcomm/tests/test_qnn_delegate.py"
    suites = (each for each in ast.parse(source.read_text()).body if getattr(each, "name", "") in SUITES)
    return [
        f"{suite.name}.{method.name}"
        for suite in suites
        for method in suite.body
        if getattr(method, "name", "").startswith("test_")
    ]


def sample(count):
    return random.Random(17).sample(names(), count)


def outcomes(upstream, name, fast):
    """A digest of each file that the test makes, the type of each error, and the seconds."""
    import torch

    from lowering import heap, process, speed

    found, result = [], unittest.TestResult()

    def lower(module, inputs, *_, **options):
        options = {key: options[key] for key in LOWERING if key in options}
        if fast and isinstance(module, torch.fx.GraphModule) and not options.get("dynamic_shapes"):
            module = speed.capture(module, inputs)
        with heap.zeroed(), process.in_graph_order():
            edge = upstream.to_edge_transform_and_lower_to_qnn(module, inputs, test.compiler_specs, **options)
            content = TIMESTAMP.sub(b"", edge.to_executorch().buffer)
        repeats = (name, len(found)) != UNREPEATABLE
        found.append(hashlib.sha256(content).hexdigest()[:16] if repeats else len(content))

    suite, method = name.split(".")
    test = getattr(upstream, suite)(method)
    test.lower_module_and_test_output = lower
    test.verify_output = lambda *_, **__: test.skipTest("it needs a runner")
    torch.manual_seed(0)
    random.seed(0)
    started = time.perf_counter()
    with process.tracing() if fast else speed.disabled():
        test.run(result)
    errors = [
        re.findall(r"^([\w.]+)(?::|$)", trace.partition("\n")[2], re.MULTILINE)[-1:]
        for _, trace in result.errors + result.failures
    ]
    return {"files": found, "errors": errors}, time.perf_counter() - started


def compared(chosen):
    """For each test, what either way gave, and the seconds of both."""
    with TemporaryDirectory() as scratch:
        done = subprocess.run(
            [sys.executable, __file__, *chosen], cwd=scratch, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr[-3000:]
        return json.loads(Path(scratch, FOUND).read_text())


def main(chosen):
    from lowering import sdk, speed

    sdk.activate()
    from harness.worker import forks

    sys.modules.update(dict.fromkeys(UNUSED, Mock()))
    upstream = import_module("executorch.backends.qualcomm.tests.test_qnn_delegate")
    upstream.TestQNN.soc_model, upstream.TestQNN.backend = "SM8650", "htp"
    upstream.TestQNN.enable_x86_64 = True
    assert not speed.skipped()
    found = []
    for name in chosen:
        # QNN numbers tensors from the start of the process, and the numbers end up in the file.
        ends = forks.side_by_side([partial(outcomes, upstream, name, fast) for fast in (False, True)], 1)
        (stock, slow), (fast, quick) = (each.value or ({"status": each.code}, 0) for each in ends)
        found.append({"name": name, "stock": stock, "fast": fast, "seconds": [slow, quick]})
    Path(FOUND).write_text(json.dumps(found))


if __name__ == "__main__":
    main(sys.argv[1:])
