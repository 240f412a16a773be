"""The spreadsheets of people's transcripts. They are read where they lie, and never rewritten."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sds.acts import read_act
from sds.domain import Ontology
from sds.errors import SdsError
from sds.files import replacing
from sds.tables import read_table
from sds.tables.sheets import SPREADSHEETS
from sds.trials.result import WrittenAct

_STEM = "transcripts"
_SUFFIXES = (*SPREADSHEETS, ".csv", ".tsv", ".txt")
_WIDTHS = {"audio": 32, "system": 60, "words": 60, "act": 40}
_NOT_SPEECH = re.compile(r"\[[^][]*\]")


class Transcript(NamedTuple):
    text: str
    act: WrittenAct | None

    @property
    def words(self) -> str:
        """Square brackets hold what is not speech, so `[noise]` is a turn with no words."""
        return _NOT_SPEECH.sub(" ", self.text)


def write_sheet(folder: Path, rows: Sequence[tuple[str, str]]) -> Path:
    """A row is a clip and the reply before it. What was recognised is left out, since it would sway the ear.

    The columns have the text format, so Excel makes no date or formula of what is written or typed in them.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = _STEM, "A2"
    for texts in [list(_WIDTHS), *rows]:
        sheet.append(texts)
    for cells, width in zip(sheet.columns, _WIDTHS.values(), strict=True):
        column = sheet.column_dimensions[cells[0].column_letter]
        column.width, cells[0].font = width, Font(bold=True)
        for part in (column, *cells):
            part.number_format, part.alignment = "@", Alignment(wrap_text=True)
        for cell in cells:
            cell.data_type = "s" if cell.value else cell.data_type  # openpyxl takes "=" for a formula.
    for link in sheet["A"][1:]:
        link.hyperlink, link.font = link.value.partition("/")[2], Font(color="0000FF", underline="single")
    path = next(path for number in count(1) if not (path := folder / f"{_STEM}-{number}.xlsx").exists())
    with replacing(path) as scratch:
        book.save(scratch)
    return path


def read_sheets(folder: Path, clips: Collection[str], ontology: Ontology) -> dict[str, Transcript | None]:
    """Every clip that has a row. A copy saved in another format counts too, unless the two disagree."""
    found: dict[str, Transcript | None] = {}
    for path in sorted(path for path in folder.glob(f"{_STEM}*") if path.suffix.lower() in _SUFFIXES):
        table = read_table(path)
        headings = [heading.casefold() for heading in table.header[1]]
        for heading in ("audio", "words"):
            if headings.count(heading) != 1:
                table.refuse(table.header[0], f"give exactly one column the heading {heading}")
        for number, cells in table.rows:
            row = dict(zip(headings, cells, strict=True))
            clip = row["audio"].casefold()
            if clip not in clips:
                table.refuse(
                    number, f"{row['audio']!r} is not one of this subject's turns, so mend or delete it"
                )
            try:
                transcript = checked_transcript(row["words"], row.get("act", ""), ontology)
            except SdsError as error:
                table.refuse(number, str(error).rstrip("."))
            if transcript and found.get(clip) not in (None, transcript):
                table.refuse(number, "another row or sheet has other text for this turn, so keep one of them")
            found[clip] = transcript or found.get(clip)
    return found


def checked_transcript(text: str, written_act: str, ontology: Ontology) -> Transcript | None:
    """None if nothing was typed. The act is put in the ontology's spelling."""
    if not written_act:
        return Transcript(text, None) if text else None
    act = read_act(written_act.replace("“", '"').replace("”", '"'))
    if not text:
        raise SdsError("it has an act but no words, so type them, or [noise] if there were none")
    if any(len(ontology.known(part).items) < len(part.items) for part in act.parts):
        raise SdsError(f"{act} has an attribute or value that ontology.rules lacks, so check its spelling")
    return Transcript(text, ontology.known(act))
