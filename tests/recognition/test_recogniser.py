from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from sds.acts import NULL, read_act
from sds.audio import RATE, silence
from sds.audio.noise import load_noise
from sds.audio.voice import SystemVoice
from sds.recognition.registry import RECOGNISERS
from sds.recognition.whisper.doubt import verdict
from sds.recognition.whisper.network import Network
from sds.recognition.whisper.speech import Speech
from sds.words import normalise

HOTEL = "i want a cheap hotel near the castle"


def on_a_quiet_line(speech):
    padded = np.pad(speech, RATE // 4)
    return (padded + np.random.default_rng(0).normal(0, 1e-3, len(padded))).astype(np.float32)


@pytest.mark.parametrize("asr", ["vosk", "whisper", "both"])
def test_a_request_comes_back_as_a_ranked_list_that_leaves_room_for_doubt(recognisers, say, asr):
    words = recognisers[asr].recognise(say(HOTEL))
    texts, probabilities = zip(*words, strict=True)
    assert texts[0] == HOTEL
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert 0.2 < sum(probabilities) < 1
    assert len(set(map(normalise, texts))) == len(texts)


def test_numbers_are_spelled_out(recognisers, say):
    assert recognisers["whisper"].recognise(say("a 4 star hotel please"))[0][0] == "a four star hotel please"


def test_a_faint_voice_is_heard(recognisers, say):
    assert recognisers["both"].recognise(say(HOTEL) / 30)[0][0] == HOTEL


@pytest.mark.parametrize("asr", ["vosk", "whisper"])
def test_a_muted_microphone_and_a_click_have_no_words(recognisers, asr):
    hiss = np.random.default_rng(0).integers(-1, 2, RATE).astype(np.float32) / 32768
    click = np.pad(np.array([0.9, -0.9], np.float32), RATE)
    for audio in (silence(0), silence(RATE), silence(RATE) + 0.1, hiss, click):
        assert recognisers[asr].recognise(audio) == []


@pytest.mark.parametrize("kind", ["white", "pink", "speech"])
def test_noise_has_no_words(recognisers, kind):
    noise = 0.05 * load_noise(kind).at(0, 2 * RATE)
    assert recognisers["both"].recognise(noise, read_act("confirm(type=bar)")) == []


def test_off_topic_speech_is_neither_the_prompt_nor_a_command(recognisers, parser, say):
    words = recognisers["both"].recognise(say("my brother is washing the car this morning"))
    assert words[0][0] == "my brother is washing the car this morning"
    assert parser.parse(words)[0][0] == NULL


def test_speech_longer_than_whispers_window_loses_no_words(recognisers, say):
    said = ["i want a cheap hotel", "near the castle", "what is the phone number", "thank you goodbye"]
    audio = np.concatenate([np.pad(say(sentence), (0, 8 * RATE)) for sentence in said])[: -7 * RATE]
    assert len(audio) > 30 * RATE
    assert recognisers["whisper"].recognise(audio)[0][0] == " ".join(said)


def test_partial_words_grow_and_the_result_is_that_of_the_whole_utterance(recognisers, say):
    audio, stream, partials = say(HOTEL), recognisers["both"].stream(), []
    for start in range(0, len(audio), 777):
        stream.feed(audio[start : start + 777])
        partials.append(stream.partial())
    assert any(words and HOTEL.startswith(words) and words != HOTEL for words in partials)
    assert stream.result() == recognisers["both"].recognise(audio)


def test_a_stream_answers_at_a_pause_and_again_when_the_caller_goes_on(recognisers, say):
    first, stream = np.pad(say("i want a cheap hotel"), 2000), recognisers["vosk"].stream()
    stream.feed(first)
    stream.feed(np.pad(say("near the castle"), 2000))
    stream.partial()
    assert stream.result(len(first))[0][0] == "i want a cheap hotel"
    assert stream.result()[0][0] == HOTEL


@pytest.mark.parametrize("asr", ["vosk", "whisper"])
def test_a_narrow_vocabulary_hears_the_answer(recognisers, say, asr):
    words = recognisers[asr].recognise(say("in the north please"), read_act("request(area)"), narrow=True)
    assert words[0][0] == "in the north please"


def test_a_narrow_vocabulary_leaves_out_what_is_no_answer(recognisers, say):
    asked, audio = read_act("confirm(type=bar)"), say("what is the phone number")
    assert "phone" in recognisers["vosk"].recognise(audio, asked)[0][0]
    assert not any("phone" in words for words, _ in recognisers["vosk"].recognise(audio, asked, narrow=True))


def test_calls_that_share_a_recogniser_get_what_each_would_get_alone(recognisers, say):
    turns = [say(sentence) for sentence in ("yes please", "a bar", "thank you")]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(recognisers["both"].recognise, turns))
    assert together == [recognisers["both"].recognise(audio) for audio in turns]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [("de", "Guten Tag, wo ist hier bitte der Bahnhof?"), ("fr", "Je voudrais une table pour ce soir.")],
)
def test_foreign_speech_has_no_words(recognisers, language, sentence):
    audio = SystemVoice(language, 150).speak(sentence)
    assert recognisers["both"].recognise(audio, read_act("request(area)")) == []


