import contextlib
import importlib
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, Quantization, Shapes
from lowering.policy import layouts

pte = lazy_module("executorch.exir._serialize._program")

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/lowering.md").read_text()

WITHOUT_LEGACY = """
import logging, sys

example = "executorch.examples.qualcomm.oss_scripts.llama"
for gone in (f"{example}.llama", f"{example}.wrappers", "executorch.backends.qualcomm.genai_pipeline"):
    sys.modules[gone] = None

import lowering.sdk
assert "torch" not in sys.modules

from lowering import Quantization, Shapes, Source, export_llm
level = logging.getLogger().level
export_llm(
    Source("stories260k", sys.argv[1]),
    sys.argv[3],
    quantization=Quantization(sys.argv[2]),
    shapes=Shapes(context=32, prefill=8),
)
assert "torchtune" not in sys.modules and logging.getLogger().level == level
"""


def delegates(path):
    plans = pte.deserialize_pte_binary(path.read_bytes()).program.execution_plan
    return {plan.name: len(plan.delegates) for plan in plans if plan.delegates}


def test_export_needs_nothing_of_the_legacy_flow(miniature, tmp_path):
    command = [sys.executable, "-c", WITHOUT_LEGACY, miniature.pretrained, miniature.calibration, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=600)
    assert done.returncode == 0, done.stderr[-2000:]
    assert delegates(tmp_path / "text_decoder.pte") == {"kv_forward": 1, "prefill_forward": 1}


@pytest.mark.native
@pytest.mark.slow
def test_the_examples_of_the_guide_run(miniature, tmp_path, monkeypatch):
    monkeypatch.setattr(layouts, "LAYOUTS", dict(layouts.LAYOUTS))
    # A folder at the path of a repo id is taken in place of the repo.
    shutil.copytree(miniature.pretrained, tmp_path / "HuggingFaceTB/SmolLM2-135M-Instruct")
    with contextlib.chdir(tmp_path):
        exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    programs = [tmp_path / "out" / soc / "text_decoder.pte" for soc in ("", "SM8650", "SM8750")]
    assert [list(delegates(each)) for each in programs] == [
        ["kv_forward", "prefill_forward"],
        *[["kv_forward"]] * 2,
    ]


def test_the_guide_names_real_functions_and_cases():
    cases = {
        n for file in ROOT.glob("golden/*.toml") for n in tomllib.loads(file.read_text()).get("cases", ())
    }
    rows = re.findall(r"^\| .+ \| `([\w.]+)\.(\w+)` \| (.+) \|$", PAGE.partition("## Capabilities")[2], re.M)
    assert len(rows) > 20
    for module, function, named in rows:
        assert hasattr(importlib.import_module(f"lowering.{module}"), function)
        assert set(re.findall(r"`(.+?)`", named)) <= cases


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"backend": "gpu"}, "quantization=None"), ({"online_prepare": True}, "kv mode")],
)
def test_what_lowering_would_refuse_is_refused_before_calibration(source, tmp_path, fields, message):
    target = lowering.Target(**fields)
    with pytest.raises(LoweringError, match=message):
        lowering.export_llm(
            source, tmp_path, quantization=Quantization("unread.json"), shapes=Shapes(), target=target
        )


def test_a_folder_that_cannot_be_made_is_refused_first(source):
    with pytest.raises(LoweringError, match="cannot be made"):
        lowering.export_llm(source, source.params / "out", quantization=Quantization("unread.json"))


def test_every_public_name_resolves():
    assert all(getattr(lowering, name) is not None for name in dir(lowering))
    assert not hasattr(lowering, "export_everything")


@pytest.mark.native
def test_a_graph_that_qnn_cannot_compile_names_the_operator(miniature, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("lowering.llm.rotary.needs_matmul", lambda *_: False)
    source, quantization = (
        lowering.Source("smollm2_135m", miniature.pretrained),
        Quantization(miniature.calibration),
    )
    with pytest.raises(
        lowering.CompilerError, match=r"failed on q::ConvLayer\S+, which it made from aten_"
    ) as raised:
        lowering.export_llm(source, tmp_path, quantization=quantization)
    assert "\n" not in str(raised.value) and "could not create op" in capfd.readouterr().err
    assert list(tmp_path.iterdir()) == []
