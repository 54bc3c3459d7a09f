"""Changing populations of unit-demand players, and allocations that follow them."""
