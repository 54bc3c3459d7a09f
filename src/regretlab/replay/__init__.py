"""A user's table as a family's arrivals, and that family's policies run over it."""
