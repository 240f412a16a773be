"""Tables in the style of councils and open-data portals are talked to as they come."""

import pytest

from sds import Conversation, DialogueSystem
from sds.authoring import create_domain

TABLES = {
    "Council_Car_Parks.csv": """\
X,Y,CP_NAME,TYPE,NO_SPACES,EV_CHARGING,PAY_BY_PHONE,TARIFF_1HR,northing
-2.3625,51.3790,AVON STREET,Multi-storey,512,N,Y,£1.70,164500
-2.3570,51.3795,MANVERS STREET,Surface,159,N,N,40p,164600
-2.3850,51.4110,LANSDOWN P&R,Park & Ride,837,Y,N,Free,168000
""",
    "pharmacies.csv": """\
Trading Name,Town,County,100 Hour Pharmacy,Surgery hours,Days closed,Status
Graves Chemists,Stroud,Avon,N,9am-5pm,Sunday,Open
"Old Dispensary, The",Stroud,Avon,Y,8am-10pm,None,Out of service
Day Lewis,Dursley,Dean,N,By appointment,None,Open
""",
    "parks.csv": """\
site_name,area_ha,dogs,car_parking,Location,Materials accepted,Warden first name,Warden surname
The 1940s Garden,0.6,No,None,1 Park Row,Glass,Ann,Frost
Royal Botanic Acre (RBA),55.4,Yes (on leads),Pay and display,Otley Rd,Glass|Paint,Tom,Hale
""",
    "train_db.csv": """\
trainID,departure,destination,leaveAt,Connection 1,Connection 2
TR7075,cambridge,ely,07:50,bus,tram
TR7188,ely,cambridge,13:35,bus,
""",
}


@pytest.fixture(scope="module")
def systems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in TABLES.items():
        (folder / name).write_text(text, "utf-8")
    return [DialogueSystem.load(create_domain(folder / name, folder / name[:-4]).domain) for name in TABLES]


CAR_PARKS, PHARMACIES, PARKS, TRAINS = range(4)


@pytest.mark.parametrize(
    ("table", "said", "reply"),
    [
        (
            CAR_PARKS,
            "a car park with EV charging",
            "Lansdown P&R is a park and ride car park with EV charging.",
        ),
        (CAR_PARKS, "the closest car park to Manvers Street", "Avon Street is the nearest car park."),
        (CAR_PARKS, "how many spaces does Avon Street have?", "Avon Street has 512 spaces."),
        (CAR_PARKS, "how much is Manvers Street?", "Manvers Street charges £0.40 for one hour."),
        (
            CAR_PARKS,
            "tell me about the Avon Street car parks",
            "multi-storey car park that lets you pay by phone",
        ),
        (PHARMACIES, "a chemist in Dursley", "Day Lewis is a pharmacy in Dursley, Dean."),
        (PHARMACIES, "is Graves open on Sunday?", "No. Graves Chemists is closed on Sunday."),
        (PHARMACIES, "when is Day Lewis open?", "Day Lewis is open by appointment."),
        (PHARMACIES, "tell me about the Old Dispensary", "It is closed at present."),
        (PARKS, "the biggest park", "Royal Botanic Acre is the biggest park."),
        (PARKS, "how big is the RBA?", "55.4 hectares"),
        (PARKS, "where is the nineteen forties garden?", "The 1940s Garden is at 1 Park Row."),
        (PARKS, "who is the warden of the RBA?", "is Tom Hale."),
        (PARKS, "does the RBA allow dogs?", "Yes, Royal Botanic Acre allows dogs (on leads)."),
        (PARKS, "a park with parking", "has car parking (pay and display)"),
        (PHARMACIES, "how many pharmacies are there?", "two pharmacies"),
        (PARKS, "a park that accepts paint", "accepts paint"),
        (TRAINS, "a train to Cambridge > when does it leave?", "TR7188 leaves at 13:35."),
        (TRAINS, "a train from Cambridge > what is the connection?", "bus and tram"),
    ],
)
def test_a_visitor_gets_a_plain_answer(systems, table, said, reply):
    conversation = Conversation(systems[table])
    replies = [conversation.say(turn).text for turn in said.split(" > ")]
    assert reply in replies[-1]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("when is the Anchor open?", "is open March to October"),
        ("what ages does the Anchor take?", "are 3 to 11"),
        ("the cheapest campsite", "The Anchor Inn is the cheapest campsite"),
        ("I'm staying at the Lensfield, what's the nearest campsite?", "The Anchor Inn is the nearest"),
    ],
)
def test_ranges_are_joined_and_compared_and_a_name_beats_a_street_like_it(imported, said, reply):
    table = """\
Name,Address,Open from,Open to,Min age,Max age,Price,Lat,Lon
The Lensfield Hotel,53 Lensfield Road,May,June,,,from £25,52.2001,0.125
The Anchor Inn,1 Quay Side,March,October,3,11,£18 - £32,52.2002,0.126
"""
    assert reply in Conversation(DialogueSystem.load(imported(table, "campsites.csv").domain)).say(said).text


def test_a_northing_is_never_read_out(systems):
    assert "northing" not in systems[CAR_PARKS].domain.ontology.attributes


@pytest.mark.parametrize(
    ("name", "table", "noun"),
    [
        ("ski_resorts.csv", "Resort,Lifts\nGeilo,20", "ski resort"),
        ("museums.csv", "Attraction,Theme\nM Shed,History", "museum"),
        ("walks.csv", "Trail name,Length\nEagle Ridge,3", "trail"),
        ("Hospital_Data.csv", "Facility Name,Hospital Ownership\nHill Crest,Private", "hospital"),
        ("export.csv", "Name,Phone\nParkside Police Station,1", "police station"),
        ("hospital_db.csv", "department,phone\ncardiology,1\nurology,2", "department"),
        ("Book1.csv", "Trading name,Phone\nBoots,1", "place"),
    ],
)
def test_the_noun_comes_from_the_headings_the_file_or_the_names(imported, name, table, noun):
    assert imported(table, name).design.noun == noun


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("a pharmacy that's open 24 hours a day", "Beta is open 24 hours a day, every day."),
        ("a 24 hour pharmacy", "Beta is open 24 hours a day, every day."),
        ("is Alpha open 24/7?", "No. Alpha is open every day from 8 a.m. to 2 a.m."),
        ("is Beta open round the clock?", "Yes. Beta is open 24 hours a day, every day."),
    ],
)
def test_a_caller_may_want_a_venue_that_never_closes(imported, said, reply):
    domain = imported("Name,Hours\nAlpha,8am-2am\nBeta,24/7", "pharmacies.csv").domain
    assert Conversation(DialogueSystem.load(domain)).say(said).text == reply


def test_the_hours_after_midnight_are_no_early_opening(imported):
    table = 'Name,Hours\nAlpha,"Mo-Su 11:00-24:00; Su 00:00-02:00"\nBeta,Mo-Su 08:00-17:00'
    conversation = Conversation(DialogueSystem.load(imported(table, "cafes.csv").domain))
    assert conversation.say("which opens earliest on Sunday?").text.startswith("Beta is the earliest")
