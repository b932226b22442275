import json
import pickle
import subprocess
import sys

import pytest

from lowering.deferring import deferred

SOURCE = """
class Shape:
    sides = 3

def area(width, *, height):
    return width * height

OTHER = 5
"""
AFTER_A_DECODER = """
import json, sys
import lowering
from lowering.llm import families
lowering.Graph
families.registry_entry("stories260k")
heavy = "torch._inductor.lowering", "transformers.modeling_utils", "pandas", "scipy.optimize"
before = [name for name in heavy if name in sys.modules]
encoder = families.registry_entry("smolvlm_500m_instruct").vision_encoder.encoder_class
print(json.dumps([before, encoder.forward.__qualname__]))
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "rarely_used.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    yield "rarely_used"
    sys.modules.pop("rarely_used", None)


def test_a_name_imports_its_module_when_it_is_first_used(module):
    with deferred({module: "Shape area"}):
        from rarely_used import Shape, area
    assert module not in sys.modules
    assert area(2, height=3) == 6
    real = sys.modules[module].Shape

    class Square(Shape):
        pass

    assert Square.__bases__ == (real,) and Shape.sides == 3
    assert isinstance(Shape(), real) and isinstance(real(), Shape) and issubclass(Square, Shape)
    assert (
        Shape.__name__ == "Shape" and issubclass(Shape, object) and pickle.loads(pickle.dumps(Shape)) is real
    )


def test_any_other_name_imports_the_module_at_once(module):
    with deferred({module: "area"}):
        from rarely_used import OTHER
    assert OTHER == sys.modules[module].OTHER == 5


def test_a_module_that_is_imported_already_is_left_alone(module):
    real = __import__(module)
    with deferred({module: "area"}):
        from rarely_used import area
    assert area is real.area and sys.modules[module] is real


@pytest.mark.native
def test_a_text_decoder_imports_no_encoder():
    done = subprocess.run([sys.executable, "-c", AFTER_A_DECODER], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == [[], "Idefics3VisionEncoder.forward"]
