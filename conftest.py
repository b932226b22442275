"""Options and markers of this repository's tests. The fixtures come from the plugin."""

from harness.interfaces.plugin import add_options

pytest_plugins = ["pytester"]

MARKERS = {
    "parity": "a case of the matrix, on the real compiler",
    "native": "starts QNN's compiler in the test's own process",
    "slow": "takes minutes, and runs only with --slow",
}


def pytest_addoption(parser):
    add_options(parser, "")
    parser.addoption("--slow", action="store_true", help="also run the tests that take minutes")


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_collection_modifyitems(config, items):
    if not config.option.slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # The matrix holds the longest tests, and fills the cache that the others read.
    items.sort(key=lambda item: not item.get_closest_marker("parity"))
