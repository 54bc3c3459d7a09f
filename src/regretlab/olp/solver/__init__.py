"""The one simplex behind the hindsight optimum, the re-solving policies and the bandits.

`program` holds its state, `screening` picks the orders that can matter, `ratio_test` finds how far
prices move, and `simplex` pivots. `compiling` says how they become machine code.
"""
