"""Finds the runs of a caller's words that are a name, or a part of one."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, KeysView, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from sds.understanding.names.keys import OPTIONAL, Keys, key, keys_of, said_keys, without_branch
from sds.understanding.phrasal.forms import Words
from sds.understanding.spelling import Spellings

_MOST_SHARING = 12
"""A part that more names share says too little, unless they are the branches of one chain."""
_MOST_CHECKED = 200
_LONGEST_NAME = 16
_DROPPED = ("inn", "tavern", "pub", "PH", "hotel", "restaurant", "cafe", "Ltd")
"""People leave these out of a name, whatever the table calls its kinds."""
_BEFORE_BRANCH = frozenset({"in", "on", "at", "by", "near", "the"})


class Extent(Enum):
    WHOLE = auto()
    WITHOUT_KIND = auto()
    """As "the Crown" is for the Crown Hotel."""
    PART = auto()


class NameMatch(NamedTuple):
    start: int
    end: int
    extent: Extent
    names: tuple[str, ...]
    """Several names are alternatives."""


class _Entry(NamedTuple):
    name: str
    keys: Keys
    branch: str = ""
    is_alias: bool = False


class NameIndex:
    def __init__(
        self, names: Iterable[str], aliases: Iterable[tuple[str, str]], kinds: Iterable[str]
    ) -> None:
        """`aliases` pairs a name with another way to say it. `kinds` are nouns such as "hotel"."""
        self._kinds = {own for kind in (*kinds, *_DROPPED) for own in keys_of(kind)}
        self._entries = [
            _Entry(name, keys_of(said), branch) for name in names for said, branch in [without_branch(name)]
        ]
        self._entries += [_Entry(name, keys_of(alias), is_alias=True) for name, alias in aliases]
        holders, wholes = defaultdict(set), defaultdict(list)
        for number, entry in enumerate(self._entries):
            wholes[entry.keys].append(entry)
            for own in entry.keys:
                holders[own].add(number)
        self._holders: dict[str, set[int]] = dict(holders)
        self._wholes: dict[Keys, list[_Entry]] = dict(wholes)
        self._meant = lru_cache(4096)(self._keys_near)

    @property
    def keys(self) -> KeysView[str]:
        return self._holders.keys()

    def matches(self, words: Words, may_be_slips: Container[str]) -> list[NameMatch]:
        """Every run that fits some name. They may overlap, and most are ordinary talk."""
        steps = [list(said_keys(words, start, self._holders)) for start in range(len(words))]
        for start, word in enumerate(words):
            if word in may_be_slips and key(word) not in self._holders:
                steps[start] += [(start + 1, (own,)) for own in self._meant(word)]
        found = []
        for start in range(len(words)):
            for end, keys, holders in self._runs(words, steps, start):
                extent, entries = self._fitting(keys, holders)
                if len(entries) > 1:
                    end, entries = _with_branch(words, end, entries)
                if entries:
                    found.append(NameMatch(start, end, extent, tuple(dict.fromkeys(e.name for e in entries))))
        return found

    def _keys_near(self, word: str) -> list[str]:
        return list(dict.fromkeys([*self._spellings.near(key(word)), *self._spellings.near(word)]))

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._holders)

    def _runs(
        self, words: Words, steps: Sequence[list[tuple[int, Keys]]], start: int
    ) -> Iterator[tuple[int, Keys, set[int]]]:
        """The runs from `start` whose keys some name has all of: their ends, keys, and those names."""
        waiting: list[tuple[int, Keys, set[int] | None]] = [(start, (), None)]
        while waiting:
            at, keys, holders = waiting.pop()
            if at == len(words) or at - start > _LONGEST_NAME:
                continue
            if keys and (words[at] in OPTIONAL or not words[at].isalnum()):
                waiting.append((at + 1, keys, holders))
            for end, more in steps[at]:
                shared = self._holders[more[0]] if holders is None else holders & self._holders[more[0]]
                for own in more[1:]:
                    shared = shared & self._holders[own]
                if shared and keys.count(more[0]) < 2:
                    yield end, (*keys, *more), shared
                    waiting.append((end, (*keys, *more), shared))

    def _fitting(self, keys: Keys, holders: set[int]) -> tuple[Extent, list[_Entry]]:
        is_checked = len(holders) <= _MOST_CHECKED
        entries = [self._entries[number] for number in sorted(holders)] if is_checked else []
        longer = [entry for entry in entries if not entry.is_alias and _has_in_order(entry.keys, keys)]
        if wholes := self._whole(keys):
            if any(entry.branch for entry in wholes):
                wholes = wholes + [entry for entry in longer if entry.keys[: len(keys)] == keys]
            return Extent.WHOLE, wholes
        if len({entry.keys for entry in longer}) > _MOST_SHARING:
            return Extent.PART, []
        if short := [entry for entry in longer if self._without_kind(entry.keys) == keys]:
            return Extent.WITHOUT_KIND, short + longer
        return Extent.PART, longer

    def _whole(self, keys: Keys) -> list[_Entry]:
        """People put the kind at either end: "Hotel Crown" is the Crown Hotel."""
        orders = [keys]
        if keys[0] in self._kinds:
            orders.append((*keys[1:], keys[0]))
        if keys[-1] in self._kinds:
            orders.append((keys[-1], *keys[:-1]))
        return next((self._wholes[order] for order in orders if order in self._wholes), [])

    def _without_kind(self, keys: Keys) -> Keys:
        return tuple([own for own in keys if own not in self._kinds])


def _has_in_order(name: Keys, said: Keys) -> bool:
    remaining = iter(name)
    return all(own in remaining for own in said)


def _with_branch(words: Words, end: int, entries: list[_Entry]) -> tuple[int, list[_Entry]]:
    """Narrows a chain by the words that follow it, as in "Bean House on Mill Road"."""
    at = end
    while at < len(words) and words[at] in _BEFORE_BRANCH:
        at += 1
    for word in words[at:]:
        if not (fitting := [entry for entry in entries if key(word) in keys_of(entry.branch)]):
            break
        at += 1
        end, entries = at, fitting
    return end, entries
