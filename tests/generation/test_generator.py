import pytest

from sds.acts import read_act
from sds.errors import SdsError
from sds.generation import Generator

RULES = "entity -> walk(name, grade, length) 1\ngrade = (easy | hard)"
WALKS = [{"name": "St. Anne's {Way}", "grade": "easy", "length": "5 km"}]


def said(domain, act, form="text"):
    return " ".join(getattr(sentence, form) for sentence in Generator(domain).say(read_act(act)))


@pytest.mark.parametrize(
    ("act", "text"),
    [
        (
            "confreq(type=hotel,pricerange=expensive,stars)",
            "Okay, an expensive hotel. How many stars should it have?",
        ),
        ("confirm(near=Castle)", "You're looking for a place near the castle, is that right?"),
        ("select(area=central,area=east)", "Did you say in the centre or in the east of town?"),
        (
            "inform(name=Europa,type=bar,drinks=cocktails,music=Pop,area=south)",
            "Europa is a bar in the south of town that serves cocktails and plays pop music.",
        ),
        (
            "inform(name=Bochka,price=8,addr=none)",
            "Bochka costs about 8 pounds a person. Sorry, I don't know the address for it.",
        ),
        (
            "inform(name=none,type=bar,drinks!=beer,name!=Europa,name!=Planters,"
            "name!=Bar Metropol,name!=The Parrot)",
            "Sorry, there is no other bar that doesn't serve beer.",
        ),
    ],
)
def test_wording(domain, act, text):
    assert said(domain, act) == text


def test_the_voice_gets_digits_and_respellings(domain):
    assert said(domain, "inform(name=Bochka,phone=728-52-52)", "spoken") == (
        "The phone number of Botchka is seven two eight, five two, five two."
    )


def test_a_domain_needs_no_templates_and_its_values_stay_text(make_domain):
    walks = make_domain(RULES, WALKS)
    assert said(walks, "request(grade)") == "What grade would you like?"
    assert (
        said(walks, 'inform(name="St. Anne\'s {Way}",length="5 km")')
        == "The length of St. Anne's {Way} is 5 km."
    )


@pytest.mark.parametrize(
    ("replies", "place"),
    [
        ('[replies]\noffer = "{nmae} is good."', "replies, offer"),
        ('[replies]\noffer = "{name.__class__}"', "replies, offer"),
        ('[attributes.colour]\nlabel = "x"', "attributes, colour"),
        ('[attributes.grade]\nlable = "x"', "attributes, grade, lable"),
        ("\nnoun = walk", "line 2"),
    ],
)
def test_a_broken_template_is_named(make_domain, replies, place):
    with pytest.raises(SdsError, match=rf"replies\.toml.*{place}"):
        Generator(make_domain(RULES, WALKS, replies))
