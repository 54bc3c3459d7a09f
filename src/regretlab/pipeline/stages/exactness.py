"""An experiment without seeds is judged as exact, so it must be shown not to be random."""

from collections.abc import Callable, Iterator
from typing import Any

from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.pipeline.stages.randomness import GLOBAL_GENERATORS, agree, state_of
from regretlab.pipeline.stages.trials import Outcome, Runner
from regretlab.pipeline.store.draws import Draw
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.study.plan import Call

# An event with a chance of one in five then shows in all but 1 of 1,000 experiments.
_OTHER_SEEDS = 31


def run_exactly(
    job: Job, runner: Runner, instance: Call | None, policy: Call | None, draw: Draw
) -> Outcome:
    """Run a trial. If it used anything random, other seeds must give the same numbers."""
    read: list[str] = []
    watched = draw._replace(drawn=_Watched(draw.drawn, lambda name: read.append(name)))
    streams = runner.streams(draw)
    states = [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]
    outcome = runner.run(instance, policy, watched, streams)
    has_drawn = states != [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]

    # A user's code may make a generator of its own, so it is run twice in any case.
    is_users = bool(job.users_modules)
    for seed in range(1, 1 + (_OTHER_SEEDS if has_drawn or read else is_users)):
        other = runner.draw(instance, seed, draw.point)
        is_due = has_drawn or (seed == 1 and is_users) or not agree(other.drawn, draw.drawn)
        if is_due and not agree(outcome.values, runner.run(instance, policy, other).values):
            raise InputError(
                "this experiment is random, so it needs the key 'seeds': "
                f"two runs differ at sweep point {draw.point + 1}"
            )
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
