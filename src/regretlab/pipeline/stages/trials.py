"""One trial: an algorithm at one sweep point and seed."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.errors import FailedRunError, PolicyError
from regretlab.pipeline.stages.streams import generator, stream_seed
from regretlab.pipeline.store.draws import Draw
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.layout import FAILED
from regretlab.pipeline.study.plugins import build, fill_in, resolve, starter

Outcome = dict[tuple[int, str], float]
"""The value of each sweep point and metric."""


class Trial:
    """It may be run more than once, and each run starts from the same seeds."""

    def __init__(self, job: Job, draw: Draw) -> None:
        self.job, self.draw = job, draw
        self.failure: str | None = None
        """Why the run ended, if it did so for a reason of the model."""

    def streams(self) -> tuple[Generator, Generator]:
        """The world's and the policy's."""
        recipe = self.job.recipe
        policy_seed = stream_seed(
            recipe.seed, recipe.settings["experiment"], self.draw.seed, "policy"
        )
        return np.random.default_rng(self.draw.world_seed), generator(policy_seed)

    def run(self, streams: tuple[Generator, Generator] | None = None) -> Outcome:
        settings, draw = self.job.recipe.settings, self.draw
        streams = streams or self.streams()
        call, checkpoints = settings["calls"][draw.point], settings["checkpoints"]
        try:
            # Objects are made afresh, or what one trial left in them would depend on the block.
            instance, policy = build(settings["instances"][draw.point]), call and fill_in(call)
            start = policy and starter(policy.func, **policy.keywords)
            metrics = resolve(settings["trial"])(instance, draw.drawn, start, *streams)
            return dict(_values(metrics, draw.point, checkpoints))
        except FailedRunError as failure:
            self.failure = str(failure)
            points = range(checkpoints) if checkpoints else [draw.point]
            return {(point, FAILED): 1.0 for point in points}
        except Exception as error:
            error.add_note(f"seed {draw.seed}, sweep point {draw.point + 1}")
            raise


def _values(
    metrics: Any, first_point: int, checkpoints: int | None
) -> Iterator[tuple[tuple[int, str], float]]:
    if not isinstance(metrics, Mapping) or not metrics:
        raise PolicyError(f"the trial must return metrics by name, not {metrics!r:.60}")
    for name, reported in metrics.items():
        if not str(name).isidentifier() or name == FAILED:
            raise PolicyError(f"{name!r} cannot be the name of a metric")
        values = np.asarray(reported, dtype=np.float64)
        values = values if checkpoints else values[None]
        if values.ndim not in (1, 2) or len(values) != (checkpoints or 1) or not values.size:
            each = f" for each of {checkpoints} checkpoints" if checkpoints else ""
            raise PolicyError(f"the metric {name!r} must be a number or a vector{each}")
        for point, entry in enumerate(values.tolist(), start=first_point):
            labelled = (
                [(f"{name}[{index}]", value) for index, value in enumerate(entry)]
                if values.ndim == 2
                else [(name, entry)]
            )
            for label, value in labelled:
                if not math.isfinite(value):
                    raise PolicyError(f"the metric {label!r} is {value}")
                yield (point, label), value
