"""I/N: the legacy exports of that shard of the gate's cases, side by side as the gate runs them.

It prints their seconds. Writing the models' weights comes first, and does not count.
"""

import sys
import time
from functools import partial

from harness.engine.engine import Engine
from harness.formats.cases import project
from harness.gate import decision, scheduling
from harness.verify import exports, sides

matrix = project.built_in()
part = scheduling.longest_first(scheduling.shard(decision.required_cases(matrix), sys.argv[1]))
cases = [case for case in part if case.reference == "legacy"]
with Engine() as engine:
    engine.each([partial(exports.fixture, engine, case.decoder.model) for case in cases if case.decoder])
    started = time.perf_counter()
    work = [partial(sides.export, engine, matrix, case, "legacy", "binary") for case in cases]
    failures = [each.failure for each in engine.each(work, at_once=engine.jobs + 1) if each.failure]
    if failures:
        sys.exit(failures[0])
    print("exports:", len(cases), time.perf_counter() - started)
