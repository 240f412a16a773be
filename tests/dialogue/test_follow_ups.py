"""Typed turns that lean on what came before. Each case is a dialogue and words from its last reply."""

import pytest

from sds import Conversation, DialogueSystem

WISHES_LEFT_UNSAID = [
    (
        "Bochka > does it serve wine > is there a french one that does",
        "Chez Sergu is a French restaurant that serves wine",
    ),
    ("Bochka > does it serve wine > which ones do", "nine restaurants that serve wine"),
    ("Bochka > does it serve beer > which indian does", "Taj Mahal"),
    ("Taj Mahal > does it serve beer > an indian that doesn't", "Bochka"),
    ("Royal Hotel > is there parking > I need one that has", "Ville House"),
    ("Bochka > do they do wine > and beer?", "No, Bochka doesn't serve beer."),
    ("Taj Mahal > does it have vegetarian dishes", "Taj Mahal serves Indian food."),
    ("how many hotels are there > and bars?", "ten bars"),
    ("a bar in the centre > how many of those are there altogether", "three bars in the centre"),
    ("what is there on the river > which of them is a bar", "Steve's Place"),
    ("chinese in the north > fine, anywhere", "Char Sue is a Chinese restaurant"),
    ("russian restaurant in the east > got another one anywhere?", "Siberian Tiger"),
    ("what's in the east > only restaurants", "just one restaurant in the east of town"),
    ("what's in the centre > any hotels among them", "three hotels in the centre"),
    ("a three star hotel in the east > make that five", "Royal Hotel"),
    ("a hotel under 50 in the south > make it 30", "Hotel Primus"),
    ("which hotel has the most stars > and the fewest", "Youth Hostel is the hotel with the lowest"),
    ("the cheapest hotel > and the highest", "The Grand is the most expensive hotel."),
    ("Bochka > what else is on that street", "on Main Street"),
]
EARLIER_VENUES = [
    ("Looking for seafood in the north or the centre > what's the other one called?", "The Angler"),
    (
        "Royal Hotel > Bochka > the numbers for the hotel and the restaurant",
        "702-20-99. The phone number of Bochka",
    ),
    ("a hotel with breakfast > how much is the hostel", "Youth Hostel costs"),
    ("a hotel in the east > any > and the other hotel?", "Royal Hotel"),
    (
        "Europa > Bochka > The Regent > the number of the restaurant and the address of the bar",
        "52. Europa is on",
    ),
    ("any other bars like Europa in the south", "Planters"),
    ("a restaurant near the Regent > what's my hotel's phone number", "of The Regent is 728-87-32"),
    ("a restaurant near the Regent > that's too far, I want to stay near my hotel", "restaurant"),
    ("Ice Cool > the cinema > and the ice cream place's address?", "Ice Cool is on Park Road."),
    ("list the Russian restaurants > the second one > and the other", "Saint Petersburg"),
    (
        "tell me about the castle > anywhere for lunch nearby?",
        "Loch Sole is a fish restaurant near the castle",
    ),
    ("the tourist office > is that far from the station", "is near the railway station"),
    ("we'll go with Ville House. Is there a pub near it?", "Now for the bar. Murphy's"),
]
CORRECTIONS = [
    ("beer and folk music > that's a restaurant, I want a pub", "The King's Shilling is a bar"),
    ("an indian restaurant in the centre > that's not chinese", "Char Sue"),
    ("La Garonde > bit expensive. any other french?", "Chez Sergu"),
    ("the cheapest hotel > I want my own room. next cheapest?", "Hotel Primus is the next cheapest"),
    ("somewhere with oysters > what about a hotel instead > the north", "Hotel President is"),
    ("a restaurant near the museum > no I mean a bar", "no bar near the museum"),
    ("an indian restaurant > one star? I want at least three", "Taj Mahal"),
    ("I fancy sushi > ok what do you have then", "eight kinds of food"),
    ("where is Bochka > say that again slower", "Bochka is on Main Street."),
]
PAIRS = [
    ("Bochka > Taj Mahal > how much is each?", "8 pounds a person. Taj Mahal costs"),
    (
        "Hotel Primus > The Regent > how much more is that than the Primus?",
        "50 pounds a person. Hotel Primus",
    ),
    (
        "I fancy sushi > a fish restaurant > another > which is better",
        "higher star rating than Loch Sole. Loch",
    ),
    ("Ice Cool > The Express > I'll take the cheaper one", "Ice Cool is cheaper than The Express."),
    ("list the Russian restaurants > tell me about both", "east of town. Siberian Tiger is"),
    ("list the Russian restaurants > which would you pick", "Siberian Tiger is the Russian restaurant with"),
    ("compare the Grand and the Royal Hotel > where are they", "The Grand is on Red Bridge. Royal Hotel is"),
    ("The Grand > Royal Hotel > which is cheaper? > by how much?", "90 pounds a person. Royal Hotel costs"),
    ("Bochka > Taj Mahal > are they in the same part of town", "No, Taj Mahal isn't in the centre."),
    (
        "are Pizza Palace and Murphys in the same area?",
        "Yes, Murphy's is in the west of town. Pizza Palace is",
    ),
    (
        "Bochka > is it in the same area as Char Sue",
        "Yes, Bochka is in the centre. Char Sue is in the centre.",
    ),
    ("Bochka > Taj Mahal > do they cost the same", "No. Taj Mahal costs about 18"),
    ("Bochka > Taj Mahal > are they near each other?", "Bochka is in the centre. Taj Mahal is in the south"),
    (
        "Bochka > Taj Mahal > which is closer to the centre",
        "Bochka is in the centre. Taj Mahal is in the south",
    ),
    ("Bochka > Taj Mahal > does either have music", "for Bochka. Taj Mahal plays ethnic music."),
    ("Bochka > Taj Mahal > phone number of the cheaper one", "728-52-52"),
    ("Taj Mahal > Bochka > where is the dear one", "Taj Mahal is more expensive than Bochka."),
    ("Bochka > Taj Mahal > I'll go with the cheaper one, what's its address", "Main Street"),
    (
        "Royal Hotel > Bochka > Youth Hostel > both phone numbers",
        "of Bochka is 728-52-52. The phone number of Youth",
    ),
    ("a bar in the north > a hotel in the south > remind me what the pub was called", "The King's Shilling"),
]
SEVERAL_IN_ONE_TURN = [
    ("Is Europa in the south and does it serve cocktails?", "Yes, Europa serves cocktails."),
    ("Bochka > is it a cheap chinese place?", "It serves Indian food. It is cheap."),
    ("a bar with cocktails in the south > I also need an indian restaurant with beer", "Taj Mahal is"),
    ("dinner and then drinks", "I'll come to the bar afterwards."),
    ("cheap indian for dinner and afterwards a bar with rap music", "Now for the bar. Number One"),
    ("he wants italian but I hate it, so fish, in the centre", "The Angler"),
]
RANKINGS = [
    ("what's the least I can pay for a hotel", "Youth Hostel is the cheapest hotel"),
    ("how many hotels cost less than 50", "four hotels"),
    ("what's the third cheapest hotel", "Ville House is the third cheapest hotel."),
    ("the second cheapest hotel > anything else", "Ville House is the next cheapest"),
    ("list the hotels from cheapest to most expensive", "cheapest, there are Youth Hostel, Hotel Primus and"),
    ("which hotels have four stars > sort them by price", "Art House Hotel and Hotel President"),
    ("two hotels in the centre please", "three hotels in the centre"),
    ("how many indian or french restaurants are there", "four Indian or French restaurants"),
    ("name every bar in the south", "two bars in the south of town"),
]
FACTS = [
    ("Bochka > what's the street name", "Bochka is on Main Street."),
    ("Pizza Palace > so no wine?", "No, Pizza Palace doesn't serve wine."),
    ("Bochka > so that one has beer?", "No, Bochka doesn't serve beer."),
    ("Chez Sergu > is that the expensive one?", "No, Chez Sergu isn't expensive."),
    ("The Regent > is breakfast extra?", "Breakfast is included"),
    ("Ice Cool > what do they have there?", "thirty kinds of ice cream"),
    ("Bochka > thanks, you've been a great help", "Can I help you with anything else?"),
    ("I want a Peruvian restaurant", '"peruvian". I know of eight kinds of food among restaurants'),
    ("a bar with salsa music", "kinds of music among bars"),
    ("Bar Metropol > how much", "It is expensive."),
    ("do you have to pay to get into the museum?", "entry is free"),
    (
        "what's the Grand like",
        "The Grand is an expensive hotel in the riverside area. It has its own landing",
    ),
    ("The Grant > what's special about it", "oldest dining room"),
    ("what's on at the cinema", 'I don\'t know about "events"'),
    ("I'd kill for some caviar", "Siberian Tiger"),
    ("who owns the Taj Mahal", 'I don\'t know about "owns" for Taj Mahal'),
    ("a hotel under 40 or over 80 pounds", 'I don\'t know about "leaving out a range"'),
    ("Char Sue > does it do cocktails or wine", "No, Char Sue doesn't serve cocktails or wine."),
    ("set an alarm for 7am", 'I don\'t know about "alarm"'),
]


