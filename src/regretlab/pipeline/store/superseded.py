"""Deleting the run files that other blocks of seeds have replaced."""

from pathlib import Path

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import Recipe, read_provenance


def remove_superseded_runs(table: Job, folder: Path) -> None:
    """Call it once the table is stored. A file goes only if all its seeds were run anew."""
    current = {run.name for run in table.inputs}
    for case in table.plan.experiments[table.name]:
        paths = (folder / layout.RUNS / case.name / key for key in case.methods)
        for path in (path for each in paths for path in each.glob("*.parquet")):
            name = f"{case.name}/{path.parent.name}/{path.stem}"
            if name not in current and _is_superseded(path, name, table.recipe, case.seeds or 1):
                path.unlink()
                (folder / layout.LOG.format(stage="simulate", name=name)).unlink(missing_ok=True)


def _is_superseded(path: Path, name: str, table: Recipe, seeds: int) -> bool:
    try:
        found = read_provenance(path)
    except InputError:  # It is someone else's, or of a later format.
        return False
    if found is None or "last_seed" not in found.settings:
        return False
    # Under any other name, it is a copy that someone made.
    own_name = "{experiment}/{algorithm}/{first_seed}-{last_seed}".format_map(found.settings)
    is_covered: bool = found.settings["last_seed"] < seeds
    return is_covered and (own_name, found.scale, found.seed) == (name, table.scale, table.seed)
