"""Works out how to speak of a yes/no attribute: "has a pool", "takes bookings", "is dog friendly"."""

import re
from typing import NamedTuple

from sds.authoring.columns import Column
from sds.authoring.drafts import TomlKeys
from sds.authoring.english import is_adjective, some, with_acronyms
from sds.authoring.features import LIMITED, ONLY
from sds.domain.purposes import DIETS
from sds.understanding import dictionary
from sds.understanding.phrasal.vocabulary import NO, YES

_VERBS = "accept|allow|charge|deliver|include|need|offer|open|provide|require|sell|serve|show|take|welcome"
_BEGINS_WITH_A_VERB = re.compile(rf"({_VERBS})s\b ?(.*)")
_BEGINS_WITH_A_GERUND = re.compile("(accepting|offering|selling|serving|taking) ")
PARTICIPLES = {
    "accepted": "accept",
    "allowed": "allow",
    "included": "include",
    "needed": "require",
    "offered": "offer",
    "permitted": "allow",
    "required": "require",
    "served": "serve",
    "sold": "sell",
    "spoken": "speak",
    "welcome": "welcome",
}
_SERVED = re.compile(r".* food|alcohol|beer|breakfast|dinner|food|lunch|wine")
_OFFERED = re.compile(r"take ?away|take ?out|delivery|.* (hire|rental)")
_SAME_AS = {
    "credit": "takes credit cards",
    "credit cards": "takes credit cards",
    "dogs": "allows dogs",
    "pets": "allows pets",
    "take out": "takeout",
    "wheelchair": "wheelchair access",
    "wi fi": "wifi",
}
_BEGINS_AN_ADJECTIVE = re.compile(
    r"(open|accessible|good|suitable|ideal|free|part) (for|to|on|of|all|late|twenty)\b|in (business|use)"
)


class _Predicate(NamedTuple):
    """What a yes says of a venue."""

    verb: str
    """Its plain form, such as "have" or "take"."""
    rest: str

    def said(self, rest: str | None = None) -> str:
        third_person = {"be": "is", "have": "has"}.get(self.verb, f"{self.verb}s")
        return f"{third_person} {rest or self.rest}".strip()

    def denied(self) -> str:
        return f"isn't {self.rest}" if self.verb == "be" else f"doesn't {self.verb} {self.rest}".strip()

    def in_part(self) -> str:
        thing = re.sub("^an? ", "", self.rest)
        if self.verb == "be":
            return self.said(f"partly {thing}")
        return self.said(f"limited {thing}" if self.verb in ("have", "offer") else f"{thing} only in places")


def feature_wording(column: Column) -> TomlKeys:
    """The attribute's own verb is that of a yes. The other answers each have theirs."""
    verb, rest = _predicate(column.label)
    rest = with_acronyms(rest, column.heading).replace("twenty four", "24")
    predicate = _Predicate(verb, rest)
    thing = re.sub("^(an?|you) ", "", rest) or column.label
    when: dict[str, dict[str, str]] = {
        YES: {},
        NO: {"verb": predicate.denied(), "verb_not": predicate.said()},
        LIMITED: {"verb": predicate.in_part()},
        ONLY: {"verb": predicate.said(f"only {rest}")},
    }
    is_a_thing = verb in ("have", "offer")
    if is_a_thing:
        when[YES]["phrase"], when[NO]["phrase"] = f"with {rest}", f"without {rest}"
    elif verb == "be" and not (_BEGINS_AN_ADJECTIVE.match(rest) or _BEGINS_WITH_A_GERUND.match(rest)):
        when[YES]["adjective"] = rest.replace(" ", "-")
    beside_yes = {value for cell in column.cells if YES in cell for value in cell} - when.keys()
    when |= {remark: {"verb": f"{predicate.said()} ({{value}})"} for remark in beside_yes}
    remark = {"verb": f'lists "{{value}}" under {thing}'}
    return {
        "label": thing,
        "ask": f"Do you need {rest}?" if is_a_thing else f"Should it {verb} {rest}".strip() + "?",
        "verb": predicate.said(),
        "verb_not": predicate.denied(),
        "words": {YES: thing, NO: f"{'not' if verb == 'be' else 'no'} {thing}"},
        "when": {answer: keys for answer in column.values if (keys := when.get(answer, remark))},
    }


def _predicate(label: str) -> _Predicate:
    label = f"{label} food" if label in DIETS else _SAME_AS.get(label, label)
    label = re.sub(r"(?<=.) (available|provided|on site|onsite)$", "", label)
    thing, _, last = label.rpartition(" ")
    if found := _BEGINS_WITH_A_VERB.fullmatch(label):
        return _Predicate(found[1], found[2])
    if _BEGINS_WITH_A_GERUND.match(label):
        return _Predicate("be", label)
    if thing and last in PARTICIPLES:
        return _Predicate(PARTICIPLES[last], some(thing) if PARTICIPLES[last] == "require" else thing)
    if re.match("(pay|book|order) (by|on|online|at|in)\\b", label):
        return _Predicate("let", f"you {label}")
    if _SERVED.fullmatch(label) or _OFFERED.fullmatch(label):
        return _Predicate("serve" if _SERVED.fullmatch(label) else "offer", label)
    if _BEGINS_AN_ADJECTIVE.match(label) or is_adjective(last) or last in ("friendly", "only"):
        return _Predicate("be", label)
    return _Predicate("have", some(label) if dictionary.senses(last) or thing else label)
