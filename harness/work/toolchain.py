"""Everything outside a case that can change a result: source files, packages, the SDK and the CPU."""

import functools
import hashlib
import importlib.metadata
import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from harness import launcher
from harness.cases.export import Files, Model
from harness.errors import UsageError
from harness.files import digest, sha256, write_whole
from harness.installed import executorch_folder

if TYPE_CHECKING:
    from lowering import sdk
else:
    # The name `lowering` may be taken by a package of the user's.
    sdk = launcher.private("lowering", "sdk")

_ROOT = Path(__file__).parent.parent.parent
_PACKAGES = (
    "executorch",
    "torch",
    "torchao",
    "transformers",
    "numpy",
    "scipy",
    "sentencepiece",
    "tokenizers",
)
# People who work on ExecuTorch edit these in place, which changes no version number.
_EXECUTORCH = (
    "backends/qualcomm",
    "backends/transforms",
    "examples/models/gemma4",
    "examples/models/llama",
    "examples/qualcomm",
    "exir",
    "extension/llm/custom_ops",
)
_ARITHMETIC = re.compile(
    r"(ATEN_CPU|OMP_NUM|MKL_|ONEDNN_|DNNL_|OPENBLAS_|PYTHONHASHSEED|MALLOC_PERTURB_|QNN_PARITY_SPEED)"
)


def find_sdk() -> sdk.Sdk:
    try:
        return sdk.find()
    except launcher.private("lowering", "errors").LoweringError as error:
        raise UsageError(str(error)) from error


def environment() -> dict[str, str]:
    """For child processes: what makes the same export give the same bytes each time."""
    defaults = {
        # Sums depend on how many threads add them.
        "OMP_NUM_THREADS": "1",
        "PYTHONHASHSEED": "0",
        # QNN copies uninitialised memory into some context binaries. With this, glibc hands it zeros.
        "MALLOC_PERTURB_": "255",
    }
    return defaults | dict(os.environ) | find_sdk().environment()


def hash_files(root: Path, files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in sorted(set(map(str, files))):
        content = Path(file).read_bytes()
        total.update(b"%s %d\n%s" % (os.fsencode(file.removeprefix(str(root))), len(content), content))
    return total.hexdigest()[:32]


def source(*patterns: str, without: str | None = None) -> str:
    """A digest of this project's own files that match `patterns`."""
    files = {file for pattern in patterns for file in _ROOT.glob(pattern)}
    return hash_files(_ROOT, files - set(_ROOT.glob(without) if without else ()))


def weights(model: Model) -> object:
    """A user's own files count by their content, wherever they are."""
    if not isinstance(model.weights, Files):
        return model.weights
    digests = []
    for key, path in model.weights:
        if not path.exists():
            raise UsageError(f"{path}, given as weights.{key}, does not exist")
        digests += [
            sha256(file) for file in sorted(path.rglob("*") if path.is_dir() else [path]) if file.is_file()
        ]
    return digests


@functools.cache
def versions() -> dict[str, str]:
    return {name: importlib.metadata.version(name) for name in _PACKAGES} | {
        "python": platform.python_version()
    }


def _executorch_source() -> str:
    root = executorch_folder()
    files = [
        Path(folder, name)
        for part in _EXECUTORCH
        for folder, _, names in os.walk(root / part)
        if "/test" not in folder.removeprefix(str(root))
        for name in names
        if name.endswith((".py", ".fbs")) or name.startswith("PyQnn")
    ]
    return hash_files(root, files)


def _sdk_build(memo: Path) -> str:
    """The compiler's libraries are hundreds of megabytes, so each is hashed once for each state on disk."""
    hashes = []
    for library in sorted(find_sdk().libraries.glob("lib*Htp*.so")):
        state = library.stat()
        known = memo / digest(str(library.resolve()), state.st_size, state.st_mtime_ns, state.st_ino)
        if not known.exists():
            write_whole(known, sha256(library))
        hashes.append(known.read_text())
    return digest(hashes)


def software(cache_root: Path) -> str:
    """The same on every machine that has the same packages and SDK."""
    packages = versions() | {"python": platform.python_version_tuple()[:2]}
    return digest(packages, _executorch_source(), _sdk_build(cache_root / "qnn-parity-sdks"))


@functools.cache
def _cpu() -> dict[str, str]:
    first = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    return {
        key.strip(): value.strip() for key, _, value in (line.partition(":") for line in first.splitlines())
    }


def cpu_name() -> str:
    return _cpu().get("model name", platform.machine())


def machine() -> str:
    """Differs wherever floating-point arithmetic may."""
    settings = {name: value for name, value in environment().items() if _ARITHMETIC.match(name)}
    return digest(cpu_name(), _cpu().get("flags"), settings)
