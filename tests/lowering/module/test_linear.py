import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

torch = lazy_module("torch")
nn = lazy_module("torch.nn")


def count(module, kind):
    return sum(type(layer) is kind for layer in module.modules())


@pytest.mark.parametrize("leading", [(), (1,), (3,), (2, 3), (2, 1, 3)])
@pytest.mark.parametrize("bias", [True, False])
def test_result_is_unchanged_at_any_rank(leading, bias):
    linear, x = nn.Linear(6, 4, bias=bias), torch.rand(*leading, 6)
    torch.testing.assert_close(lowering.linear_to_conv2d(linear)(x), linear(x))


def test_every_container_is_reached_and_the_original_is_left_alone():
    model = nn.ModuleDict({"a": nn.Sequential(nn.Linear(2, 2)), "b": nn.ModuleList([nn.Linear(2, 2)])})
    state = torch.get_rng_state()
    converted = lowering.linear_to_conv2d(model)
    assert (count(converted, nn.Linear), count(converted, nn.Conv2d), count(model, nn.Linear)) == (0, 2, 2)
    assert not {p.data_ptr() for p in model.parameters()} & {p.data_ptr() for p in converted.parameters()}
    assert torch.equal(state, torch.get_rng_state())


def test_a_layer_used_twice_stays_one_layer():
    linear = nn.Linear(2, 2)
    first, second = lowering.linear_to_conv2d(nn.Sequential(linear, linear))
    assert first is second


def test_a_parent_may_read_the_weights_itself():
    with torch.no_grad():
        layer, x = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True).eval(), torch.rand(1, 3, 8)
        converted = lowering.linear_to_conv2d(layer)
        assert count(converted, nn.Conv2d) == 2
        torch.testing.assert_close(converted(x), layer(x))


def test_a_module_with_no_linear_is_refused():
    with pytest.raises(LoweringError, match=r"ReLU holds no nn\.Linear"):
        lowering.linear_to_conv2d(nn.ReLU())
