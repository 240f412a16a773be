import pytest

from sds.authoring import Choices, create_domain


@pytest.fixture
def imported(tmp_path):
    """Makes a domain of one table, given as text or bytes."""

    def make(content, name="places.csv", **choices):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return create_domain(tmp_path / name, tmp_path / "domain", Choices(**choices))

    return make
