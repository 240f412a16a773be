"""The schema of `grammars/replies.toml`. Its defaults serve any domain."""

from pathlib import Path
from string import Formatter
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from sds.domain import Ontology
from sds.errors import SdsError
from sds.files import read_toml


def filled_with(*allowed: str) -> AfterValidator:
    def check(template: str) -> str:
        for _, name, form, conversion in Formatter().parse(template):
            if name is not None and (name not in allowed or form or conversion):
                usable = ", ".join(f"{{{other}}}" for other in allowed) or "plain text"
                raise ValueError(f"{{{name}}} means nothing here, so use {usable}")
        if not template.strip():
            raise ValueError("it is empty, so write something or remove the line")
        return template

    return AfterValidator(check)


Plain = Annotated[str, filled_with()]
OfValue = Annotated[str, filled_with("value", "label")]
OfFact = Annotated[str, filled_with("name", "of_name", "value", "label")]
OfSearch = Annotated[str, filled_with("description")]
OfVenue = Annotated[str, filled_with("name", "description")]
OfWords = Annotated[str, filled_with("words")]
OfLabel = Annotated[str, filled_with("label")]
OfOptions = Annotated[str, filled_with("options")]
OfList = Annotated[str, filled_with("count", "description", "among", "label", "options")]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class ValueWording(_Section):
    """What one value has in place of its attribute's phrases: "takes bookings" for yes."""

    adjective: OfValue | None = None
    phrase: OfValue | None = None
    verb: OfValue | None = None
    verb_not: OfValue | None = None


class Wording(_Section):
    """How to speak of one attribute."""

    label: str | None = None
    """What it is called: "price range". Default: its name."""
    ask: Annotated[str, filled_with("label")] = "What {label} would you like?"
    adjective: OfValue | None = None
    """Goes before the noun: "{value}-star"."""
    phrase: OfValue | None = None
    """Goes after the noun: "near {value}"."""
    verb: OfValue = "has {value} as its {label}"
    verb_not: OfValue = "doesn't have {value} as its {label}"
    fact: OfFact | None = None
    """A whole answer. Default: the name and `verb`, or if that isn't set, "The {label} of {name} is"."""
    spell: bool = False
    """Say the value character by character."""
    words: dict[str, str] = {}
    """What to say for particular values."""
    when: dict[str, ValueWording] = {}
    """Phrases for particular values."""

    def template(self, key: str, value: str | None) -> str | None:
        """The adjective, phrase, verb or verb_not for a value."""
        own: str | None = getattr(self.when.get(value or ""), key, None)
        return own or getattr(self, key)


