"""Everything outside a case that can change a result: source files, packages, the SDK and the CPU."""

import functools
import hashlib
import os
import platform
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harness import launcher
from harness.formats import release
from harness.formats.cases.export import Decoder, Files, Model
from harness.formats.errors import UsageError
from harness.formats.files import digest, sha256, write_whole
from harness.formats.installed import executorch_folder, executorch_version
from harness.formats.paths import changed_at

if TYPE_CHECKING:
    from lowering import sdk
else:
    # The name `lowering` may be taken by a package of the user's.
    sdk = launcher.private("lowering", "sdk")

_ROOT = launcher.root()
_TOKENIZERS = ("sentencepiece", "tokenizers")
_PACKAGES = ("torch", "torchao", "transformers", "numpy", "scipy", *_TOKENIZERS)
# People who work on ExecuTorch edit it in place, which changes no version number. Nearly every job imports
# these modules, so they are digested once. Any other module counts for the jobs that import it.
_CORE = re.compile(
    r"executorch/(backends/(qualcomm|transforms)|examples/(qualcomm|models/(gemma4|llama))|exir"
    r"|extension/llm/custom_ops)/(?!genai_pipeline/)"
)
# The top of a checkout also holds build trees, submodules and whatever its developer has exported.
_FOLDERS = re.compile(
    r"backends|codegen|data|devtools|examples|exir|export|extension|frontends|kernels|lib|runtime|schema|util"
)
_SKIPPED = re.compile(r"\..*|__pycache__|tests?|third.party|include|build|cmake-out.*|node_modules")
# Modules, and what is read or loaded unseen: schemas, models' parameters, operator lists and native code.
_SUFFIXES = (".py", ".fbs", ".json", ".yaml", ".so", "flatc")
_ARITHMETIC = re.compile(
    r"(ATEN_CPU|OMP_NUM|MKL_|ONEDNN_|DNNL_|OPENBLAS_|PYTHONHASHSEED|MALLOC_PERTURB_|GLIBC_TUNABLES"
    r"|QNN_PARITY_SPEED)"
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
    # glibc does not fill what it serves from its per-thread cache.
    tunables = ":".join(filter(None, ["glibc.malloc.tcache_count=0", os.environ.get("GLIBC_TUNABLES")]))
    return defaults | dict(os.environ) | {"GLIBC_TUNABLES": tunables} | find_sdk().environment()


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
    ours = ("harness/", "lowering/", "executorch/")
    return {name: names[name] for name in sorted(names) if name.startswith(ours) and not _in_every_key(name)}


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
        if path is None:
            continue
        if not path.exists():
            raise UsageError(f"{path}, given as weights.{key}, does not exist")
        files += sorted(path.rglob("*")) or [path]
    return [sha256(file) for file in files if file.is_file()]


def needed_files(decoder: Decoder) -> dict[str, str]:
    """The digest of each file that a case's flags need, by its path from the case."""
    places = [decoder.folder / name for name in decoder.needed]
    files = [file for place in places for file in sorted(place.rglob("*")) or [place] if file.is_file()]
    return {str(file.relative_to(decoder.folder)): sha256(file) for file in files}


@functools.cache
def versions() -> dict[str, str]:
    installed = {name: release.of_package(name) for name in _PACKAGES}
    return {"executorch": executorch_version()} | installed | {"python": platform.python_version()}


def _in_every_key(name: str) -> bool:
    if not name.startswith("executorch/") or any(map(_SKIPPED.fullmatch, name.split("/")[:-1])):
        return False
    return not name.endswith(".py") or _CORE.match(name) is not None


def _walk(folder: str, links: tuple[Path, ...] = ()) -> Iterator[str]:
    """Follows links, which are all that a checkout's src/executorch holds, unless they lead back up."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file() and entry.name.endswith(_SUFFIXES):
                yield entry.path
            elif not entry.is_dir() or _SKIPPED.fullmatch(entry.name):
                continue
            elif not entry.is_symlink():
                yield from _walk(entry.path, links)
            else:
                above, target = (*links, Path(folder).resolve()), Path(entry.path).resolve()
                if not any(each.is_relative_to(target) for each in above):
                    yield from _walk(entry.path, above)


def executorch_files() -> list[str]:
    root = executorch_folder()
    if not (root / "version.txt").exists():
        return sorted(_walk(str(root)))
    folders = [str(each) for each in root.iterdir() if _FOLDERS.fullmatch(each.name) and each.is_dir()]
    return sorted([*map(str, root.glob("*.py")), *(file for each in folders for file in _walk(each))])


def _remembered(cache_root: Path, root: Path, files: list[str]) -> str:
    """A digest of these files. They are hundreds of megabytes, so it is made once for each state on disk."""
    states = [(each.st_ino, each.st_size, each.st_ctime_ns) for each in map(os.stat, files)]
    known = cache_root / "qnn-parity-sdks" / digest(files, states)
    if known.exists():
        return known.read_text()
    found = digest([(file.removeprefix(str(root)), sha256(Path(file))) for file in files])
    # A second edit within the clock's resolution would leave the state as it is.
    if all(time.time_ns() - changed > 2e9 for _, _, changed in states):
        write_whole(known, found)
    return found


class Software(NamedTuple):
    """Digests that are the same on every machine that has the same packages and SDK."""

    shared: str
    """What every job depends on."""
    modules: str
    """ExecuTorch's other modules."""


def software(cache_root: Path) -> Software:
    packages = versions() | {"python": platform.python_version_tuple()[:2]}
    root, libraries = executorch_folder().parent, find_sdk().libraries
    compiler = _remembered(cache_root, libraries, sorted(map(str, libraries.glob("lib*Htp*.so"))))
    core: list[str] = []
    others: list[str] = []
    start = len(f"{root}/")
    for file in executorch_files():
        (others if file.endswith(".py") and not _CORE.match(file, start) else core).append(file)
    shared = digest(packages, _remembered(cache_root, root, core), compiler)
    return Software(shared, _remembered(cache_root, root, others))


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
