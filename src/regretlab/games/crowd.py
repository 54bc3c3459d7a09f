"""The rounds of a game with many players, any of whom may be replaced."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers
from regretlab.games.protocol import Policy, Setting, Start
from regretlab.games.seat import Seat
from regretlab.jit.compiling import compiled


class Replacements(NamedTuple):
    """Before which round, and in which slot, each newcomer arrives. They are in that order."""

    rounds: Integers
    slots: Integers


def draw_replacements(players: int, horizon: int, turnover: float, rng: Generator) -> Replacements:
    """Before each round but the first, replace each slot with probability `turnover`, p."""
    chances = (horizon - 1) * players
    hits = np.sort(rng.choice(chances, rng.binomial(chances, turnover), replace=False))
    return Replacements(hits // players + 1, hits % players)


class Game(Protocol):
    """The rules of one round."""

    def settle(self, actions: Integers) -> float:
        """Take an action for each player, and return the welfare or the total cost."""

    def write_utilities(self, utilities: Floats, player: int) -> None:
        """What each action would have earned against the others' actions just settled."""

    def replace(self, slot: int, newcomer: int) -> None:
        """Give `slot` to the newcomer of this number."""


@compiled
class Crowd:
    """A learner in each slot. A newcomer starts afresh, unless learners are `stale`."""

    def __init__(
        self,
        game: Game,
        settings: Sequence[Setting],
        start: Start,
        replacements: Replacements,
        rng: Generator,
        stale: bool = False,
    ) -> None:
        self.game = game
        self.seats = [Seat(start, setting, rng) for setting in settings]
        self.rounds, self.slots = replacements
        self.rng = rng
        self.stale = bool(stale)
        self.actions = np.zeros(len(settings), dtype=np.int64)
        self.newcomers = 0
        self.total = 0.0
        self.regret_of_departed = 0.0

    @property
    def policy(self) -> Policy:
        """Whom an error names. All slots run the same class."""
        return self.seats[0].policy

    def play_round(self, round_index: int) -> None:
        while self.newcomers < len(self.rounds) and self.rounds[self.newcomers] == round_index:
            slot = self.slots[self.newcomers]
            self.game.replace(slot, self.newcomers)
            self.regret_of_departed += self.seats[slot].regret()
            self.seats[slot].clear_record()
            if not self.stale:
                self.seats[slot].policy.reset()
            self.newcomers += 1

        for player in range(len(self.seats)):
            self.seats[player].choose()
            self.actions[player] = self.seats[player].draw(self.rng.random())
        self.total += self.game.settle(self.actions)
        for player in range(len(self.seats)):
            self.game.write_utilities(self.seats[player].utilities, player)
            self.seats[player].settle()

    def regret(self) -> float:
        """The realised regrets of all who ever played, each over its own stay."""
        return float(self.regret_of_departed + sum(seat.regret() for seat in self.seats))
