"""Times whole processes, and prints rows."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
SCRATCH = Path(tempfile.mkdtemp(prefix="qnn-parity-benchmark-"))
LOG = SCRATCH / "log"
CLI = (sys.executable, "-m", "harness")
repeat = 3


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def once(*words, cwd=SCRATCH, expect=0, **variables):
    with LOG.open("w") as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*map(str, words)], cwd=cwd, env=os.environ | variables, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) != expect:
        sys.exit(f"{words} failed:\n{LOG.read_text()[-3000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def medians(*measures, times=None):
    """The measures take turns, so that a slow minute slows them all."""
    rounds = [[measure() for measure in measures] for _ in range(times or repeat)]
    return [
        Cost(statistics.median(each.seconds for each in costs), max(each.megabytes for each in costs))
        for costs in zip(*rounds, strict=True)
    ]


def fresh(name):
    return SCRATCH / f"{name}-{uuid.uuid4().hex[:8]}"


def row(name, result, goal=""):
    print(f"{name:<50}{result}{f'   [goal: {goal}]' if goal else ''}", flush=True)
