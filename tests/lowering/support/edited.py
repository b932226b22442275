"""`edited.py MODULE FILE`: exports with and without the patches, while FILE stands for an upstream module."""

import hashlib
import json
import multiprocessing
import re
import sys
from importlib.util import spec_from_file_location
from pathlib import Path
from types import SimpleNamespace

TIMESTAMP = re.compile(rb"(?<=\xcd\xab\x78\x56).{8}", re.DOTALL)


def main(module: str, file: str) -> None:
    def find_spec(name, *_):
        return spec_from_file_location(name, file) if name == module else None

    sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))
    import torch

    from lowering import Graph, lower_module, quantize_module, speed

    torch.set_num_threads(1)  # A forked process has lost its thread pool.
    graph = Graph(torch.nn.Sequential(torch.nn.Conv2d(3, 4, 1)).eval(), (torch.rand(1, 3, 4, 4),))

    def write(name: str) -> None:
        with speed.accelerated() if name == "patched" else speed.disabled():
            lower_module(quantize_module(graph, [graph.inputs])).save(f"{name}.pte")

    report: dict[str, object] = {"skipped": speed.skipped()}
    for name in ("patched", "stock"):
        # QNN numbers tensors from the start of the process, and the numbers end up in the file.
        child = multiprocessing.get_context("fork").Process(target=write, args=(name,))
        child.start()
        child.join()
        report[name] = hashlib.sha256(TIMESTAMP.sub(b"", Path(f"{name}.pte").read_bytes())).hexdigest()
    Path("report.json").write_text(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
