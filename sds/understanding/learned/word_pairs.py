"""What callers say after each kind of system act: a bigram of words, in which values count by attribute."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, NonNegativeInt

from sds.acts import DONTCARE, NAME, Act, ActType
from sds.domain import Ontology
from sds.sparse import numbered
from sds.understanding.decoder import Decoder
from sds.understanding.learned.choices import Alternative, plain_values, prompt_type
from sds.words import normalise

EDGE = "()"
"""Stands before and after each sentence. A value's place is held by its attribute, in such brackets."""
VOCABULARY = 200
"""Only this many of the commonest words are kept, apart from values."""
MOST_VALUES = 400
"""The attributes with the fewest values are taken, up to this many in all. Names are left to the grammar."""
UNHEARD_COUNT = 5
"""Each value counts as if it had been said this many more times."""
BACK_OFF = 0.5
"""What a word keeps for new successors, for each that it has had."""
SHARED_COUNT = 20
"""After each kind of system act, a word is followed as after all others until it is about this common."""


class Sayable(NamedTuple):
    """One thing that a caller may say: a word, or a value."""

    words: list[str]
    token: str
    """What stands for it in the bigram."""
    share: float = 1.0
    """Its probability, given its token."""
    means: Alternative | None = None


class ValuePhrase(NamedTuple):
    means: Alternative
    times_said: NonNegativeInt


class WordPairs(BaseModel, frozen=True, extra="forbid"):
    values: dict[str, ValuePhrase]
    counts: dict[str, dict[str, dict[str, NonNegativeInt]]]
    """For each kind of system act and each word, how often each other word came next."""

    def tokens(self) -> list[str]:
        """The edge, the attributes in brackets, and the words."""
        attributes = [_bracketed(phrase.means) for phrase in self.values.values()]
        rows = [[word, *row] for rows in self.counts.values() for word, row in rows.items()]
        return list(dict.fromkeys([EDGE, *attributes, *(word for row in rows for word in row)]))

    def phrases(self) -> Iterator[Sayable]:
        totals: Counter[str] = Counter()
        for means, times_said in self.values.values():
            totals[_bracketed(means)] += times_said + UNHEARD_COUNT
        for text, (means, times_said) in self.values.items():
            token = _bracketed(means)
            yield Sayable(text.split(), token, (times_said + UNHEARD_COUNT) / totals[token], means)
        yield from (Sayable([word], word) for word in self.tokens() if word != EDGE and word not in totals)

    def transitions(self) -> defaultdict[str, NDArray[np.float64]]:
        """For any kind of system act, the probability of each token after each other."""
        places = numbered(self.tokens())
        by_prompt = {prompt: np.zeros((len(places), len(places))) for prompt in self.counts}
        for prompt, rows in self.counts.items():
            for word, row in rows.items():
                by_prompt[prompt][places[word], [places[following] for following in row]] = [*row.values()]
        pooled = sum(by_prompt.values(), np.zeros((len(places), len(places))))
        frequencies = pooled.sum(0) + 1
        kept = BACK_OFF * np.maximum(np.count_nonzero(pooled, axis=1, keepdims=True), 1)
        shared = _shares(pooled + kept * frequencies / frequencies.sum())
        own = {prompt: _shares(counts + SHARED_COUNT * shared) for prompt, counts in by_prompt.items()}
        return defaultdict(lambda: shared, own)


def kind_of(system_act: Act | None) -> str:
    """The act's type, with the attributes that it asks for."""
    return " ".join([prompt_type(system_act), *system_act.requested]) if system_act else ""


def count_word_pairs(
    sentences: Sequence[tuple[Sequence[str], Act | None]], ontology: Ontology, grammar: Decoder
) -> WordPairs:
    """From the words of each turn, and the system act that it answered."""
    frequencies = Counter(word for words, _ in sentences for word in words)
    common = dict(frequencies.most_common(VOCABULARY))
    meanings = dict(_meanings(common, ontology, grammar))
    times_said: Counter[str] = Counter()
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for words, system_act in sentences:
        phrases = [each for each in _joined(words, meanings) if each in meanings or each in common]
        times_said.update(phrases)
        tokens = [_bracketed(meanings[each]) if each in meanings else each for each in phrases]
        for word, following in pairwise([EDGE, *tokens, EDGE]):
            counts[kind_of(system_act)][word][following] += 1
    values = {phrase: ValuePhrase(means, times_said[phrase]) for phrase, means in meanings.items()}
    return WordPairs.model_validate({"values": values, "counts": counts})


def _meanings(
    words: Iterable[str], ontology: Ontology, grammar: Decoder
) -> Iterator[tuple[str, Alternative]]:
    """The callers' own words for values, such as "moderately", and the domain's, except for yes and no."""

    def reading(phrase: str) -> Act:
        return grammar.decode([(phrase, 1.0)], None, typed=False)[0][0]

    sizes = sorted((len(values), key) for key, values in ontology.values.items() if key != NAME)
    totals = accumulate(size for size, _ in sizes)
    attributes = [key for (_, key), total in zip(sizes, totals, strict=True) if total <= MOST_VALUES]
    for word in words:
        given = plain_values(reading(word), ontology)
        if len(given) == 1 and given[0].attribute in attributes and given[0].value != DONTCARE:
            yield word, Alternative(given[0].attribute, str(given[0].value))
    for attribute in attributes:
        for value in ontology.values[attribute]:
            if (phrase := normalise(value)) and reading(phrase).type not in (ActType.AFFIRM, ActType.NEGATE):
                yield phrase, Alternative(attribute, value)


def _joined(words: Sequence[str], phrases: Container[str]) -> Iterator[str]:
    """The words, with those that make one of the phrases put together."""
    start = 0
    while start < len(words):
        ends = (end for end in range(len(words), start, -1) if " ".join(words[start:end]) in phrases)
        end = next(ends, start + 1)
        yield " ".join(words[start:end])
        start = end


def _bracketed(alternative: Alternative) -> str:
    return f"({alternative.attribute})"


def _shares(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = counts / counts.sum(1, keepdims=True)
    return shares
