"""The language of rates, bounds and the formulas in a study."""
