"""The wider language, as acts, with every kind of manager. Each case is a dialogue and its last reply."""

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import Act, ActType, Item, read_act
from sds.acts.wider import Paraphrase

RULES = """
entity -> place(name, type, area, addr, phone, hours, wheelchair) 1
type -> cafe() 0.6
type -> museum() 0.4
area = (north | south)
"""
HARBOUR = [
    {"name": "Sea Museum", "type": "museum", "position": [60.0, 25.0], "hours": "Tu-Su 10:00-17:00"},
    {"name": "Far Roast", "type": "cafe", "area": "north", "position": [60.018, 25.0], "wheelchair": "no"},
    {"name": "Bean House (Quay Street)", "type": "cafe", "area": "north", "position": [60.004, 25.0]}
    | {"phone": "555 0101", "addr": "1 Quay Street", "hours": "Mo-Fr 08:00-18:00", "wheelchair": "limited"},
    {"name": "Bean House (Mill Lane)", "type": "cafe", "area": "south", "position": [59.998, 25.0]}
    | {"phone": "555 0102", "addr": "2 Mill Lane", "hours": "24/7", "wheelchair": "yes"},
    {"name": "Lost Cup", "type": "cafe", "area": "south", "hours": "ask at the door"},
]
BEAN_HOUSE = 'name="Bean House (Quay Street)",name="Bean House (Mill Lane)"'
CHEAPEST = 'rank="lowest price",rank="lowest pricerange"'

CHINESE_WITH_POP = "type=restaurant,food=Chinese,music=Pop"

