"""Which questions would narrow a search, whichever manager asks them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from sds.acts import NAME, Bounds, Item
from sds.acts.wider import place_in
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.common.facts import Facts
from sds.domain import Domain, Ontology
from sds.domain.purposes import Purpose, attributes_for

MOST_ASKS = 2
"""A caller who has twice not answered a question isn't asked it again."""
FEW_ENOUGH = 5
ENOUGH_QUESTIONS = 2
_FEW_KINDS = 5
_WELL_KNOWN = 0.25
"""A question is about an attribute that is known for at least this share of the venues of its kind."""


class Asker:
    def __init__(self, domain: Domain) -> None:
        self._ontology = ontology = domain.ontology
        self._venues, self._facts = domain.venues, Facts(domain)
        self._localities = attributes_for(Purpose.LOCALITY, ontology.values)
        self._prices = attributes_for(Purpose.PRICE, ontology.attributes)
        self._questions = {
            subtype: self._askable(subtype, salient)
            for subtype, salient in salient_attributes(ontology).items()
        }
        self._telling = lru_cache(maxsize=4096)(self._telling_apart)

    def worth_asking(
        self, constraints: Sequence[Item], settled: Collection[str], discourse: Discourse
    ) -> list[str]:
        """The unsettled attributes that tell the matching venues apart, in the order a person would ask."""
        kind, subtype, settled = self._ontology.type_attribute, None, set(settled)
        for item in constraints:
            attribute, value, negated = item
            if attribute == kind and not negated:
                subtype = subtype or value
            elif place_in(item) and not negated:
                settled.update(self._localities)
            if attribute in self._prices and isinstance(value, Bounds):
                # Any answer about the price range would take the bound back.
                settled.update(self._prices)
        telling = self._telling(subtype, self._venues.matching(constraints))
        return [key for key in telling if key not in settled and discourse.asked.count(key) < MOST_ASKS]

    def _askable(self, subtype: str | None, salient: Sequence[str]) -> list[str]:
        """Nobody is quizzed on wifi, vegan food and the like: a caller who needs a feature says so."""
        venues, kind = self._venues, self._ontology.type_attribute
        peers = venues.having(kind, subtype) if kind and subtype else venues.everything
        return [
            attribute
            for attribute in salient
            if not self._facts.is_feature(attribute)
            and (venues.knowing(attribute) & peers).bit_count() >= _WELL_KNOWN * peers.bit_count()
        ]

    def _telling_apart(self, subtype: str | None, matches: int) -> list[str]:
        kind = self._ontology.type_attribute
        is_kind_open = kind and not subtype and self._spans_many_kinds(kind, matches)
        order = [kind, *self._questions[None]] if kind and is_kind_open else self._questions[subtype]
        return [attribute for attribute in order if self._tells_apart(attribute, matches)]

    def _spans_many_kinds(self, kind: str, matches: int) -> bool:
        """In a town with a hundred kinds of venue, "a pizza" says well enough which kind is wanted."""
        subtypes = self._ontology.subtypes
        if len(subtypes) <= _FEW_KINDS:
            return True
        return sum(bool(self._venues.having(kind, name) & matches) for name in subtypes) > _FEW_KINDS

    def _tells_apart(self, attribute: str, matches: int) -> bool:
        """Whether some of the matches have a value of the attribute, but not all."""
        shares = (
            self._venues.having(attribute, value) & matches for value in self._ontology.values[attribute]
        )
        return any(share not in (0, matches) for share in shares)


def salient_attributes(ontology: Ontology) -> dict[str | None, list[str]]:
    """For each subtype, and under None for any venue, the searchable attributes in a natural order.

    A subtype's own alternate with those that all venues have.
    """
    common = [key for key in ontology.members if key not in (NAME, ontology.type_attribute)]
    salient: dict[str | None, list[str]] = {None: [key for key in common if key in ontology.values]}
    for name, subtype in ontology.subtypes.items():
        mixed = dict.fromkeys(chain.from_iterable(zip_longest(subtype.members, common)))
        salient[name] = [key for key in mixed if key in ontology.values]
    return salient


def too_vague(matches: int, open_attributes: Sequence[str], discourse: Discourse) -> bool:
    """Whether a person would narrow the search before naming a venue.

    A simulated caller doesn't mind being offered the first of fifty, so trained policies must be told.
    """
    return (
        matches.bit_count() > FEW_ENOUGH and bool(open_attributes) and len(discourse.asked) < ENOUGH_QUESTIONS
    )
