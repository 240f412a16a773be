"""The text of a new domain's `phrases.lark`: the other ways to say its attributes, values and names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sds.acts import NAME, Item
from sds.authoring.columns import KIND, Column, Use
from sds.authoring.design import Design
from sds.authoring.drafts import quoted, wrapped
from sds.authoring.price_wordings import ROOM
from sds.authoring.thesaurus import thesaurus
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import slug, standard
from sds.understanding.phrasal.vocabulary import ATTRIBUTE_ROLES, OTHER_NOUNS, VALUE_ROLES, Role, rule_name
from sds.words import normalise

_HEADER = """\
// What callers say. Every value and name is understood as it is spelled, so list only other ways:
//   colour_red: "scarlet" | ["deep"] "crimson"    a value (words in [] are optional)
//   name_the_crown: "the old crown"               a name
//   colour: "shade"                               what an attribute is called
//   ask_colour: "what does it look like"          a question that asks for it
// Names in capitals come from the built-in thesaurus.

%import english.everyday
"""
_GUESSES = "Guessed spellings by sound, in words that Vosk knows. Say them aloud and mend them."
_PRICE_RANGES = ("cheap", "moderate", "expensive")
_MOST_OTHER_NAMES = 1000
"""More would slow loading down."""

_Rules = dict[str, list[str]]
"""The choices of each rule: entries of the thesaurus, and phrases in quotation marks."""


def phrases_lark(design: Design, by_sound: Mapping[Item, str]) -> str:
    own_words = {
        _key(value): Item(column.attribute, value)
        for column in design.columns
        if column.use in (Use.SEARCH, Use.KIND)
        for value in column.values
    }
    own_words |= {_key(c.label): Item(c.attribute) for c in design.columns if c.use == Use.FEATURE}
    # The address comes first, so that it is what "the location" asks for.
    columns = sorted(design.columns[1:], key=lambda column: column.entry != "addr")
    sections = {
        column.label.capitalize(): _of_attribute(column, design) | _of_values(column, design, own_words)
        for column in columns
    }
    sections["What else a venue is called"] = {OTHER_NOUNS: _other_nouns(design, own_words)}
    if design.town:
        sections["Where all the venues are"] = {"filler": [quoted(f"in {normalise(design.town)}")]}
    sections["Other names"] = _other_names(design, own_words)
    guessed = sections.setdefault(_GUESSES, {})
    for item, spelling in by_sound.items():
        if _is_ordinary_talk(spelling, own_words) and own_words.get(_key(spelling)) != item:
            continue  # "Wife" is no way to say "wifi".
        name = rule_name(Role.SYNONYM, item)
        section = next((rules for rules in sections.values() if name in rules), guessed)
        section.setdefault(name, []).append(quoted(spelling))
    return "\n".join([_HEADER, *_lines(sections)]).rstrip() + "\n"


def _lines(sections: Mapping[str, _Rules]) -> Iterator[str]:
    """A rule's name is in ASCII and stands once, so a value that can't have one goes without."""
    written: set[str] = set()
    for title, rules in sections.items():
        names = [name for name in rules if rules[name] and name.isascii() and name not in written]
        written.update(names)
        if not names:
            continue
        yield f"// {title}"
        if entries := dict.fromkeys(choice for name in names for choice in rules[name] if choice[0] != '"'):
            yield f"%import thesaurus ({', '.join(entries)})"
        yield from (wrapped(f"{name}: ", list(dict.fromkeys(rules[name]))) for name in names)
        yield ""


def _of_attribute(column: Column, design: Design) -> _Rules:
    """Beside an address, a `location` is the name of a place, and "the address" doesn't ask for it."""
    has_two_addresses = sum(other.entry == "addr" for other in design.columns) > 1
    if not column.entry or (has_two_addresses and column.attribute == "location"):
        return {}
    item = Item(column.attribute)
    rules = {rule_name(role, item): _borrowed(role, column.entry, item, {}) for role in ATTRIBUTE_ROLES}
    if column.entry == "addr":
        rules[rule_name(Role.SYNONYM, item)].append(quoted("location"))
    elif column.entry == "price" and (room := ROOM.search(column.label)):
        rules[rule_name(Role.SYNONYM, item)].append(quoted(f"{room[0]} room"))
    return rules


