"""Importing this runs one trivial export, so that torch's lazy imports happen once and not in every job."""

import torch
from executorch.exir import to_edge

to_edge(torch.export.export(torch.nn.Identity(), (torch.zeros(1),))).to_executorch()
