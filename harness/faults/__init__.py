"""Real changes to a flow, a runner or a file, which prove that the harness notices."""
