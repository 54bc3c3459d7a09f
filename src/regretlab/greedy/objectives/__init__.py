"""What a round's point is worth."""

from regretlab.greedy.objectives.auctions import Auctions as Auctions
from regretlab.greedy.objectives.base import Functions as Functions
from regretlab.greedy.objectives.base import Objective as Objective
from regretlab.greedy.objectives.base import require_unit as require_unit
from regretlab.greedy.objectives.cubes import Quadratic as Quadratic
from regretlab.greedy.objectives.cubes import Tents as Tents
from regretlab.greedy.objectives.customers import Browsing as Browsing
from regretlab.greedy.objectives.customers import Coverage as Coverage
from regretlab.greedy.objectives.customers import FacilityLocation as FacilityLocation
from regretlab.greedy.objectives.customers import LogitShare as LogitShare
