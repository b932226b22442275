"""Hears what ExecuTorch and torchao say through `warnings` and `logging`. All of it is still printed."""

import contextlib
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import PurePath
from types import FrameType

from ...formats.journal import Journal
from .wrapping import Wrapper, _around

_PACKAGES = ("executorch", "torchao")
_MESSENGERS = ("logging", "warnings", "_py_warnings", "typing_extensions")
_MOST = 500
# Every export gives these, whatever the model, and nothing that a user does can answer them.
_ROUTINE = re.compile(
    r"PassManager is deprecated"
    r"|Op aten\.(convolution_backward\.default|unbind\.int) was requested for preservation"
)


class Messages:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._kept: set[str] = set()
        self._listeners: list[list[str]] = []

    def keep(self, text: str, origin: str) -> None:
        if text not in self._kept and len(self._kept) < _MOST:
            self._kept.add(text)
            self._journal.write(Journal.new_id(), "warning", {"text": text, "origin": origin})

    @contextlib.contextmanager
    def listening(self) -> Iterator[list[str]]:
        """Gives the list of what is said meanwhile, at any level."""
        heard: list[str] = []
        self._listeners.append(heard)
        try:
            yield heard
        finally:
            self._listeners.pop()

    def watch_logging(self) -> None:
        @_around(logging.Logger, "handle")
        def _handle(original: Wrapper, logger: logging.Logger, record: logging.LogRecord) -> object:
            self._hear(record.getMessage, is_warning=record.levelno >= logging.WARNING)
            return original(logger, record)

    def watch_warnings(self) -> None:
        # Python calls this after its filters. Unlike `showwarning`, nothing else replaces it.
        @_around(warnings, "_showwarnmsg")
        def _show(original: Wrapper, message: warnings.WarningMessage) -> object:
            # Under catch_warnings(record=True), a list takes the warning and nobody sees it.
            if not isinstance(getattr(vars(warnings).get("_showwarnmsg_impl"), "__self__", None), list):
                self._hear(lambda: str(message.message), is_warning=True)
            return original(message)

    def _hear(self, read: Callable[[], str], *, is_warning: bool) -> None:
        if not is_warning and not self._listeners:
            return
        # `logging` reports a message that cannot be formatted, and goes on. So must the script.
        with contextlib.suppress(Exception):
            frames = [frame for frame in _stack() if not _is_messenger(frame)]
            if _package(frames[0]) not in _PACKAGES or any(map(_is_import, frames)):
                return
            text = read().strip()
            for heard in self._listeners:
                heard.append(text)
            if is_warning and not _ROUTINE.match(text):
                self.keep(text, f"{PurePath(frames[0].f_code.co_filename).name}:{frames[0].f_lineno}")


def _stack() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        yield frame
        frame = frame.f_back


def _package(frame: FrameType) -> str:
    """Under `python -m`, only the spec has the module's name."""
    names = frame.f_globals
    return str(getattr(names.get("__spec__"), "name", names.get("__name__"))).partition(".")[0]


def _is_messenger(frame: FrameType) -> bool:
    return _package(frame) in _MESSENGERS or frame.f_globals.get("__package__") == __package__


def _is_import(frame: FrameType) -> bool:
    is_loading = frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") != "__main__"
    return is_loading and _package(frame) in _PACKAGES
