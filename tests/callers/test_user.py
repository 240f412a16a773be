from random import Random

import pytest

from sds.acts import ActType, Item, read_act
from sds.callers.goals import Goal, Goals, Twist
from sds.callers.habits import Habits, Way
from sds.callers.judge import task_completed, venue_found
from sds.callers.user import User

BOCHKA = "inform(name=Bochka,type=restaurant,food=Indian)"


@pytest.fixture(params=range(8))
def caller(domain, request):
    def make(wants="type=restaurant,food=Indian", twist=Twist.NONE, **habits):
        goal = Goal(read_act(f"inform({wants})").items, ("phone",), twist)
        return User(Goals(domain), goal, Random(request.param), Habits(**habits))

    return make


def tell(user, *system_acts):
    return [user.respond(read_act(act)) for act in system_acts][-1]


def phone_of(domain, name):
    return f'inform(name="{name}",phone={domain.venues.named(name).values("phone")[0]})'


def test_a_whole_dialogue(caller, domain):
    user = caller()
    assert tell(user, "hello()").items[0] == Item("type", "restaurant")
    assert tell(user, BOCHKA).requested == ("phone",)
    assert venue_found(user, domain.venues)
    assert not task_completed(user, domain.venues)
    assert str(tell(user, phone_of(domain, "Bochka"))) == "bye()"
    assert task_completed(user, domain.venues)


def test_answers_questions_and_does_not_mind_the_rest(caller):
    assert tell(caller(), "request(food)").items[0] == Item("food", "Indian")
    assert tell(caller(), "confreq(food=Indian,area)").items[0] == Item("area", "dontcare")
    assert tell(caller(), "select(food=French,food=Indian)").items[0] == Item("food", "Indian")
    assert tell(caller(), "confirm(food=Indian)").type is ActType.AFFIRM


@pytest.mark.parametrize("act", ["confirm(food=French)", "confirm(area=east)", "confreq(food=French,area)"])
def test_objects_to_what_it_did_not_ask_for(caller, act):
    assert tell(caller(), act).type in (ActType.NEGATE, ActType.DENY)


def test_corrects_a_wrong_offer(caller):
    reply = tell(caller(), 'inform(name="Chez Sergu",type=restaurant,food=French)')
    assert Item("food", "Indian") in reply.items


def test_checks_what_an_offer_leaves_out(caller):
    assert tell(caller(), "inform(name=Bochka,type=restaurant)").items == (Item("food", "Indian"),)


def test_says_the_same_again_when_asked(caller):
    user = caller()
    assert tell(user, "hello()") == tell(user, "repeat()")


def test_relaxes_only_after_a_true_claim_about_its_own_goal(caller, domain):
    user = caller("type=restaurant,food=Spanish")
    goal = user.goal
    tell(user, "inform(name=none,food=Greek)", "inform(name=none,type=restaurant)", "inform(name=none)")
    assert user.goal == goal
    reply = tell(user, "inform(name=none,food=Spanish)")
    assert reply.items[0].attribute == "food"
    assert domain.venues.matching(user.goal.constraints)
    assert not venue_found(user, domain.venues)


def test_an_alternative_is_another_venue(caller, domain):
    user = caller(twist=Twist.ALTERNATIVE)
    assert str(tell(user, BOCHKA)) == "reqalts()"
    assert str(tell(user, phone_of(domain, "Bochka"))) == "reqalts()"
    assert str(tell(user, "inform(name=none,food=Indian,name!=Bochka)")) == "reqalts()"
    assert not task_completed(user, domain.venues)
    tell(user, 'inform(name="Taj Mahal",type=restaurant,food=Indian)', phone_of(domain, "Taj Mahal"))
    assert task_completed(user, domain.venues)


def test_goes_back_to_the_only_venue(caller):
    user = caller("food=Chinese", Twist.ALTERNATIVE)
    reply = tell(
        user, 'inform(name="Char Sue",food=Chinese)', 'inform(name=none,food=Chinese,name!="Char Sue")'
    )
    assert reply.requested == ("phone",)


