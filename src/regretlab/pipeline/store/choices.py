"""Reading what the tune stage chose."""

import numpy as np
import pyarrow as pa


def choices_in(table: pa.Table) -> list[int]:
    """The index of the best candidate in each trial of a seed."""
    trials = len(set(table["point"].to_pylist()))
    return list(np.reshape(table["is_best"].to_pylist(), (trials, -1)).argmax(axis=1).tolist())
