import shutil

import pytest

from sds.domain import load_domain


@pytest.fixture
def untrained(library, tmp_path):
    return load_domain(shutil.copytree(library.folder, tmp_path / "my books"))
