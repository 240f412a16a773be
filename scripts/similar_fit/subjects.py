"""Domains with labelled turns: small ones from the model-written files, and tables with typed turns."""

import json
import random
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sds.acts import NAME, Act, ActType, Item, read_act
from sds.acts.wider import MENTIONS
from sds.authoring import Choices, create_domain
from sds.domain import Domain, load_domain
from sds.files import write_text

_BUILT_IN, _NOTHING = "town", Item("nothing")
_GREETING, _OFFER = Act(ActType.HELLO), Act(ActType.INFORM, (Item(NAME, "Xyzzy"),))
_WISHES = (
    "{}",
    "i want {}",
    "a {} {noun}",
    "something with {}",
    "do they have {}",
    "i'm looking for a {}",
    "{} please",
)

_QUESTIONS = ("what's the {}", "tell me the {}", "what is their {}")
_UNKNOWN_FACTS = """dress code; password; weather; queue; age limit; logo; motto; floor; smell; temperature;
wait; mascot; tax number; entrance; turnover; slogan; postman"""
"""Nothing in any subject answers a question about these."""
_STRANGE_WORDS = """zorblat; kaskinen; okonomi; trelawny; vapiano; ndebele; quorra; lidl; tesco; fjallraven;
shakshuka; pierogi; bungo; wetherspoons; xochitl; ikebana; gozleme"""
"""The model splits these into pieces that it may find like anything."""
_ANSWERING_SHARE = 0.3
"""How many wishes answer the system's question about their attribute."""

Labelled = Mapping[Item, list[str]]


class Turn(NamedTuple):
    text: str
    system_act: Act | None
    meant: frozenset[Item]


class Subject(NamedTuple):
    name: str
    domain: Domain
    turns: list[Turn]
    labels_mentions: bool = True


def of_phrases(scratch: Path) -> Iterator[Subject]:
    """Each phrase of `phrases.toml` is put in a sentence."""
    rng = random.Random(0)
    for noun, labelled, description in _read("phrases.toml"):
        values = [item for item in labelled if item.value not in (None, "yes") and item.attribute != MENTIONS]
        for lacking in ([], values[::3]):
            kept = [item for item in labelled if item not in lacking]
            domain = load_domain() if noun == _BUILT_IN else _small_domain(scratch, noun, kept, description)
            yield Subject(noun, domain, list(_in_sentences(labelled, domain, rng)))


def of_clauses(scratch: Path) -> Iterator[Subject]:
    """Each subject comes whole, and then without each third of its meanings, to make the hardest misses."""
    for noun, labelled, _ in _read("clauses.toml"):
        meanings = [item for item in labelled if item != _NOTHING]
        for lacking in ([], meanings[::3], meanings[1::3], meanings[2::3]):
            kept = [item for item in meanings if item not in lacking]
            turns = [
                Turn(text, _OFFER if text.endswith("?") else _GREETING, _asked_or_wished({item} & {*kept}))
                for item, sentences in labelled.items()
                for text in sentences
            ]
            if noun != _BUILT_IN:
                yield Subject(noun, _small_domain(scratch, noun, kept, ""), turns)
            elif not lacking:
                yield Subject(noun, load_domain(), turns)


def of_table(folder: Path, scratch: Path) -> Subject:
    """A folder in the form that `score.py tables` reads."""
    columns = json.loads((folder / "columns.json").read_text("utf-8"))
    choices = Choices(name_column=columns["name"], searchable=columns["search"])
    create_domain(folder / f"{folder.name}.csv", scratch / folder.name, choices)
    domain = load_domain(scratch / folder.name)

    def renamed(label: str) -> Item:
        item, words = _item(label), set(_item(label).attribute.split("_"))
        likeness = {key: (len(words & {*key.split("_")}), -len(key)) for key in domain.ontology.attributes}
        return item._replace(attribute=max(likeness, key=likeness.__getitem__))

    turns = []
    for row in map(json.loads, (folder / "turns.jsonl").read_text("utf-8").splitlines()):
        after, meant = row["after"], {renamed(label) for label in row["meant"] if label != "another"}
        act = (
            read_act(after)
            if isinstance(after, str)
            else Act(ActType.REQUEST, (*map(renamed, after["request"]),))
        )
        turns.append(Turn(row["text"], act, _asked_or_wished(meant)))
    return Subject(folder.name, domain, turns, labels_mentions=False)


def _asked_or_wished(meant: set[Item]) -> frozenset[Item]:
    """To ask about a yes/no feature and to want it are the same match."""
    features = [item.attribute for item in meant if item.value in (None, "yes")]
    return frozenset({*meant, *(Item(attribute, value) for attribute in features for value in (None, "yes"))})


def _read(name: str) -> Iterator[tuple[str, Labelled, str]]:
    for noun, table in tomllib.loads(Path(__file__).with_name(name).read_text("utf-8")).items():
        description = table.pop("description", "")
        yield noun, {_item(label): _parts(text) for label, text in table.items()}, description


def _item(label: str) -> Item:
    attribute, _, value = label.partition("=")
    return Item(attribute, value or None)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part]


def _in_sentences(labelled: Labelled, domain: Domain, rng: random.Random) -> Iterator[Turn]:
    """The phrases of a value that the domain lacks mean nothing, and nor does that value's own name."""
    searchable = [attribute for attribute in domain.ontology.values if attribute != NAME]
    for fact in rng.sample(_parts(_UNKNOWN_FACTS), 6):
        yield Turn(rng.choice(_QUESTIONS).format(fact), None, frozenset())
    labelled = {**labelled, _NOTHING: [*labelled[_NOTHING], *rng.sample(_parts(_STRANGE_WORDS), 5)]}
    for item, own in labelled.items():
        is_lacking = item.attribute in searchable and item.value and not domain.ontology.is_constraint(item)
        for phrase in [str(item.value), *own[:2]] if is_lacking else own:
            is_question = item.value is None and (item != _NOTHING or rng.random() < 0.2)
            wishes = _WISHES[:2] if phrase.startswith(("a ", "an ", "some")) else _WISHES
            topic = item.attribute if item.attribute in searchable else rng.choice(searchable)
            is_answer = not is_question and rng.random() < _ANSWERING_SHARE
            text = rng.choice(_QUESTIONS if is_question else wishes).format(
                phrase, noun=domain.ontology.entity
            )
            act = Act(ActType.REQUEST, (Item(topic),)) if is_answer else None
            yield Turn(text, act, frozenset() if is_lacking else frozenset({item}))


def _small_domain(scratch: Path, noun: str, items: Sequence[Item], description: str) -> Domain:
    values: dict[str, list[str]] = defaultdict(list)
    for attribute, value, _ in items:
        if attribute not in (MENTIONS, _NOTHING.attribute):
            values[attribute] += ["yes", "no"] if value == "yes" else [value] if value else []
    rules = [f"entity -> {noun}({', '.join([NAME, 'comment', *values])}) 1"]
    rules += [f"{key} = ({' | '.join(map(json.dumps, own))})" for key, own in values.items() if own]
    folder = Path(tempfile.mkdtemp(dir=scratch))
    write_text(folder / "grammars" / "ontology.rules", "\n".join(rules))
    write_text(folder / "grammars" / "phrases.lark", "%import english.everyday\n")
    write_text(folder / "venues.json", json.dumps([{NAME: "Xyzzy", "comment": description}]))
    return load_domain(folder)
