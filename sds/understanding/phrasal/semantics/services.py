"""Reads requests for what a guide can't do, such as a booking or a taxi."""

from sds.acts.wider import Service
from sds.domain import Ontology
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, text_of
from sds.understanding.phrasal.tokens import Kind

_SERVICES = {Tag(service): service for service in Service}


def read_services(terms: list[Term], frame: SemanticFrame, ontology: Ontology) -> list[Term]:
    """Puts the services that the clause asks for into the frame, and gives back its other terms."""
    if not has(terms, *_SERVICES):
        return terms
    others = [term for term in terms if term.tag not in _SERVICES]
    facts = [
        term for term in others if term.kind == Kind.ATTRIBUTE and term.attributes[0] not in ontology.values
    ]
    services = [_SERVICES[term.tag] for term in terms if term.tag in _SERVICES]
    if Service.TAXI in services and (facts or has(others, Kind.QUERY)):
        return [term._replace(tag=Tag.WORD) if term.tag == Tag.TAXI else term for term in terms]
    first = next(at for at, term in enumerate(terms) if term.tag in _SERVICES)
    if frame.mood is Mood.TELL or has(terms[:first], Kind.NOT, Kind.NEED_NOT, Tag.PAST):
        return others
    if facts:  # "A number to book on" asks only for the number.
        services = [service for service in services if service is Service.SENDING]
    frame.services += [Service.TAXI] if Service.TAXI in services else dict.fromkeys(services)
    if Service.DIRECTIONS in services:
        return _read_route(others, frame, ontology)
    frame.mood = Mood.WISH if services and frame.mood is Mood.CHECK else frame.mood
    return others


def _read_route(terms: list[Term], frame: SemanticFrame, ontology: Ontology) -> list[Term]:
    """In place of a route there is the address of where it ends, and the distance from where it starts."""
    frame.mood = Mood.ASK
    frame.requests += attributes_for(Purpose.ADDRESS, ontology.attributes)[:1]
    start = next((at for at, term in enumerate(terms) if term.is_a(Tag.FROM, Kind.CUE)), len(terms))
    end = next((at for at in range(start, len(terms)) if terms[at].tag == Tag.TO), len(terms))
    destination = terms[:start] + terms[end:]
    if has(destination, Tag.WORD) and not has(destination, Tag.NAME, Tag.THERE):
        frame.strangers.append(text_of(term for term in destination if term.tag == Tag.WORD))
    is_from_a_venue = has(terms[start:end], Tag.NAME, Tag.THING) and not has(terms[start:end], Tag.WORD)
    return (
        [*destination, Term(("far",), tag=Tag.HOW_FAR), *terms[start:end]] if is_from_a_venue else destination
    )
