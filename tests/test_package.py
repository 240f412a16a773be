"""Rules that hold across the whole of `sds/`."""

import ast
import re
from collections import defaultdict
from pathlib import Path

from sds.acts import NAME

PACKAGE = Path(__file__).parents[1] / "sds"
TEXT_SUFFIXES = {".css", ".html", ".js", ".json", ".lark", ".py", ".toml", ".txt"}
IN_ANY_TOWN = {"police station", "post office", "railway station", "tourist information", "youth hostel"}


def type_defined_by(node):
    """The name of a class or a type alias. A type variable means nothing outside its file."""
    match node:
        case ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            is_alias = name[0].isupper() and not name.isupper() and "TypeVar(" not in ast.unparse(node)
            return name if is_alias else None


def test_no_public_class_or_type_alias_has_the_name_of_another():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if (name := type_defined_by(node)) and not name.startswith("_"):
                homes[name].append(path.relative_to(PACKAGE).as_posix())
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
