"""Run one algorithm on a block of seeds, at every size, from the stored draws.

A row is `seed`, `point`, `metric`, `value`, and `failure`, which says why a failed run ended.
"""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from regretlab.core.both_ways import comparing_both_ways
from regretlab.core.errors import FailedRunError, InputError, PolicyError
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.measurements import FAILED
from regretlab.pipeline.plugins import build, fill_in, resolve, starter
from regretlab.pipeline.stages import generate
from regretlab.pipeline.stages.generate import Draw, read_draws
from regretlab.pipeline.stages.guards import store_result
from regretlab.pipeline.streams import generator, stream_seed

Row = tuple[int, int, str, float, str | None]

_SCHEMA = pa.schema(
    {
        "seed": pa.int64(),
        "point": pa.int64(),
        "metric": pa.string(),
        "value": pa.float64(),
        "failure": pa.string(),
    }
)
_GROUP_ROWS = 250_000


def run(job: Job, folder: Path) -> None:
    with comparing_both_ways():
        store_result(job, folder, _tables(job, folder))


def _tables(job: Job, folder: Path) -> Iterator[pa.Table]:
    settings = job.provenance.settings
    instances = folder / job.inputs[0].outputs[0]
    rows: list[Row] = []
    for draw in read_draws(instances, settings["first_seed"], settings["last_seed"]):
        if len(rows) >= _GROUP_ROWS:
            yield _as_table(rows)
            rows = []
        rows += _run_trial(job, draw)
        if not settings["is_seeded"] and draw.point == 0:
            _require_deterministic(job, rows)
    yield _as_table(rows)


def _run_trial(job: Job, draw: Draw) -> list[Row]:
    settings = job.provenance.settings
    policy_seed = stream_seed(job.provenance.seed, settings["experiment"], draw.seed, "policy")
    policy_rng, call = generator(policy_seed), settings["calls"][draw.point]
    try:
        # Objects are made afresh, or what one trial left in them would depend on the block.
        instance, policy = build(settings["instances"][draw.point]), call and fill_in(call)
        start = policy and starter(policy.func, **policy.keywords)
        world_rng = np.random.default_rng(draw.world_seed)
        metrics = resolve(settings["trial"])(instance, draw.drawn, start, world_rng, policy_rng)
        return list(_rows(draw, metrics, settings["checkpoints"]))
    except FailedRunError as failure:
        points = range(settings["checkpoints"]) if settings["checkpoints"] else [draw.point]
        return [(draw.seed, point, FAILED, 1.0, str(failure)) for point in points]
    except Exception as error:
        error.add_note(f"seed {draw.seed}, sweep point {draw.point + 1}")
        raise


def _require_deterministic(job: Job, rows: list[Row]) -> None:
    """One random run would be judged as if it were exact, so try another seed."""
    settings = job.provenance.settings
    instance = build(settings["instances"][0])
    again = _run_trial(
        job, generate.draw(instance, job.provenance.seed, settings["experiment"], 1, 0)
    )
    values = [[row[3] for row in each] for each in (rows, again)]
    if len(rows) != len(again) or not np.allclose(values[0], values[1], rtol=1e-9, atol=1e-9):
        raise InputError("this experiment is random, so it needs the key 'seeds'")


def _rows(draw: Draw, metrics: Any, checkpoints: int | None) -> Iterator[Row]:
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
        for point, entry in enumerate(values.tolist(), start=draw.point):
            labelled = (
                [(f"{name}[{index}]", value) for index, value in enumerate(entry)]
                if values.ndim == 2
                else [(name, entry)]
            )
            for label, value in labelled:
                if not math.isfinite(value):
                    raise PolicyError(f"the metric {label!r} is {value}")
                yield draw.seed, point, label, value, None


def _as_table(rows: list[Row]) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=_SCHEMA)
