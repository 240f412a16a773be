#!/usr/bin/env python3
"""Count the trigrams of real callers' words, and write sds/recognition/language/callers.npz.

The words of values and names are blanked, so the counts hold how people ask, and serve any domain.
"""

import argparse
import csv
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from sds.recognition.language.model import CALLERS, SLOT
from sds.recognition.language.trigrams import count_trigrams
from sds.words import normalise

FEWEST_SENTENCES = 5
"""A word in fewer different sentences is blanked too."""
NOT_WORDS = re.compile(
    r"\b(noise|sil|oov|unintelligible|inaudible|cough|background|breathing|uh|um|er|erm|ah)\b"
)
"""Transcribers' notes, and hesitations that Whisper doesn't write."""
CONTRACTIONS = {
    word.replace("'", ""): word
    for word in (
        *(
            "i'm",
            "i'd",
            "i've",
            "it's",
            "that's",
            "what's",
            "where's",
            "there's",
            "let's",
            "you're",
            "you've",
        ),
        *("don't", "doesn't", "didn't", "can't", "isn't"),
    )
} | {"good bye": "goodbye", "ok": "okay", "post code": "postcode"}
"""DSTC2's transcripts have no apostrophes."""


def blanked(texts: Iterable[str], values: Iterable[str]) -> Iterator[str]:
    longest_first = sorted({normalise(value) for value in values} - {"", "yes", "no"}, key=len, reverse=True)
    value = re.compile(rf"\b(?:{'|'.join(longest_first)})(?:'s)?\b")
    respelled = re.compile(rf"\b(?:{'|'.join(CONTRACTIONS)})\b")
    for text in texts:
        words = respelled.sub(lambda found: CONTRACTIONS[found[0]], NOT_WORDS.sub("", normalise(text)))
        yield value.sub(lambda found: " ".join(SLOT for _ in found[0].split()), " ".join(words.split()))


def dstc2(calls: Path, ontology: Path) -> Iterator[str]:
    labels = (json.loads(path.read_bytes()) for path in sorted(calls.rglob("label.json")))
    values = json.loads(ontology.read_bytes())["informable"].values()
    texts = (turn["transcription"] for label in labels for turn in label["turns"])
    return blanked(texts, [*(value for listed in values for value in listed), "moderately", "center"])


def typed(folder: Path) -> Iterator[str]:
    """Typed turns are longer than spoken ones, so each of their sentences counts as one."""
    columns = json.loads((folder / "columns.json").read_bytes())
    with (folder / f"{folder.name}.csv").open(encoding="utf-8") as file:
        values = [row[key] for row in csv.DictReader(file) for key in (columns["name"], *columns["search"])]
    turns = map(json.loads, (folder / "turns.jsonl").read_text(encoding="utf-8").splitlines())
    return blanked((text for turn in turns for text in re.split(r"[.?!] ", turn["text"])), values)


def town_info(path: Path) -> Iterator[str]:
    for line in path.read_text(encoding="utf-8").splitlines():
        text, act = line.split("\t")
        yield from blanked([text], re.findall(r'(?<!type)="?([^,")]+)', act) or ["none"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dstc2", type=Path, required=True, help="the unpacked training calls")
    parser.add_argument("--ontology", type=Path, required=True, help="DSTC2's ontology.json")
    parser.add_argument("--tables", type=Path, nargs="+", required=True, help="folders of typed turns")
    parser.add_argument("--utterances", type=Path, required=True, help="TownInfo's utterances.tsv")
    options = parser.parse_args()
    said = Counter(dstc2(options.dstc2, options.ontology))
    for source in (*map(typed, options.tables), town_info(options.utterances)):
        said.update(source)

    spread = Counter(word for sentence in said for word in set(sentence.split()))
    sentences = []
    for sentence, times in said.items():
        common = " ".join(word if spread[word] >= FEWEST_SENTENCES else SLOT for word in sentence.split())
        sentences += [common] * math.ceil(times**0.7)  # Callers who were set one task repeat each other.
    counts = count_trigrams(sentences)
    words, trigrams = np.unique(np.array(list(counts)), return_inverse=True)
    np.savez_compressed(CALLERS, words=words, trigrams=trigrams.astype(np.uint16), counts=[*counts.values()])
    print(f"{len(counts)} trigrams of {len(words)} words, from {said.total()} sentences.")


if __name__ == "__main__":
    main()
