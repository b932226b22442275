"""Precision by module."""

import random

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, Recipe

torch = lazy_module("torch")
names = lazy_module("lowering.tuned.names")


def roundings(recipe, precision="8a8w"):
    """The quantize or dequantize arguments of each operator's result, and of each weight."""
    nn = torch.nn
    model = nn.Sequential(nn.Linear(8, 8), nn.Sequential(nn.Linear(8, 8), nn.GELU()), nn.Linear(8, 2))
    inputs = (torch.linspace(-1, 1, 16).view(2, 8),)
    scheme = lowering.Scheme(precision, recipe=recipe)
    graph = lowering.quantize_module(lowering.Graph(model, inputs), [inputs], scheme=scheme).module.graph
    results = {str(x.args[0]): x.args[1:5] for x in graph.nodes if ".quantize_per_tensor" in str(x.target)}
    return results, {x.name: x.args[1].args[5] for x in graph.nodes if "linear" in str(x.target)}


def test_a_recipe_changes_what_it_names_and_nothing_else(tmp_path):
    recipe = Recipe(activations={"1": 16, "1.1": "float"}, ranges={"0:linear": [-1, 4.1]}, weights={"2": 4})
    (file := tmp_path / "recipe.toml").write_text("\ufeff" + recipe.text(), newline="\r\n")
    assert Recipe.load(file) == recipe
    results, weights = roundings(file)
    assert results["linear"] == (pytest.approx(0.02), 50, 0, 255)
    assert (results["linear_1"][3], results["linear_2"][3]) == (65535, 255)
    assert weights == {"linear": 127, "linear_1": 127, "linear_2": 7}
    assert roundings(None)[0]["linear_1"][3] == 255


@pytest.mark.parametrize("per_channel", [True, False])
@pytest.mark.parametrize("weights", [{}, {"": 16}])
def test_a_channel_with_next_to_no_weights_keeps_its_bias_at_16_bits(weights, per_channel):
    torch.manual_seed(0)
    model, inputs = torch.nn.Conv2d(4, 4, 1).requires_grad_(False), (torch.rand(1, 4, 8, 8),)
    model.weight[: 1 if per_channel else None] *= 1e-5
    model.bias[0] = 2
    recipe = Recipe(activations={"": 16}, weights=weights)
    scheme = lowering.Scheme("8a8w", per_channel=per_channel, recipe=recipe)
    quantized = lowering.quantize_module(lowering.Graph(model, inputs), [inputs], scheme=scheme).module
    torch.testing.assert_close(quantized(*inputs), model(*inputs), atol=0.01, rtol=0)


def test_a_grouped_transposed_convolution_keeps_its_bias_too():
    torch.manual_seed(0)
    model, inputs = (
        torch.nn.ConvTranspose2d(4, 6, 1, groups=2).requires_grad_(False),
        (torch.rand(1, 4, 8, 8),),
    )
    model.bias[1] = 8
    scheme = lowering.Scheme("8a8w", recipe=Recipe(weights={"": 16}))
    quantized = lowering.quantize_module(lowering.Graph(model, inputs), [inputs], scheme=scheme).module
    torch.testing.assert_close(quantized(*inputs), model(*inputs), atol=0.01, rtol=0)


@pytest.mark.parametrize("peak", [3.0, 3.4, 8.158, -8.158, 900.0])
@pytest.mark.parametrize(("precision", "recipe"), [("16a8w", None), ("8a8w", Recipe(activations={"": 16}))])
def test_a_large_bias_keeps_its_sign_at_16_bits(precision, recipe, peak):
    model, inputs = torch.nn.LayerNorm(8).requires_grad_(False), (torch.linspace(-1, 1, 16).view(2, 8),)
    model.bias[3] = peak
    scheme = lowering.Scheme(precision, recipe=recipe)
    quantized = lowering.quantize_module(lowering.Graph(model, inputs), [inputs], scheme=scheme).module
    torch.testing.assert_close(quantized(*inputs), model(*inputs), atol=0.02, rtol=0)


@pytest.mark.parametrize("recipe", [Recipe(activations={"3": 16}), Recipe(weights={"1.1": 8})])
def test_a_name_that_matches_nothing_is_an_error(recipe):
    with pytest.raises(LoweringError, match="the model has no such module"):
        roundings(recipe)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no table"),
        ("format = 2\n[weights]", "format 2"),
        ("[activation]", "has 'activation'"),
        ("[activations]\nhead.dense = 16", "in quotes"),
        ("[activations]\nhead = 12", "give 8 or 16 or 'float'"),
        ("[ranges]\nhead = [3, -3]", "least, largest"),
        ("[ranges]\nhead = [0, nan]", "least, largest"),
        ("weights = 8", "give a table"),
        ("[weights", "cannot be read as TOML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(LoweringError, match=message):
        Recipe.load(tmp_path / "recipe.toml")


@pytest.mark.parametrize("seed", range(20))
def test_patterns_match_just_the_chosen_names(seed):
    modules = ["", "a", "ab", *(f"a.{n}{part}" for n in (1, 10, 2) for part in ("", ".b", ".b.0"))]
    every = [f"{module}:{op}#{n}" for module in modules for op in ("add", "add_") for n in (0, 1, 10)]
    chosen = {name for name in every if random.Random(f"{seed}{name[: seed % 9 + 2]}").random() < 0.5}
    patterns = names.patterns(chosen, every)
    assert {name for name in every if any(names.matches(each, name) for each in patterns)} == chosen
    assert names.patterns({name for name in every if ".b" in name}, every) == ["a.*.b"]
