"""How far a flow's numbers lie from the goldens under this CPU setting, and whether they still pass.

ATEN_CPU_CAPABILITY=default uv run python tests/benchmarks/drift.py [CASE ...]

In a folder with a qnn-parity.toml, it measures that project's cases.
"""

import sys
from functools import partial

import numpy as np

from harness.compare import data, fingerprints, snapshot
from harness.engine.engine import Engine
from harness.formats.cases import project
from harness.formats.metrics import sqnr
from harness.verify import case_check, goldens


def measure(engine, declared, case):
    stored = goldens.load(declared, case)
    result = case_check.produce(engine, declared, case, case.candidate, case.deepest)
    subject = goldens.Subject(engine, declared, case, result)
    golden, actual = stored.snapshot, goldens.take(subject, "", replaces=None, stored=stored)[0].snapshot
    worst = {"scale": 0.0, "zero_point": 0.0, "size": 0.0, "weight": 0.0, "sqnr": np.inf}
    for found in data.compare("plan", golden, actual):
        old, new = found.reference, found.candidate
        if found.path.startswith("outputs/"):
            worst["sqnr"] = min(worst["sqnr"], sqnr(np.array(old), np.array(new)))
        elif found.path.endswith("/activation_scales"):
            worst["scale"] = max(worst["scale"], np.linalg.norm(np.subtract(old, new)) / np.sqrt(3 * old[0]))
        elif found.path.endswith("/weights") and isinstance(old, list):
            worst["weight"] = max(worst["weight"], *map(fingerprints.weight_error, old, new, strict=False))
        elif kind := next((kind for kind in worst if kind in found.path), None):
            worst[kind] = max(worst[kind], abs(new / old - 1))
    print(
        case.name, worst, [found.path for found in snapshot.compare(golden, actual)] or "passes", flush=True
    )
    return worst


if __name__ == "__main__":
    declared = project.find()
    chosen = declared.select(sys.argv[1:], None if sys.argv[1:] else "full")
    chosen = [case for case in chosen if not case.refusal and not declared.waivers(case)]
    with Engine() as engine:
        results = engine.each(
            [partial(measure, engine, declared, case) for case in chosen], at_once=engine.jobs
        )
    print({kind: (min if kind == "sqnr" else max)(each[kind] for each in results) for kind in results[0]})
