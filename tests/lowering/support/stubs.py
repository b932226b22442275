"""Components that have a language model's metadata, and a ReLU for a graph."""

from dataclasses import replace

import torch

from lowering import Bundle, Component, IoTypes

TYPES = IoTypes(activations=torch.uint16, caches=torch.uint8)
META = {
    "get_n_layers": 5,
    "get_max_batch_size": 1,
    "get_ar_len": 1,
    "get_max_context_len": 16,
    "get_head_dim": 4,
    "get_vocab_size": 64,
}
FLOAT = Bundle(torch.nn.ReLU(), (torch.ones(1, 4),), META)
QUANTIZED = replace(FLOAT, quantized=True, io_types=TYPES)
DECODER = Component({"kv_forward": QUANTIZED})
EMBEDDING = Component({"tok_embedding_kv_forward": replace(QUANTIZED, io_types=None, meta={})})
ENCODER = Component({"forward": QUANTIZED})
MODEL = {
    "text_decoder": DECODER,
    "tok_embedding": EMBEDDING,
    "vision_encoder": ENCODER,
    "audio_encoder": ENCODER,
    "text_encoder": ENCODER,
    "attention_sink_evictor": DECODER,
}
