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
from harness.formats.cases.export import Files, Model
from harness.formats.errors import UsageError
from harness.formats.files import digest, sha256, write_whole
from harness.formats.installed import executorch_folder
from harness.formats.paths import changed_at

if TYPE_CHECKING:
    from lowering import sdk
else:
    # The name `lowering` may be taken by a package of the user's.
    sdk = launcher.private("lowering", "sdk")

_ROOT = launcher.root()
_TOKENIZERS = ("sentencepiece", "tokenizers")
_PACKAGES = ("executorch", "torch", "torchao", "transformers", "numpy", "scipy", *_TOKENIZERS)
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


def own_files() -> list[Path]:
    return [file for package in ("harness", "lowering") for file in (_ROOT / package).rglob("*.py")]


def own_source() -> str:
    return hash_files(_ROOT, own_files())


def portable(files: dict[str, str]) -> dict[str, str]:
    """Rename source files by their paths from the package. Drop those that `software` already digests."""
    roots = (f"{executorch_folder().parent}/", f"{_ROOT}/")
    names = {
        file.removeprefix(root): files[file] for file in files for root in roots if file.startswith(root)
    }
    ours, held = ("harness/", "lowering/", "executorch/"), tuple(f"executorch/{x}/" for x in _EXECUTORCH)
    return {
        name: names[name] for name in sorted(names) if name.startswith(ours) and not name.startswith(held)
    }


def located(name: str) -> str:
    return f"{executorch_folder().parent if name.startswith('executorch/') else _ROOT}/{name}"


def source_digest(name: str) -> str | None:
    return _digest_at(path, changed) if (changed := changed_at(path := located(name))) else None


@functools.cache
def _digest_at(path: str, _changed: int) -> str:
    return sha256(Path(path))


def weights(model: Model) -> object:
    """A user's own files count by their content, wherever they are."""
    if not isinstance(model.weights, Files):
        return model.weights
    files: list[Path] = []
    for key, path in model.weights:
        if not path.exists():
            raise UsageError(f"{path}, given as weights.{key}, does not exist")
        files += sorted(path.rglob("*")) or [path]
    return [sha256(file) for file in files if file.is_file()]


@functools.cache
def versions() -> dict[str, str]:
    installed = {name: importlib.metadata.version(name) for name in _PACKAGES}
    return installed | {"python": platform.python_version()}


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
    return dict(re.findall(r"(?m)^(.*?)\s*: ?(.*)$", first))


def cpu_name() -> str:
    return _cpu().get("model name", platform.machine())


def machine() -> str:
    """Differs wherever floating-point arithmetic may."""
    settings = {name: value for name, value in environment().items() if _ARITHMETIC.match(name)}
    return digest(cpu_name(), _cpu().get("flags"), settings)
