"""Logs the files that a recorded command reads and writes, through Python's audit events."""

from __future__ import annotations

import atexit
import errno
import json
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from ...engine.backups import Backups
from ...formats.paths import changed_at, named_by, paths_in, state_of

LOG = "access.log"
SETTINGS = "access.json"
_DEPTH = "QNN_PARITY_PYTHONS_ABOVE"
# These start flatc, ldconfig or uname. Any other child process may move files where no audit event shows it.
_QUIET_CALLERS = ("executorch", "torch", "cpuinfo", "ctypes", "platform", "multiprocessing")
_PATH = (str, bytes, os.PathLike)


def _absolute(path: object, folder_descriptor: object = None) -> str:
    """Empty for a file descriptor."""
    if not isinstance(path, _PATH):
        return ""
    inside = isinstance(folder_descriptor, int) and folder_descriptor >= 0
    start = os.readlink(f"/proc/self/fd/{folder_descriptor}") if inside else ""
    return os.path.abspath(os.path.join(start, os.fsdecode(path)))


def _caller() -> str:
    """The module that raised the audit event, or that called subprocess or os to do so."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__") in (__name__, "subprocess", "os"):
        frame = frame.f_back
    names = frame.f_globals if frame else {}
    # cpuinfo runs itself again as a script.
    return "cpuinfo" if "/cpuinfo/" in str(names.get("__file__")) else str(names.get("__name__"))


class Watcher:
    def __init__(self, journal: Path) -> None:
        settings = json.loads((journal / SETTINGS).read_bytes())
        self._journal, self._pid = str(journal), os.getpid()
        self._seen: set[tuple[str, str]] = set()
        self._hidden = set(settings["hidden"])
        self._folders: list[str] = settings["folders"]
        self._began = changed_at(f"{journal}/{SETTINGS}")
        self._backups = Backups(Path(settings["backups"]), self._began) if settings["backups"] else None
        self._is_entry = os.getppid() == settings["supervisor"]
        self._depth = int(os.environ.get(_DEPTH, "0"))
        os.environ[_DEPTH] = str(self._depth + 1)

    def start(self) -> None:
        handlers = {
            "open": self._open,
            "os.rename": self._rename,
            "shutil.copyfile": lambda source, target: self._set_aside(_absolute(source), _absolute(target)),
            "os.link": lambda source, target, _, folder: self._write(_absolute(target, folder)),
            "os.symlink": lambda source, target, folder: self._write(_absolute(target, folder)),
            "os.truncate": lambda path, _: self._write(_absolute(path)),
            "os.remove": lambda path, folder: self._keep(_absolute(path, folder)),
            "os.listdir": self._list,
            "os.scandir": self._list,
            "tempfile.mkstemp": lambda path: self._note("temporary", _absolute(path)),
            "tempfile.mkdtemp": lambda path: self._note("temporary", _absolute(path)),
            "subprocess.Popen": lambda _, words, folder, __: self._spawn(words, folder),
            "os.posix_spawn": lambda _, words, __: self._spawn(words),
            "os.exec": lambda _, words, __: self._spawn(words),
            "os.system": lambda line: self._spawn([line]),
            "cpython.run_file": self._run_file,
            # The event names a file only for a native module, which is loaded without `open`.
            "import": lambda module, file, *_: self.read(file if module.startswith("executorch.") else None),
        }

        def hook(event: str, arguments: tuple[object, ...]) -> None:
            if event in handlers and not Backups.at_work():
                handlers[event](*arguments)  # type: ignore[operator]

        sys.addaudithook(hook)
        atexit.register(self._finish)

    def read(self, path: object) -> None:
        if not (name := _absolute(path)):
            return
        if name.endswith(".pyc") and "/__pycache__/" in name:
            # Python imports a module from here without opening its source.
            name = re.sub(r"/__pycache__(/[^/]*)\.cpython-[^/]*$", r"\1.py", name)
        self._refuse_if_hidden(name)
        if ("read", name) not in self._seen:
            self._note("read", name, state_of(name))

    def _note(self, kind: str, path: str, detail: int | str | list[int] = 0) -> None:
        if path and (kind, path) not in self._seen and not path.startswith(self._journal):
            self._seen.add((kind, path))
            with open(f"{self._journal}/{LOG}", "ab", buffering=0) as log:
                log.write(json.dumps([kind, path, detail]).encode() + b"\n")

    def _refuse_if_hidden(self, path: str) -> None:
        if self._hidden and os.path.realpath(path) in self._hidden:
            self._note("refused", path)
            if _caller().startswith(("importlib", "_frozen_importlib")):
                raise ModuleNotFoundError(f"{path} is hidden, as if it had been deleted")
            raise FileNotFoundError(errno.ENOENT, "Hidden, as if it had been deleted", path)

    def _keep(self, path: str) -> None:
        if self._backups and path and not path.startswith(self._journal):
            self._backups.keep(Path(path))

    def _write(self, path: str) -> None:
        self._keep(path)
        self._note("written", path)

    def _open(self, path: object, _mode: object, flags: int) -> None:
        if flags & os.O_APPEND:
            self._note("written", _absolute(path))
        elif flags & (os.O_WRONLY | os.O_RDWR):
            self._write(_absolute(path))
        else:
            self.read(path)

    def _rename(self, old: object, new: object, old_folder: object, new_folder: object) -> None:
        source, target = Path(_absolute(old, old_folder)), Path(_absolute(new, new_folder))
        for moved in [source, *(source.rglob("*") if source.is_dir() and not source.is_symlink() else ())]:
            self._refuse_if_hidden(str(moved))
            self._keep(str(moved))
            self._set_aside(str(moved), str(target / moved.relative_to(source)))
            self._write(str(target / moved.relative_to(source)))

    def _set_aside(self, source: str, target: str) -> None:
        if 0 < changed_at(source) < self._began:
            self._note("set aside", target, source)

    def _list(self, path: object) -> None:
        folder = _absolute("." if path is None else path)
        if not _caller().startswith(("importlib", "_frozen_importlib")) and folder not in sys.path:
            self._note("listed", folder)

    def _spawn(self, words: object, folder: object = None) -> None:
        if _caller().partition(".")[0] in _QUIET_CALLERS:
            return
        self._note("spawned", "a child process")
        named = self._name(words if isinstance(words, (list, tuple)) else [words], folder)
        for path in named:
            self._refuse_if_hidden(path)
        if self._backups:
            self._backups.keep_all([*self._folders, *named_by(named, _absolute(folder or "."))])

    def _name(self, words: Iterable[object], folder: object = None) -> list[str]:
        paths = paths_in([os.fsdecode(word) for word in words if isinstance(word, _PATH)], _absolute(folder))
        for path in paths:
            self._note("named", path)
        return paths

    def _run_file(self, script: object) -> None:
        """Python deletes `__main__.__file__` when a script ends, so `_finish` sees only that of `-m`."""
        if not str(script).startswith(f"{os.path.dirname(__file__)}/startup/"):
            self._note("entry" if self._is_entry else "script", _absolute(script), self._depth)

    def _finish(self) -> None:
        self._name(sys.argv[1:])
        main = vars(sys.modules["__main__"])
        if os.getpid() == self._pid and (script := main.get("qnn_parity_entry", main.get("__file__"))):
            self._run_file(script)
