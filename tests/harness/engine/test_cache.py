import os
import subprocess
import sys
import time

import pytest

from harness.engine.cache import Cache


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path)


def writing(text):
    return lambda folder: (folder / "value").write_text(text)


def read(cache, name, text):
    return (cache.entry(name, writing(text)) / "value").read_text()


def test_an_entry_is_built_once(cache):
    assert [read(cache, "a", "first"), read(cache, "a", "second")] == ["first", "first"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: (entry / "value").write_text("fIrst"),
        lambda entry: (entry / "value").unlink(),
        lambda entry: (entry / "manifest.json").write_text("{"),
        lambda entry: (entry / "extra").write_text(""),
    ],
)
def test_a_corrupted_entry_is_built_again(cache, damage):
    damage(cache.entry("a", writing("first")))
    assert read(cache, "a", "second") == "second"


def test_a_build_that_fills_the_disk_leaves_nothing(cache):
    def build(folder):
        (folder / "half").write_text("x" * 5000)
        with open("/dev/full", "w") as full:  # noqa: PTH123
            full.write("x")

    empty = cache.size()
    with pytest.raises(OSError, match="No space left"):
        cache.entry("a", build)
    assert (cache.find("a"), cache.size()) == (None, empty)


BUILDER = """
import os, pathlib, sys, time
from harness.engine.cache import Cache
def build(folder):
    (folder / "value").write_text(str(os.getpid()))
    if sys.argv[2] == "die":
        os.kill(os.getpid(), 9)
    time.sleep(0.5)
print((Cache(pathlib.Path(sys.argv[1])).entry("a", build) / "value").read_text())
"""


def test_two_runs_at_once_share_one_build(cache):
    runs = [
        subprocess.Popen([sys.executable, "-c", BUILDER, cache.root, "live"], stdout=subprocess.PIPE)
        for _ in range(3)
    ]
    assert len({int(run.communicate()[0]) for run in runs}) == 1


def test_a_killed_build_is_neither_used_nor_left_behind(cache):
    assert subprocess.run([sys.executable, "-c", BUILDER, cache.root, "die"]).returncode == -9
    entry = cache.entry("a", writing("whole"))
    assert (entry / "value").read_text() == "whole"
    assert list(entry.parent.iterdir()) == [entry]


def test_the_limit_evicts_the_oldest_and_spares_what_is_in_use(cache):
    for days, name in ((3, "oldest"), (2, "old"), (0, "in-use")):
        entry = cache.entry(name, writing("x" * 100_000))
        os.utime(entry / "manifest.json", (0, time.time() - days * 86400))
    cache.shrink(250_000)
    assert sorted(path.name for path in entry.parent.iterdir()) == ["in-use", "old"]
    cache.shrink(0)
    assert [path.name for path in entry.parent.iterdir()] == ["in-use"]


def test_clearing_removes_only_the_caches_own(cli, cache, monkeypatch):
    monkeypatch.setenv("QNN_PARITY_CACHE", str(cache.root))
    cache.entry("a", writing("x"))
    (cache.root / "notes.txt").write_text("mine")
    assert cli("cache", "--clear").status == 0
    assert cache.find("a") is None
    assert (cache.root / "notes.txt").read_text() == "mine"
