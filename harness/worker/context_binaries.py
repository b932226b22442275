"""Asks QNN's public API about context binaries. Needs no torch."""

import ctypes
import importlib.util
import json
import math
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from harness.formats.errors import UnprovenError
from harness.formats.installed import executorch_folder
from harness.formats.jobs import DescribeBinaries
from harness.formats.pte.context_binary import Binary, Graph, Port

# QNN gives its answers from the binary's own metadata, whatever SoC this names. The file's spec is
# never used: it may have another schema, and it may name a library to load.
_FRESH_SPEC = {
    "soc_info": {"soc_model": "SM8650", "htp_info": {"htp_arch": "V75", "vtcm_size_in_mb": 8}},
    "backend_options": {"backend_type": "kHtpBackend", "htp_options": {}},
    "library_path": "",
    "log_level": "kLogLevelError",
    "saver_output_dir": "",
    "op_package_options": {"op_package_infos": []},
}
_Pointer = ctypes.c_void_p


class _SystemInterface(ctypes.Structure):
    """The first members of QnnSystemInterface_t."""

    _fields_ = (
        ("backend", ctypes.c_uint32),
        ("provider", ctypes.c_char_p),
        ("version", ctypes.c_uint32 * 3),
        ("create", ctypes.CFUNCTYPE(ctypes.c_uint64, _Pointer)),
        (
            "binary_info",
            ctypes.CFUNCTYPE(ctypes.c_uint64, _Pointer, ctypes.c_char_p, ctypes.c_uint64, _Pointer, _Pointer),
        ),
        ("metadata", _Pointer),
        ("free", ctypes.CFUNCTYPE(ctypes.c_uint64, _Pointer)),
    )


class _BinaryInfo(ctypes.Structure):
    """What versions 1 to 3 of QnnSystemContext_BinaryInfo_t begin with."""

    _fields_ = (
        ("version", ctypes.c_uint32),
        ("padding", ctypes.c_uint32),
        ("backend", ctypes.c_uint32),
        ("build", ctypes.c_char_p),
    )


def describe(job: DescribeBinaries) -> list[Binary | None]:
    adaptor = _adaptor()
    specs = {prebuilt: _fresh_spec(prebuilt) for prebuilt in {blob[-1] for blob in job.blobs}}
    found: list[Binary | None] = []
    with job.file.open("rb") as data:
        for start, size, header, prebuilt in job.blobs:
            # Without ExecuTorch's header, whose size field the manager would trust.
            data.seek(start + header)
            binary = data.read(size - header)
            sdk = _build_id(binary)
            found.append(None if sdk is None else _contents(adaptor, specs[prebuilt], binary, sdk))
    return found


def _adaptor() -> ModuleType:
    """ExecuTorch's binding, loaded by its path because its package imports torch."""
    folder = executorch_folder() / "backends/qualcomm/python"
    library = next(folder.glob("PyQnnManagerAdaptor*.so"), None)
    spec = importlib.util.spec_from_file_location("PyQnnManagerAdaptor", library) if library else None
    if spec is None or spec.loader is None:
        raise UnprovenError("this build of ExecuTorch has no QNN backend")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _fresh_spec(prebuilt: bool) -> bytes:
    schema = executorch_folder() / "backends/qualcomm/serialization/qc_compiler_spec.fbs"
    with TemporaryDirectory() as scratch:
        Path(scratch, "spec.json").write_text(json.dumps(_FRESH_SPEC | {"is_from_context_binary": prebuilt}))
        flatc = executorch_folder() / "data/bin/flatc"
        subprocess.run([flatc, "--binary", schema, "spec.json"], cwd=scratch, check=True)
        return next(file for file in Path(scratch).iterdir() if file.suffix != ".json").read_bytes()


def _build_id(binary: bytes) -> str | None:
    providers, count = ctypes.POINTER(ctypes.POINTER(_SystemInterface))(), ctypes.c_uint32()
    library = ctypes.CDLL("libQnnSystem.so")
    if library.QnnSystemInterface_getProviders(ctypes.byref(providers), ctypes.byref(count)) or not count:
        raise UnprovenError("libQnnSystem.so offers no interface")
    system, context = providers[0].contents, _Pointer()
    if system.create(ctypes.byref(context)):
        raise UnprovenError("libQnnSystem.so did not start")
    info, size = ctypes.POINTER(_BinaryInfo)(), ctypes.c_uint64()
    try:
        if system.binary_info(context, binary, len(binary), ctypes.byref(info), ctypes.byref(size)):
            return None
        known = info.contents.version in (1, 2, 3)
        return (info.contents.build or b"").decode(errors="replace") if known else ""
    finally:
        system.free(context)


def _contents(adaptor: ModuleType, spec: bytes, binary: bytes, sdk: str) -> Binary:
    manager = adaptor.QnnManager(spec, binary)
    if manager.InitBackend().value or manager.InitContextCache().value:
        raise UnprovenError("QNN's HTP backend did not start")
    graphs = {}
    for name in manager.GetGraphNames():
        manager.AllocateTensor(name)
        sides = {"inputs": manager.GetGraphInputs(name), "outputs": manager.GetGraphOutputs(name)}
        graphs[name] = Graph(**{side: [_port(each) for each in tensors] for side, tensors in sides.items()})
    spill_fill = manager.GetSpillFillBufferSize()
    manager.DestroyContext()
    return Binary(sdk=sdk, graphs=graphs, spill_fill=spill_fill)


def _port(tensor: Any) -> Port:
    kind = tensor.GetDataType().name.removeprefix("QNN_DATATYPE_")
    pairs = tensor.GetEncodings().data.tolist() if "FIXED_POINT" in kind else []
    dtype = kind.replace("UFIXED_POINT", "UINT").replace("SFIXED_POINT", "INT").replace("BOOL_8", "BOOL")
    return Port(
        name=tensor.GetName(),
        dtype=dtype.replace("_", "").lower(),
        shape=tuple(map(int, tensor.GetDims())),
        # QNN adds its offset where PyTorch subtracts a zero point.
        encodings=tuple((scale if math.isfinite(scale) else str(scale), -offset) for scale, offset in pairs),
    )
