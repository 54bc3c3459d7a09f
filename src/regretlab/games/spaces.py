"""The sequences of utilities that a search chooses from."""

from itertools import groupby

import numpy as np

from regretlab.core.arrays import Floats, as_count
from regretlab.core.wording import count_of
from regretlab.games.sequences.phases import Phases
from regretlab.search.coordinates import Centred, Signed, Small
from regretlab.search.space import Parameters, Space, gathered, several


class PhaseSpace(Space):
    """A search space of sequences of utilities in [0, 1], which do not depend on the play.

    There are `actions` actions and `phases` phases. In a phase, each action but the first earns
    (1 + lead ± swing) / 2, within [0, 1], and the sign alternates. The first earns 1 less the mean
    of the others. The benchmark may change its action `changes` times.
    """

    def __init__(self, horizon: int, actions: int = 2, phases: int = 3, changes: int = 0) -> None:
        self.horizon = as_count("horizon", horizon)
        self.changes = as_count("changes", changes, least=0)
        phases = as_count("phases", phases, most=20)
        count = phases * (as_count("actions", actions, least=2, most=20) - 1)
        super().__init__(
            horizon,
            several("length", phases, Small(horizon))
            | several("lead", count, Signed(horizon))
            | several("swing", count, Centred()),
        )

    def instance(self, parameters: Parameters) -> Phases:
        lengths = gathered(parameters, "length")
        leads, swings = (
            gathered(parameters, kind).reshape(len(lengths), 1, -1) for kind in ("lead", "swing")
        )
        others = np.clip((1 + leads + np.array([[1], [-1]]) * swings) / 2, 0, 1)
        cycles = np.concatenate([1 - others.mean(axis=2, keepdims=True), others], axis=2)
        return Phases(self.horizon, lengths, cycles, self.changes)

    def describe(self, parameters: Parameters) -> str:
        phases, parts = self.instance(parameters), []
        played = [
            (_in_words(cycle[:rounds]), rounds)
            for cycle, rounds in zip(phases.cycles, phases.rounds.tolist(), strict=True)
            if rounds
        ]
        for words, equal in groupby(played, lambda each: each[0]):
            parts.append(f"{words} for {count_of(sum(rounds for _, rounds in equal), 'round')}")
        return f"utilities {', then '.join(parts)}"


def _in_words(cycle: Floats) -> str:
    """Six digits, because a lead may be as small as 1 / horizon."""
    rows = dict.fromkeys(", ".join(f"{utility:.6g}" for utility in row) for row in cycle)
    return " and ".join(f"({row})" for row in rows) + " in turn" * (len(rows) > 1)
