"""Rules that hold across the whole of `sds/`."""

import ast
import re
from collections import defaultdict
from pathlib import Path

from sds.acts import NAME

PACKAGE = Path(__file__).parents[1] / "sds"
TEXT_SUFFIXES = {".css", ".html", ".js", ".json", ".lark", ".py", ".toml", ".txt"}
IN_ANY_TOWN = {"police station", "post office", "railway station", "tourist information", "youth hostel"}


def test_no_public_class_name_is_used_twice():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_the_package_names_no_place_in_the_built_in_town(domain):
    """A name of one word, such as "Park", is ordinary English as well, so those aren't looked for."""
    places = {place.lower() for key in (NAME, "near") for place in domain.ontology.values[key]}
    names = {"jasonville", *(place for place in places if " " in place)} - IN_ANY_TOWN
    any_name = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    found = {
        (path.relative_to(PACKAGE).as_posix(), name)
        for path in PACKAGE.rglob("*")
        if path.suffix in TEXT_SUFFIXES
        for name in any_name.findall(path.read_text(encoding="utf-8").lower())
    }
    assert found == set()
