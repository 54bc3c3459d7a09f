"""The verdict method: arrays in, judgement out. See docs/verdicts.md."""
