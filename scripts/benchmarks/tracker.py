#!/usr/bin/env python3
"""Time the belief tracker alone on a domain: its start, a typed turn, and a list of ten hypotheses.

Each call is four turns of wishes drawn from a venue, so nearly every value is new to the tracker's caches.
`city.py` makes a domain of any size.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles

from sds.acts import NAME, Act, ActType, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.parameters import ROBUST
from sds.dialogue.his.tracker import Tracker
from sds.domain import Domain, load_domain

CALLS, TURNS = 50, 4


def turn_times(tracker: Tracker, domain: Domain, hypotheses: int) -> Iterator[float]:
    rng, values, venues = Random(hypotheses), domain.ontology.values, list(domain.venues)
    for _ in range(CALLS):
        belief, venue = tracker.start(), rng.choice(venues)
        facts = [Item(key, venue.values(key)[0]) for key in values if key != NAME and venue.values(key)]
        for _ in range(TURNS):
            said = rng.sample(facts, min(2, len(facts)))
            slips = [Item(key, rng.choice(values[key])) for key in rng.choices([*values], k=hypotheses - 1)]
            heard = [said, *([*said[1:], slip] for slip in slips)]
            scores = [1.0] if hypotheses == 1 else [0.5 / (rank + 1) ** 1.5 for rank in range(hypotheses)]
            acts = [(Act(ActType.INFORM, tuple(items)), p) for items, p in zip(heard, scores, strict=True)]
            started = time.process_time()
            belief = tracker.update(belief, Discourse(), acts)
            yield time.process_time() - started


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--domain", type=Path, metavar="DIR", help="by default the built-in town")
    domain = load_domain(options.parse_args().domain)
    started = time.process_time()
    tracker = Tracker(domain, ROBUST, load_bigram())
    print(f"{len(domain.venues)} venues. Start: {1000 * (time.process_time() - started):.0f} ms of CPU")
    for name, hypotheses in (("A typed turn", 1), ("Ten hypotheses", 10)):
        times = [1000 * seconds for seconds in turn_times(tracker, domain, hypotheses)]
        print(f"{name}: median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
