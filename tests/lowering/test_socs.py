"""Holds the SoC table and its specs to golden/socs.yaml. Run this file as a script to rewrite that."""

from pathlib import Path

import pytest
import yaml
from support import lazy_module, load_modules

import lowering
from lowering import sdk

schema = lazy_module("executorch.backends.qualcomm.serialization.qc_schema")
serialize = lazy_module("executorch.backends.qualcomm.serialization.qc_schema_serialize")
utils = lazy_module("executorch.backends.qualcomm.utils.utils")

GOLDEN = Path(__file__).parents[2] / "golden/socs.yaml"
HEADER = """\
# Each SoC's default quantized HTP spec, from ExecuTorch's own builders.
# Rewrite with: python tests/lowering/test_socs.py
"""


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        metafunc.parametrize("name", list(yaml.safe_load(GOLDEN.read_text())))


def chipsets():
    return sorted(chipset.name for chipset in schema.QcomChipset if chipset != schema.QcomChipset.UNKNOWN_SM)


def from_executorch(name):
    backend = utils.generate_htp_compiler_spec(use_fp16=False)
    (spec,) = utils.generate_qnn_executorch_compiler_spec(schema.QcomChipset[name], backend)
    info = serialize.flatbuffer_to_option(spec.value).soc_info
    return {
        "number": int(info.soc_model),
        "architecture": int(info.htp_info.htp_arch),
        "vtcm_mb": info.htp_info.vtcm_size_in_mb,
        "spec": spec.value.hex(),
    }


@pytest.fixture(scope="module")
def golden():
    return yaml.safe_load(GOLDEN.read_text())


def test_every_soc_of_executorch_has_a_golden_and_a_table_entry(golden):
    assert list(golden) == chipsets(), (
        "ExecuTorch's SoCs have changed: run this file, and review the difference"
    )
    assert list(lowering.SOCS) == chipsets()


def test_soc_matches_its_golden(golden, name):
    soc = lowering.SOCS[name]
    (spec,) = lowering.compile_specs(lowering.Target(name), fp16=False)
    assert golden[name] == {
        "number": soc.number,
        "architecture": soc.architecture,
        "vtcm_mb": soc.vtcm_mb,
        "spec": spec.value.hex(),
    }


def test_table_agrees_with_the_public_map_and_fills_its_gap():
    public = utils.get_soc_to_htp_arch_map()
    assert {name: soc.architecture for name, soc in lowering.SOCS.items()} == {**public, "SA8540": 68}


if __name__ == "__main__":
    load_modules(globals())
    sdk.activate()
    GOLDEN.write_text(
        HEADER + yaml.safe_dump({name: from_executorch(name) for name in chipsets()}, sort_keys=False)
    )
