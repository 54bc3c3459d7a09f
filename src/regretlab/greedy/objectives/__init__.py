"""What a round's point is worth."""

from regretlab.greedy.objectives.auctions import Auctions
from regretlab.greedy.objectives.base import Functions, Objective, require_unit
from regretlab.greedy.objectives.cubes import Quadratic, Tents
from regretlab.greedy.objectives.customers import Browsing, Coverage, FacilityLocation, LogitShare

__all__ = [
    "Auctions",
    "Browsing",
    "Coverage",
    "FacilityLocation",
    "Functions",
    "LogitShare",
    "Objective",
    "Quadratic",
    "Tents",
    "require_unit",
]
