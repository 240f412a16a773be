"""`sds chat`."""

import sys
from functools import cache

from sds.acts import Act
from sds.cli.collector import lasting_objects
from sds.cli.lines import LineReader, input_is_waiting
from sds.cli.options import DomainOption, JsonOption, ManagerOption
from sds.cli.output import print_json
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.conversation import Conversation
from sds.hearing import Asr, SpeechChoice
from sds.system import DialogueSystem
from sds.turn import Turn


def command(
    domain: DomainOption = None,
    manager: ManagerOption = None,
    as_json: JsonOption = False,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
) -> None:
    """Type instead of talking. Say goodbye, or end the input, to finish.

    With --json, a line may also be a JSON object with "words", "acts" or "audio". Every line gets an
    answer, and a line after a goodbye opens a new call.
    """
    with lasting_objects():
        system = DialogueSystem.load(domain, manager, prepared=False)
    reader = LineReader(system.domain, system.parser, SpeechChoice(asr, vosk_model, whisper_model), as_json)
    conversation = Conversation(system)

    @cache
    def prepare_once() -> None:
        with lasting_objects():
            system.prepare()

    def answer(turn: Turn) -> None:
        """The time that a caller takes to reply is free for preparing. A batch is done sooner without."""
        is_batch = input_is_waiting()
        _show(turn, as_json)
        if not (is_batch or turn.ended):
            prepare_once()

    def last_act() -> Act:
        return conversation.system_act

    answer(conversation.greet())
    for line in reader.lines(last_act):
        turn = (
            conversation.propose_acts(line.acts)
            if line.acts
            else conversation.propose(line.words, line.typed)
        )
        conversation.commit(turn)
        answer(turn)
        if turn.ended:
            if not as_json:
                return
            conversation = Conversation(system)


def _show(turn: Turn, as_json: bool) -> None:
    if as_json:
        print_json(turn.as_json())
    else:
        prompt = "> " if sys.stdin.isatty() and not turn.ended else ""
        print(f"{turn.text}\n{prompt}", end="", flush=True)
