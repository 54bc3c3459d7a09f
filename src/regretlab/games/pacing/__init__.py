"""Bidders with budgets, who each scale all their bids by one multiplier, alpha."""
