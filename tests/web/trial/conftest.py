import shutil

import pytest

from tests.web.trial.study import COLOURS


@pytest.fixture(scope="session")
def bicycles(make_domain):
    """A domain with short calls, and with tasks that have no, one and several solutions."""
    stock = {"Comet": "red", "Falcon": "yellow", "Rocket": "yellow", "Tiger": "green"}
    domain = make_domain(
        f"entity -> bicycle(name, colour, price) 1.0\ncolour = ({' | '.join(COLOURS)})\n",
        [{"name": name, "colour": colour, "price": "ninety"} for name, colour in stock.items()],
        '[attributes.colour]\nadjective = "{value}"\n',
    )
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return domain


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or pytest.skip("there is no chromium on the PATH")
