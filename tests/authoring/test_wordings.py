import pytest

from sds.acts import read_act
from sds.generation import Generator

HOTELS = """\
Name,Internet,Parking,Pool,Vegan,Dog friendly,takesbookings,Pets allowed,Food,Terrain,Price double,Beds,\
Directed by,Genre,Year opened,Length (km),Type
Alma,yes,yes,yes,only,yes,yes,yes,italian,Mountain,75,1,Ann Lee,Adventure,1991,4.5,swimmingpool
Brio,no,limited,no,no,no,no,no,pizza;thai,Coast,80,2,Ann Lee,Comedy,1992,5,Entertainment
"""


STATIONS = """\
Name,Zone,Line,Suitable for,Fenced,Indoor/Outdoor,Roles,Ticket office hours,Contact,Address
Angel,1,Northern,Parties,Partly fenced,Both,"['depot', 'hub']",Mon 9-5,0117 963 0001,"Angel, 1 High St"
Bank,2,Central,Parties,Not fenced,Indoor,['hub'],Mon-Fri 9-5,0117 963 0002,Between the road and the river
Oval,2,Northern,Meetings,Not fenced,Outdoor,['hub'],Mon-Fri 9-6,0117 963 0003,
"""


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        ("inform(name=Angel,zone=1,line=Northern)", "Angel is a station in zone 1 on the Northern line."),
        ("inform(name=Angel,suitable_for=Parties)", "Angel is suitable for parties."),
        ('inform(name=Bank,fenced="Not fenced")', "Bank is not fenced."),
        (
            'inform(name=Bank,address="Between the road and the river")',
            "Bank is between the road and the river.",
        ),
    ],
)
def test_a_heading_decides_how_its_values_are_said(imported, act, sentence):
    generator = Generator(imported(STATIONS, "stations.csv").domain)
    assert " ".join(said.text for said in generator.say(read_act(act))) == sentence


def test_a_destination_with_no_origin_is_where_the_venue_is(imported):
    generator = Generator(imported("Name,Destination\nAlma,Paris\nBrio,Rome", "hotels.csv").domain)
    assert generator.say(read_act("inform(name=Alma,destination=Paris)"))[0].text == "Alma is in Paris."


def test_a_column_is_what_it_holds(imported):
    venues = imported(STATIONS, "stations.csv").domain.venues
    angel = venues.named("Angel")
    assert angel.values("indoor_outdoor") == ("Indoor", "Outdoor")
    assert angel.values("roles") == ("depot", "hub")
    assert angel.values("phone") == ("0117 963 0001",)
    assert angel.values("address") == ("1 High St",)
    assert venues.hours_of(angel) is None


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        ("inform(name=Alma,internet=yes,parking=yes)", "Alma is a hotel with internet and parking."),
        ("inform(name=Brio,internet=no,pool=no)", "Brio is a hotel without internet or a pool."),
        ("inform(name=Alma,food=italian,dog_friendly=yes)", "Alma is an Italian dog-friendly hotel."),
        ("inform(name=Brio,parking=limited)", "Brio has limited parking."),
        ("inform(name=Alma,vegan=yes,vegan=only)", "Alma serves only vegan food."),
        ("inform(name=Brio,takes_bookings=no)", "Brio doesn't take bookings."),
        ("inform(name=Brio,pool=none)", "Sorry, I don't know whether Brio has a pool."),
        ("inform(name=Alma,pets_allowed=yes)", "Alma allows pets."),
        ("inform(name=Brio,food=thai,food=pizza)", "Brio serves Thai food and pizza."),
        ("inform(name=Alma,terrain=Mountain)", "Alma has mountain terrain."),
        ("inform(name=Alma,price_double=75)", "Alma charges 75 for a double room."),
        ("inform(name=Alma,beds=1)", "Alma has 1 bed."),
        ('inform(name=Alma,directed_by="Ann Lee")', "Alma is directed by Ann Lee."),
        ("inform(name=Alma,genre=Adventure)", "Alma is an adventure hotel."),
        ("inform(name=Alma,year_opened=1991)", "Alma opened in 1991."),
        ('inform(name=Alma,length="4.5 km")', "Alma is 4.5 km long."),
        ("inform(name=Alma,type=swimmingpool)", "Alma is a swimming pool."),
        ("inform(name=Brio,type=Entertainment)", "Brio is an entertainment hotel."),
    ],
)
def test_any_heading_makes_a_natural_sentence(imported, act, sentence):
    generator = Generator(imported(HOTELS, "hotels.csv").domain)
    assert " ".join(said.text for said in generator.say(read_act(act))) == sentence
