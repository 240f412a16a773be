import zipfile

import pytest
from openpyxl import load_workbook

from sds.acts import read_act
from sds.errors import SdsError
from sds.tables import read_table
from sds.trials.corrections import correct, read_transcripts
from sds.trials.transcripts import Transcript, read_sheets, write_sheet

ONE, TWO = CLIPS = ("s-1/task-01/turn-01.wav", "s-1/task-01/turn-02.wav")


@pytest.fixture
def typed(tmp_path, domain):
    write_sheet(tmp_path, [(ONE, "Hello."), (TWO, "Which area?")])

    def read(text, encoding="utf-8"):
        (tmp_path / "transcripts-1.csv").write_text(text, encoding=encoding)
        return read_sheets(tmp_path, CLIPS, domain.ontology)

    return read


def test_text_stays_text_in_the_spreadsheet(tmp_path):
    path = write_sheet(tmp_path, [(ONE, "=1+1"), (TWO, "007")])
    assert [cells[:2] for _, cells in read_table(path).rows] == [[ONE, "=1+1"], [TWO, "007"]]
    with zipfile.ZipFile(path) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    assert {cell.number_format for row in load_workbook(path).active for cell in row} == {"@"}


def test_a_sheet_is_never_overwritten(tmp_path):
    assert write_sheet(tmp_path, [(ONE, "Hello.")]) != write_sheet(tmp_path, [(TWO, "Hello.")])


def test_a_sheet_may_be_sorted_and_saved_as_a_european_excel_does(typed):
    found = typed(
        f"Words;Audio;Act;Note\r\nnear the café;{TWO};inform(near=“river jay”);low\r\n;{ONE};;\r\n;;;\r\n",
        "cp1252",
    )
    assert found == {ONE: None, TWO: ("near the café", read_act('inform(near="River Jay")'))}


def test_brackets_hold_what_is_not_speech(typed):
    found = typed(f"audio,words\n{ONE},[noise]\n{TWO},[cough] yes\n")
    assert [found[clip].words.split() for clip in CLIPS] == [[], ["yes"]]


def test_of_a_sheet_and_the_browser_the_later_edit_wins(typed, tmp_path, domain):
    def now():
        return read_transcripts(tmp_path, CLIPS, domain.ontology)[ONE].text

    typed(f"audio,words\n{ONE},a car\n")
    correct(tmp_path, CLIPS, domain.ontology, ONE, Transcript("a bar", read_act("inform(type=bar)")))
    assert now() == "a bar"
    typed(f"audio,words\n{ONE},a car\n{TWO},yes\n")
    assert now() == "a bar"
    typed(f"audio,words\n{ONE},a cheap bar\n")
    assert now() == "a cheap bar"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("s-2/task-01/turn-01.wav,yes,", "row 2: .* not one of this subject's turns"),
        (f"{ONE},yes,\n{ONE},no,", "row 3: another row"),
        (f"{ONE},yes,agree", "row 2: .* not a dialogue act"),
        (f"{ONE},east,inform(area=eats)", "row 2: .* check its spelling"),
        (f"{ONE},east,request(phone)&inform(area=eats)", "row 2: .* check its spelling"),
        (f"{ONE},,affirm()", "row 2: it has an act but no words"),
    ],
)
def test_a_mistake_is_named_with_its_row(typed, rows, message):
    with pytest.raises(SdsError, match=message):
        typed(f"audio,words,act\n{rows}\n")
