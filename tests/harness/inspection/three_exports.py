"""A user's export script, which knows nothing of qnn-parity. Two of its three models are spoilt."""

from pathlib import Path

import torch
from executorch.backends.qualcomm.builders.node_visitor_manager import _node_visitor_dict
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class Residual(torch.nn.Module):
    def __init__(self, outlier: float) -> None:
        super().__init__()
        self.stem = torch.nn.Conv2d(3, 8, 3)
        self.block = torch.nn.Conv2d(8, 8, 1)
        self.head = torch.nn.Conv2d(8, 4, 1)
        # One channel that nothing reads, but whose range all the others must share.
        self.block.bias.data[0] = outlier
        self.head.weight.data[:, 0] = 0

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        features = self.stem(image)
        return self.head(features + self.block(features))


def export(name: str, outlier: float = 0.0) -> None:
    torch.manual_seed(0)
    inputs = (torch.randn(1, 3, 8, 10),)
    observed = prepare_pt2e(torch.export.export(Residual(outlier).eval(), inputs).module(), QnnQuantizer())
    observed(*inputs)
    options = utils.generate_htp_compiler_spec(use_fp16=False)
    specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
    edge = utils.to_edge_transform_and_lower_to_qnn(convert_pt2e(observed), inputs, specs)
    Path(f"{name}.pte").write_bytes(edge.to_executorch().buffer)


def spoil_the_add_builder() -> None:
    add = _node_visitor_dict["aten.add.Tensor"]
    define = add.define_node

    def without_zero_point(builder: object, node: torch.fx.Node, wrappers: object) -> object:
        node.meta["quant_attrs"] = node.meta["quant_attrs"] | {"zero_point": 0}
        return define(builder, node, wrappers)

    add.define_node = without_zero_point


if __name__ == "__main__":
    export("healthy")
    export("outlier", outlier=500.0)
    spoil_the_add_builder()
    export("builder")