def test_a_change_of_mind_makes_the_first_venue_wrong(caller, domain):
    user = caller(twist=Twist.CHANGE_OF_MIND)
    assert tell(user, BOCHKA).items[0].attribute == "food"
    tell(user, phone_of(domain, "Bochka"))
    assert not task_completed(user, domain.venues)


@pytest.mark.parametrize(
    "lies",
    [
        (BOCHKA, "inform(name=Bochka,phone=123)"),
        (BOCHKA, "inform(name=Bochka,phone=none)"),
        ("inform(name=Europa,type=restaurant,food=Indian)", "inform(name=Europa,phone=none)"),
        ("inform(name=Nowhere,type=restaurant,food=Indian,phone=1)",),
    ],
)
def test_lies_are_not_success(caller, domain, lies):
    user = caller()
    assert str(tell(user, *lies)) == "bye()"
    assert not task_completed(user, domain.venues)


def test_hangs_up_on_the_same_act_when_their_patience_runs_out(caller):
    user = caller(patience=4)
    replies = [tell(user, f"confirm(stars={n})", "request(area)") for n in range(5)]
    assert replies.index(None) == 3
    assert tell(caller(storms_off=1), "request(area)", "request(area)") is None


def test_hangs_up_after_25_turns(caller):
    user = caller()
    replies = [tell(user, act) for act in [f"confirm(stars={n})" for n in range(30)]]
    assert replies.index(None) == 25


def test_a_trusting_caller_accepts_a_wrong_venue_unless_the_offer_gives_it_away(caller, domain):
    user = caller(checks=0, constraints_at_once=(2,))
    assert tell(user, "hello()", 'inform(name="Chez Sergu",type=restaurant)').requested == ("phone",)
    assert str(tell(user, phone_of(domain, "Chez Sergu"))) == "bye()"
    assert not task_completed(user, domain.venues)
    assert Item("food", "Indian") in tell(user, 'inform(name="Chez Sergu",food=French)').items


def test_a_caller_who_does_not_insist_objects_only_once(caller, domain):
    wrong = 'inform(name="Chez Sergu",type=restaurant,food=French)'
    assert str(tell(caller(insists=0), wrong, phone_of(domain, "Chez Sergu"))) == "bye()"
    assert Item("food", "Indian") in tell(caller(), wrong, phone_of(domain, "Chez Sergu")).items


@pytest.mark.parametrize(
    ("wants", "suits", "does_not"),
    [
        ("food!=Indian", "food=French", "food=Indian"),
        ("food=Indian,food=French", "food=French", "food=Chinese"),
        ("price<20", "price=8", "price=20"),
    ],
)
def test_judges_an_offer_by_a_wider_goal(caller, wants, suits, does_not):
    assert tell(caller(wants), f"inform(name=Somewhere,{suits})").requested
    assert set(caller(wants).goal.constraints) <= set(
        tell(caller(wants), f"inform(name=Other,{does_not})").items
    )


def test_picks_by_number_from_a_list_or_a_choice(caller):
    ways = frozenset({Way.REFERENCES})
    listed = "inform(list=name,count=2,food=Indian,list=Bochka,list=Europa)"
    assert str(tell(caller(ways=ways), listed)) in ("inform(ref=first)", "inform(ref=second)")
    assert tell(caller(), listed).venue in ("Bochka", "Europa")
    reply = tell(caller(ways=ways), "select(food=French,food=Indian)")
    assert reply.items[0] in (Item("ref", "second"), Item("food", "Indian"))


@pytest.mark.parametrize(
    "act",
    [
        "request(ref=name)",
        "confirm(mentions=glass)",
        "inform(name=none,mentions=glass)",
        "select(mentions=glass,mentions=grass)",
        "inform(list=phone,count=2,list=123,list=456)",
    ],
)
def test_speaks_only_of_real_attributes(caller, act):
    user = caller(denies=1)
    reply = tell(user, act)
    assert reply.type is not ActType.AFFIRM
    assert set(reply.items) <= set(user.goal.constraints)