IN_JASONVILLE = [
    (f"request(phone,{CHINESE_WITH_POP})", "728-15-23"),
    (f"request(phone,{CHINESE_WITH_POP}) > request(addr)", "Char Sue is on Short Street."),
    (
        f"inform({CHINESE_WITH_POP}) > inform(type=restaurant,food=Chinese)",
        "Char Sue is a Chinese restaurant in",
    ),
    (
        "inform(name=Bochka) > confirm(drinks=wine)&request(phone)",
        "No, Bochka doesn't serve wine. It serves soft drinks. The phone number is 728-52-52.",
    ),
    (
        "inform(name=Bochka) > request(phone)&inform(type=hotel,stars=1)",
        "of Bochka is 728-52-52. Youth Hostel is",
    ),
    ("inform(type=hotel,stars=1)&confirm(mentions=kitchen)", 'says: "It has shared rooms and a kitchen'),
    ("inform(type=hotel)&request(phone) > inform(stars=1)", "728-69-14"),
    ("request(phone,name=Bochka,name=Europa)", "of Bochka is 728-52-52. The phone number of Europa is"),
    (
        "inform(type=hotel,stars=1)&inform(type=restaurant,food=Chinese)",
        "Now for the restaurant. Char Sue is a Chinese restaurant",
    ),
    (
        'inform(type=hotel,stars=1)&inform(type=restaurant,food=Chinese) > request(phone,ref="type=hotel")',
        "728-69-14",
    ),
    (
        "inform(type=hotel,stars=1)&inform(food=Chinese,type=restaurant) > request(phone,type=hotel)",
        "728-69-14",
    ),
    ("inform(type=hotel,count=name) > inform(list=name)", "I also know of Hotel Primus"),
    ('reqalts(area=east,ref="lower price",ref="name=Royal Hotel")', "Alexander Hotel"),
    ('inform(name="La Garonde") > request(unknown=booking)', "You will need to book a few days ahead"),
    ('inform(name=Europa) > request(unknown="opening hours")', "dancing until two"),
    ("inform(name=Europa) > request(area!=central,ref=distance)", "Europa is in the south"),
    ("inform(type=hotel,price<=0)", "hotel with no charge"),
    ("inform(type=restaurant,food=French)&inform(type=hotel,pricerange=cheap,ref=near)", "Youth Hostel is"),
    (f"inform(type=hotel,{CHEAPEST}) > reqalts({CHEAPEST})", "Hotel Primus is the next cheapest"),
    ('request(food,name="Loch Sole")', "Loch Sole serves fish."),
    ("inform(type=hotel)&inform(type=bar)", "I'll come to the bar afterwards."),
    ("inform(type=hotel,stars=1)&inform(type=bar) > thankyou()", "Now for the bar."),
    (
        "inform(type=hotel,count=name)",
        "I know of nine hotels, including Alexander Hotel, Art House Hotel and",
    ),
    ("inform(type=hotel,list=name) > reqalts() > reqalts()", "That leaves The Regent, Ville House and Youth"),
    ("inform(type=hotel,list=name) > reqalts() > request(phone,ref=first)", "of Hotel Primus is 731-73-68"),
    ("inform(type=restaurant,food=Chinese) > inform(type=restaurant,count=name)", "I know of 17 restaurants"),
    (
        "inform(type=restaurant,food=Italian) > inform(list=name)",
        "three Italian restaurants: Hole in the Wall, Pizza Palace and",
    ),
    ("inform(type=hotel,list=pricerange)", "among hotels: cheap, moderately priced and expensive."),
    (
        f"inform(type=hotel,{CHEAPEST})",
        "Youth Hostel is the cheapest hotel. It is a cheap hotel in the centre.",
    ),
    (
        f"inform(type=hotel,{CHEAPEST}) > request(phone) > reqalts()",
        "Hotel Primus is the next cheapest hotel.",
    ),
    (
        f"inform(type=hotel,{CHEAPEST}) > inform(area=east)",
        "Alexander Hotel is the cheapest hotel in the east",
    ),
    (f"inform(type=bar,{CHEAPEST})", "Cafe Blue is one of the cheapest bars."),
    (f"inform(type=landmark,{CHEAPEST})", "I don't know enough to compare them by price."),
    (
        "inform(type=restaurant,rank=best)",
        "La Garonde is one of the restaurants with the highest star rating.",
    ),
    (f'inform(name="Taj Mahal") > confirm({CHEAPEST},name=Bochka)', "No, Bochka is cheaper than Taj Mahal."),
    (
        'inform(name="Taj Mahal") > inform(name=Bochka) > '
        'request(rank="highest stars",ref=both) > request(phone)',
        "The phone number of Taj Mahal is",
    ),
    ("request(rank=best,name=Bochka,name='Ice Cool')", "Bochka and Ice Cool have the same star rating."),
    (f"inform(type=hotel,list=name) > request({CHEAPEST},ref=both)", "Youth Hostel is the cheapest hotel"),
    (
        "inform(type=hotel,list=name) > inform(area=east)",
        "two hotels in the east of town: Alexander Hotel and",
    ),
    (
        "inform(type=hotel,area=east,list=name) > request(price)",
        "45 pounds a person. Royal Hotel costs about 80",
    ),
    ("request(phone,name=Bochka) > reqalts(name=Europa)", "The phone number of Europa is"),
    ("inform(name=Bochka) > reqalts(name=Europa)", "Europa is a bar"),
    ("inform(name=Museum) > request(price,unknown=entry)", "entry is free"),
    ("inform(name=Europa) > confirm(unknown=wifi)&confirm(unknown=gym)", '"wifi" or "gym" for Europa.'),
    ("inform(type=restaurant,food=Thai,unknown=view)", '"view". There is no Thai'),
    ("inform(type=hotel,price<20) > inform(pricerange=expensive,area=north)", "Hotel President is"),
    ("inform(type=hotel,price<20) > inform(area=north) > inform(pricerange=dontcare)", "Hotel President is"),
    ("inform(type=restaurant,food=Korean) > inform(area=north,list=name)", "six places in the north"),
    ("inform(type=hotel,stars=1) > inform(mentions=oysters)", "The Angler is"),
    ("inform(name='Loch Sole') > inform(ref=near,list=name)", "Hotel President"),
    ("inform(name=Bochka) > request(phone,ref=first,ref=third)", "which one you mean"),
    (
        "request(unknown=caviar)",
        'The description of Siberian Tiger says: "It is the place to go for caviar."',
    ),
    ("inform(type=bar,area=east,drinks!=beer,drinks!=cocktails)", "The closest match is The Parrot"),
    ("inform(type=hotel,price<20)", "Youth Hostel"),
    ("inform(type=hotel,price<5)", "no hotel with a price under 5. The closest match is Youth Hostel"),
    ("inform(name=Bochka) > confirm(price<5)", "No. Bochka costs about 8 pounds a person."),
    ("inform(name=Bochka) > inform(name=Europa) > request(phone,ref=previous)", "of Bochka is 728-52-52"),
    ("request(phone,ref=second)", "Sorry, I don't know which one you mean."),
    ('inform(type=restaurant,ref=near,ref="name=Royal Hotel")', "Saint Petersburg is"),
    ('inform(name="Royal Hotel") > inform(type=restaurant,ref="same area")', "Saint Petersburg is"),
    (
        'inform(food=French,pricerange=expensive) > reqalts(ref="lower price",ref="lower pricerange")',
        "Chez Sergu",
    ),
    ("inform(type=hotel,mentions=pool)", "Royal Hotel is"),
    ("inform(name='Hotel Primus') > confirm(mentions=pool)", 'I don\'t know about "pool" for Hotel Primus.'),
    ("inform(type=hotel,stars=1,unknown=gym)", 'Sorry, I don\'t know about "gym". Youth Hostel is'),
    ("inform(name=Bochka) > request(unknown=booking)", "can't make bookings. The phone number of Bochka is"),
    ("request(unknown=weather)", '"weather". I can help you find restaurants, bars, hotels and landmarks.'),
    ("inform(type=restaurant,music=none)", "I can't be sure which have no music, but here is one"),
    ("inform(type=bar,music=none)", "I don't know of any bar with no music."),
    (
        "inform(type=restaurant,food=Chinese,music=Jazz)",
        "I don't know of any Chinese restaurant that plays jazz.",
    ),
    ("help(ref=system)", "I'm an automated guide"),
]
IN_THE_HARBOUR = [
    (
        f"request(phone,{BEAN_HOUSE})",
        "two places called Bean House. Which do you mean: Quay Street or Mill Lane?",
    ),
    (f"request(phone,{BEAN_HOUSE}) > inform(area=south)", "555 0102"),
    (f"request(phone,{BEAN_HOUSE}) > inform(ref=first)", "555 0101"),
    (f'request(phone,{BEAN_HOUSE}) > inform(unknown="mill lane")', "555 0102"),
    (f"request(phone,area=north,{BEAN_HOUSE})", "555 0101"),
    (
        'inform(type=cafe,rank=nearest,ref="name=Sea Museum")',
        "about 220 metres, or three minutes' walk, from Sea",
    ),
    ('inform(type=cafe,rank=nearest,ref="name=Sea Museum")', "is the nearest cafe, as far as I know."),
    ('inform(type=cafe,ref=near,ref="name=Sea Museum") > reqalts() > reqalts()', "about 2 km"),
    (
        f'inform({BEAN_HOUSE},rank=nearest,ref="name=Sea Museum")',
        "Bean House (Mill Lane) is about 220 metres",
    ),
    ('inform(type=cafe,ref=near,ref="type=museum")', "220 metres"),
    ('request(type=cafe,rank=nearest,ref=distance,ref="name=Sea Museum")', "220 metres"),
    (f'inform({BEAN_HOUSE},ref=near,ref="name=Sea Museum")', "Bean House (Mill Lane) is about 220 metres"),
    ("request(ref=distance,name='Far Roast',name='Sea Museum')", "Sea Museum is about 2 km"),
    (f"request(phone,{BEAN_HOUSE}) > negate()", "I don't know which one you mean."),
    (f"request(phone,{BEAN_HOUSE}) > negate() > inform(type=museum)", "Sea Museum"),
    ("inform(type=cafe,rank=nearest)", "I don't know where you are."),
    ("inform(type=cafe,rank=nearest) > inform(name='Sea Museum')", "220 metres"),
    ('inform(ref=near,ref="name=Sea Museum") > inform(type=cafe)', "220 metres"),
    ("inform(name='Far Roast') > request(ref=distance,ref='name=Sea Museum')", "Far Roast is about 2 km"),
    (
        "inform(name='Lost Cup') > request(ref=distance,ref='name=Sea Museum')",
        "I don't know how far Lost Cup is",
    ),
    ("confirm(name='Sea Museum',open=Monday)", "No. Sea Museum is closed on Monday."),
    (
        "confirm(name='Sea Museum',open='Sunday 11:00')",
        "Yes. Sea Museum is open on Sunday from 10 a.m. to 5 p.m.",
    ),
    (
        "confirm(name='Sea Museum',open='Sunday 18:00')",
        "No. Sea Museum is open on Sunday from 10 a.m. to 5 p.m.",
    ),
    ("request(hours,name='Sea Museum',ref=closing,open=Friday)", "Sea Museum is open on Friday until 5 p.m."),
    ("confirm(name='Lost Cup',open=Monday)", "ask at the door"),
    ("inform(type=cafe,open=Sunday)", "It is open on Sunday 24 hours."),
    ("inform(type=cafe,wheelchair=yes)", "Bean House (Mill Lane)"),
]


