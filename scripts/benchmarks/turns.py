"""Times the greeting and every turn of typed and spoken calls, through `sds chat --json` and the Python API.

    python scripts/benchmarks/turns.py                       the built-in town
    python scripts/benchmarks/turns.py --domain DIR/domain   a city that `city.py` made

Every call has words and names that no earlier one had, so few caches help. A spoken turn is a made-up 10-best
list, in which each rival has one word swapped for a look-alike that the domain seldom knows.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from rapidfuzz import fuzz, process

from sds import Conversation, DialogueSystem
from sds.domain import load_domain
from sds.understanding.similar.encoder import model_files

WordList = list[tuple[str, float]]
Calls = list[list[WordList]]

TURNS = [
    "I'm looking for an Italian restaurant",
    "what's the address and phone number?",
    "anything else?",
    "does it have a {word}?",
    "how many hotels are there?",
    "the cheapest one, under {number} pounds",
    "a cafe with wifi that is open on Sunday at {hour} pm",
    "somewhere with a {word} or a roof terrace",
    "tell me about {name}",
    "when does it close on Friday?",
    "what's the closest bar to {name}?",
    "what places are there?",
    "thank you, goodbye",
]
CALLS, HYPOTHESES = 10, 10
COMMON_WORDS = slice(1000, 9000)
SECONDS_TO_HEAR_A_GREETING = 2


def english_words() -> list[str]:
    """The encoder's vocabulary is in order of frequency."""
    ranks = json.loads(model_files()[-1].read_text(encoding="utf-8"))["model"]["vocab"]
    return [word for word in sorted(ranks, key=ranks.get) if word.isascii() and word.isalpha()][COMMON_WORDS]


def typed_call(names: Sequence[str], words: Sequence[str], rng: Random) -> Iterator[WordList]:
    for turn in TURNS:
        numbers = {"number": rng.randrange(20, 200), "hour": rng.randrange(1, 11)}
        yield [(turn.format(name=rng.choice(names), word=rng.choice(words), **numbers), 1.0)]


def misheard(text: str, words: Sequence[str], rng: Random) -> WordList:
    """Each hypothesis is half as likely as the one before."""
    said = text.lower().rstrip("?").split()
    hypotheses = {" ".join(said): None}
    while len(hypotheses) < HYPOTHESES:
        at = rng.randrange(len(said))
        rival, _, _ = rng.choice(process.extract(said[at], words, scorer=fuzz.ratio, limit=HYPOTHESES))
        hypotheses[" ".join([*said[:at], rival, *said[at + 1 :]])] = None
    return [(hypothesis, 0.45 / 2**rank) for rank, hypothesis in enumerate(hypotheses)]


class Chat:
    """A running `sds chat --json`, which is given each line only when it has answered the last."""

    def __init__(self, domain: Path | None) -> None:
        command = [sys.executable, "-m", "sds", "chat", "--json", *([f"--domain={domain}"] if domain else [])]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.read()

    def read(self) -> dict[str, object]:
        assert self.process.stdout
        return dict(json.loads(self.process.stdout.readline()))

    def answer(self, words: WordList) -> None:
        print(json.dumps({"words": words}), file=self.process.stdin, flush=True)
        self.read()


def timed(clock: Callable[[], float], work: Callable[[], object]) -> float:
    started = clock()
    work()
    return 1000 * (clock() - started)


def report(what: str, milliseconds: Sequence[float]) -> None:
    *_, high = statistics.quantiles(milliseconds, n=20)
    median = statistics.median(milliseconds)
    print(
        f"{what}: median {median:.1f} ms, 95th percentile {high:.1f} ms, slowest {max(milliseconds):.1f} ms"
    )


def time_chat(domain: Path | None, calls: dict[str, Calls]) -> None:
    for pause in (0, SECONDS_TO_HEAR_A_GREETING):
        started = time.perf_counter()
        chat = Chat(domain)
        print(f"chat greets after {time.perf_counter() - started:.2f} s")
        time.sleep(pause)
        first = timed(time.perf_counter, partial(chat.answer, [("somewhere with a hammock", 1.0)]))
        print(f"chat answers a line sent {pause} s after the greeting in {first:.0f} ms")
        for kind, own in calls.items() if pause else ():
            lines = [words for call in own for words in call]
            report(
                f"chat, {kind}", [timed(time.perf_counter, partial(chat.answer, words)) for words in lines]
            )
        chat.process.communicate()


def time_python(domain: Path | None, calls: dict[str, Calls]) -> None:
    started = time.process_time()
    system = DialogueSystem.load(domain)
    print(f"DialogueSystem.load takes {time.process_time() - started:.2f} s of CPU")
    for kind, own in calls.items():
        milliseconds = []
        for call in own:
            conversation = Conversation(system)
            for words in call:
                milliseconds.append(timed(time.thread_time, partial(answer, conversation, words)))
        report(f"Python, {kind}, CPU time", milliseconds)
    print(f"memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def answer(conversation: Conversation, words: WordList) -> None:
    conversation.commit(conversation.propose(words))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("--domain", type=Path, metavar="DIR")
    options.add_argument("--seed", type=int, default=0)
    chosen = options.parse_args()
    names, words, rng = (
        [venue.name for venue in load_domain(chosen.domain).venues],
        english_words(),
        Random(chosen.seed),
    )
    typed = [list(typed_call(names, words, rng)) for _ in range(2 * CALLS)]
    spoken = [[misheard(text, words, rng) for ((text, _),) in call] for call in typed[CALLS:]]
    calls = {"typed": typed[:CALLS], "spoken": spoken}
    time_python(chosen.domain, calls)
    time_chat(chosen.domain, calls)


if __name__ == "__main__":
    main()