def test_muffled_speech_has_no_words(recognisers, say):
    through_a_wall = sosfilt(butter(8, 250, fs=RATE, output="sos"), say("my brother washed the car today"))
    assert recognisers["both"].recognise(on_a_quiet_line(through_a_wall), read_act("request(area)")) == []


@pytest.mark.parametrize("name", ["the golden dragon", "the hilton", "the red lion"])
def test_a_place_that_the_domain_lacks_is_written_as_it_was_said(recognisers, say, name):
    assert recognisers["both"].recognise(say(f"what is the phone number of {name}"))[0][0].endswith(name)


def test_only_a_doubtful_turn_gets_a_second_look(recognisers, say, monkeypatch):
    encoders, encode = [], Network.encode
    monkeypatch.setattr(Network, "encode", lambda self, audio: encoders.append(self) or encode(self, audio))
    recognisers["whisper"].recognise(on_a_quiet_line(say("what is the address")))
    assert len(encoders) == 1
    recognisers["whisper"].recognise(on_a_quiet_line(say("what is the address of the aquarium")))
    assert len(encoders) == 3
    assert len(set(encoders)) == 2


@pytest.mark.parametrize(
    ("likelihood", "noisiness", "is_muffled", "is_heard"),
    [(-9.0, 0, False, False), (-9.0, 1, False, True), (-5.0, 0, False, True), (-5.0, 0, True, False)],
)
def test_words_must_fit_best_if_muffled_and_least_in_noise(likelihood, noisiness, is_muffled, is_heard):
    own = {"a hotel": likelihood}
    tree = SimpleNamespace(english=1.0, aside=0.0)
    look = SimpleNamespace(
        best="a hotel", scores=own, likelihoods=own, tree=tree, speech=Speech(0, noisiness, False, is_muffled)
    )
    heard = verdict([look])
    assert ("a hotel" in heard.scores) == is_heard
    confidence = dict(RECOGNISERS["whisper"].unfitted.probabilities(heard)).get("a hotel", 0)
    assert confidence < 0.5 or not noisiness


@pytest.mark.parametrize(
    ("said", "english", "likelihood", "score"),
    [("near kaartinkaupunki", 0.8, -9.0, 6.0), ("a small latte", 0.005, -0.7, -2.0)],
)
def test_neither_a_foreign_name_nor_an_accent_gets_a_turn_refused(said, english, likelihood, score):
    tree, speech = SimpleNamespace(english=english, aside=0.03), Speech(0, 0, False, False)
    own = {said: likelihood}
    look = SimpleNamespace(best=said, scores={said: score}, likelihoods=own, tree=tree, speech=speech)
    assert said in verdict([look]).scores


def test_abandoned_work_stops_before_the_next_run_of_the_network(recognisers, say, monkeypatch):
    stream, abandoned, runs, decode = recognisers["whisper"].stream(), Event(), [], Network.decode
    stream.feed(say(HOTEL))
    with monkeypatch.context() as patch, pytest.raises(CancelledError):
        patch.setattr(Network, "decode", lambda *given: runs.append(abandoned.set()) or decode(*given))
        stream.result(abandoned=abandoned)
    assert len(runs) == 1
    assert stream.result()[0][0] == HOTEL
