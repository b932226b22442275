"""Times Qualcomm's compiler inside an export."""

import sys
import time


def started():
    """A list that gains the seconds of each compilation. Call it after ExecuTorch's backend is imported."""
    manager = sys.modules["executorch.backends.qualcomm.python.PyQnnManagerAdaptor"].QnnManager
    compile_, seconds = manager.Compile, []

    def timed(*arguments):
        before = time.perf_counter()
        result = compile_(*arguments)
        seconds.append(time.perf_counter() - before)
        return result

    manager.Compile = timed
    return seconds
