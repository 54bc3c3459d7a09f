"""What exists only for a built-in claim: special trials, hard instances and controls."""

from regretlab.pricing.claims import benchmark, controls, reduction
from regretlab.pricing.claims.tails import tail_trial

__all__ = ["benchmark", "controls", "reduction", "tail_trial"]
