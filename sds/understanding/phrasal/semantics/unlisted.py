"""Tells when a wish is for a value that the domain lacks, such as a cuisine that nobody serves."""

from sds.acts import NAME
from sds.acts.wider import Unlisted
from sds.domain import Ontology
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding import dictionary
from sds.understanding.phrasal.semantics.parsed import ParsedClause
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.terms import Term
from sds.understanding.phrasal.vocabulary import is_yes_no
from sds.understanding.similar.relations import concepts_of

_VALUES_READ = 20
_SHARE_OF_NATIONS = 0.25


def as_unlisted_value(text: str, words: list[Term], clause: ParsedClause) -> str:
    """The attribute is the one that ends the words, as in "salsa music", or the one that holds nations."""
    ontology = clause.ontology
    if clause.mood is not Mood.WISH:
        return text
    attributes = [key for key in words[-1].attributes if clause.is_searchable(words[-1]) and len(words) > 1]
    is_an_adjective = any(sense.part_of_speech == "adj" for sense in dictionary.senses(text))
    if len(words) == 1 and is_an_adjective and concepts_of(text).countries:
        attributes = [key for key in ontology.values if key != NAME and _holds_nations(key, ontology)]
    listable = (key for key in attributes if key in ontology.values and not is_yes_no(ontology, key))
    return next((Unlisted(text, attribute) for attribute in listable), text)


def _holds_nations(attribute: str, ontology: Ontology) -> bool:
    values = ontology.values[attribute][:_VALUES_READ]
    nations = sum(bool(concepts_of(value.casefold()).countries) for value in values)
    return nations > _SHARE_OF_NATIONS * len(values) and not attributes_for(Purpose.LOCALITY, [attribute])
