"""The search for the worst instance in a space. It knows no family; docs/search.md explains it."""

from regretlab.search.coordinates import Centred, Coordinate, Log, Option, Range, Signed, Small
from regretlab.search.space import Parameters, Space, instance_in

__all__ = [
    "Centred",
    "Coordinate",
    "Log",
    "Option",
    "Parameters",
    "Range",
    "Signed",
    "Small",
    "Space",
    "instance_in",
]
