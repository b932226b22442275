"""Finds Qualcomm's QNN libraries and makes them loadable. Imports no torch, so it is safe to call first."""

import ctypes
import hashlib
import importlib.util
import os
import platform
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from .errors import LoweringError

_ROOT_VARIABLE = "QNN_SDK_ROOT"
_PATH_VARIABLE = "LD_LIBRARY_PATH"
_HOST_LIBRARIES = Path("lib/x86_64-linux-clang")
_COMPILER = "libQnnHtp.so"
# ExecuTorch opens each of these by its bare name.
_OPENED_BY_NAME = (_COMPILER, "libQnnSystem.so", "libQnnGpu.so", "libQnnSaver.so")


@dataclass(frozen=True)
class Sdk:
    """A folder laid out as ExecuTorch expects of `QNN_SDK_ROOT`."""

    root: Path
    origin: str
    """`QNN_SDK_ROOT`, or the wheel and its version, such as `onnxruntime-qnn 2.7.0`."""

    @property
    def libraries(self) -> Path:
        return self.root / _HOST_LIBRARIES

    def environment(self) -> dict[str, str]:
        """The variables with which a child process loads this SDK and no other."""
        ours = str(self.libraries)
        others = [entry for entry in os.environ.get(_PATH_VARIABLE, "").split(":") if entry not in ("", ours)]
        return {_ROOT_VARIABLE: str(self.root), _PATH_VARIABLE: ":".join([ours, *others])}


def find() -> Sdk:
    """The SDK that `QNN_SDK_ROOT` names, or else the libraries of the `onnxruntime-qnn` wheel."""
    _require_supported_host()
    package = _wheel_package()
    chosen = os.environ.get(_ROOT_VARIABLE)
    # A child process inherits the link folder in QNN_SDK_ROOT, and must report the same origin as its parent.
    if chosen and (package is None or Path(chosen) != _link_root(package)):
        return _checked(
            Sdk(Path(chosen).absolute(), _ROOT_VARIABLE),
            f"Point {_ROOT_VARIABLE} at a QNN SDK, or unset it to use the onnxruntime-qnn wheel.",
        )
    if package is None:
        raise LoweringError(
            f"QNN was not found: onnxruntime-qnn is not installed. Install it, or set {_ROOT_VARIABLE}."
        )
    return _checked(Sdk(_link(package), _wheel_origin(package)), "Reinstall the onnxruntime-qnn wheel.")


def activate() -> Sdk:
    """Make QNN loadable in this process, with no download and no restart. Calling it again costs nothing."""
    sdk = find()
    # With the variable unset, ExecuTorch downloads an SDK and may re-execute Python.
    os.environ[_ROOT_VARIABLE] = str(sdk.root)
    _preload(sdk.libraries)
    return sdk


@cache
def _preload(libraries: Path) -> None:
    # QNN brings its own unwinder. If that is loaded first, torch's first C++ exception is a crash.
    ctypes.CDLL("libstdc++.so.6")
    # It also exports its own libffi. If cffi is loaded later it binds to that, and its calls give garbage.
    importlib.import_module("_cffi_backend")
    # The loader reads LD_LIBRARY_PATH only at start-up, but it resolves a bare name to a library
    # that is already loaded under that soname.
    for library in (libraries / name for name in _OPENED_BY_NAME):
        try:
            ctypes.CDLL(str(library))
        except OSError as error:
            # The others serve single features, and ExecuTorch reports them when they are asked for.
            if library.name == _COMPILER:
                raise LoweringError(
                    f"{library} does not load ({error}). Install what it needs, or use another SDK."
                ) from error


def _require_supported_host() -> None:
    host = platform.system(), platform.machine()
    if host != ("Linux", "x86_64"):
        raise LoweringError(
            f"QNN's compiler and emulator need Linux x86_64, and this is {' '.join(host)}. "
            "Use a Linux x86_64 machine or container."
        )


def _checked(sdk: Sdk, remedy: str) -> Sdk:
    if not (sdk.libraries / _COMPILER).is_file():
        raise LoweringError(f"{sdk.libraries / _COMPILER} does not exist. {remedy}")
    return sdk


def _wheel_package() -> Path | None:
    spec = importlib.util.find_spec("onnxruntime_qnn")
    return Path(spec.origin).resolve().parent if spec and spec.origin else None


def _wheel_origin(package: Path) -> str:
    # importlib.metadata would double the time that this module takes to import.
    records = sorted(package.parent.glob("onnxruntime_qnn-*.dist-info"))
    return f"onnxruntime-qnn {records[-1].stem.partition('-')[2] if records else 'of unknown version'}"


def _link_root(package: Path) -> Path:
    return user_cache_path("qnn-parity") / "sdk" / hashlib.sha256(bytes(package)).hexdigest()[:16]


def _link(package: Path) -> Path:
    root = _link_root(package)
    link = root / _HOST_LIBRARIES
    try:
        link.parent.mkdir(parents=True, exist_ok=True)
        # Making a link is atomic, and every process that races for this name wants the same target.
        with suppress(FileExistsError):
            link.symlink_to(package, target_is_directory=True)
    except OSError as error:
        raise LoweringError(
            f"Cannot create {link} ({error.strerror}). Set XDG_CACHE_HOME to a writable folder."
        ) from error
    return root
