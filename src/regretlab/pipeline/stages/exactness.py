"""An experiment without seeds is judged as exact, so it must be shown not to be random."""

from collections.abc import Callable, Iterator
from typing import Any

from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.pipeline.stages import generate
from regretlab.pipeline.stages.randomness import GLOBAL_GENERATORS, agree, state_of
from regretlab.pipeline.stages.streams import stream_seed
from regretlab.pipeline.stages.trials import Outcome, Trial
from regretlab.pipeline.store.draws import Draw
from regretlab.pipeline.study.plugins import build

# An event with a chance of one in five then shows in all but 1 of 1,000 experiments.
_OTHER_SEEDS = 31


def run_exactly(trial: Trial) -> Outcome:
    """Run a trial. If it used anything random, other seeds must give the same numbers."""
    job, draw = trial.job, trial.draw
    settings = job.recipe.settings
    read: list[str] = []
    trial.draw = draw._replace(drawn=_Watched(draw.drawn, lambda name: read.append(name)))
    streams = trial.streams()
    states = [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]
    outcome = trial.run(streams)
    has_drawn = states != [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]

    # A user's code may make a generator of its own, so it is run twice in any case.
    for seed in range(1, 1 + (_OTHER_SEEDS if has_drawn or read else bool(job.users_modules))):
        drawn = generate.draw(job, build(settings["instances"][draw.point]), seed)
        if has_drawn or (seed == 1 and job.users_modules) or not agree(drawn, draw.drawn):
            world_seed = stream_seed(job.recipe.seed, settings["experiment"], seed, "world")
            if not agree(outcome, Trial(job, Draw(seed, draw.point, world_seed, drawn)).run()):
                raise InputError(
                    "this experiment is random, so it needs the key 'seeds': "
                    f"two runs differ at sweep point {draw.point + 1}"
                )
    trial.draw = draw
    return outcome


class _Watched(Drawn):
    """Draws that say when they are read."""

    def __init__(self, drawn: Drawn, on_reading: Callable[[str], None]) -> None:
        self._drawn, self._on_reading = drawn, on_reading

    def __getitem__(self, name: str) -> Any:
        self._on_reading(name)
        return self._drawn[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._drawn)

    def __len__(self) -> int:
        return len(self._drawn)
