"""The rounds of a matrix game, and how near they come to an equilibrium."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, extremes
from regretlab.core.trials import (
    Checkpoints,
    Drawn,
    Metrics,
    chosen_checkpoints,
    measure_along,
    reports,
)
from regretlab.games.matrix.instances import MatrixGame, Payoffs, as_payoffs
from regretlab.games.matrix.offline import dominated_rows, gap_of, nash_gap
from regretlab.games.matrix.tables import Tables, tables_of
from regretlab.games.policies.leaders import follow_leader
from regretlab.games.protocol import Policy, Setting, Start
from regretlab.games.seat import Seat
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.rounds import play
from regretlab.jit.vectors import add_scaled, dot, largest


@compiled
class Duel:
    """Two learners. If `watch`, it also keeps their joint play and the largest Nash gap."""

    def __init__(
        self,
        payoffs: Payoffs,
        horizon: int,
        starts: tuple[Start, Start],
        rng: Generator,
        sample: bool,
        watch: bool,
    ) -> None:
        self.row = Seat(starts[0], _setting(payoffs.row, horizon, player=0), rng)
        self.column = Seat(starts[1], _setting(payoffs.column, horizon, player=1), rng)
        self.tables = tables_of(payoffs)
        self.rng = rng
        self.sample, self.watch = bool(sample), bool(watch)
        self.joint = np.zeros_like(payoffs.row)
        self.largest_gap = 0.0
        self.is_rows_turn = True

    @property
    def policy(self) -> Policy:
        """Whom an error names."""
        return self.row.policy if self.is_rows_turn else self.column.policy

    def play_round(self, round_index: int) -> None:
        self.is_rows_turn = True
        self.row.choose()
        self.is_rows_turn = False
        self.column.choose()
        if self.sample:
            self.row.draw(self.rng.random())
            self.column.draw(self.rng.random())
        self.tables.write_utilities(self.row, self.column)
        self.column.settle()
        self.is_rows_turn = True
        self.row.settle()
        if self.watch:
            for action in range(len(self.joint)):
                add_scaled(self.joint[action], self.row.strategy[action], self.column.strategy)
            gap = _gain_on_average(self.row.totals, self.row.counts, round_index + 1)
            gap += _gain_on_average(self.column.totals, self.column.counts, round_index + 1)
            self.largest_gap = max(self.largest_gap, gap)


class PlayScore(NamedTuple):
    regret: float
    """The larger of the two players'."""
    gap: float


class Play(NamedTuple):
    """What `self_play` returns, in the units of the game's payoffs."""

    row_counts: Floats
    """The sum of the row player's strategies."""
    column_counts: Floats
    row_regret: float
    column_regret: float
    gap: float
    """The Nash gap of the average strategies."""
    joint: Floats | None
    """The average of the joint distribution, if it was asked for."""

    @property
    def score(self) -> PlayScore:
        return PlayScore(max(self.row_regret, self.column_regret), self.gap)


def self_play(
    row_payoffs: ArrayLike,
    column_payoffs: ArrayLike,
    rounds: int,
    policy: Start,
    opponent: Start | None = None,
    *,
    sample: bool = False,
    joint: bool = False,
    rng: Generator | None = None,
) -> Play:
    """Play a matrix game for `rounds` rounds, with the learner `policy` as the row player.

    The column player is `opponent`, by default the same learner. `row_payoffs` and `column_payoffs`
    are the two players' tables, both as rows x columns.

    With `sample`, actions are drawn. Otherwise each player faces the other's mixed strategy. With
    `joint`, the average joint distribution is kept too.
    """
    payoffs, rounds = as_payoffs(row_payoffs, column_payoffs), as_count("rounds", rounds)
    starts = policy, opponent or policy
    duel = Duel(payoffs, rounds, starts, rng or np.random.default_rng(), sample, joint)
    play(duel, rounds)
    return _summary(duel, payoffs)


class Counts(NamedTuple):
    """How often each player chose each action in `fictitious_play`."""

    row_counts: Integers
    column_counts: Integers


