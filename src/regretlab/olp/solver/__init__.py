"""The dual simplex behind the hindsight optimum, the re-solving policies and the bandits.

`program` holds its state, `screening` picks the orders that can matter, `ratio_test` finds how far
prices move, and `simplex` pivots. For a single program with many resources, `scarce_simplex` makes
the same ratio test on a `scarce_basis`.
"""
