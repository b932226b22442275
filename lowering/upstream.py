"""Imports from ExecuTorch's LLM example, which holds the model definitions, the registry and the recipes."""

import importlib
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from lowering import placeholders
from lowering.deferring import deferred
from lowering.process import LOCK

_EXAMPLES = "executorch.examples"
_LLAMA = f"{_EXAMPLES}.qualcomm.oss_scripts.llama"
# With these the registry would bring in transformers' models, SciPy and pandas, for any decoder.
_RARELY_USED = {
    f"{_LLAMA}.model.audio_encoder": "GraniteSpeechCTCEncoderWrapper",
    f"{_LLAMA}.model.vision_encoder": "Idefics3VisionEncoder InternVL3VisionEncoder",
    "transformers.activations": "GELUActivation",
}


def example(path: str) -> Any:
    """`module:name` from under executorch.examples."""
    module, _, name = f"{_EXAMPLES}.{path}".partition(":")
    with LOCK:
        if module.startswith(_LLAMA) and _LLAMA not in sys.modules:
            with deferred(_RARELY_USED, _imported):
                _imported(_LLAMA)
        return getattr(_imported(module), name)


def _imported(module: str) -> ModuleType:
    with LOCK, _placeholders(), _logging_kept():
        return importlib.import_module(module)


@contextmanager
def _placeholders() -> Iterator[None]:
    added = placeholders.install()
    try:
        yield
    finally:
        for name in added:
            del sys.modules[name]


@contextmanager
def _logging_kept() -> Iterator[None]:
    # The examples configure the root logger when they are imported.
    root = logging.getLogger()
    level, handlers = root.level, root.handlers[:]
    try:
        yield
    finally:
        root.setLevel(level)
        root.handlers[:] = handlers
