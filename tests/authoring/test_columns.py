from datetime import date
from pathlib import Path

import pytest

from sds.authoring import create_domain
from sds.authoring.columns import attribute_name
from sds.domain.hours import read_hours
from sds.errors import SdsError
from sds.understanding import Parser

DATA = Path(__file__).parents[1] / "data" / "tables"
NAMES = [
    f"{colour} {thing}"
    for colour in ("Red", "Blue", "Gold", "Old")
    for thing in ["Lion", "Oak", "Mill", "Fox", "Bell"]
]


def table(**columns):
    """Twenty venues. Each column's cells repeat as often as they need to."""
    rows = [[name, *(cells[at % len(cells)] for cells in columns.values())] for at, name in enumerate(NAMES)]
    return "\n".join("\t".join(map(str, row)) for row in [["name", *columns], *rows])


def values(made, attribute):
    return [", ".join(venue.values(attribute)) for venue in made.domain.venues]


@pytest.mark.parametrize(
    ("heading", "attribute"),
    [
        ("openhours", "open_hours"),
        ("refundable", "refundable"),
        ("subcategory", "subcategory"),
        ("VAN_PERMIT_REQD", "van_permit_required"),
        ("parkingFeesFlag", "parking_fees"),
        ("northing", "northing"),
        ("takesbookings", "takes_bookings"),
        ("Has WiFi?", "wifi"),
        ("RADARKeyNeeded", "radar_key_needed"),
        ("addr:postcode", "postcode"),
        ("pricerange", "pricerange"),
        ("signature", "signature"),
    ],
)
def test_a_heading_is_read_as_words(heading, attribute):
    assert attribute_name(heading) == attribute


def test_what_only_a_database_needs_is_left_out(imported):
    made = imported(
        table(
            OBJECTID=range(20),
            site_code=[f"AB{n}" for n in range(20)],
            banner=[f"https://example.org/{n}.jpg" for n in range(20)],
            Easting=range(5000, 5020),
            last_updated=["2020-01-01", "2021-01-01"],
            owner=["The council"],
            Town=["Exeter"],
            phone=["555 0100"],
            notes=["x", "y"],
        ),
        ignored=["Notes"],
    )
    assert made.domain.ontology.attributes == ("name", "phone")
    assert made.design.town == "Exeter"


def test_a_column_is_searchable_if_it_is_well_filled_and_repeats(imported):
    made = imported(
        table(
            milk=["a little bit of almond milk", "lots of soy milk"],
            theme=["jazz", "jazz", *[""] * 18],
            parking=["yes", *[""] * 19],
            motto=NAMES,
        )
    )
    assert list(made.domain.ontology.values) == ["milk", "name"]


@pytest.mark.parametrize(
    ("cells", "facts"),
    [
        (["None", "Pay and display", "Nearby"], ["no", "yes, pay and display", "nearby"]),
        (["Yes", "No", "Free", "Difficult"], ["yes", "no", "yes, free", "difficult"]),
    ],
)
def test_other_words_are_a_yes_only_where_they_say_how(imported, cells, facts):
    assert values(imported(table(parking=cells)), "parking")[: len(cells)] == facts


def test_limited_and_only_are_answers_and_a_remark_is_kept(imported):
    made = imported(table(vegan=["Yes", "no", "limited", "only", "Yes (ask first)", "on request"]))
    assert values(made, "vegan")[:6] == ["yes", "no", "limited", "yes, only", "yes, ask first", "on request"]


@pytest.mark.parametrize(
    ("headings", "cells", "address"),
    [
        ("Address 1,Address 2,Address 3", "19 Torridge Way,,Efford", "19 Torridge Way, Efford"),
        ("Street,House number", "Mill Road,12", "12 Mill Road"),
        ("addr_housenumber,addr_street", "7,Linzer Gasse", "Linzer Gasse 7"),
    ],
)
def test_the_parts_of_an_address_are_joined(imported, headings, cells, address):
    assert values(imported(f"Name,{headings}\nCrown,{cells}"), "address") == [address]


