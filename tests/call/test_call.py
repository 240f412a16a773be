from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event as Flag

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sds.audio import RATE
from sds.audio.noise import load_noise
from sds.call import Call, Settings
from sds.call.events import (
    Ended,
    Frame,
    JobDone,
    Partial,
    Play,
    Reply,
    ReplyEnded,
    SpeechStarted,
    Stage,
    Stop,
)
from sds.call.executors import Delayed, Threaded
from sds.conversation import Conversation
from tests.call.phone import Phone, engine, hiss, speech, without_words

CHINESE = "inform(food=Chinese,type=restaurant)"


@pytest.fixture
def phone():
    return Phone().listen()


def test_a_whole_call_ends_with_the_phone_number_and_a_goodbye(phone):
    for text in ("i want a chinese restaurant", "what is the phone number", "thank you goodbye"):
        phone.say(text).listen()
    offer, number, goodbye = (reply.turn for reply in phone.answers)
    assert number.system_act.venue == offer.system_act.venue is not None
    assert "phone=" in str(number.system_act)
    assert goodbye.ended
    assert phone.all(Ended)[0].counts["turns"] == 3
    assert phone.call.hang_up() == []
    assert set(phone.answers[0].seconds) == {Stage.RECOGNITION, Stage.DECISION, Stage.SYNTHESIS}
    assert phone.all(Partial)[0].at < phone.answers[0].speech[1]


def test_a_complete_request_is_answered_sooner_than_half_a_sentence():
    def wait_after(text):
        phone = Phone().listen().say(text)
        end = phone.call.now
        return (phone.until_reply().answers[0].at - end) / RATE

    assert wait_after("a cheap hotel please") < 0.5
    assert wait_after("i am looking for a") > 0.9


def test_recognition_runs_during_the_wait_and_only_the_excess_delays_the_reply():
    def reply_at(recognition):
        phone = Phone(executor=Delayed(recognition)).listen()
        return phone.say("i am looking for a").until_reply().answers[0].at

    assert reply_at(0.05) == reply_at(0.5) < reply_at(2.0)


def test_the_recogniser_starts_to_prepare_at_the_callers_onset(phone):
    phone.say("no").listen()
    partials = [job for job in phone.all(JobDone) if job.stage is Stage.PARTIAL]
    assert partials[0].started == phone.all(SpeechStarted)[0].at


@pytest.mark.parametrize("latency", [0, 0.1])
def test_the_reply_is_timed_at_its_first_sound(latency):
    phone = Phone(latency=latency).listen().say("a cheap hotel please")
    end = phone.call.now
    played = np.concatenate([frame.played for frame in phone.listen().all(Frame)])
    first_sound = end + np.flatnonzero(np.abs(played[end:]) > 0.002)[0]
    assert 0 <= first_sound - phone.answers[0].at < 0.02 * RATE


def test_the_first_sentence_plays_before_the_second_is_made():
    phone = Phone(executor=Delayed(synthesis=0.5)).listen()
    first, second, *_ = phone.all(Play)
    assert phone.all(Reply)[0].at == first.at < 0.6 * RATE < second.at


def test_a_fixed_prompt_is_synthesised_once():
    first, second = (Phone().listen().all(Reply)[0].turn.sentences[0].spoken for _ in range(2))
    assert engine().voice.speak(first) is engine().voice.speak(second)


def test_a_reply_is_taken_back_when_the_caller_goes_on(phone):
    phone.say("i want a cheap hotel").until_reply().pause(0.2).say("in the east").listen()
    assert phone.outcomes == ["taken back", "played"]
    assert phone.understood[1] == "inform(pricerange=cheap,type=hotel,area=east)"
    assert [reply.turn.number for reply in phone.answers] == [1, 1]
    assert (phone.call.counts["turns"], phone.call.counts["take_backs"]) == (1, 1)


def test_barge_in_stops_the_reply_within_a_quarter_of_a_second(phone):
    phone.say("i want a chinese restaurant").until_reply().pause(1.5)
    began = phone.call.now
    phone.say("a cheap hotel please").listen()
    assert 0 < phone.all(Stop)[0].at - began <= RATE / 4
    assert phone.outcomes == ["interrupted", "played"]
    assert phone.understood == [CHINESE, "inform(pricerange=cheap,type=hotel)"]
    assert phone.call.counts["barge_ins"] == 1


def test_only_what_was_played_counts_as_said():
    class Listening:
        def __getattr__(self, name):
            return getattr(engine().system.manager, name)

        def said(self, state, move):
            said.append(move.act)
            return engine().system.manager.said(state, move)

    said = []
    phone = Phone(replace(engine(), system=replace(engine().system, manager=Listening()))).listen()
    phone.say("i want a chinese restaurant").until_reply().pause(1.0).say("a cheap hotel please")
    assert set(said[-1].items) < set(phone.answers[0].turn.system_act.items)
    assert 0.1 < phone.until_reply().all(ReplyEnded)[1].played < 0.7