class Replies(_Section):
    hello: Plain = "Hello. How can I help you?"
    hello_again: Plain = "What else can I do for you?"
    restart: Plain = "All right, let's start again. How can I help you?"
    help: Annotated[str, filled_with("example")] = (
        "Tell me what you are looking for. For example: {example}. "
        "You can also ask for something else, or say repeat, start again or goodbye."
    )
    tell_more: Plain = "Tell me more about what you're looking for."
    directions: Annotated[str, filled_with("options")] = "Please say {options}."
    directions_like: Annotated[str, filled_with("options")] = "Please name just one, such as {options}."
    sorry: Plain = "Sorry, I didn't catch that."
    puzzled: Plain = "Sorry, I didn't understand that."
    about: Plain = "I'm an automated guide, not a person."
    silence: Plain = "Are you still there?"
    reqmore: Plain = "Can I help you with anything else?"
    bye: Plain = "Thank you for calling. Goodbye."
    give_up: Plain = "I can't hear you, so I'll hang up now. Goodbye."
    echo: OfSearch = "Okay, {description}."
    confirm: OfSearch = "You're looking for {description}, is that right?"
    confirm_name: Annotated[str, filled_with("name")] = "Are you asking about {name}?"
    confirm_any: Annotated[str, filled_with("label")] = "So the {label} doesn't matter, is that right?"
    select: Annotated[str, filled_with("options")] = "Did you say {options}?"
    offer: OfVenue = "{name} is {description}."
    no_match: OfSearch = "Sorry, there is no {description}."
    none_known: OfSearch = "Sorry, I don't know of any {description}."
    no_other: OfSearch = "Sorry, there is no other {description}."
    only: OfVenue = "{name} is the only {description}."
    nearest: OfVenue = "The closest match is {name}, {description}."
    nearest_by_name: OfVenue = "The closest match is {name}."
    unknown: OfFact = "Sorry, I don't know the {label} for {name}."
    unknown_whether: Annotated[str, filled_with("name", "verb")] = (
        "Sorry, I don't know whether {name} {verb}."
    )
    yes: Annotated[str, filled_with("name", "verb")] = "Yes, {name} {verb}."
    no: Annotated[str, filled_with("name", "verb")] = "No, {name} {verb}."
    bare_yes: Plain = "Yes."
    bare_no: Plain = "No."
    quotation: OfFact = 'The description{of_name} says: "{value}."'
    open: OfFact = "{name} is open {value}."
    closed: OfFact = "{name} is closed {value}."
    distance: Annotated[str, filled_with("name", "value", "distance")] = (
        "{name} is about {distance} from {value}."
    )
    distance_unknown: OfFact = "Sorry, I don't know how far {name} is from {value}."
    surroundings_unknown: OfFact = "Sorry, I don't know what is near {name}."

    list_one: OfList = "I know of just one {description}."
    list_all: OfList = "I know of {count} {description}: {options}."
    list_first: OfList = (
        "I know of {count} {description}, including {options}. You can ask for more, or narrow it down."
    )
    list_ranked: OfList = "I know of {count} {description}. Starting from the {label}, there are {options}."
    list_next: OfList = "I also know of {options}."
    list_end: OfList = "That leaves {options}."
    list_over: OfList = "That's all that I know of."
    values_all: OfList = "I know of {count} {label}{among}: {options}."
    values_first: OfList = "I know of {count} {label}{among}, including {options}. You can ask for more."
    value_only: OfList = "The only {label} that I know of{among} is {options}."
    values_unknown: OfList = "Sorry, I don't know the {label} of any {description}."
    rank_top: OfVenue = "{name} is {description}."
    rank_tied: OfVenue = "{name} is one of {description}."
    level: OfList = "{options} have the same {label}."
    cannot_rank: OfLabel = "Sorry, I don't know enough to compare them by {label}."
    namesakes: OfList = "I know of {count} that you could mean."
    branches: Annotated[str, filled_with("count", "name")] = "There are {count} places called {name}."
    which: OfOptions = "Which do you mean: {options}?"
    which_like: OfOptions = "Which do you mean? For example, {options}."

    unknown_words: OfWords = "Sorry, I don't know about {words}."
    unknown_of_venue: Annotated[str, filled_with("words", "name")] = (
        "Sorry, I don't know about {words} for {name}."
    )
    cannot: OfWords = "Sorry, I can't {words}."
    lack_unknown: OfLabel = "I can't be sure which have no {label}, but here is one that lists none."
    none_lacking: OfList = "Sorry, I don't know of any {description} with no {label}."
    unclear_venue: Plain = "Sorry, I don't know which one you mean."
    unclear_origin: Plain = "I don't know where you are. Which place are you near?"
    taken_as: Annotated[str, filled_with("words", "description")] = "I take {words} to mean {description}."
    goal_now: OfSearch = "Now for {description}."
    goal_later: OfSearch = "I'll come to {description} afterwards."
    can_find: OfOptions = "I can help you find {options}."
    can_tell: OfOptions = "I can tell you its {options}."
    can_tell_of_any: OfOptions = "I can tell you a place's {options}."
    directions_by_position: OfOptions = "You can say {options}."


class Templates(_Section):
    noun: str | None = None
    """What to call an entry whose type isn't known. Default: the ontology's word."""
    examples: tuple[str, ...] = ()
    """Things to try saying."""
    credit: str = ""
    """Who made the data. The page shows it beside the venues."""
    replies: Replies = Replies()
    attributes: dict[str, Wording] = {}
    pronounce: dict[str, str] = {}
    """Respellings of values, for the voice alone."""


def read_templates(path: Path, ontology: Ontology) -> Templates:
    templates = read_toml(path, Templates)
    for attribute in templates.attributes:
        if attribute not in ontology.attributes:
            raise SdsError(f"{path}, attributes, {attribute}: ontology.rules has no such attribute.")
    return templates