@pytest.mark.parametrize(
    ("headings", "cells", "week"),
    [
        ("Mon,Tue,Wed,Thu,Fri,Sat,Sun", "9-5,9-5,,9-5,9-5,9-5,", "oo-ooo-"),
        ("Mon,Tue,Wed,Thu,Fri,Sat,Sun", "9-5,9-5,,9-5,9-5,9-5,Closed", "oo?ooo-"),
        ("Monday open,Monday close,Friday open,Friday close", "09:00,17:00,9am,5pm", "o???o??"),
        ("Weekday hours,Sat-Sun", "9am to 5pm,closed", "ooooo--"),
        ("Opens,Closes", "09:00,17:00", "ooooooo"),
    ],
)
def test_the_days_of_a_week_are_joined(imported, headings, cells, week):
    hours = read_hours(values(imported(f"Name,{headings}\nCrown,{cells}"), "hours")[0])
    days = [hours.on(date(2027, 1, 4 + ahead)) for ahead in range(7)]
    assert "".join("?" if periods is None else "o" if periods else "-" for periods in days) == week
    assert days[0][0].in_words() == "from 9 a.m. to 5 p.m."


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Longitude,Latitude", "0.125,52.2001"),
        ("X,Y", '"0,125","52,2001"'),
        ("Location,Phone", '"52.2001, 0.125",1'),
        ("Address,Phone", '"1 Mill Road\n(52.2001, 0.125)",1'),
        ("Lat,Lon", "52.2001° N,1.25E-01"),
        ("WKT,Phone", "POINT (0.125 52.2001),1"),
    ],
)
def test_coordinates_become_a_position_and_no_fact(imported, headings, cells):
    venue = imported(f"Name,{headings}\nCrown,{cells}").domain.venues.named("Crown")
    assert venue.position == (52.2001, 0.125)
    assert venue.facts.keys() <= {"name", "phone", "address"}
    assert "52" not in str(venue.facts)


@pytest.mark.parametrize(
    ("heading", "cells", "facts"),
    [
        ("seats", ["40", "1.200", "1 300"], ["40", "1,200", "1,300"]),
        ("seats", ["40.0", "12.0"], ["40", "12"]),
        ("score", ["4", "3.667"], ["4", "3.667"]),
        ("notes", ["<p>Fish &amp; <b>chips</b></p>", "Cafe\u0301 <3"], ["Fish & chips", "Café <3"]),
    ],
)
def test_what_programs_add_to_a_cell_is_taken_away(imported, heading, cells, facts):
    assert values(imported(table(**{heading: cells})), heading)[: len(facts)] == facts


def test_prices_are_written_in_one_way(imported):
    made = imported('Name,Price (£)\nWok,"12,50"\nRoma,12.5\nTaj,"1.250,00"')
    assert values(made, "price") == ["£12.50", "£12.50", "£1,250"]
    assert sorted(made.domain.venues.numbers("price").values()) == [12.5, 1250]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        (["north,1 Mill Road", "south,2 Mill Road"], ["north", "south"]),
        (["north,1 Mill Road", "north,2 Elm Way"], ["Mill Road", "Elm Way"]),
        (["north,1 Mill Road", "north,2 Mill Road"], ["1 Mill Road", "2 Mill Road"]),
        (["north,", "north,"], ["branch 1", "branch 2"]),
    ],
)
def test_branches_are_told_apart(imported, rows, labels):
    lines = [f"Bean House,{row},555 010{at}" for at, row in enumerate(rows)]
    made = imported("\n".join(["Name,Area,Address,Phone", *lines]))
    assert made.design.names == [f"Bean House ({label})" for label in labels]


