"""`sds parse`."""

from sds import nbest
from sds.cli.collector import lasting_objects
from sds.cli.lines import LineReader, input_is_waiting
from sds.cli.options import DomainOption, JsonOption
from sds.cli.output import print_json
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.domain import load_domain
from sds.hearing import Asr, SpeechChoice
from sds.understanding import Parser


def command(
    domain: DomainOption = None,
    as_json: JsonOption = False,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
) -> None:
    """Turn each line of standard input into N-best dialogue acts.

    With --json, a line may also be a JSON object with "words", "acts" or "audio", and "system_act".
    """
    with lasting_objects():
        loaded = load_domain(domain)
        parser = Parser(loaded)
        if not input_is_waiting():
            parser.prepare()
    for line in LineReader(loaded, parser, SpeechChoice(asr, vosk_model, whisper_model), as_json).lines():
        acts = line.acts or parser.parse(line.words, line.system_act, typed=line.typed)
        if as_json:
            print_json({"words": nbest.as_json(nbest.normalised(line.words)), "acts": nbest.as_json(acts)})
        else:
            print(acts[0][0], flush=True)
