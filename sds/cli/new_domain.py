"""`sds new-domain`."""

import shlex
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sds.authoring import Choices, NewDomain, create_domain
from sds.cli.speech_options import VoskModelOption
from sds.errors import SdsError
from sds.hearing import unknown_words

_VALUES_SHOWN = 4
_WORDS_SHOWN = 40


def command(
    tables: Annotated[
        list[Path],
        Argument(
            metavar="TABLE...", help="CSV, a workbook, JSON, GeoJSON, or OpenStreetMap's .osm or .osm.pbf."
        ),
    ],
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write the domain.")],
    noun: Annotated[str | None, Option(metavar="WORD", help="What one row is, such as park.")] = None,
    name_column: Annotated[str | None, Option(metavar="COLUMN", help="The column of names.")] = None,
    search: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Search by this column only. May be repeated.")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Leave this column out. May be repeated.")
    ] = None,
    vosk_model: VoskModelOption = None,
) -> None:
    """Make a domain from tables of venues. It never overwrites a domain that has been edited."""
    choices = Choices(noun, name_column, search, ignored=ignore or ())
    problems: list[SdsError] = []

    def unknown(words: Iterable[str]) -> list[str]:
        try:
            return unknown_words(words, vosk_model)
        except SdsError as error:
            problems.append(error)
            return []

    made = create_domain(tables, folder, choices, unknown)
    _describe(made)
    if problems:
        print(f"\nThe words were not checked against Vosk's vocabulary. {problems[0]}")
    elif made.unknown_words:
        _list_unknown(made.unknown_words, made.domain.grammars / "phrases.lark")
    print(f"\nTry it: sds chat --domain {shlex.quote(str(folder))}")


def _describe(made: NewDomain) -> None:
    design = made.design
    print(f"Wrote {len(design.names):,} venues to {made.domain.folder}.")
    print(f"The word for one of them is {design.noun!r}. To change it, run this again with --noun.\n")
    width = max(len(column.attribute) for column in design.columns)
    for column in design.columns:
        more = len(column.values) - _VALUES_SHOWN
        values = ", ".join(column.values[:_VALUES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        print(f"  {column.attribute:{width}}  {column.use}{f' ({values})' if values else ''}")
    placed = sum(map(bool, design.positions))
    notes = [f"{placed:,} have a position, so callers can ask what is near and how far."] if placed else []
    notes += [
        f"Left out, as {reason}: {', '.join(headings)}."
        for reason, headings in design.findings.left_out.items()
    ]
    notes += dict.fromkeys(design.findings.notes)
    notes += [
        f"The data is © {credit} (ODbL). Keep the credit that the greeting gives."
        for credit in design.credits
    ]
    print("".join(f"\n{note}" for note in notes), end="\n" if notes else "")


def _list_unknown(words: Mapping[str, str | None], phrases: Path) -> None:
    listed = [f"{word} ({guess})" if guess else word for word, guess in words.items()]
    more = f", and {len(listed) - _WORDS_SHOWN:,} more" if len(listed) > _WORDS_SHOWN else ""
    print("\nVosk doesn't know these words. In brackets is a guess at how each sounds:")
    print(textwrap.indent(textwrap.fill(", ".join(listed[:_WORDS_SHOWN]) + more, 100), "  "))
    print(f"The guesses are in {phrases}, but for those that are ordinary talk.")
    print("Mend them, and spell the rest by sound in everyday words:")
    print('  name_cafe_bijou: "cafe bee shoe"')