@pytest.fixture(scope="module", params=["his-net", "his-hdc", "mdp-hdc"])
def system(request, domain):
    return DialogueSystem.load(domain, request.param)


@pytest.mark.parametrize(
    ("dialogue", "words"),
    WISHES_LEFT_UNSAID + EARLIER_VENUES + CORRECTIONS + PAIRS + SEVERAL_IN_ONE_TURN + RANKINGS + FACTS,
)
def test_the_last_reply_answers_what_was_meant(system, dialogue, words):
    conversation = Conversation(system)
    *_, last = map(conversation.say, dialogue.split(" > "))
    assert words in last.text


@pytest.mark.parametrize(
    "dialogue",
    [
        "Bochka > La Garonde > how much would it be for the two of us",
        "how much is Bochka > does it have a garden > is it in the centre",
    ],
)
def test_a_reply_holds_no_price_that_was_not_asked_for(system, dialogue):
    conversation = Conversation(system)
    *_, last = map(conversation.say, dialogue.split(" > "))
    assert "8 pounds" not in last.text


def test_the_question_of_where_the_caller_is_lapses_when_they_ask_something_else(system):
    *_, asked, last = map(Conversation(system).say, ["Bochka", "how far is it", "what's the number"])
    assert "where you are" in asked.text
    assert last.text == "The phone number of Bochka is 728-52-52."


def test_the_default_manager_answers_a_question_that_meets_its_own(domain):
    conversation = Conversation(DialogueSystem.load(domain))
    conversation.say("a hotel")
    assert "pounds" in conversation.say("how much is it").text
