"""A precision that no model in ExecuTorch's registry uses. Both flows are given this same class."""

from executorch.backends.qualcomm.quantizer.quant_recipe import QuantGranularity, QuantRecipe
from executorch.backends.qualcomm.quantizer.quantizer import QuantDtype
from torchao.quantization.pt2e import MinMaxObserver

from harness.worker.models.registry import example

_Base = example("static_llm_quant_recipe").StaticLLMQuantRecipe


class Uniform8a8w(_Base):  # type: ignore[misc, valid-type]
    """8-bit weights and activations inside the feed-forward blocks. Both flows need 16-bit logits."""

    default_quant_dtype = QuantDtype.use_16a8w

    def __init__(self, verbose: bool = False) -> None:
        super().__init__()
        observed = {"act_observer": MinMaxObserver, "granularity": QuantGranularity.PER_TENSOR}
        self.recipe = QuantRecipe(self.default_quant_dtype, False, verbose=verbose, **observed)
        self.recipe.add_regex({r"feed_forward"}, QuantDtype.use_8a8w, False, **observed)