def test_unnamed_and_repeated_rows_are_skipped_and_counted(imported):
    made = imported("id,name,area\n1,Crown,north\n2,,south\n3,Crown,north\n4,Swan,south")
    assert made.design.names == ["Crown", "Swan"]
    assert [note[:22] for note in made.design.findings.notes] == [
        "Skipped 1 with no name",
        "Skipped 1 that only re",
    ]


def test_a_venue_that_has_closed_comes_last(imported):
    made = imported("Name,Year closed,Hours\nStoke,2017,\nEfford,,9-5")
    assert made.design.names == ["Efford", "Stoke"]
    assert read_hours(values(made, "hours")[1]).on(date(2027, 1, 4)) == ()


def test_every_doubt_is_reported_at_once(imported):
    with pytest.raises(SdsError) as refusal:
        imported("name,wifi,area,Area\na,yes,n,s\nb,no,n,s\nc,x,n,s\nd,yes,n,s")
    assert "row 1: two columns are headed 'Area'" in str(refusal.value)
    assert "row 4: 'x' could be a tick or a cross" in str(refusal.value)


def test_every_sheet_is_read(tmp_path):
    made = create_domain(DATA / "two_sheets.xlsx", tmp_path)
    assert values(made, "type") == ["restaurant"] * 3 + ["hotel"] * 2


def test_several_files_give_the_kinds_and_share_their_columns(tmp_path):
    (tmp_path / "hotels.csv").write_text("Name,Tel\nRitz,555 0101")
    (tmp_path / "car-parks.csv").write_text("Site name,Phone number\nLion Yard,555 0102")
    made = create_domain([tmp_path / "hotels.csv", tmp_path / "car-parks.csv"], tmp_path / "domain")
    assert values(made, "type") == ["hotel", "car park"]
    assert values(made, "tel") == ["555 0101", "555 0102"]


@pytest.mark.parametrize(("kind", "meant"), [("guesthouse", "guesthouse"), ("bar", "hotel")])
def test_the_tables_own_words_beat_the_thesaurus(imported, kind, meant):
    domain = imported(table(type=["hotel", "hotel", kind])).domain
    assert str(Parser(domain).parse([("a guest house", 1.0)])[0][0]) == f"inform(type={meant})"


@pytest.mark.parametrize(
    ("said", "act"),
    [("the white cathedral", "inform(name=Suurkirkko)"), ("thai cafe", "inform(food=Thai,type=cafe)")],
)
def test_another_name_finds_a_venue_unless_it_is_ordinary_talk(imported, said, act):
    rows = "Name,English name,Type,Food\nSuurkirkko,White Cathedral,church,\nSatkar,Thai cafe,cafe,Thai"
    assert str(Parser(imported(rows).domain).parse([(said, 1.0)])[0][0]) == act


def test_numbered_columns_of_answers_or_counts_keep_their_numbers(imported):
    made = imported(
        table(
            type_1_connector=["yes", "no"],
            type_2_connector=["no", "yes"],
            level_1_spaces=[40, 20, 0],
            level_2_spaces=[10, 60, 30],
        )
    )
    assert values(made, "type_two_connector")[:2] == ["no", "yes"]
    assert values(made, "level_two_spaces")[:2] == ["10", "60"]


def test_only_a_price_is_in_pence(imported):
    made = imported(table(screen=["1080p", "720p"], fee=["50p", "150p"], first_hour=["80p", "£1.20"]))
    assert values(made, "screen")[:2] == ["1080p", "720p"]
    assert values(made, "fee")[:2] == ["£0.50", "£1.50"]
    assert values(made, "first_hour_price")[:2] == ["£0.80", "£1.20"]


def test_words_that_may_mean_no_are_never_a_yes(imported):
    cells = ["No", "Steps at the door", "Ground floor only", "No", "Difficult"]
    facts = values(imported(table(wheelchair_access=cells)), "wheelchair_access")[: len(cells)]
    assert facts == ["no", "steps at the door", "yes, ground floor only", "no", "difficult"]
