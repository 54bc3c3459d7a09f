"""Draw each instance of a block of seeds once, for all algorithms to face."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.pipeline.stages.randomness import StrayGenerators
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.streams import draw_instance
from regretlab.pipeline.store.draws import Draw, as_tables
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.winners import instances_of
from regretlab.pipeline.study.plugins import build


def run(job: Job, folder: Path) -> None:
    store_result(job, folder, as_tables(_draw_all(job, folder)))


def _draw_all(job: Job, folder: Path) -> Iterator[Draw]:
    case, strays = job.case, StrayGenerators(job)
    calls, kinds = instances_of(case, folder), None
    for seed in job.seeds:
        for point, call in enumerate(calls):
            # It is made afresh, or what one draw left in it would depend on the block.
            instance = build(call)
            place = job.recipe.seed, case.streams, seed, point
            draw = strays.checked(
                functools.partial(draw_instance, instance, *place), lambda each: each.drawn
            )
            kinds = _check_kinds(draw.drawn, kinds, type(instance).__name__)
            yield draw


def _check_kinds(drawn: Drawn, earlier: dict[str, Any] | None, owner: str) -> dict[str, Any]:
    kinds = {name: array.dtype for name, array in drawn.items()}
    if earlier not in (None, kinds):
        raise InputError(f"{owner}.draw must always return the same names and types of number")
    for name, kind in kinds.items():
        if kind.kind not in "biuf":
            raise InputError(f"{owner}.draw must return arrays of numbers, and {name!r} is {kind}")
    return kinds
