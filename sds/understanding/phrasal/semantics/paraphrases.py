"""Checks a match by meaning against the syntax, which the matcher can't see."""

from sds.acts import NAME
from sds.acts.wider import MENTIONS, Paraphrase
from sds.domain import Ontology
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.terms import Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.phrasal.vocabulary import is_yes_no
from sds.understanding.similar.relations import concepts_of
from sds.understanding.similar.targets import has_named_values


def is_matched_by_meaning(term: Term) -> bool:
    return term.is_mention or any(isinstance(item.value, Paraphrase) for item in term.readings)


def without_misplaced_paraphrases(clause: Clause, ontology: Ontology) -> list[Term]:
    """The clause's terms, with a paraphrase that can't have been meant put back as left-over words."""
    terms: list[Term] = []
    for at, term in enumerate(clause.terms):
        is_paraphrase = any(isinstance(item.value, Paraphrase) for item in term.readings)
        if is_paraphrase and _is_misplaced(clause, at, ontology):
            terms += [Term((word,), tag=Tag.WORD) for word in term.words]
        else:
            terms.append(term)
    return terms


def ask_for_substitutes(frame: SemanticFrame, ontology: Ontology) -> None:
    """A bar with beer may have no stout. So the question gets the fact, and no yes."""
    for item in list(frame.items) if frame.mood is Mood.CHECK else ():
        is_a_value = item.attribute in ontology.values.keys() - {NAME, ontology.type_attribute}
        if not isinstance(item.value, Paraphrase) or not is_a_value or is_yes_no(ontology, item.attribute):
            continue
        said, own = concepts_of(item.value.said), concepts_of(item.value.casefold())
        if not (said.is_kindred(own) or has_named_values([item.value])):
            frame.items.remove(item)
            frame.requests.append(item.attribute)
            frame.unknowns.append(item.value.said)


def _is_misplaced(clause: Clause, at: int, ontology: Ontology) -> bool:
    """As is the verb of "where can I buy stamps?", or the noun of "where's the toilet?"."""
    term, before, after = clause.terms[at], term_at(clause.terms, at - 1), term_at(clause.terms, at + 1)
    attribute = term.attributes[0]
    follows_a_subject = before.words[-1:] in (("i",), ("we",), ("you",), ("to",)) and len(term.words) == 1
    if after.tag == Tag.LIGHT and term.tag != Tag.FEATURE:
        return True
    if (
        follows_a_subject
        and after.is_a(Tag.WORD, Tag.A, Tag.THE, Tag.MY, Tag.THIS, Tag.IT, Tag.RELATIVE)
        and attribute != MENTIONS
    ):
        return True
    is_subject = before.tag == Tag.THE and term_at(clause.terms, at - 2).is_a(Kind.QUERY, Tag.OF, Tag.FOR)
    if is_subject and clause.has(Kind.QUERY, Kind.ATTRIBUTE):
        return not term.is_a(Tag.THING, Tag.FEATURE)
    if before.tag == Tag.THE and term_at(clause.terms, at - 2).kind == Kind.WHAT and term.is_value:
        others = [other for other in clause.terms if other is not term]
        return not has(others, Tag.THING)  # "What's the capital of France?"
    if before.tag == Tag.THE and clause.opener.words == ("who",):
        return True
    is_said_of_it = before.kind == Kind.IS_IT and before.words[0] == "is"
    if term.tag == Tag.THING and (is_said_of_it or clause.opener.words[:2] == ("how", "much")):
        return True  # "Is it outdoors?" asks for no park, and "how much are tickets?" for no ticket office.
    types = [other.readings[0].value for other in clause.terms if other.tag == Tag.THING and other.is_value]
    is_searchable = attribute in ontology.values
    return (
        is_searchable
        and bool(types)
        and not any(ontology.applies(attribute, one) for one in types if one in ontology.subtypes)
    )
