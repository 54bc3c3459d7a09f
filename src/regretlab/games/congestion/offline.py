"""The least total cost of a congestion game."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.core.programs import minimise
from regretlab.games.congestion.network import Network


class Routing(NamedTuple):
    cost: float
    loads: Floats


def least_cost(network: Network) -> Routing:
    """A mixed-integer program in the number of like players on each path.

    The k-th user of a resource adds slope (2k - 1) + offset to the total. That rises with k, so a
    variable in [0, 1] for each user is filled in order.
    """
    from scipy import sparse

    groups = Counter(network.paths.values())
    paths = [path for own in groups for path in own]
    users = network.most_users()
    resources = np.repeat(np.arange(len(users)), users)
    ranks = np.arange(len(resources)) - np.repeat(users.cumsum() - users, users)
    increments = network.slopes[resources] * (2 * ranks + 1) + network.offsets[resources]

    uses = sparse.lil_array((len(users), len(paths)))
    for index, path in enumerate(paths):
        uses[list(path), index] = 1
    fills = sparse.eye_array(len(users), format="csc")[:, resources]
    members = sparse.block_diag([np.ones((1, len(own))) for own in groups])
    scale = np.median(increments[increments > 0]) if increments.any() else 1.0
    found = minimise(
        np.concatenate([np.zeros(len(paths)), increments / scale]),
        sparse.hstack([uses, -fills]),
        np.zeros(len(users)),
        equal=(
            sparse.hstack([members, sparse.csr_array((len(groups), len(resources)))]),
            list(groups.values()),
        ),
        bounds=(0, np.append(np.full(len(paths), np.inf), np.ones(len(resources)))),
        is_whole=np.arange(len(paths) + len(resources)) < len(paths),
    )
    if found is None:
        raise SolverError("the program for the least cost failed")
    loads = uses @ np.round(found.x[: len(paths)])
    return Routing(float(loads @ (network.slopes * loads + network.offsets)), loads)
