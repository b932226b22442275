import pytest
from support import load_modules


@pytest.fixture(scope="module", autouse=True)
def _lazy_modules(request):
    """Loading on first use would import under a test's patches, and show dynamo a proxy for torch."""
    load_modules(vars(request.module))