def last_turn(system, dialogue):
    conversation = Conversation(system)
    for said in dialogue.replace("'", '"').split(" > "):
        conversation.commit(turn := conversation.propose_acts([(read_act(said), 1.0)]))
    return turn


@pytest.fixture(scope="module", params=["his-hdc", "mdp-hdc", None])
def jasonville(request, domain):
    return DialogueSystem.load(domain, request.param)


@pytest.fixture(scope="module", params=["his-hdc", "mdp-hdc", None])
def harbour(request, make_domain):
    domain = make_domain(RULES, HARBOUR)
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    return DialogueSystem.load(domain, request.param)


@pytest.mark.parametrize(("dialogue", "reply"), IN_JASONVILLE)
def test_in_jasonville(jasonville, dialogue, reply):
    assert reply in last_turn(jasonville, dialogue).text


@pytest.mark.parametrize(("dialogue", "reply"), IN_THE_HARBOUR)
def test_branches_distances_and_hours(harbour, dialogue, reply):
    assert reply in last_turn(harbour, dialogue).text


@pytest.mark.parametrize(
    "question", ["request(phone,unknown=hospital)", "confirm(drinks=wine,unknown=hilton)"]
)
def test_a_question_about_an_unknown_place_is_answered_for_no_other(jasonville, question):
    turn = last_turn(jasonville, f"inform(name=Bochka) > {question}")
    assert turn.text.startswith("Sorry, I don't know about")
    assert not any(act.venue for act in turn.move.acts)


