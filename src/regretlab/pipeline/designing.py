"""Finding a fixed design that will decide a claim. See docs/measure.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from regretlab.core.arrays import Floats, as_number
from regretlab.core.errors import FailedRunError, InputError, unknown_name
from regretlab.core.wording import printable, readable
from regretlab.pipeline.stages.scouting import Scout, as_table
from regretlab.pipeline.study.cases import chosen_cases, sizes_of
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.ladders import ladder_of
from regretlab.pipeline.study.plan import Case, Check
from regretlab.pipeline.study.planning import cases_of, modules_of, resolve_entry
from regretlab.pipeline.study.plugins import allow_imports_beside
from regretlab.pipeline.study.references import check_case
from regretlab.pipeline.study.schema.experiments import Tailored
from regretlab.pipeline.study.schema.fields import written
from regretlab.pipeline.study.settings import read_settings
from regretlab.verdicts import ratio, sequential
from regretlab.verdicts.fixing import REHEARSALS, rehearse
from regretlab.verdicts.gate import FEWEST_SEEDS, gate_failure
from regretlab.verdicts.growing import Runs, grow
from regretlab.verdicts.sequential import Planner, Reading

_ENDINGS = {
    "budget": "The budget allowed no further stage; raise --budget.",
    "limit": "The limit on sizes was reached.",
    "interrupted": "It was interrupted.",
}


@dataclass
class Design:
    instance: str
    keys: dict[str, Any] = field(default_factory=dict)
    """`sweep` and `seeds`. It is empty if no design was found."""
    notes: list[str] = field(default_factory=list)


def design_claim(
    name: str, study: Path | None, budget: float, seed: int | None, show: Callable[[str], None]
) -> tuple[str, bool]:
    """The YAML of a design for each instance, and whether all have one. They share the budget."""
    budget = as_number("--budget", budget, "positive")
    root_seed, catalogue = read_settings({"seed": seed}).seed, Catalogue(study)
    allow_imports_beside(None if study is None else str(study.resolve()), modules_of(catalogue))
    check = _check_of(catalogue, name)
    experiment = catalogue.experiments[check.experiment]
    with catalogue.placing_entry(name):
        cases = chosen_cases(cases_of(catalogue, check.experiment, "default"), check.instances)
    # A search chooses its instances size by size, so its sizes cannot be designed beforehand.
    if not (cases := [case for case in cases if not case.search]):
        raise InputError(f"{name} is judged only on searched instances, which take no design")
    folder, scouts = catalogue.folder_of(check.experiment), []
    for case in cases:
        with catalogue.placing_experiment(check.experiment):
            check_case(case)
        with catalogue.placing_entry(name):
            own = experiment.on_each_instance()[case.instance]
            scouts.append(Scout(check, ladder_of(case, own, check.against, folder), root_seed))

    designs: list[Design] = []
    for case, scout in zip(cases, scouts, strict=True):
        design, spent = _design(case, scout, budget / (len(cases) - len(designs)), show)
        designs.append(design)
        budget = max(budget - spent, 1e-9)
        if _ENDINGS["interrupted"] in design.notes:
            break
    for design in designs:
        if design.instance and design.keys:
            block = experiment.instances[design.instance]
            kept = written(block) if isinstance(block, Tailored) else {"instance": written(block)}
            design.keys = kept | design.keys
    found = sum(bool(design.keys) for design in designs)
    return _as_yaml(name, check, designs), found == len(cases)


def _check_of(catalogue: Catalogue, name: str) -> Check:
    if name not in catalogue.entries:
        advice = "" if catalogue.study else " (a claim of your own needs --study)"
        raise InputError(unknown_name("claim", name, catalogue.entries) + advice)
    checks = resolve_entry(catalogue, name).checks
    if not checks:
        raise InputError(f"{name} is a figure, so there is nothing to decide")
    if checks[0].kind not in ("rate", "limit"):
        raise InputError(
            f"{name} is a bound at given sizes, so there are none to choose; "
            "if it is inconclusive, give reproduce more --seeds"
        )
    return checks[0]


def _design(
    case: Case, scout: Scout, budget: float, show: Callable[[str], None]
) -> tuple[Design, float]:
    check, ladder, is_exact = scout.check, scout.ladder, case.seeds is None
    sizes = sizes_of(ladder.case(len(ladder.rungs)), check.against)
    runs, design = Runs(sizes.tolist()), Design(case.instance)

    def table(points: int = len(sizes)) -> Floats:
        """A stage that was cut short loses its last size, rather than the others' seeds."""
        fewest = 1 if is_exact else max(FEWEST_SEEDS, runs.counts[0] // 2)
        columns = [column for column in runs.values[:points] if len(column) >= fewest]
        return as_table(columns) if columns else np.empty((0, 0))

    def read() -> Reading:
        return Reading.of(scout.judge(table(), sequential.THRESHOLD))

    def show_instance(text: str) -> None:
        show(f"{case.name}: {text}")

    try:
        planner = Planner(len(sizes), is_exact, taper=1)
        ending = grow(runs, planner, budget, scout.make, read, show_instance)
        reached, cause = table(), _ENDINGS.get(ending, "")
    except (FailedRunError, InputError) as error:
        cause = f"A run failed at size {sizes[scout.place]:,.10g}: {error}"
        is_own_size = sizes[scout.place] <= sizes_of(case, check.against).max()
        if is_own_size and isinstance(error, InputError):
            raise InputError(f"{case.name}: a{cause[1:]}") from None
        reached, ending = table(scout.place), "limit"

    seeds, points = reached.shape[:2]
    if failure := gate_failure(sizes[:points], None, check.short_range):
        design.notes = [f"No design: {failure}.", cause]
        return design, runs.spent
    judgement = scout.judge(reached, sequential.THRESHOLD)
    judgement = sequential.unless_shaky(judgement, runs.readings, ending)
    scope = f"on {points} sizes up to {sizes[points - 1]:,.10g}" + f", {seeds:,} seeds" * (
        seeds > 1
    )
    if not (answer := Reading.of(judgement).answer):
        design.notes = [f"No design: still inconclusive {scope}.", judgement.reason, cause]
        return design, runs.spent

    design.keys, design.notes = {"sweep": ladder.sweep(points)}, [f"Expect {answer}, as {scope}."]
    if not is_exact:
        seeds, agreeing = rehearse(
            seeds, answer, lambda rows: Reading.of(scout.judge(reached, ratio.THRESHOLD, rows))
        )
        design.keys["seeds"] = seeds
        design.notes.append(f"{agreeing} of {REHEARSALS} resamples of this design agree.")
    costs = runs.unit_costs()[points - 1 if case.along else 0 : points]
    design.notes.append(f"The claim's runs take about {readable(seeds * sum(costs), 2)} CPU s.")
    if cause:
        design.notes += ["The verdict has not survived all its further sizes.", cause]
    return design, runs.spent


def _as_yaml(name: str, check: Check, designs: Sequence[Design]) -> str:
    lines = [f"# {name}: keys for the experiment {check.experiment}"]
    lines += ["instances:"] * any(design.instance and design.keys for design in designs)
    for design in designs:
        keys = {design.instance: design.keys} if design.instance else design.keys
        notes = [f"On {design.instance}:"] * bool(design.instance and not design.keys)
        own = [f"# {printable(note)}" for note in notes + design.notes if note]
        if design.keys:
            own += yaml.safe_dump(keys, default_flow_style=None, sort_keys=False).splitlines()
        lines += ["  " * bool(design.instance) + line for line in own]
    return "\n".join(lines)
