"""The command line, the pytest plugin, the Python API and the renderers."""