def test_limited_access_is_neither_a_yes_nor_a_no(harbour):
    turn = last_turn(harbour, "confirm(name='Bean House (Quay Street)',wheelchair=yes)")
    assert turn.system_act.type is ActType.INFORM and "limited" in turn.text


def test_tell_me_more_is_short_and_goes_on_with_new_facts(jasonville):
    first = last_turn(jasonville, "inform(name=Bochka) > reqmore()")
    second = last_turn(jasonville, "inform(name=Bochka) > reqmore() > reqmore()")
    assert len(first.sentences) <= 3 and "lunchtime curries" in first.text
    assert "728-52-52" in second.text and "curries" not in second.text


def test_a_paraphrase_is_named(jasonville):
    wish = Act(ActType.INFORM, (Item("type", Paraphrase("hotel", said="somewhere to crash")),))
    text = Conversation(jasonville).propose_acts([(wish, 1.0)]).text
    assert text.startswith('I take "somewhere to crash" to mean a hotel.')


def test_what_most_of_the_list_asks_is_answered_though_the_top_hypothesis_lacks_it(jasonville):
    heard = [("inform(type=hotel)", 0.35), (f"inform(type=hotel,{CHEAPEST})", 0.3)]
    heard += [(f"hello(type=hotel,{CHEAPEST})", 0.3)]
    turn = Conversation(jasonville).propose_acts([(read_act(act), p) for act, p in heard])
    assert "Youth Hostel is the cheapest hotel" in turn.text


def test_a_doubtful_bound_is_checked_and_the_list_follows_the_answer(domain):
    conversation = Conversation(DialogueSystem.load(domain, "his-hdc"))
    heard = [("inform(type=hotel,price<14,list=name)", 0.5), ("inform(type=hotel,price<40,list=name)", 0.45)]
    conversation.commit(turn := conversation.propose_acts([(read_act(act), p) for act, p in heard]))
    assert turn.system_act.type in (ActType.SELECT, ActType.CONFIRM)
    assert "three hotels" in conversation.propose_acts([(read_act("inform(price<40)"), 1.0)]).text


