"""What a player may bid, and what each bid would have earned.

An item goes to its highest positive bid, and a tie to the first player. A set of items is worth its
best item. Welfare is the sum of the winners' values.
"""

import numpy as np

from regretlab.core.arrays import Floats, Integers, as_count, require_rows
from regretlab.core.errors import InputError
from regretlab.games.matchings.instances import Script
from regretlab.jit.compiling import compiled

MOST_SUBSET_ITEMS = 10


@compiled
class Book:
    """The two highest bids on each item. They settle every "what if" of a single player."""

    def __init__(self, items: int) -> None:
        self.top, self.second = np.zeros((2, items))
        self.winners, self.runners_up = np.full((2, items), -1)

    def clear(self) -> None:
        for item in range(len(self.top)):
            self.top[item] = self.second[item] = 0.0
            self.winners[item] = self.runners_up[item] = -1

    def place(self, player: int, item: int, bid: float) -> None:
        """Bids must be placed in the order of the players."""
        if bid > self.top[item]:
            self.second[item], self.runners_up[item] = self.top[item], self.winners[item]
            self.top[item], self.winners[item] = bid, player
        elif bid > self.second[item]:
            self.second[item], self.runners_up[item] = bid, player

    def rival_bid(self, player: int, item: int) -> float:
        """The highest bid by anyone else."""
        bid: float = self.second[item] if self.winners[item] == player else self.top[item]
        return bid

    def would_win(self, player: int, item: int, bid: float) -> bool:
        rival = self.runners_up[item] if self.winners[item] == player else self.winners[item]
        rival_bid = self.rival_bid(player, item)
        return bid > rival_bid or (bid == rival_bid and player < rival)


class Bidding:
    """The players' present values. A subclass sets `actions`, and `lowest`, the least utility."""

    actions: int
    lowest: float

    def __init__(self, script: Script) -> None:
        self.values, self.newcomers = script.values.copy(), script.newcomers
        rounds, slots = script.replacements
        if self.newcomers.shape != (len(rounds), self.values.shape[1]):
            raise InputError("the population must give each newcomer a value for each item")
        require_rows("replaced players", slots, len(rounds), len(self.values))
        self.highest = float(max(self.values.max(), self.newcomers.max(initial=0)))
        self.book = Book(self.values.shape[1])

    def replace(self, slot: int, newcomer: int) -> None:
        self.take_values(slot, newcomer)

    def take_values(self, slot: int, newcomer: int) -> None:
        for item in range(self.values.shape[1]):
            self.values[slot, item] = self.newcomers[newcomer, item]

    def won_value(self, player: int) -> float:
        best = 0.0
        for item in range(self.values.shape[1]):
            if self.book.winners[item] == player:
                best = max(best, self.values[player, item])
        return best

    def welfare_of_single_items(self) -> float:
        """The welfare if nobody has won two items."""
        welfare = 0.0
        for item in range(self.values.shape[1]):
            if self.book.winners[item] >= 0:
                welfare += self.values[self.book.winners[item], item]
        return welfare


@compiled
class SecondPrice(Bidding):
    """Action j bids one's value on item j alone. Once j is chosen, no other bid does better."""

    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.actions, self.lowest = self.values.shape[1], 0.0

    def settle(self, actions: Integers) -> float:
        self.book.clear()
        for player in range(len(actions)):
            self.book.place(player, actions[player], self.values[player, actions[player]])
        return self.welfare_of_single_items()

    def write_utilities(self, utilities: Floats, player: int) -> None:
        for item in range(len(utilities)):
            utilities[item] = max(self.values[player, item] - self.book.rival_bid(player, item), 0)


