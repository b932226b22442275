"""The new flow against ExecuTorch's own."""

import re
import statistics
import sys
from functools import cache, partial
from pathlib import Path

import timing
from timing import LOG, ROOT, fresh, medians, once, row

from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.formats.cases import project
from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.formats.jobs import Export
from harness.formats.pte import program
from harness.formats.pte.regions import identity
from harness.verify import exports
from harness.worker.flows import command_line

sys.path.append(str(ROOT / "tests/lowering"))
from support import operators

# One of ExecuTorch's flows, alone in its process: no recorder, no cache, no shared imports.
EXPORT = f"""
import runpy, sys
from harness.formats.jobs import Export
from harness.worker.export import export
compiling = runpy.run_path({str(Path(__file__).with_name("compiler_clock.py"))!r})["started"]()
export(Export.model_validate_json(sys.argv[1]))
print("compiler:", sum(compiling))
"""
IMPORTS = "import gc, os; gc.disable(); import lowering; lowering.quantize_module; os._exit(0)"


def export_command(declared, flow, out):
    with Engine() as engine:
        fixture = exports.fixture(engine, declared.model)
    out.mkdir()
    if flow == "new":
        words = command_line.for_new_flow(declared, Fixture(fixture), out)
        return Path(sys.executable).with_name("qnn-lower"), *words
    job = Export(flow=flow, declared=declared, fixture=fixture, out=out)
    return sys.executable, "-c", EXPORT, job.model_dump_json()


def environment(flow):
    """With as many threads as torch takes by default. The new flow zeroes the heap itself."""
    return toolchain.find_sdk().environment() | ({} if flow == "new" else {"MALLOC_PERTURB_": "255"})


def export_once(declared, flow, out=None):
    out = out or fresh(flow)
    cost = once(*export_command(declared, flow, out), **environment(flow))
    command_line.name_by_component(out, declared.model.name, declared.mode)
    return cost


def files_in(folder):
    return {file.name: identity(program.read(file)) for file in folder.glob("*.pte")}


def bytes_of(*folders):
    first, *others = map(files_in, folders)
    return "same bytes" if first and all(each == first for each in others) else "OTHER BYTES"


@cache
def compare_exports(case, goal=""):
    declared, folders, compiling = project.built_in().case(case).export, {}, []

    def side(flow):
        folders[flow] = fresh(flow)
        cost = export_once(declared, flow, folders[flow])
        compiling.extend(map(float, re.findall(r"^compiler: (.+)", LOG.read_text(), re.MULTILINE)))
        return cost

    sides = [partial(side, flow) for flow in ("new", "legacy", "genai")]
    times = 1 if declared.model.weights == "hub" else None
    imports, new, *others = medians(partial(once, sys.executable, "-c", IMPORTS), *sides, times=times)
    for flow, cost in zip(("legacy", "genai"), others, strict=True):
        ratios = f"{cost.seconds / new.seconds:.1f}x, {new.megabytes / cost.megabytes:.2f}x memory"
        same = bytes_of(folders["new"], folders[flow])
        row(f"export {case}, against {flow}", f"{ratios} ({flow} {cost}; new {new}; {same})", goal)
        goal = ""
    # The flows give the compiler the same graphs.
    compiler = statistics.median(compiling)
    floor = imports.seconds + compiler
    parts = f"imports {imports.seconds:.1f} s, the compiler {compiler:.1f} s"
    row("  its floor", f"{others[0].seconds / floor:.1f}x ({floor:.1f} s: {parts})")
    return others[0]


def billion():
    """Llama 3.2 1B's geometry, with a smaller vocabulary and more layers, and SmolLM2's recipe."""
    params = {"dim": 2048, "hidden_dim": 8192, "n_heads": 32, "n_kv_heads": 8, "vocab_size": 16384}
    declared = Decoder(model={"name": "smollm2_135m", "layers": 16, "params": params}, mode="kv")
    with Engine() as engine:
        weights = exports.fixture(engine, declared.model)
    megabytes = Fixture(weights).checkpoint.stat().st_size / 2**20
    cost = export_once(declared, "new")
    result = f"{cost.megabytes / megabytes:.2f}x its {megabytes:.0f} MB of float32 weights ({cost})"
    row("peak memory, a decoder of 1B parameters", result, "under 2x")


def real_model(name):
    folders, inside = {}, {"stock": [], "new": []}

    def side(flow):
        folders[flow] = fresh(flow)
        folders[flow].mkdir()
        script = Path(__file__).with_name("real_model.py")
        cost = once(sys.executable, script, name, flow, folders[flow] / "model.pte", **environment(flow))
        inside[flow].append([*map(float, re.findall(r"seconds: (.+)", LOG.read_text())[-1].split())])
        return cost

    stock, new = medians(partial(side, "stock"), partial(side, "new"))
    (slow, _), (fast, compiler) = (
        map(statistics.median, zip(*each, strict=True)) for each in inside.values()
    )
    times = f"stock {slow:.1f} s; new {fast:.1f} s, of which the compiler {compiler:.1f} s"
    row(f"{name}, after imports", f"{slow / fast:.1f}x ({times}; {bytes_of(*folders.values())})", "8x")
    floor = new.seconds - fast + compiler
    times = f"stock {stock}; new {new}; imports, loading and the compiler {floor:.1f} s"
    row(f"{name}, the whole script", f"{stock.seconds / new.seconds:.1f}x ({times})", "3x")


def operator_models():
    totals = []
    for _ in range(timing.repeat):
        found = operators.compared(operators.sample(20))
        totals.append([*map(sum, zip(*(each["seconds"] for each in found), strict=True))])
    slow, fast = map(statistics.median, zip(*totals, strict=True))
    same = sum(each["stock"] == each["fast"] for each in found)
    result = f"{slow / fast:.1f}x (stock {slow:.0f} s; new {fast:.0f} s; {same} alike)"
    row(f"{len(found)} of ExecuTorch's operator tests", result, "6x")
