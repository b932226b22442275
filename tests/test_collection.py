import os
import subprocess
import sys
from pathlib import Path

COLLECT = """
import sys, pytest

status = pytest.main(["--collect-only", "-qq", "-n0", "-p", "no:cacheprovider"])
print("imported:", sorted({"torch", "executorch.exir", "torchao", "transformers"} & sys.modules.keys()))
sys.exit(status)
"""


def test_collecting_the_suite_imports_no_torch():
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        [sys.executable, "-c", COLLECT],
        cwd=Path(__file__).parents[1],
        env=environment,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[-1] == "imported: []"
