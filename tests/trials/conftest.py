from itertools import product

import pytest

from sds.evaluation.trial import Trial

COLOURS, SIZES = ("red", "yellow", "green", "black"), ("small", "medium", "large")
NAMES = ("Comet", "Falcon", "Rocket", "Tiger", "Arrow", "Eagle", "Panther", "Meteor")


@pytest.fixture(scope="session")
def explored(make_domain, sds, tmp_path_factory):
    """A real trial of four calls, in a domain with venues enough for the managers to ask questions."""
    kinds = list(product(COLOURS, SIZES))
    names = [f"{first} {last}" for first, last in product(NAMES, ("Sport", "Classic", "Junior"))]
    domain = make_domain(
        "entity -> bicycle(name, colour, size, price) 1.0\n"
        f"colour = ({' | '.join(COLOURS)})\nsize = ({' | '.join(SIZES)})\n",
        [
            {"name": name, "colour": colour, "size": size, "price": "ninety"}
            for name, (colour, size) in zip(names, kinds * 2, strict=True)
        ],
        '[attributes.size]\nadjective = "{value}"\n[attributes.colour]\nadjective = "{value}"\n',
    )
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    folder = tmp_path_factory.mktemp("trial")
    managers = ("--manager", "mdp-explore", "--manager", "mdp-hdc")
    options = ("--snr", 30, "--dialogues", 2, "--asr", "vosk", "--jobs", 1)
    done = sds("trial", "--out", folder, "--domain", domain.folder, *managers, *options)
    assert done.returncode == 0, done.stderr
    return Trial.open(folder)
