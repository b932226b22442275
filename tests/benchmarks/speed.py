"""Times whole processes against each other, and prints ratios and peak memory. Asserts no time.

    uv run python tests/benchmarks/speed.py [--repeat N] [--shard I/N] [SECTION ...]

Run it on a machine that is doing nothing else.
"""

import argparse
import os
import re
import shutil
import struct
import sys
import time
import uuid
from functools import partial
from pathlib import Path

import timing
from exporting import billion, compare_exports, export_command, export_once, operator_models, real_model
from timing import CLI, LOG, ROOT, SCRATCH, fresh, medians, once, row

from harness.compare import graph
from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.formats.cases import project
from harness.formats.cases.export import Decoder
from harness.formats.pte import program
from harness.formats.record import Node
from harness.verify import exports


def copy_of_source():
    folder = fresh("source")
    for part in ("harness", "lowering", "golden", "tests/parity"):
        shutil.copytree(ROOT / part, folder / part)
    for file in ("conftest.py", "pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / file, folder / file)
    return folder


def touch(file):
    file.write_text(f"{file.read_text()}# {uuid.uuid4().hex}\n")


def check():
    baseline = 2 * compare_exports("tiny-llama", "8x").seconds
    source = copy_of_source()
    variables = {"PYTHONPATH": str(source)}

    def cold():
        variables["QNN_PARITY_CACHE"] = str(fresh("cache"))
        return warm()

    def edited():
        touch(source / "lowering/group.py")
        return warm()

    def warm():
        return once(*CLI, "check", "tiny-llama", **variables)

    names = {
        "cold": "1.7x, aim 2x",
        "after an edit to lowering/": "20x",
        "nothing changed": "100x, aim 300x",
    }
    for (name, goal), cost in zip(names.items(), medians(cold, edited, warm), strict=True):
        row(f"check tiny-llama, {name}", f"{baseline / cost.seconds:.1f}x ({cost.seconds:.2f} s)", goal)
    api = "import harness; assert harness.check('tiny-llama').passed"
    tests = (
        sys.executable,
        "-m",
        "pytest",
        "-n0",
        source / "tests/parity/test_matrix.py::test_parity",
        "--case",
        "tiny-llama",
    )
    for name, words in (("library", (sys.executable, "-c", api)), ("pytest", tests)):
        [cost] = medians(lambda words=words: once(*words, **variables))
        row(
            f"  nothing changed, through the {name} interface",
            f"{baseline / cost.seconds:.1f}x ({cost.seconds:.2f} s)",
        )


def gate(shard):
    """One round, since all of the gate takes hours."""

    def cold(*words, **options):
        return once(*words, PYTHONPATH=str(copy_of_source()), QNN_PARITY_CACHE=str(fresh("cache")), **options)

    cold(sys.executable, Path(__file__).with_name("legacy_exports.py"), shard)
    count, seconds = map(float, re.findall(r"^exports: (\S+) (\S+)", LOG.read_text(), re.MULTILINE)[-1])
    # One shard of several leaves the gate closed.
    cost = cold(*CLI, "gate", "--run", "--shard", shard, expect=int(shard != "1/1"))
    times = f"{cost.seconds:.0f} s; its {count:.0f} legacy exports {seconds:.0f} s"
    row(f"the cold gate, shard {shard}", f"{cost.seconds / seconds:.2f}x the time ({times})", "1.3x")


def plan():
    source = copy_of_source()

    def run():
        touch(source / "lowering/policy/components.py")
        return once(*CLI, "check", "--tier", "full", "--layer", "plan", PYTHONPATH=str(source))

    run()
    row(
        "check --layer plan, whole matrix, policy edited", f"{medians(run)[0].seconds:.1f} s", "20 s, aim 8 s"
    )


def recording():
    variables = toolchain.environment()
    declared = project.built_in().case("micro-llama").export
    commands = {
        "a small script": lambda: (sys.executable, ROOT / "docs/examples/after.py"),
        "legacy on micro-llama": lambda: export_command(declared, "legacy", fresh("out")),
    }
    for name, words in commands.items():
        plain, recorded = medians(
            lambda words=words: once(*words(), **variables),
            lambda words=words: once(*CLI, "record", "-o", fresh("record"), "--", *words()),
        )
        more = (
            f"{recorded.seconds / plain.seconds - 1:+.1%} ({plain.seconds:.1f} s to {recorded.seconds:.1f} s)"
        )
        row(f"recording {name}", more, "under 10%, aim 3%")


def accuracy():
    def record(*options):
        script = Path(__file__).with_name("real_model.py"), "minilm", "stock", fresh("model.pte")
        return once(*CLI, "record", *options, "-o", fresh("record"), "--", sys.executable, *script)

    plain, measured = medians(record, partial(record, "--accuracy"))
    times = f"{plain.seconds:.1f} s to {measured.seconds:.1f} s"
    row("record --accuracy, MiniLM", f"{measured.seconds / plain.seconds:.2f}x the time ({times})", "2x")


def start():
    collect = (sys.executable, "-m", "pytest", "--collect-only", "-q")
    commands = {"--help": (*CLI, "--help"), "list": (*CLI, "list"), "collecting the tests": collect}
    for (name, words), goal in zip(commands.items(), ("0.5 s", "0.5 s", "3 s"), strict=True):
        row(name, f"{medians(lambda words=words: once(*words, cwd=ROOT))[0].seconds:.2f} s", goal)


def growth():
    """Ten times the layers may cost ten times as much, and no more."""
    costs = []
    for layers in (3, 30):
        plain = {"model": {"name": "smollm2_135m", "layers": layers}, "mode": "kv"}
        # Other operators in every layer, and other scales throughout: the most that alignment is asked.
        other = plain | {"model": plain["model"] | {"params": {"use_qk_norm": True}}}
        with Engine() as engine:
            records = [
                exports.built_in(engine, Decoder(**each), "new", "binary", label="growth").folder
                for each in (plain, other)
            ]
        export = lambda plain=plain: export_once(Decoder(**plain), "new")  # noqa: E731
        diff = lambda records=records: once(*CLI, "diff", *records, "--layer", "binary", expect=1)  # noqa: E731
        costs.append(medians(export, diff))
    for name, few, many in zip(("export", "diff"), *costs, strict=True):
        ratios = f"{many.seconds / few.seconds:.1f}x time, {many.megabytes / few.megabytes:.1f}x memory"
        row(f"{name}, 30 layers against 3", f"{ratios} ({few}; {many})", "at most 10x")


def large_files():
    """A real program, whose context binary is lengthened to the size wanted."""
    with Engine() as engine:
        file = exports.built_in(
            engine, project.built_in().case("convnet").export, "new", "binary", label="convnet"
        ).files["model"]
    blob, content = program.read(file).qnn_delegates[0].blob, file.read_bytes()
    for megabytes, goal in ((200, "under 1 s"), (2000, "under 500 MB")):
        sizes = (struct.pack("<Q", size) for size in (blob.size, blob.size + megabytes * 10**6))
        head, filler = content[: blob.start].replace(*sizes), os.urandom(10**6)
        pair = [SCRATCH / "a.pte", SCRATCH / "b.pte"]
        for path in pair:
            with path.open("wb") as out:
                out.writelines([head, content[blob.start :], *[filler] * megabytes])
        row(
            f"diff --layer binary of two equal {megabytes} MB files",
            medians(lambda pair=pair: once(*CLI, "diff", *pair, "--layer", "binary"))[0],
            goal,
        )


def alignment():
    """The worst case for a graph's alignment: every module is renamed, and each layer gains a node."""
    layer = ["norm", "view", "conv", "view", "conv", "mul", "add", "matmul", "softmax", "add"]

    def chain(operators, layers, prefix):
        return [
            Node(name=f"n{n}", op=op, module=f"{prefix}.{n // len(operators)}", args=[{"node": f"n{n - 1}"}])
            for n, op in enumerate(operators * layers)
        ]

    for layers in (1000, 4000):
        sides = chain(layer, layers, "layers"), chain([*layer[:5], "add", *layer[5:]], layers, "blocks")
        started = time.process_time()
        found = list(graph.compare(*sides, "model/forward"))
        seconds = time.process_time() - started
        row(f"compare graphs of {len(sides[0]):,} nodes", f"{seconds:.2f} s, {len(found)} differences")


SECTIONS = {
    "check": check,
    "smollm2": lambda: compare_exports("smollm2-135m", "20x, 0.4x memory"),
    "others": lambda: [compare_exports(case) for case in ("mini-internvl", "mini-smollm3")],
    "billion": billion,
    **{name: partial(real_model, name) for name in ("resnet-18", "minilm", "vit", "whisper")},
    "operators": operator_models,
    "accuracy": accuracy,
    "plan": plan,
    "recording": recording,
    "start": start,
    "growth": growth,
    "alignment": alignment,
    "large-files": large_files,
    "gate": lambda: gate(options.shard),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default: all"
    )
    parser.add_argument(
        "--repeat", type=int, default=timing.repeat, help="rounds to take the median of; real weights get one"
    )
    parser.add_argument("--shard", default="1/1", metavar="I/N", help="the part of the gate to time")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    timing.repeat = options.repeat
    print(f"{toolchain.cpu_name()}, {len(os.sched_getaffinity(0))} cores, median of {timing.repeat}")
    try:
        for section in options.sections or SECTIONS:
            SECTIONS[section]()
    finally:
        shutil.rmtree(SCRATCH)
