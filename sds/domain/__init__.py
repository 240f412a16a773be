"""A domain: a folder with `venues.json`, `grammars/` and `models/`."""

from dataclasses import dataclass, replace
from pathlib import Path

from sds.acts import Item
from sds.acts.wider import WIDER
from sds.domain.ontology import Ontology
from sds.domain.rules import read_rules
from sds.domain.venue import Venue
from sds.domain.venue_file import read_venues
from sds.domain.venues import Venues
from sds.errors import SdsError

__all__ = ["Domain", "Ontology", "Venue", "Venues", "load_domain"]

THESAURUS = Path(__file__).with_name("thesaurus.lark")
"""Ways to say the attributes and values that many domains share. `thesaurus.toml` lies beside it."""


@dataclass(frozen=True, eq=False, repr=False)
class Domain:
    folder: Path
    ontology: Ontology
    venues: Venues

    @property
    def grammars(self) -> Path:
        return self.folder / "grammars"

    @property
    def models(self) -> Path:
        return self.folder / "models"

    def subtype_of(self, name: str) -> str | None:
        """The type of the venue with that name, if the domain has types."""
        kind = self.ontology.type_attribute
        return self.venues.named(name).values(kind)[0] if kind else None


def default_folder() -> Path:
    """The domain that a wheel carries, or the root of a checkout."""
    package = Path(__file__).resolve().parents[1]
    carried = package / "default_domain"
    return carried if carried.is_dir() else package.parent


def load_domain(folder: Path | str | None = None) -> Domain:
    root = default_folder() if folder is None else Path(folder)
    if not (root / "venues.json").is_file():
        raise SdsError(f"{root} is not a domain: it has no venues.json. Make one with `sds new-domain`.")
    ontology = read_rules(root / "grammars" / "ontology.rules")
    venues = read_venues(root / "venues.json", ontology)
    lookalikes = frozenset(
        Item(attribute, value) for attribute in WIDER for value in venues.values(attribute)
    )
    named = ontology.with_names(venue.name for venue in venues)
    return Domain(root, replace(named, lookalikes=lookalikes), venues)