def _of_values(column: Column, design: Design, own_words: Mapping[str, Item]) -> _Rules:
    rules: _Rules = defaultdict(list)
    for value in sorted(column.values) if column.use in (Use.SEARCH, Use.KIND) else ():
        item = Item(column.attribute, value)
        said = design.kind_nouns.of(value) if column.use == Use.KIND else value
        if (entry := _entry_for(said, column)) not in thesaurus().attributes:
            for role in VALUE_ROLES:
                rules[rule_name(role, item)] += _borrowed(role, entry, item, own_words)
        for words in _ways_to_say_a_kind(said) if column.use == Use.KIND else ():
            if standard(words) != standard(value) and own_words.get(_key(words), item) == item:
                rules[rule_name(Role.SYNONYM, item)].append(quoted(words))
    return rules


def _entry_for(said: str, column: Column) -> str:
    """A value takes the entry of its name. The price range "inexpensive" takes that of "cheap"."""
    for entry in _PRICE_RANGES if column.entry == "pricerange" else ():
        listed = [value for value in column.values if normalise(value) in thesaurus().phrases[entry.upper()]]
        if listed == [said]:
            return entry
    return slug(said)


def _ways_to_say_a_kind(noun: str) -> list[str]:
    noun = normalise(noun)
    if goods := re.fullmatch("(.+) shop", noun):
        return [noun, f"{goods[1]} store", f"buy {goods[1]}"]
    return [noun]


def _borrowed(role: Role, entry: str, item: Item, own_words: Mapping[str, Item]) -> list[str]:
    """An entry of the thesaurus, less the words that the table uses for something else.

    A guesthouse counts as a hotel only where the table doesn't tell the two apart.
    """
    name, entries = f"{role}{entry}".upper(), thesaurus().phrases
    phrases = entries.get(name, ())
    may_clash = role in (Role.SYNONYM, Role.HINT) and item.value is not None
    free = [phrase for phrase in phrases if not may_clash or own_words.get(_key(phrase), item) == item]
    if len(free) == len(phrases):
        return [name] if phrases else []
    return _with_entries(free, entries)


def _with_entries(phrases: Sequence[str], entries: Mapping[str, Sequence[str]]) -> list[str]:
    """The phrases as choices of a rule. The longest entry that lies among them is named, not written out."""
    within = [name for name, own in entries.items() if len(own) > 5 and set(phrases).issuperset(own)]
    longest = sorted(within, key=lambda name: -len(entries[name]))[:1]
    return [
        *longest,
        *(quoted(phrase) for phrase in phrases if not any(phrase in entries[n] for n in longest)),
    ]


def _other_nouns(design: Design, own_words: Mapping[str, Item]) -> list[str]:
    """A "ski resort" is also a "resort", and somewhere to "ski". A hostel is not just any hotel, though."""
    *modifiers, head = design.noun.split()
    doings = [s.base for word in modifiers for s in dictionary.senses(word) if s.part_of_speech == "verb"]
    nouns = [*design.other_nouns, *([head] if modifiers else []), *doings[:1]]
    choices = [quoted(noun) for noun in nouns if _key(noun) not in own_words]
    for entry in map(slug, (design.noun, *design.other_nouns)):
        if entry not in thesaurus().attributes and f"{Role.HINT}{entry}".upper() not in thesaurus().phrases:
            choices += _borrowed(Role.SYNONYM, entry, Item(KIND, design.noun), own_words)
    return choices


def _other_names(design: Design, own_words: Mapping[str, Item]) -> _Rules:
    """Only a name that is one venue's alone."""
    if not any(design.other_names):
        return {}
    keys = Counter(_key(name.partition(" (")[0]) for name in (*design.names, *design.other_names) if name)
    rules = {
        rule_name(Role.SYNONYM, Item(NAME, name)): [quoted(normalise(other))]
        for name, other in zip(design.names, design.other_names, strict=True)
        if keys[_key(other)] == 1 and not _is_ordinary_talk(other, own_words) and ";" not in other
    }
    return dict(list(rules.items())[:_MOST_OTHER_NAMES])


def _is_ordinary_talk(phrase: str, own_words: Mapping[str, Item]) -> bool:
    """Whether a caller could say it without meaning a venue: "the eye", "Chinese restaurant"."""
    words = [word for word in standard(phrase) if dictionary.category(word) != dictionary.FUNCTION_WORD]
    is_one_word = len(words) == 1 and (dictionary.is_ordinary(words[0]) or len(words[0]) <= 2)
    return is_one_word or _key(phrase) in own_words or all(_key(word) in own_words for word in words)


def _key(phrase: str) -> str:
    """The same for "guest houses" and "Guesthouse"."""
    return "".join(standard(phrase)).removesuffix("s")
