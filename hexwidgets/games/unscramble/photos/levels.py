"""Numbers of any type and range as levels from 0 to 255."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def eight_bit(values: NDArray[Any]) -> NDArray[np.uint8]:
    """`values` as levels from 0 to 255, judging by their range what stands for white."""
    if values.dtype == np.uint8:
        return values
    known = values[np.isfinite(values)] if values.dtype.kind == "f" else values
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    # Filters overshoot a little, and that should not change how floats are read.
    slack = 0.25 if values.dtype.kind == "f" else 0.0
    for white, dimmest in ((1, 0), (255, 16), (65535, 16384)):
        if low >= -slack * white and dimmest <= high <= (1 + slack) * white:
            return _scaled(values, 0, white)
    # A sensor's raw counts fill a sliver of 16 bits, and would come out black.
    if low < high:
        return _scaled(values, low, high)
    return _scaled(values, 0, 255 if high <= 255 else 65535)


def opacity(values: NDArray[Any]) -> NDArray[np.uint8]:
    """Unlike brightness, opacity is never stretched: its least value need not be clear."""
    if values.dtype == np.uint8:
        return values
    high = np.nanmax(values)
    if high < 2:
        return _scaled(values, 0, 1)
    return _scaled(values, 0, 255 if high < 256 else 65535)


def _scaled(values: NDArray[Any], black: float, white: float) -> NDArray[np.uint8]:
    levels = values.astype(np.result_type(values.dtype, np.float32))
    levels -= black
    levels *= 255 / (white - black)
    np.nan_to_num(levels, copy=False)
    return np.asarray(levels.clip(0, 255, out=levels).round(out=levels), dtype=np.uint8)