def test_a_reply_that_a_wordless_sound_stopped_goes_on():
    phone = Phone(without_words()).pause(1.0).say("oh").listen()
    assert len(phone.all(Stop)) == 1
    assert [(str(end.outcome), end.played) for end in phone.all(ReplyEnded)] == [("played", 1.0)]
    assert phone.all(Play)[-1].at > phone.all(Stop)[0].at
    assert not phone.answers


def test_an_okay_from_the_listener_does_not_cut_the_reply_short(phone):
    phone.say("i want a chinese restaurant").until_reply().pause(1.5).say("okay").listen()
    assert phone.all(Stop)
    assert phone.outcomes == ["played"]


def test_a_reply_that_noise_keeps_stopping_is_played_to_its_end():
    phone = Phone(without_words())
    for _ in range(12):
        phone.pause(1.0).say("oh")
    assert str(phone.all(ReplyEnded)[0].outcome) == "played"


def test_silence_draws_prompts_and_then_a_goodbye():
    phone = Phone(patience=1.0)
    phone.until(lambda: phone.call.ended, 40)
    assert [reply.turn.ended for reply in phone.all(Reply)] == [False, False, False, True]
    assert not phone.answers
    assert phone.call.counts["timeouts"] == 3


def test_push_to_talk_hears_only_while_the_button_is_down_however_long_the_pause():
    phone = Phone(push_to_talk=True).listen().say("a bar please").pause(1.0)
    phone.call.press(True)
    phone.say("i want a cheap hotel").pause(2.0).say("in the east")
    assert not phone.answers
    phone.call.press(False)
    released = phone.call.now
    assert phone.listen().understood == ["inform(pricerange=cheap,type=hotel,area=east)"]
    assert phone.answers[0].at - released < 0.3 * RATE


def test_typed_lines_are_all_answered_in_order():
    phone = Phone().pause(0.5)
    for text in ("help", "I want a Chinese restaurant!"):
        phone.call.type(text)
    phone.listen()
    assert phone.understood == ["help()", CHINESE]
    assert phone.call.counts["help_requests"] == 1


def test_noise_is_mixed_in_but_the_microphone_track_stays_clean(phone):
    phone.call.set_noise(load_noise("pink"), 15)
    phone.pause(4.0).say("i want a chinese restaurant").listen()
    last = phone.all(Frame)[-1]
    assert np.std(last.heard) > 5 * np.std(last.microphone)
    assert phone.answers[-1].snr == pytest.approx(15, abs=3)


def test_frames_keep_flowing_while_a_live_job_is_slow():
    release = Flag()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(release.wait)
        phone = Phone(executor=Threaded(pool)).pause(1.0)
        assert (phone.call.now, phone.all(Play)) == (RATE, [])
        release.set()
        pool.submit(int).result()
        assert phone.pause(0.02).all(Play)


def test_a_recording_may_go_on_after_its_goodbye():
    phone = Phone(prerecorded=True).pause(0.5).say_goodbye().pause(10)
    phone.say("i want a chinese restaurant").listen()
    *_, goodbye, request = (reply.turn for reply in phone.all(Reply))
    assert goodbye.ended
    assert (request.number, str(request.acts[0][0])) == (1, CHINESE)


def test_a_call_can_take_up_a_typed_conversation():
    conversation = Conversation(engine().system)
    offer = conversation.say("a chinese restaurant")
    phone = Phone()
    phone.call = Call(engine(), Delayed(), Settings(greet=False), conversation)
    (reply,) = phone.pause(0.5).say("what is the phone number").listen().all(Reply)
    assert reply.turn.system_act.venue == offer.system_act.venue
    assert conversation.system_act == reply.turn.system_act


@settings(max_examples=4)
@given(st.integers(50, 5000))
def test_the_size_of_the_blocks_changes_nothing(size):
    audio = np.concatenate([hiss(0.5), speech("a cheap hotel"), hiss(1.5)])

    def replies(size):
        call = Call(engine(), Delayed(), Settings(prerecorded=True))
        events = [event for at in range(0, len(audio), size) for event in call.hear(audio[at : at + size])]
        return [event.as_json() for event in events if isinstance(event, Reply)]

    assert replies(size) == replies(len(audio))


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["yes", "a bar", "goodbye", "type", "press", 0.1, 0.5, 1.2]), max_size=8),
    st.data(),
)
def test_whatever_the_caller_does_each_reply_ends_once_and_the_call_comes_to_rest(moves, data):
    flags = {name: data.draw(st.booleans()) for name in ("prerecorded", "push_to_talk", "barge_in")}
    phone = Phone(replace(engine(), voice=Curt()), **flags)
    for number, move in enumerate(moves):
        if move == "type":
            phone.call.type("a hotel")
        elif move == "press":
            phone.call.press(number % 2 == 0)
        else:
            phone.say(move) if isinstance(move, str) else phone.pause(move)
    phone.call.press(False)
    phone.listen().events.extend(phone.call.hang_up())
    order = phone.all(Reply | ReplyEnded)
    assert [type(event) for event in order] == [Reply, ReplyEnded] * (len(order) // 2)
    assert all(reply.turn is ended.turn for reply, ended in zip(order[::2], order[1::2], strict=True))


class Curt:
    def speak(self, text):
        return hiss(0.6, -20)