@pytest.mark.parametrize("column", ["rank", "count", "list", "ref", "open", "unknown", "mentions"])
def test_a_column_with_the_name_of_a_wider_item_keeps_its_values(make_domain, column):
    venues = [{"name": "Ash", column: "ninety"}, {"name": "Elm", column: "forty"}]
    domain = make_domain(f"entity -> tree(name, {column}) 1", venues)
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    system = DialogueSystem.load(domain)
    assert last_turn(system, f"request({column},name=Ash)").text == f"The {column} of Ash is ninety."
    assert "Ash and Elm" in last_turn(system, "inform(list=name)").text


def test_a_paraphrase_that_is_not_believed_is_not_named(jasonville):
    plain = read_act("inform(type=hotel,stars=1)")
    guess = Act(ActType.INFORM, (*plain.items, Item("mentions", Paraphrase("market", said="marketplace"))))
    conversation = Conversation(jasonville)
    turn = conversation.propose_acts([(guess, 0.45), (plain, 0.4)])
    is_believed = any(item.attribute == "mentions" for item in turn.goals[0].constraints)
    assert is_believed or "marketplace" not in turn.text


def test_a_question_outlasts_the_closest_match_only_if_the_search_is_corrected(jasonville):
    asked = f"request(phone,{CHINESE_WITH_POP})"
    corrected = last_turn(jasonville, f"{asked} > negate(food=Italian,music=dontcare,area=west)")
    assert "719-55-20" in corrected.text
    assert last_turn(jasonville, f"{asked} > request(addr)").text == "Char Sue is on Short Street."


def test_a_suggestion_that_was_cut_off_comes_again_with_what_is_asked_of_it(jasonville):
    conversation = Conversation(jasonville)
    conversation.commit(conversation.propose([("a chinese restaurant with pop music", 1.0)]), played=0.5)
    assert "728-15-23" in conversation.say("what is the phone number").text


def test_the_closest_match_for_a_time_is_the_one_that_is_open_nearest_to_it(harbour):
    turn = last_turn(
        harbour, "inform(type=cafe,area=north,open='Monday 19:00',name!='Bean House (Mill Lane)')"
    )
    assert turn.move.nearest.venue == "Bean House (Quay Street)"


def test_a_distance_may_run_from_a_name_to_a_type(harbour):
    turn = last_turn(harbour, "request(ref=distance,ref='name=Far Roast',ref='type=museum')")
    assert turn.text.startswith("Far Roast is about 2 ") and turn.text.endswith("from Sea Museum.")


@pytest.mark.parametrize("way", ["rank=nearest", "ref=near"])
def test_a_branch_can_be_chosen_by_what_it_is_near(harbour, way):
    turn = last_turn(harbour, f"request(phone,{BEAN_HOUSE}) > inform({way},ref='name=Far Roast')")
    assert "555 0101" in turn.text


def test_a_question_in_place_of_a_choice_of_branch_waits_for_the_choice(harbour):
    dialogue = f"request(phone,{BEAN_HOUSE}) > confirm(open=Sunday)"
    assert last_turn(harbour, dialogue).system_act.type is ActType.SELECT
    reply = last_turn(harbour, f"{dialogue} > inform(area=north)").text
    assert "555 0101" in reply and "closed on Sunday" in reply


@pytest.mark.parametrize(
    ("ranking", "words"),
    [("closing Monday", "the latest-closing cafe"), ("opening Monday", "the earliest-opening cafe")],
)
def test_the_matches_can_be_ranked_by_a_days_hours(harbour, ranking, words):
    text = last_turn(harbour, f"inform(type=cafe,rank='{ranking}')").text
    assert text.startswith(f"Bean House (Mill Lane) is {words}")


def test_a_question_about_the_hours_keeps_to_the_day_last_spoken_of(harbour):
    dialogue = "inform(name='Sea Museum') > confirm(open=Friday) > request(hours,ref=opening)"
    assert last_turn(harbour, dialogue).text == "Sea Museum is open on Friday from 10 a.m."
