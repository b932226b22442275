"""Asks for two shards, setting the passes' dependencies as ExecuTorch's llama.py sets them."""

import torch
from executorch.backends.qualcomm._passes import FoldQDQ, TagQuantIO
from executorch.backends.qualcomm._passes.qnn_pass_manager import get_qnn_pass_manager_cls
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from executorch.extension.llm.custom_ops.model_sharding import get_split_graph_pass
from torch import nn

model = nn.Sequential()
model.layers = nn.Sequential(nn.Linear(8, 8), nn.Linear(8, 8))
manager = get_qnn_pass_manager_cls()
passes, after = manager.get_capture_program_passes(), manager.get_passes_dependency_for_capture_program()
split, passes_of_split = get_split_graph_pass(2, shares=2)
passes[split] = passes_of_split
after |= {split: [FoldQDQ], TagQuantIO: [split]}

options = utils.generate_htp_compiler_spec(use_fp16=True, use_multi_contexts=True)
specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
edge = utils.to_edge_transform_and_lower_to_qnn(
    model,
    (torch.ones(1, 8),),
    specs,
    passes_job=passes,
    dep_table=after,
    skip_node_op_set={"llama.fallback.default"},
)
edge.to_executorch().save("two_shards.pte")
