"""Draw each instance once, for all algorithms to face."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.pipeline.stages.randomness import StrayGenerators
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.streams import generator, stream_seed
from regretlab.pipeline.store.draws import Draw, as_tables
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.study.plugins import build


def run(job: Job, folder: Path) -> None:
    store_result(job, folder, as_tables(_draw_all(job)))


def draw(job: Job, instance: Any, seed: int) -> Drawn:
    experiment = job.recipe.settings["experiment"]
    rng = generator(stream_seed(job.recipe.seed, experiment, seed, "instance"))
    found = {} if instance is None else instance.draw(rng)
    return {name: np.array(values) for name, values in found.items()}


def _draw_all(job: Job) -> Iterator[Draw]:
    strays = StrayGenerators(job)
    instances = build(job.recipe.settings["instances"])
    kinds = None
    for seed in range(job.recipe.settings["seeds"] or 1):
        world_seed = stream_seed(job.recipe.seed, job.name, seed, "world")
        for point, instance in enumerate(instances):
            drawn = strays.checked(functools.partial(draw, job, instance, seed))
            kinds = _check_kinds(drawn, kinds, type(instance).__name__)
            yield Draw(seed, point, world_seed, drawn)


def _check_kinds(drawn: Drawn, earlier: dict[str, Any] | None, owner: str) -> dict[str, Any]:
    kinds = {name: array.dtype for name, array in drawn.items()}
    if earlier not in (None, kinds):
        raise InputError(f"{owner}.draw must always return the same names and types of number")
    for name, kind in kinds.items():
        if kind.kind not in "biuf":
            raise InputError(f"{owner}.draw must return arrays of numbers, and {name!r} is {kind}")
    return kinds
