"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.pricing.claims import benchmark, controls, reduction

__all__ = ["benchmark", "controls", "reduction"]
