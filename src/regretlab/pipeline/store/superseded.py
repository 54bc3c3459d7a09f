"""Deleting the files of draws and runs that other blocks of seeds have replaced."""

from pathlib import Path

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import Recipe, read_provenance


def remove_superseded_blocks(table: Job, folder: Path) -> None:
    """Call it once the table is stored. A file goes only if all its seeds were made anew."""
    current = {job.name for run in table.inputs for job in (run, *run.draws)}
    for case in table.plan.experiments[table.name]:
        places = [("simulate", layout.RUNS, f"{case.name}/{key}") for key in case.methods]
        for stage, place, owner in [("generate", layout.INSTANCES, case.name), *places]:
            for path in (folder / place / owner).glob("*.parquet"):
                name, seeds = f"{owner}/{path.stem}", case.seeds or 1
                if name not in current and _is_superseded(path, name, table.recipe, seeds):
                    path.unlink()
                    (folder / layout.LOG.format(stage=stage, name=name)).unlink(missing_ok=True)


def _is_superseded(path: Path, name: str, table: Recipe, seeds: int) -> bool:
    try:
        found = read_provenance(path)
    except InputError:  # It is someone else's, or of a later format.
        return False
    if found is None or "last_seed" not in found.settings:
        return False
    # Under any other name, it is a copy that someone made.
    owner = "{experiment}/{algorithm}" if "algorithm" in found.settings else "{experiment}"
    own_name = (owner + "/{first_seed}-{last_seed}").format_map(found.settings)
    is_covered: bool = found.settings["last_seed"] < seeds
    return is_covered and (own_name, found.scale, found.seed) == (name, table.scale, table.seed)
