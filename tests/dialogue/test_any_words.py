"""Turns written for one subject are cut up, spliced, and said about any other. Each gets a reply."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from sds import Conversation, DialogueSystem
from sds.authoring import create_domain

TESTS = Path(__file__).parents[1]
SUBJECTS = TESTS / "data" / "subjects"
TABLES = ["fitted/buses/buses.csv", "fitted/songs/songs.csv", "first_test/gyms/gyms.csv"]
CALLS, TURNS = 25, 12
OF_THE_CODE = re.compile(r"dontcare|\bNone\b|[{=<>_]")


def lines_of(paths):
    return [line for path in sorted(paths) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def sentences():
    parsed = [line for line in lines_of(TESTS.glob("understanding/turns/*.txt")) if "|" in line]
    _, *cases = lines_of([TESTS / "data" / "conversations" / "cases.tsv"])
    return [
        *(line.partition("|")[0] for line in parsed),
        *(turn for case in cases for turn in case.split("\t")[2].split(" > ")),
        *(json.loads(line)["text"] for line in lines_of(SUBJECTS.glob("fitted/*/turns.jsonl"))),
    ]


@pytest.fixture(scope="module", params=[None, *TABLES])
def system(request, domain, tmp_path_factory):
    if request.param:
        domain = create_domain(SUBJECTS / request.param, tmp_path_factory.mktemp("subject") / "domain").domain
    return DialogueSystem.load(domain)


def random_turn(sentences, names, rng):
    first, second = (rng.choice(sentences).split() for _ in range(2))
    spliced = first[: rng.randint(0, len(first))] + second[rng.randint(0, len(second)) :]
    return " ".join(rng.choice([first, first, spliced, [*first, "and", *second], [rng.choice(names)]]))


@pytest.mark.parametrize("manager", ["his-net", "his-hdc", "mdp-hdc"])
def test_any_mixture_of_turns_is_answered_in_words(system, sentences, manager):
    rng, names = Random(manager), [venue.name for venue in system.domain.venues]
    system = system.with_manager(manager)
    for _ in range(CALLS):
        conversation = Conversation(system)
        for _ in range(TURNS):
            said, rival = (random_turn(sentences, names, rng) for _ in range(2))
            typed, doubtful, unheard = [(said, 1.0)], [(said, 0.5), (rival, 0.3)], []
            conversation.commit(turn := conversation.propose(rng.choice([typed, typed, doubtful, unheard])))
            print(turn.words, turn.text, sep="\n    ")
            assert turn.text and not OF_THE_CODE.search(turn.text)
            if turn.ended:
                break
