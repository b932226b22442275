"""A decoder's bundle and IO types, with sizes that tell its tensors apart."""

import torch

from lowering import Bundle, IoTypes

ACTIVATION, CACHE = torch.uint16, torch.uint8
TYPES = IoTypes(activations=ACTIVATION, caches=CACHE)
META = {
    "get_max_batch_size": 1,
    "get_ar_len": 3,
    "get_max_context_len": 20,
    "get_head_dim": 8,
    "get_global_head_dim": 12,
    "get_vocab_size": 50,
    "get_context_size": 7,
}
BUNDLE = Bundle(torch.nn.Identity(), (), META, cache_shapes=((1, 2, 8, 17),))