@compiled
class _BestResponses:
    """`FictitiousPlay`'s rule for both players, without the mixed strategies that it never uses."""

    def __init__(self, payoffs: Payoffs) -> None:
        self.tables = Tables(payoffs)
        self.row_scores, self.column_scores = map(np.zeros, payoffs.row.shape)
        self.row_counts = np.zeros_like(self.row_scores, dtype=np.int64)
        self.column_counts = np.zeros_like(self.column_scores, dtype=np.int64)
        self.row = self.column = 0

    def play_round(self, round_index: int) -> None:
        row, column = self.row, self.column
        self.row_counts[row] += 1
        self.column_counts[column] += 1
        self.row = follow_leader(self.row_scores, self.tables.of_row[column], 1.0, row)
        self.column = follow_leader(self.column_scores, self.tables.of_column[row], 1.0, column)


def fictitious_play(row_payoffs: ArrayLike, column_payoffs: ArrayLike, rounds: int) -> Counts:
    """Run fictitious play for `rounds` rounds, and count each player's actions.

    Both players best-respond at once to the other's counts so far, and ties go to the first action.
    `row_payoffs` and `column_payoffs` are the two players' tables, both as rows x columns.
    """
    responses = _BestResponses(as_payoffs(row_payoffs, column_payoffs))
    play(responses, as_count("rounds", rounds))
    return Counts(responses.row_counts, responses.column_counts)


@reports("regret", "gap", "largest_gap", "current_gap", "dominated", "distance")
def matrix_trial(
    instance: MatrixGame,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Let a learner play itself, and report at each checkpoint T.

    `regret` is the larger of the two players' regrets. `gap` is the Nash gap of the average
    strategies, and `largest_gap` its maximum since T/2 or the instance's last checkpoint, whichever
    is later. `current_gap` is the Nash gap of the next round's strategies, and `dominated` the
    probability that they give to dominated rows. `distance` is the largest difference between joint
    play and the instance's target.
    """
    payoffs, horizon = instance.payoffs, instance.checkpoints[-1]
    duel = Duel(payoffs, horizon, (start, start), policy_rng, instance.sample, watch=True)
    gaps_from: dict[int, float] = {}

    def play_stretch(stop: int, first: int) -> None:
        duel.largest_gap = 0.0
        play(duel, stop, first)
        gaps_from[first] = duel.largest_gap

    def measure(rounds: int) -> Metrics:
        since = max([rounds // 2, *(each for each in instance.checkpoints if each < rounds)])
        row, column = np.asarray(duel.row.policy.strategy()), duel.column.policy.strategy()
        record = _summary(duel, payoffs).score._asdict() | {
            "largest_gap": max(gap for first, gap in gaps_from.items() if first >= since),
            "current_gap": nash_gap(*payoffs, row, column),
            "dominated": row[dominated_rows(payoffs.row)].sum(),
        }
        if instance.target is not None:
            record["distance"] = np.abs(duel.joint / rounds - instance.target).max()
        return record

    checkpoints = chosen_checkpoints(checkpoints, instance.checkpoints, instance.is_along)
    return measure_along(checkpoints, horizon, play_stretch, measure, halves=True)


def _setting(payoffs: Floats, horizon: int, player: int) -> Setting:
    return Setting(horizon, payoffs.shape[player], *extremes(payoffs), player, payoffs)


def _summary(duel: Duel, payoffs: Payoffs) -> Play:
    row, column = duel.row.counts, duel.column.counts
    gap = gap_of(payoffs, row / row.sum(), column / column.sum())
    joint = duel.joint / duel.joint.sum() if duel.watch else None
    return Play(row, column, float(duel.row.regret()), float(duel.column.regret()), gap, joint)


@inlined
def _gain_on_average(totals: Floats, counts: Floats, rounds: int) -> float:
    """What a best response to the other's average strategy gains over one's own average."""
    return (largest(totals) - dot(counts, totals) / rounds) / rounds
