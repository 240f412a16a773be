"""Whisper's prompt. It takes the prompt for what was said just before, and expects more of the same."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from sds.words import normalise

LONGEST_PROMPT = 223
"""In tokens. Whisper was trained on no longer ones."""
_HESITANT = " Um, okay, so, and what about the, er... Oh, well, yes, sorry, I just, I'd like the, no."
"""Without an example of real speech, Whisper tidies the caller's: it drops openings and ends fragments."""
_TERM_TOKENS = 95
_EXAMPLE_WORDS = 52
_CANDIDATES = 1000
_QUESTIONS = 3
_QUESTION = re.compile(r"(what|how|is|are|can|could|do|does|have|where|which)\b")
_DIMINISHING = 0.7
"""A word is worth its count to this power, so that a few very common words don't decide everything."""
_SENTENCE_COST = 2
"""What a sentence costs beyond its words, counted in words."""


def write_prompt(
    terms: Sequence[str],
    sentences: Sequence[str],
    questions: Sequence[str],
    tokens: Callable[[str], list[int]],
) -> str:
    """The domain's commonest values, sentences that hold its commonest other words, and hesitant speech."""
    listed, asked = listing(terms, _TERM_TOKENS, tokens), questions[:_QUESTIONS]
    examples = [*covering(sentences[:_CANDIDATES], _EXAMPLE_WORDS, [normalise(listed), *asked]), *asked]
    while len(tokens(prompt := listed + written(examples) + _HESITANT)) > LONGEST_PROMPT:
        del examples[0]
    return prompt


def listing(terms: Sequence[str], length: int, tokens: Callable[[str], Sequence[int]]) -> str:
    """As many terms as fit in `length` tokens, each in the case that takes fewer."""
    listed = ""
    for term in terms:
        spelled = min(f" {term.lower()},", f" {term},", key=lambda text: len(tokens(text)))
        if (length := length - len(tokens(spelled))) < 0:
            break
        listed += spelled
    return listed.removesuffix(",") + "."


def covering(sentences: Sequence[str], length: int, covered: Sequence[str] = ()) -> list[str]:
    """About `length` words of sentences that hold the commonest words not yet `covered`, the best last."""
    candidates = {sentence: dict.fromkeys(sentence.split()) for sentence in sentences}
    counts = Counter(word for sentence in sentences for word in candidates[sentence])
    worth = {word: count**_DIMINISHING for word, count in counts.items()}

    def worth_per_word(sentence: str) -> float:
        words = sentence.count(" ") + 1
        return float(sum(worth[word] for word in candidates[sentence]) / (words + _SENTENCE_COST))

    chosen: list[str] = []
    just_covered = " ".join(covered).split()
    while length > 0 and candidates:
        worth |= dict.fromkeys(just_covered, 0.0)
        best = max(candidates, key=worth_per_word)
        del candidates[best]
        chosen.insert(0, best)
        just_covered = best.split()
        length -= len(just_covered) + 1
    return chosen


def written(sentences: Sequence[str]) -> str:
    """With capitals and punctuation, as in the transcripts that Whisper learned from."""
    marked = (f" {text.capitalize()}{'?' if _QUESTION.match(text) else '.'}" for text in sentences)
    return re.sub(r"\bi\b", "I", "".join(marked))
