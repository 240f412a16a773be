"""The reviser that marks streets, and the localities that only addresses have."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sds.acts import Item
from sds.acts.wider import located
from sds.domain import Venues
from sds.domain.addresses import STREET_WORDS, address_key
from sds.understanding import dictionary
from sds.understanding.names.finder import NameFinder
from sds.understanding.names.index import Extent
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.setting import kinds_of, words_of
from sds.understanding.sounds import sounds

_ON = frozenset({"on", "along", "down"})
_WITHIN = _ON | {"in", "at"}
_NEAR = frozenset({"near", "by", "around", "off"})
_NEAR_TO = frozenset({"close", "next", "near"})
_DETERMINERS = frozenset({"a", "an", "the", "my", "this", "that", "same", "which", "what", "any", "another"})
_MOST_WORDS, _LONGEST_NAME, _LONGEST_STRANGER = 100, 5, 3
_LEAST_LIKENESS, _TRUST_IN_LIKENESS = 82.0, 0.9
"""How alike, out of 100, a slip or a mishearing is to its street, and the probability that it is one."""


class _Found(NamedTuple):
    start: int
    end: int
    name: str
    probability: float = 1.0


class Streets:
    """A street counts after a preposition, after "what about", or by itself."""

    def __init__(self, venues: Venues, lexer: Lexer, names: NameFinder) -> None:
        self._venues, self._lexer, self._names = venues, lexer, names

    def revise(self, spans: list[Span], context: Context) -> Versions:
        words = words_of(spans)
        if not self._venues.address_attributes or len(words) > _MOST_WORDS:
            return [(spans, 1.0)]
        revised: list[Span] = []
        done, probability = 0, 1.0
        for found in self._found(words, context):
            # "Near" would otherwise ask for a search round the venue under discussion.
            start = found.start - _length_of_near(words[: found.start])
            street = Span(words[start : found.end], (Token(Kind.VALUE, (located(found.name),)),))
            revised += [*self._lexer.spans(words[done:start]), street]
            done, probability = found.end, probability * found.probability
        if not revised:
            return [(self._with_same_street(spans), 1.0)]
        versions = [(revised + self._lexer.spans(words[done:]), probability), (spans, 1 - probability)]
        return [version for version in versions if version[1]]

    def _with_same_street(self, spans: list[Span]) -> list[Span]:
        """In "on the same street" and "on that street", the street is the address."""
        address = (Token(Kind.ATTRIBUTE, (Item(self._venues.address_attributes[0]),)),)
        return spans[:1] + [
            Span(span.words, address)
            if before.words[-1] in ("same", "that", "this") and span.words[0] in STREET_WORDS
            else span
            for before, span in pairwise(spans)
        ]

    def _found(self, words: Words, context: Context) -> Iterator[_Found]:
        done = 0
        for start in range(len(words)):
            goes_on = done > 0 and words[done:start] == ("or",)
            if start < done or not (goes_on or _calls_for_a_place(words[:start])):
                continue
            found = self._known(words, start)
            if not found and start and words[start - 1] in _WITHIN:
                found = self._alike(words, start, context) or self._stranger(words, start)
            if found and not self._is_something_else(words, found):
                done = found.end
                yield found

    def _known(self, words: Words, start: int) -> _Found | None:
        for end in _ends(words, start):
            if part := self._venues.addresses.parts.get(address_key(" ".join(words[start:end]))):
                return _Found(start, end, part.name)
        return None

    def _alike(self, words: Words, start: int, context: Context) -> _Found | None:
        """The street that the words are a slip or a mishearing of. Who types English words means them."""
        from rapidfuzz import fuzz, process  # It is slow to import, and a greeting doesn't need it.

        parts, best, found = self._venues.addresses.parts, _LEAST_LIKENESS, None
        for end in _ends(words, start):
            run = words[start:end]
            left_over = [span.words[0] for span in self._lexer.spans(run) if not span.meaning]
            doubtful = [word for word in left_over if word not in STREET_WORDS]
            if not doubtful or (context.typed and all(map(dictionary.senses, doubtful))):
                continue
            said = address_key(" ".join(run))
            (sound,) = sounds([(said,)])
            for _, by_sound, key in process.extract(sound, self._sounds, scorer=fuzz.ratio, limit=3):
                if (likeness := (by_sound + fuzz.ratio(said, key)) / 2) > best:
                    best, found = likeness, _Found(start, end, parts[key].name, _TRUST_IN_LIKENESS)
        return found

    def _stranger(self, words: Words, start: int) -> _Found | None:
        """A street that no address has is searched all the same, so that "West Street" is not the west."""
        for end in range(start + 2, min(start + _LONGEST_STRANGER, len(words)) + 1):
            *name, last = words[start:end]
            if not _DETERMINERS.isdisjoint(name) or dictionary.category(name[-1]) == dictionary.FUNCTION_WORD:
                break
            if last in STREET_WORDS:
                return _Found(start, end, " ".join(words[start:end]).title())
        return None

    def _is_something_else(self, words: Words, found: _Found) -> bool:
        """The domain's own phrases come first, and so does a venue's name, unless it follows "on"."""
        own = self._lexer.spans(words[found.start : found.end])
        if sum(span.words != ("the",) for span in own) == 1 and own[-1].meaning:
            return True
        if (
            Kind.VALUE in kinds_of(own[-1:])
            and Kind.VALUE not in kinds_of(own[:-1])
            and not self._is_street(found)
        ):
            return True  # "New Delhi" is the value Delhi.
        before, after = words[: found.start], words[found.end :]
        if _length_of_near(before) and Kind.IS_IT in kinds_of(self._lexer.spans(before)):
            return True  # No address can say that a venue isn't near a street.
        if not before and after not in ((), ("please",)):
            return True
        shortest_name = found.end + (bool(before) and before[-1] in _ON)
        return any(
            (match.extent == Extent.WHOLE or self._is_only_guessed(found, before))
            and 0 <= match.start - found.start <= 1
            and match.end >= shortest_name
            for match in self._names.index.matches(words, ())
        )

    def _is_only_guessed(self, found: _Found, before: Words) -> bool:
        """Part of a name beats a street that is only like it, and a locality after "at"."""
        return found.probability < 1 or (before[-1:] == ("at",) and not self._is_street(found))

    def _is_street(self, found: _Found) -> bool:
        return self._venues.addresses.named(found.name).is_street

    @cached_property
    def _sounds(self) -> dict[str, str]:
        keys = list(self._venues.addresses.parts)
        return dict(zip(keys, sounds((key,) for key in keys), strict=False))


def _ends(words: Words, start: int) -> range:
    """Where a name may end, from the longest to the shortest."""
    return range(min(start + _LONGEST_NAME, len(words)), start, -1)


def _calls_for_a_place(before: Words) -> bool:
    is_suggested = before[-2:] in (("what", "about"), ("how", "about"))
    return not before or before[-1] in _WITHIN or is_suggested or bool(_length_of_near(before))


def _length_of_near(before: Words) -> int:
    """How many of the last words say "near"."""
    if len(before) > 1 and before[-1] == "to" and before[-2] in _NEAR_TO:
        return 2
    return int(bool(before) and before[-1] in _NEAR)
