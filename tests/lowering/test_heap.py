"""No program holds heap contents. QNN pads the weights of an fp16 RMS norm with uninitialised bytes."""

import ctypes
import multiprocessing
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, heap

torch = lazy_module("torch")
qnn = lazy_module("executorch.backends.qualcomm.utils.utils")
program = lazy_module("lowering.module.program")
speed = lazy_module("lowering.speed")

TIMESTAMP = re.compile(rb"(?<=\xcd\xab\x78\x56).{8}", re.DOTALL)
CANARY = b"canary!!"
SIZES = [*range(24, 1100, 16), 4096, 60_000]
M_PERTURB = -6

libc = ctypes.CDLL(None)
libc.malloc.restype, libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]


def free_canaries():
    chunks = [(libc.malloc(size), size) for size in SIZES for _ in range(20)]
    for address, size in chunks:
        ctypes.memmove(address, CANARY * (size // 8), size)
    for address, _ in chunks:
        libc.free(address)


def allocated():
    """What fresh allocations of every size hold."""
    chunks = [(libc.malloc(size), size) for size in SIZES for _ in range(10)]
    contents = b"".join(ctypes.string_at(*chunk) for chunk in chunks)
    for address, _ in chunks:
        libc.free(address)
    return contents


def in_a_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("run", [lambda function: function(), in_a_thread], ids=["main", "thread"])
def test_allocations_are_zeros_whatever_was_freed_before_or_meanwhile(run):
    def check():
        free_canaries()
        with heap.zeroed():
            assert not allocated().strip(b"\0")
            free_canaries()
            assert not allocated().strip(b"\0")
        free_canaries()
        assert CANARY in allocated()

    run(check)


RESTORED = """
import sys
from lowering import heap

def state():
    return heap._recycled(200)[16:], heap._recycled(2000)[32:-8]

before = state()
try:
    with heap.zeroed():
        assert not any(b"".join(state()))
        raise KeyError
except KeyError:
    assert state() == before
    print(before[1][0], before[1][1])
"""


@pytest.mark.parametrize(
    ("setting", "fill"),
    [
        ({}, "32 33"),
        ({"MALLOC_PERTURB_": "85"}, "170 170"),
        ({"MALLOC_PERTURB_": "255"}, "0 0"),
        ({"GLIBC_TUNABLES": "glibc.malloc.perturb=1:glibc.malloc.tcache_count=0"}, "254 254"),
    ],
)
def test_the_callers_settings_are_restored(setting, fill):
    others = {name: os.environ[name] for name in os.environ.keys() - {"MALLOC_PERTURB_", "GLIBC_TUNABLES"}}
    output = subprocess.check_output([sys.executable, "-c", RESTORED], env=others | setting, text=True)
    assert output.strip() == fill


def test_a_thread_cache_that_stays_on_is_refused(monkeypatch):
    monkeypatch.setattr(heap, "_cache_limits", lambda: None)
    with pytest.raises(LoweringError, match="tcache_count=0"), heap.zeroed():
        pass


def norm():
    return lowering.Graph(torch.nn.Sequential(torch.nn.RMSNorm(20), torch.nn.ReLU()), (torch.ones(1, 3, 20),))


def stock():
    graph, specs = norm(), lowering.compile_specs(lowering.Target(), fp16=True)
    edge = qnn.to_edge_transform_and_lower_to_qnn(graph.module, graph.inputs, specs)
    return edge.to_executorch(program.backend_config({}))


def plain():
    return lowering.lower_module(norm()).program


def unpatched_in_a_thread():
    def lower():
        free_canaries()
        with speed.disabled():
            return plain()

    return in_a_thread(lower)


def unpatched_by_variable():
    os.environ["QNN_PARITY_SPEED_PATCHES"] = "0"
    return plain()


def mixed():
    keep_float = lowering.KeepFloat(operators=["aten.rms_norm.default"], on="htp")
    return lowering.lower_mixed(norm(), [norm().inputs], keep_float=keep_float).program


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Lowers in a fork, because QNN numbers tensors from the start of the process."""
    path = tmp_path_factory.mktemp("heap") / "a.pte"
    plain()  # So that no fork has to import anything.

    def write(lower, perturb):
        torch.set_num_threads(1)  # A forked process has lost its thread pool.
        libc.mallopt(M_PERTURB, perturb)
        free_canaries()
        path.write_bytes(lower().buffer)

    def in_a_fork(lower, perturb):
        child = multiprocessing.get_context("fork").Process(target=write, args=(lower, perturb))
        child.start()
        child.join()
        assert child.exitcode == 0
        return TIMESTAMP.sub(b"", path.read_bytes())

    return in_a_fork


@pytest.mark.native
def test_same_bytes_as_stock_executorch_on_a_zeroed_heap(written):
    expected = written(stock, 255)
    assert written(stock, 85) != expected, "this graph no longer shows the leak"
    for lower, perturb in [(plain, 0), (plain, 85), (unpatched_in_a_thread, 0), (unpatched_by_variable, 170)]:
        assert written(lower, perturb) == expected, (lower.__name__, perturb)


@pytest.mark.native
def test_mixed_precision_holds_nothing_of_the_heap(written):
    assert written(mixed, 85) == written(mixed, 170)
