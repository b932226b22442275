"""A few numbers that stand for a whole tensor.

They are random projections. Two tensors' projections lie as far apart, on average, as the tensors do, so a
golden can tell changed or reordered values from the rounding that differs between CPUs.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_COLUMNS = 1024
_ROWS_AT_ONCE = 1024


def uniform(seed: int, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """In [0, 1). Built from integers, so every CPU and every NumPy release gives the same."""
    words = np.random.PCG64(seed).random_raw(int(np.prod(shape)))
    return np.asarray((words >> 11) / 2.0**53).reshape(shape)


def project(tensor: ArrayLike, count: int) -> list[float]:
    flat = np.asarray(tensor).ravel()
    rows = -(-flat.size // _COLUMNS)
    # A value's coefficient is its row's times its column's. Both have mean 0 and variance 1.
    by_column, by_row = (
        np.copysign(0.5 + uniform(seed, (length, count)), uniform(seed + 1, (length, count)) - 0.5)
        / np.sqrt(13 / 12)
        for seed, length in ((0, _COLUMNS), (2, rows))
    )
    total = np.zeros(count)
    for row in range(0, rows, _ROWS_AT_ONCE):
        part = np.nan_to_num(flat[row * _COLUMNS : (row + _ROWS_AT_ONCE) * _COLUMNS]).astype(np.float64)
        part = np.pad(part, (0, -part.size % _COLUMNS)).reshape(-1, _COLUMNS)
        total += (part @ by_column * by_row[row : row + len(part)]).sum(0)
    return [float(value) for value in np.nan_to_num(total)]
