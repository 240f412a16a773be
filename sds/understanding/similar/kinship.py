"""What the dictionary says of a phrase and a target, as features for the fitted model."""

import math

from sds.understanding import dictionary
from sds.understanding.similar.mentions import forms_of
from sds.understanding.similar.relations import concepts_of, every_concept, negates
from sds.understanding.similar.runs import is_purpose
from sds.understanding.similar.targets import Sort, Target

Features = dict[str, float]

_SHARED_ROOT = 4
_MAIN_SENSES = 3
SAME_THING = frozenset({"synonym", "kindred", "narrower", "compound"})
"""The features by which the dictionary bears the model out."""
_ASSOCIATED = frozenset({"broader", "defined with it", "in its definition"})


def is_opposite(phrase: str, target: Target) -> bool:
    own = target.phrases[0]
    return negates(phrase, own) or concepts_of(phrase).is_opposite(concepts_of(own))


def is_sibling(phrase: str, target: Target) -> bool:
    """Those of an attribute are harmless: "fee" and "charge" ask for the same."""
    is_sibling = concepts_of(phrase).is_sibling(concepts_of(target.phrases[0]))
    return is_sibling and target.sort != Sort.ATTRIBUTE and not _is_synonym(phrase, target)


def _is_synonym(phrase: str, target: Target) -> bool:
    said = concepts_of(phrase)
    return any(
        said.own & every_concept(own) or said.heads & concepts_of(own).own for own in wordings_of(target)
    )


def _shares_a_main_sense(phrase: str, target: Target) -> bool:
    """ "Fun" is one sense of "play", but not the one that a list of events has."""
    main = [dictionary.senses(words)[:_MAIN_SENSES] for words in wordings_of(target)]
    said = concepts_of(phrase)
    return any(sense.concept in said.own | said.heads for senses in main for sense in senses)


def wordings_of(target: Target) -> tuple[str, ...]:
    """Without the value beside its attribute's name, which serves only the model."""
    return (target.phrases[0], *target.phrases[2:]) if target.sort == Sort.VALUE else target.phrases


def dictionary_features(phrase: str, target: Target) -> Features:
    said, *wordings = map(concepts_of, (phrase, *wordings_of(target)))
    own = target.phrases[0]
    gerunds = (form for form in forms_of(phrase.split()[-1]) if form.endswith("ing"))
    is_entry = bool(dictionary.senses(phrase))
    flags = {
        "synonym": _is_synonym(phrase, target),
        "synonym in another sense": _is_synonym(phrase, target) and not _shares_a_main_sense(phrase, target),
        "kindred": any(map(said.is_kindred, wordings)),
        "narrower": any(map(said.is_within, wordings)),
        "next narrower": any(not said.parents.isdisjoint(wording.own) for wording in wordings),
        "broader": wordings[0].is_within(said),
        "defined with it": any(map(said.is_defined_with, wordings)),
        "in its definition": wordings[0].is_defined_with(said),
        "compound": any(dictionary.senses(f"{form} {own}") for form in gerunds),
        "same root": phrase[:_SHARED_ROOT] in (wording[:_SHARED_ROOT] for wording in target.phrases),
        "loose words": " " in phrase and not is_entry,
        "not in the dictionary": " " not in phrase and not is_entry,
        "proper": said.is_proper,
        "verb or adverb": dictionary.category(phrase).startswith(("verb", "adv")),
        "same category": is_entry and dictionary.category(phrase) == dictionary.category(own),
    }
    uses = sum(sense.uses for sense in dictionary.senses(phrase))
    return {name: 1.0 for name, holds in flags.items() if holds} | {"commonness": math.log1p(uses) / 5}


def lack_of_support(features: Features) -> Features:
    """The less the dictionary says for a match, the more must the model."""
    if not SAME_THING.isdisjoint(features):
        return {}
    lack = "unsupported" if _ASSOCIATED.isdisjoint(features) else "only associated"
    return {lack: 1.0, f"cosine if {lack}": features["cosine"]}


def purpose_features(phrase: str, target: Target, features: Features) -> Features:
    """To the model all purposes are much alike, since they share "somewhere to". So the verbs count more."""
    said = concepts_of(phrase)
    purposes = [concepts_of(wording) for wording in target.phrases if is_purpose(wording.split())]
    is_served = any(
        said.is_kindred(own) or said.is_within(own) or said.is_defined_with(own) for own in purposes
    )
    return {
        "purpose": 1.0,
        "purpose that it serves": float(is_served),
        "purpose's cosine": features["cosine"],
        "purpose's lag": features["lag behind the nearest"],
    }
