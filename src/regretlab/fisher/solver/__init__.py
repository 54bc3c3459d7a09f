"""An exact solver of linear Fisher markets that can restart from its last answer.

It is an active-set method on Shmyrev's program, in which the unknowns are the sums that buyers
spend. `forest` holds the spending and moves it, `search` decides whose spending to move, and
`certificate` checks the result without trusting either.
"""
