"""Laws of the shocks in a discrete choice. Each one gives a prox-function on the simplex."""
