"""How far the new flow's numbers lie from the goldens under this CPU setting, and whether they still pass.

ATEN_CPU_CAPABILITY=default uv run python tests/benchmarks/drift.py [CASE ...]
"""

import sys
from functools import partial

import numpy as np

from harness.cases import project
from harness.checks import cases
from harness.compare import data
from harness.compare.outputs import sqnr
from harness.goldens import snapshot, store
from harness.work.engine import Engine


def measure(engine, matrix, case):
    golden = store.load(matrix.goldens, case.name).snapshot
    actual = cases.take_snapshot(case, cases.produce(engine, matrix, case, case.candidate, case.reach))
    worst = {"scale": 0.0, "zero_point": 0.0, "size": 0.0, "sqnr": np.inf}
    for found in data.compare("plan", golden, actual):
        if found.path.startswith("outputs/"):
            worst["sqnr"] = min(worst["sqnr"], sqnr(np.array(found.reference), np.array(found.candidate)))
        elif kind := next((kind for kind in worst if kind in found.path), None):
            worst[kind] = max(worst[kind], abs(found.candidate / found.reference - 1))
    print(
        case.name, worst, [found.path for found in snapshot.compare(golden, actual)] or "passes", flush=True
    )
    return worst


if __name__ == "__main__":
    matrix = project.built_in()
    chosen = matrix.select(sys.argv[1:], None if sys.argv[1:] else "full")
    chosen = [case for case in chosen if not case.refusal and not matrix.waivers(case)]
    with Engine() as engine:
        results = engine.each(
            [partial(measure, engine, matrix, case) for case in chosen], at_once=engine.jobs
        )
    print({kind: (min if kind == "sqnr" else max)(each[kind] for each in results) for kind in results[0]})
