"""Write sds/understanding/dictionary.npz from WordNet 3.0.

WORDNET is the folder that holds data.noun: Debian's package wordnet-base puts it in /usr/share/wordnet.
VOCABULARY is vocab.txt of the model Xenova/all-MiniLM-L6-v2, whose whole words count as familiar.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sds.understanding.dictionary import COUNTRY, FILE, FUNCTION_WORD, LONGEST_ENTRY, Link

PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
CATEGORIES = """
    adj.all adj.pert adv.all noun.tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive
    noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity
    noun.relation noun.shape noun.state noun.substance noun.time verb.body verb.change verb.cognition
    verb.communication verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion
    verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl
"""
"""WordNet's lexicographer files, in the order of their numbers."""
FUNCTION_WORDS = """
    a about above across after against all along also although am among an and another any anybody anyone
    anything anyway anywhere are around as at be because been before behind being below beside besides between
    beyond both but by can could despite did do does during each either else ever every everybody everyone
    everything everywhere except few for from had has have having he her here hers herself him himself his how
    however i if in inside into is it its itself just many may me might mine more most much must my myself
    neither no nobody none nor not nothing now of off on once only onto or other others ought our ours
    ourselves out over own per please pls plz same several shall she should since so some somebody someone
    someplace something somewhere such than that the their theirs them themselves then there these they this
    those though through throughout till to too toward towards u under unless until up upon us very via was we
    were what whatever when whenever where whereas wherever whether which whichever while whilst who whoever
    whom whose why will with within without would yet you your yours yourself
"""
LINKS = {
    "@": Link.KIND_OF,
    "@i": Link.KIND_OF,
    "#p": Link.PART_OF,
    "+": Link.DERIVED,
    "&": Link.SHADE_OF,
    "!": Link.OPPOSITE,
    "\\": Link.PERTAINS_TO,
    "#m": Link.PERTAINS_TO,
}
MOST_USES = 255
MOST_DEFINITIONS = 1000
"""A word that more definitions have says nothing about any."""
MOST_DEFINING = 6

Entries = dict[str, list[tuple[int, int, bool]]]
"""Each word's senses as (concept, uses, is_proper), in WordNet's order."""


class Synset(NamedTuple):
    key: str
    category: str
    lemmas: list[str]
    pointers: list[tuple[Link, str]]
    definition: list[str]


def read_synsets(wordnet: Path) -> Iterator[Synset]:
    categories = CATEGORIES.split()
    for name, letter in PARTS_OF_SPEECH.items():
        for fields in rows(wordnet / f"data.{name}"):
            category, after_lemmas = categories[int(fields[1])], 4 + 2 * int(fields[3], 16)
            lemmas = [re.sub(r"\(.*", "", lemma) for lemma in fields[4:after_lemmas:2]]
            pointers = []
            for at in range(after_lemmas + 1, after_lemmas + 4 * int(fields[after_lemmas]), 4):
                symbol, offset, target_letter = fields[at : at + 3]
                is_unwanted = (symbol == "&" and fields[2] != "s") or (
                    symbol == "#m" and category != "noun.person"
                )
                if symbol in LINKS and not is_unwanted:
                    pointers.append((LINKS[symbol], target_letter + offset))
            definition = " ".join(fields[fields.index("|") :]).partition('"')[0]
            yield Synset(
                letter + fields[0], category, lemmas, pointers, re.findall("[a-z]+", definition.lower())
            )


def rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line, after the licence."""
    return (line.split() for line in path.read_text("ascii").splitlines() if not line.startswith(" "))


def spelled(lemma: str) -> str:
    return " ".join(re.sub(r"['.]", "", lemma).lower().replace("_", " ").replace("-", " ").split())


def is_worth_keeping(lemma: str, category: str) -> bool:
    """Long phrases, the full names of people and the names of species would double the file."""
    words = spelled(lemma).split()
    is_obscure = category in ("noun.animal", "noun.plant") and (len(words) > 1 or not lemma.islower())
    is_full_name = category == "noun.person" and len(words) > 1 and not lemma.islower()
    is_plain = re.fullmatch(f"[a-z ]{{1,{LONGEST_ENTRY}}}", spelled(lemma)) and len(words) <= 3
    return bool(is_plain) and not is_obscure and not is_full_name


def read_entries(wordnet: Path, synsets: list[Synset]) -> Entries:
    concepts = {synset.key: concept for concept, synset in enumerate(synsets)}
    uses = {}
    for key, sense_number, count in rows(wordnet / "cntlist.rev"):
        lemma, _, place = key.partition("%")
        uses[lemma, "nvara"[int(place[0]) - 1], int(sense_number)] = min(int(count), MOST_USES)
    entries = defaultdict(list)
    for name, letter in PARTS_OF_SPEECH.items():
        for lemma, _, sense_count, *rest in rows(wordnet / f"index.{name}"):
            for number, offset in enumerate(rest[-int(sense_count) :], 1):
                concept = concepts[letter + offset]
                written = max(form for form in synsets[concept].lemmas if form.lower() == lemma)
                if is_worth_keeping(written, synsets[concept].category):
                    sense = (concept, uses.get((lemma, letter, number), 0), not written.islower())
                    entries[spelled(lemma)].append(sense)
    return entries


def with_countries(synsets: list[Synset]) -> list[Synset]:
    """WordNet makes each country an instance of "European country", "kingdom" or the like."""
    kinds = {
        synset.key
        for synset in synsets
        if any(re.search("(_country|_nation|^country)$", lemma) for lemma in synset.lemmas)
    }
    return [
        synset._replace(category=COUNTRY)
        if synset.category == "noun.location" and any((Link.KIND_OF, k) in synset.pointers for k in kinds)
        else synset
        for synset in synsets
    ]


def links_of(synsets: list[Synset]) -> list[list[tuple[Link, int]]]:
    concepts = {synset.key: concept for concept, synset in enumerate(synsets)}
    return [
        sorted(
            {
                (link, concepts[key])
                for link, key in synset.pointers
                if link != Link.DERIVED or key < synset.key
            }
        )
        for synset in synsets
    ]


def defining_links(synset: Synset, entries: Entries, spread: Counter[str]) -> Iterator[tuple[Link, int]]:
    """Links to the definition's rarest words. A vegetarian "eats no meat", and so is opposed to it."""
    words = [word if word in entries else word.removesuffix("s") for word in synset.definition]
    denied = {word for before, word in pairwise(words) if before in ("no", "without")}
    telling = {word for word in words if word in entries and spread[word] <= MOST_DEFINITIONS}
    for word in sorted(telling, key=lambda word: (spread[word], word))[:MOST_DEFINING]:
        commonest = max(entries[word], key=lambda sense: sense[1])[0]
        yield Link.OPPOSITE if word in denied else Link.DEFINED_WITH, commonest


def irregular_forms(wordnet: Path) -> list[str]:
    """Lines such as "mice mouse"."""
    bases: dict[str, list[str]] = defaultdict(list)
    for name in PARTS_OF_SPEECH:
        for form, *own in rows(wordnet / f"{name}.exc"):
            bases[form] += [base for base in own if base.isalpha() and base != form]
    return [" ".join([form, *own]) for form, own in sorted(bases.items()) if form.isalpha() and own]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, metavar="WORDNET")
    parser.add_argument("vocabulary", type=Path, metavar="VOCABULARY")
    options = parser.parse_args()

    synsets = with_countries(list(read_synsets(options.wordnet)))
    entries = read_entries(options.wordnet, synsets)
    for word in FUNCTION_WORDS.split():
        entries[word] = [(len(synsets), MOST_USES, False)]
    synsets.append(Synset("function", FUNCTION_WORD, [], [], []))

    words = sorted(entries)
    concepts, uses, is_proper = zip(*(sense for word in words for sense in entries[word]), strict=True)
    familiar = set(options.vocabulary.read_text("utf-8").split())
    familiar |= {word for word in words if any(count for _, count, _ in entries[word])}
    names, links = sorted({synset.category for synset in synsets}), links_of(synsets)
    spread = Counter(word for synset in synsets for word in set(synset.definition))
    for concept in {concept for word in words if " " not in word for concept, _, _ in entries[word]}:
        links[concept] += sorted(set(defining_links(synsets[concept], entries, spread)))
    np.savez_compressed(
        FILE,
        words=np.array(words, f"S{LONGEST_ENTRY}"),
        is_familiar=np.array([word in familiar for word in words]),
        sense_counts=np.array([len(entries[word]) for word in words], np.uint8),
        concepts=np.array(concepts, np.int32),
        uses=np.array(uses, np.uint8),
        is_proper=np.array(is_proper),
        category_names=np.array(names),
        categories=np.array([names.index(synset.category) for synset in synsets], np.uint8),
        link_counts=np.array([len(own) for own in links], np.uint8),
        link_kinds=np.array([link for own in links for link, _ in own], np.uint8),
        link_targets=np.array([target for own in links for _, target in own], np.int32),
        irregular=np.array(irregular_forms(options.wordnet), "S"),
    )
    print(f"{len(words)} entries and {len(synsets)} concepts in {FILE}")


if __name__ == "__main__":
    main()
