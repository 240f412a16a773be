"""What a synthesised caller hears of a call."""

from sds.call import Call, Settings
from sds.call.executors import Delayed
from sds.drivers.synthesised import converse
from tests.call.phone import without_words


class Eavesdropper:
    def __init__(self):
        self.heard = []

    def hear(self, system_act):
        self.heard.append(system_act)

    def answer(self, system_act, at):
        return None


def test_the_caller_hears_every_act_of_a_reply_and_not_only_the_one_to_answer():
    call, caller = Call(without_words(), Delayed(), Settings(greet=False)), Eavesdropper()
    call.type("what is the phone number of Bochka, and I need a hotel")
    list(converse(call, caller))
    (reply,) = caller.heard
    assert any("728-52-52" in str(act) for act in reply.rest)
