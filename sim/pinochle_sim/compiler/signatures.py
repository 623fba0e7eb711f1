"""The types of the arguments that compiled functions take."""

from typing import Any

import numpy as np
from numba import from_dtype, types

INTEGER, REAL, TRUTH = types.int64, types.float64, types.boolean


def array(kind: type[np.generic], dimensions: int) -> Any:
    """A contiguous array."""
    return types.Array(from_dtype(np.dtype(kind)), dimensions, "C")


TABLE = (array(np.int32, 2), array(np.int32, 1))
"""A table's cells, and what its lanes share."""
