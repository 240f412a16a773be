"""Summary space (section 4.1, tables 6 to 8)."""

from enum import StrEnum
from typing import NamedTuple

from sds.acts import ActType
from sds.dialogue.his.grounding import Grounding
from sds.dialogue.his.master import MasterState

SMALL_GROUP = 3


class HypothesisStatus(StrEnum):
    INITIAL = "initial"
    SUPPORTED = "supported"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    NOTFOUND = "notfound"


class PartitionStatus(StrEnum):
    INITIAL = "initial"
    GENERIC = "generic"
    HUGEGROUP = "hugegroup"
    SMALLGROUP = "smallgroup"
    UNIQUE = "unique"
    UNKNOWN = "unknown"


class SummaryAct(StrEnum):
    GREET = "greet"
    REQUEST = "request"
    CONFREQ = "confreq"
    CONFIRM = "confirm"
    OFFER = "offer"
    INFORM = "inform"
    SPLIT = "split"
    FINDALT = "findalt"
    QUERYMORE = "querymore"
    BYE = "bye"


class SummaryState(NamedTuple):
    first: float
    second: float
    h_status: HypothesisStatus
    p_status: PartitionStatus
    user_act: ActType


def summarise(master: MasterState) -> SummaryState:
    return SummaryState(*master.top_two, _h_status(master), _p_status(master), master.top.user_act.type)


def _h_status(master: MasterState) -> HypothesisStatus:
    top = master.top
    states = [top.history[item] for item in top.partition.values]
    if Grounding.DENY in states:
        return HypothesisStatus.REJECTED
    if master.venue:
        return HypothesisStatus.ACCEPTED if master.requests else HypothesisStatus.OFFERED
    if not master.matches:
        return HypothesisStatus.NOTFOUND
    return HypothesisStatus.SUPPORTED if Grounding.GRND in states else HypothesisStatus.INITIAL


def _p_status(master: MasterState) -> PartitionStatus:
    count = master.matches.bit_count()
    if not master.constraints and master.open_attributes:
        return PartitionStatus.INITIAL
    if count <= 1:
        return PartitionStatus.UNIQUE if count else PartitionStatus.UNKNOWN
    if count <= SMALL_GROUP or not master.open_attributes:
        return PartitionStatus.SMALLGROUP
    return PartitionStatus.GENERIC if len(master.constraints) == 1 else PartitionStatus.HUGEGROUP
