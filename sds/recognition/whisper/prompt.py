"""Whisper's prompt. It takes the prompt for what was said just before, and expects more of the same."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

HESITANT = "Um, okay, so, and what about the, er... Oh, well, yes, sorry, I just, I'd like the, no."
"""Without an example of real speech, Whisper tidies the caller's: it drops openings and ends fragments."""

_QUESTION = re.compile(r"(what|how|is|are|can|could|do|does|have|where|which)\b")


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
    worth = {word: count**0.7 for word, count in counts.items()}
    chosen: list[str] = []
    fresh = " ".join(covered).split()
    while length > 0 and candidates:
        worth |= dict.fromkeys(fresh, 0.0)
        best = max(candidates, key=lambda s: sum(map(worth.__getitem__, candidates[s])) / (s.count(" ") + 3))
        del candidates[best]
        chosen.insert(0, best)
        fresh = best.split()
        length -= len(fresh) + 1
    return chosen


def written(sentences: Sequence[str]) -> str:
    """With capitals and punctuation, as in the transcripts that Whisper learned from."""
    marked = (f" {text.capitalize()}{'?' if _QUESTION.match(text) else '.'}" for text in sentences)
    return re.sub(r"\bi\b", "I", "".join(marked))
