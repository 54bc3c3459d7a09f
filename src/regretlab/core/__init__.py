"""What the families share: compilation, the round loop, the trial contract and input checks."""