@compiled
class UniformPrice(Bidding):
    """Second price with several `copies` of each item: the winners pay the highest losing bid."""

    def __init__(self, script: Script, copies: int) -> None:
        super().__init__(script)
        self.actions, self.lowest = self.values.shape[1], 0.0
        self.copies = copies
        self.rankings = np.ascontiguousarray(np.argsort(-self.values.T, kind="stable"))
        self.last_winning, self.first_losing = np.zeros((2, self.actions))
        self.items_won = np.full(len(self.values), -1)

    def replace(self, slot: int, newcomer: int) -> None:
        self.take_values(slot, newcomer)
        for item in range(self.actions):
            _rerank(self.rankings[item], self.values[:, item])

    def settle(self, actions: Integers) -> float:
        for player in range(len(actions)):
            self.items_won[player] = -1
        welfare = 0.0
        for item in range(self.actions):
            self.last_winning[item] = self.first_losing[item] = 0.0
            sold = 0
            for player in self.rankings[item]:
                if actions[player] != item:
                    continue
                bid = self.values[player, item]
                if sold == self.copies:
                    self.first_losing[item] = bid
                    break
                sold += 1
                welfare += bid
                self.items_won[player] = item
                self.last_winning[item] = bid if sold == self.copies else 0.0
        return welfare

    def write_utilities(self, utilities: Floats, player: int) -> None:
        for item in range(len(utilities)):
            has_won = self.items_won[player] == item
            price = self.first_losing[item] if has_won else self.last_winning[item]
            utilities[item] = max(self.values[player, item] - price, 0)


@compiled
def _rerank(ranking: Integers, values: Floats) -> None:
    """Insertion sort, by falling value and then by slot. It is linear after one replacement."""
    for place in range(1, len(ranking)):
        player = ranking[place]
        while place:
            ahead = ranking[place - 1]
            if (values[ahead], -ahead) > (values[player], -player):
                break
            ranking[place] = ahead
            place -= 1
        ranking[place] = player


@compiled
class FirstPrice(Bidding):
    """Action j (levels + 1) + k bids k / `levels` of the highest value on item j, and pays that."""

    def __init__(self, script: Script, levels: int) -> None:
        super().__init__(script)
        self.bids = np.linspace(0, self.highest, as_count("levels", levels, most=10_000) + 1)
        self.actions, self.lowest = self.values.shape[1] * len(self.bids), -self.highest

    def settle(self, actions: Integers) -> float:
        self.book.clear()
        for player in range(len(actions)):
            item, level = divmod(actions[player], len(self.bids))
            self.book.place(player, item, self.bids[level])
        return self.welfare_of_single_items()

    def write_utilities(self, utilities: Floats, player: int) -> None:
        for item in range(self.values.shape[1]):
            for level in range(len(self.bids)):
                wins = self.book.would_win(player, item, self.bids[level])
                surplus = self.values[player, item] - self.bids[level]
                utilities[item * len(self.bids) + level] = surplus if wins else 0.0


@compiled
class Subsets(Bidding):
    """Bit j of an action bids one's value on item j, at second price.

    There are 2^m actions, so Hedge's ln d is m ln 2. Bidding on two items is overbidding, and the
    price of anarchy bound does not apply.
    """

    def __init__(self, script: Script) -> None:
        items = as_count("items in subset bidding", script.values.shape[1], 1, MOST_SUBSET_ITEMS)
        super().__init__(script)
        self.actions, self.lowest = 2**items, -(items - 1) * self.highest
        self.worth = np.zeros(self.actions)

    def settle(self, actions: Integers) -> float:
        self.book.clear()
        for player in range(len(actions)):
            for item in range(self.values.shape[1]):
                if actions[player] >> item & 1:
                    self.book.place(player, item, self.values[player, item])
        welfare = 0.0
        for player in range(len(actions)):
            welfare += self.won_value(player)
        return welfare

    def write_utilities(self, utilities: Floats, player: int) -> None:
        utilities[0] = 0.0
        for item in range(self.values.shape[1]):
            value, price = self.values[player, item], self.book.rival_bid(player, item)
            if not self.book.would_win(player, item, value):
                value = price = 0.0
            for without in range(1 << item):
                subset = without + (1 << item)
                self.worth[subset] = max(self.worth[without], value)
                gained = self.worth[subset] - self.worth[without]
                utilities[subset] = utilities[without] + gained - price
