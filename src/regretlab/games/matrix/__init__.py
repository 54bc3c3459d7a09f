"""Games of two players. Both payoff tables are indexed [row, column]."""
