"""Random streams. Each comes from names and indices, so no number depends on how jobs are cut."""

import hashlib
import json
import random
from typing import Any, Literal

import numpy as np
from numpy.random import Generator

from regretlab.pipeline.store.draws import Draw


def stream_seed(
    root_seed: int, experiment: str, seed: int, role: Literal["instance", "world", "policy"]
) -> int:
    """A 63-bit seed. It ignores size and algorithm, so that all of them share their randomness."""
    digest = hashlib.sha256(json.dumps([root_seed, experiment, seed, role]).encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1


def generator(seed: int) -> Generator:
    """A generator with this seed. The global ones are seeded too, for a plug-in that uses them."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    return np.random.default_rng(seed)


def draw_instance(instance: Any, root_seed: int, experiment: str, seed: int, point: int) -> Draw:
    rng = generator(stream_seed(root_seed, experiment, seed, "instance"))
    found = {} if instance is None else instance.draw(rng)
    drawn = {name: np.array(values) for name, values in found.items()}
    return Draw(seed, point, stream_seed(root_seed, experiment, seed, "world"), drawn)
