"""Planted changes, through the real flows. `gate --run` plants every one; by default, one for each layer."""

import pytest

from harness.formats.cases import project
from harness.gate import catalogue
from harness.gate.evidence import Fingerprints
from harness.gate.proving import prove_fault
from harness.interfaces.render.terminal import both_values
from harness.verify import case_check


def judged(engine, name, layer):
    fault, matrix = catalogue.find(name), project.built_in()
    return case_check.check(engine, matrix, matrix.case(fault.case), layer=layer, planted=fault.planted)


@pytest.mark.parametrize(
    ("name", "layer", "path"),
    [
        ("wrong-soc-number", "plan", "text_decoder/kv_forward/spec/soc_info/soc_model"),
        ("select-copy-untagged", "graph", "text_decoder/kv_forward/aten_select_copy_int/q_tensor_io"),
        (
            "spill-fill-is-blob-length",
            "program",
            "text_decoder/kv_forward/delegate0/spec/htp_options/max_sf_buf_size",
        ),
        ("builder-zero-point", "binary", "text_decoder/kv_forward/delegate0/bytes"),
        ("half-the-cache", "outputs", "text_decoder/k/1/step2"),
    ],
)
def test_a_fault_in_each_layer_is_named_with_its_path_and_both_values(
    cli, parity_engine, legacy, name, layer, path
):
    [found] = [each for each in judged(parity_engine, name, layer).differences if each.path == path]
    shown = cli("check", "--plant", name, "--layer", layer)
    assert shown.status == 1
    assert f"different, first at the {layer} layer" in shown.out
    assert found.reference != found.candidate
    assert all(text in shown.out for text in (path, *both_values(found)))
    assert len(shown.out.splitlines()) <= 32


def test_a_flow_that_crashes_is_unproven_and_the_cause_is_quoted(cli):
    found = cli("check", "--plant", "crash", "--json")
    assert (found.status, found.json["verdict"], found.json["layers"]) == (3, "unproven", [])
    assert "Segmentation fault" in found.json["failures"][0]


@pytest.mark.parametrize(
    "name", ["no-shared-buffer", "select-copy-untagged", "dead-recipe-pattern", "no-rotary"]
)
def test_goldens_alone_catch_these(parity_engine, tmp_path, name):
    """As after the legacy flow's removal: no second flow runs."""
    from dataclasses import replace

    from harness.formats import golden_file

    fault, matrix = catalogue.find(name), project.built_in()
    golden_file.save(
        tmp_path,
        fault.case,
        golden_file.load(matrix.goldens, fault.case).model_copy(update={"flow": "new", "replaces": "legacy"}),
    )
    found = case_check.check(
        parity_engine,
        replace(matrix, goldens=tmp_path),
        matrix.case(fault.case),
        layer=fault.depth,
        planted=fault.planted,
    )
    assert (found.verdict, found.first_layer, found.basis, found.reference) == (
        "different",
        fault.layer,
        "goldens",
        None,
    )


@pytest.mark.slow
@pytest.mark.parametrize("fault", catalogue.FAULTS, ids=lambda fault: fault.name)
def test_every_planted_change_is_judged_as_it_should_be(parity_engine, legacy, fault):
    matrix = project.built_in()
    found = prove_fault(parity_engine, matrix, fault, Fingerprints(parity_engine, matrix))
    assert fault.missed(found.verdict, found.unsound) is None
