import os
from functools import partial

import pytest


@pytest.mark.parametrize("closed", [0, 1, 2])
@pytest.mark.parametrize("command", ["chat", "parse"])
def test_a_closed_stream_counts_as_an_empty_one(sds, command, closed):
    done = sds(command, input="a bar\n", preexec_fn=partial(os.close, closed))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_name_that_the_output_cannot_encode_is_escaped(sds, make_domain):
    town = make_domain(
        "entity -> cafe(name, area) 1.0\narea = (north | south)\n", [{"name": "Łódka", "area": "north"}]
    )
    (town.grammars / "phrases.lark").write_text("%import english.everyday\n")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = sds("chat", "--domain", town.folder, input="north\n", env=environment, encoding="cp1252")
    assert done.returncode == 0
    assert "\\u0141ódka" in done.stdout
