"""The rate language and the verdict method: arrays in, judgement out. See docs/verdicts.md."""
