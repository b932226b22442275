"""The command line of ExecuTorch's llama.py, carried out by this package. `qnn-lower` is its program."""
