"""ExecuTorch's legacy flows, with their adaptations and repairs. This folder can be deleted whole."""
