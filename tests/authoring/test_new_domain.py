import csv
import io
import json

import pytest
import xlsxwriter

from sds.authoring import Choices, create_domain
from sds.conversation import Conversation
from sds.errors import SdsError
from sds.system import DialogueSystem
from sds.understanding import Parser

TRAILS = """\
Trail,Difficulty,Terrain,Dog friendly,Length (km),Phone
Côte Sauvage,Easy,"coast, dunes",yes,4.5,01223 100
Devil's Ladder,Hard,mountain,no,12,01223 200
Bluebell Way,easy ,"forest, coast",Y,3,
Eagle Ridge,Hard,"mountain, forest",,15,01223 400
"""
ROWS = list(csv.reader(io.StringIO(TRAILS)))


def make(folder, content=TRAILS, name="trails.csv", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return create_domain(folder / name, folder / "domain", **options)


def top_act(domain, said):
    return str(Parser(domain).parse([(said, 1.0)])[0][0])


def as_excel_csv():
    text = io.StringIO()
    rows = [["Our walks"], [], [f" {heading.upper()} ".replace("KM", "km") for heading in ROWS[0]]]
    csv.writer(text, delimiter=";").writerows(
        [*rows, *ROWS[1:3], [""] * 6, *ROWS[3:], ["Total", "", "", "", 34]]
    )
    return text.getvalue().encode("cp1252")


def as_xlsx():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["Our walks"], [], *ROWS]):
            sheet.write_row(number, 1, [int(cell) if cell.isdigit() else cell for cell in row])
    return data.getvalue()


def test_short_repeating_columns_are_searchable(tmp_path):
    domain = make(tmp_path).domain
    assert list(domain.ontology.values) == ["difficulty", "terrain", "dog_friendly", "name"]
    assert domain.venues.named("Bluebell Way").facts == {
        "name": ("Bluebell Way",),
        "difficulty": ("Easy",),
        "terrain": ("forest", "coast"),
        "dog_friendly": ("yes",),
        "length": ("3 km",),
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("trails.csv", as_excel_csv()),
        ("trails.txt", TRAILS.encode("utf-16")),
        ("trails.xlsx", as_xlsx()),
        ("trails.json", json.dumps(list(csv.DictReader(io.StringIO(TRAILS))))),
    ],
    ids=["excel-csv", "utf-16", "xlsx", "json"],
)
def test_a_table_gives_the_same_venues_however_it_was_saved(tmp_path, name, content):
    clean = [venue.facts for venue in make(tmp_path).domain.venues]
    assert [venue.facts for venue in make(tmp_path, content, name).domain.venues] == clean


@pytest.mark.parametrize(
    ("cells", "facts"),
    [
        ("€5 €8", "€5 €8"),
        ("A+ A- A A+", "A+ A- A A+"),
        ("\u2713 x \u2717", "yes no no"),
        ("x no", "yes no"),
        ("1 2 3 4 5 6", "1 2 3 4 5 6"),
    ],
    ids=["euros", "signs", "ticks", "marks", "counting"],
)
def test_a_cell_keeps_its_meaning(tmp_path, cells, facts):
    rows = [f"site {number},{cell}" for number, cell in enumerate(cells.split())]
    venues = make(tmp_path, "\n".join(["Dive site,Extra", *rows])).domain.venues
    assert [value for venue in venues for value in venue.values("extra")] == facts.split()


def test_a_spreadsheet_keeps_the_signs_that_it_shows(tmp_path):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["name", "price", "discount", "seats"])
        sheet.write("B3", "Red Tour")
        for place, number, style in (
            ("C3", 12.5, "[$£-809]0.00"),
            ("D3", 0.07, "0%"),
            ("E3", 40, "[$-809]0"),
        ):
            sheet.write(place, number, book.add_format({"num_format": style}))
    facts = make(tmp_path, data.getvalue(), "tours.xlsx").domain.venues.named("Red Tour").facts
    assert list(facts.values())[1:] == [("£12.50",), ("7%",), ("40",)]


def test_a_new_domain_can_be_talked_to_at_once(tmp_path):
    conversation = Conversation(DialogueSystem.load(make(tmp_path).domain))
    assert "Devil's Ladder" in conversation.say("tell me about devils ladder").text
    assert "12 km" in conversation.say("how long is it").text
    assert conversation.say("is it dog friendly").text.startswith("No")


def test_a_type_column_gives_subtypes_with_their_own_attributes(tmp_path):
    domain = make(tmp_path, "name,type,stars\nCrown,Hotel,3\nSwan,pub,\nRitz,hotel,5\nThe Well,Pub,\n").domain
    assert {name: kind.members for name, kind in domain.ontology.subtypes.items()} == {
        "Hotel": ("stars",),
        "pub": (),
    }
    assert top_act(domain, "a three star place to stay") == "inform(stars=3,type=Hotel)"


def test_the_user_can_choose_columns_and_add_values(tmp_path):
    choices = Choices(noun="walk", searchable=["Terrain"], extra_values={"terrain": ["desert", "Coast"]})
    ontology = make(tmp_path, choices=choices).domain.ontology
    assert ontology.entity == "walk"
    assert list(ontology.values) == ["terrain", "name"]
    assert ontology.values["terrain"] == ("coast", "desert", "dunes", "forest", "mountain")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (TRAILS + "Moor,Easy,coast,dunes,no,1,01223\n", "row 6: more cells than the header"),
        ("first name,last name\na,b\n", "row 1: any of 'first name', 'last name'"),
        ("Name,Area,Food\n,north,Thai\n,south,Greek\n", "row 1: the column 'Name' is blank"),
        ("Red Lion,north\nOld Oak,south\n", "row 1: no column is headed name"),
        ('name,length\na,"1,5"\nb,2.5\nc,1.250\n', "row 4: '1.250' could be thousands or decimals"),
        ("name,area\n", "has no rows"),
        ("\0\1\2\3\4", "is not a table"),
    ],
    ids=range(7),
)
def test_a_doubtful_table_is_refused_and_nothing_is_written(tmp_path, table, message):
    with pytest.raises(SdsError, match=message):
        make(tmp_path, table)
    assert not (tmp_path / "domain").exists()


def test_an_edited_domain_is_never_overwritten(tmp_path):
    phrases = make(tmp_path).domain.grammars / "phrases.lark"
    edited = phrases.read_text("utf-8") + 'terrain_coast: "seaside"\n'
    phrases.write_text(edited, "utf-8")
    with pytest.raises(SdsError, match="has been edited"):
        make(tmp_path, TRAILS.replace("Eagle", "Owl"))
    assert phrases.read_text("utf-8") == edited
    assert "Eagle" in (tmp_path / "domain" / "venues.json").read_text("utf-8")


def test_the_command_spells_what_vosk_lacks_and_the_spelling_parses_back(sds, tmp_path):
    (tmp_path / "trails.csv").write_text(TRAILS, "utf-8")
    made = sds("new-domain", tmp_path / "trails.csv", tmp_path / "domain")
    assert "bluebell (blue bell)" in " ".join(made.stdout.split())
    parsed = sds("parse", "--domain", tmp_path / "domain", input="blue bell way\n")
    assert parsed.stdout == 'inform(name="Bluebell Way")\n'
