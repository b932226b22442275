"""NAME stock|new FILE: exports a well-known model at 8a8w, as a user's script would, and prints its seconds.

They are those from the loaded model to the file, and those of Qualcomm's compiler.
"""

import sys
import time
from pathlib import Path

import compiler_clock
import torch
import transformers

name, flow, out = sys.argv[1:]
if flow == "new":
    from lowering import Graph, Scheme, lower_module, quantize_module
else:
    from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
    from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
    from executorch.backends.qualcomm.utils import utils
    from executorch.exir import ExecutorchBackendConfig
    from torchao.quantization.pt2e import MinMaxObserver
    from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class First(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, *inputs):
        return self.model(*inputs)[0]


def pretrained(repo):
    return transformers.AutoModel.from_pretrained(repo, attn_implementation="eager")


def resnet():
    config = transformers.ResNetConfig(layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512])
    return transformers.ResNetForImageClassification(config)


MODELS = {
    "resnet-18": (resnet, lambda: (torch.randn(1, 3, 224, 224),)),
    "minilm": (
        lambda: pretrained("sentence-transformers/all-MiniLM-L6-v2"),
        lambda: (torch.randint(1000, 9000, (1, 64), dtype=torch.int32), torch.ones(1, 64)),
    ),
    "vit": (lambda: pretrained("google/vit-base-patch16-224"), lambda: (torch.randn(1, 3, 224, 224),)),
    "whisper": (lambda: pretrained("openai/whisper-tiny").encoder, lambda: (torch.randn(1, 80, 3000),)),
}


def new(model, samples):
    lower_module(quantize_module(Graph(model, samples[0]), samples, scheme=Scheme("8a8w"))).save(out)


def stock(model, samples):
    quantizer = QnnQuantizer(soc_model=QcomChipset.SM8650)
    quantizer.set_default_quant_config(
        QuantDtype.use_8a8w, is_conv_per_channel=True, is_linear_per_channel=True, act_observer=MinMaxObserver
    )
    observed = prepare_pt2e(torch.export.export(model, samples[0], strict=True).module(), quantizer)
    with torch.no_grad():
        for sample in samples:
            observed(*sample)
    htp = utils.generate_htp_compiler_spec(use_fp16=False)
    specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, htp)
    edge = utils.to_edge_transform_and_lower_to_qnn(convert_pt2e(observed), samples[0], specs)
    config = ExecutorchBackendConfig(segment_alignment=utils.get_qnn_context_binary_alignment())
    Path(out).write_bytes(edge.to_executorch(config).buffer)


torch.manual_seed(0)
load, draw = MODELS[name]
model, samples, compiling = First(load()).eval(), [draw(), draw()], compiler_clock.started()
started = time.perf_counter()
{"new": new, "stock": stock}[flow](model, samples)
print("seconds:", time.perf_counter() - started, sum(compiling))
