"""`sds serve`."""

import os
import re
import secrets
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from sds.audio.noise import KINDS, load_noise
from sds.call import Engine
from sds.cli.collector import lasting_objects
from sds.cli.options import DomainOption, ManagerOption, NoiseOption, SnrOption
from sds.cli.sound_options import VoiceOption
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice
from sds.web import server
from sds.web.app import create_app
from sds.web.exchange import Exchange
from sds.web.guard import is_loopback
from sds.web.limits import Limits
from sds.web.messages import NoiseLevel
from sds.web.trial.limits import TrialLimits

_TRIAL = "A trial with people"
_FOR_ANY_SERVER = {"port", "host", "certificate", "key"}
_FOR_A_TRIAL = {"trial", "url", "completion_code", "max_calls", "max_disk", "away_minutes"}


def command(
    context: Context,
    port: Annotated[int, Option("--port", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str,
        Option(
            "--host",
            metavar="ADDRESS",
            help="Off loopback, clients need the token: SDS_TOKEN or a random one.",
        ),
    ] = "127.0.0.1",
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="Serve HTTPS with this PEM certificate chain.")
    ] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="The certificate's private key.")] = None,
    recordings: Annotated[
        Path | None, Option("--recordings", metavar="DIR", help="Recorded calls to step through on the page.")
    ] = None,
    record: Annotated[
        Path | None, Option("--record", metavar="DIR", help="Record every voice call in DIR.")
    ] = None,
    domain: DomainOption = None,
    manager: ManagerOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    voice: VoiceOption = None,
    snr: SnrOption = None,
    noise: NoiseOption = "speech",
    trial: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="Serve the trial that sds trial --live planned in DIR.",
            rich_help_panel=_TRIAL,
        ),
    ] = None,
    url: Annotated[
        str | None,
        Option(
            metavar="ADDRESS", help="The https:// address at which subjects reach it.", rich_help_panel=_TRIAL
        ),
    ] = None,
    completion_code: Annotated[
        str | None,
        Option(metavar="CODE", help="One code for all. Default: one each.", rich_help_panel=_TRIAL),
    ] = None,
    max_calls: Annotated[
        int, Option(min=1, help="How many calls may be under way at once.", rich_help_panel=_TRIAL)
    ] = TrialLimits.calls_at_once,
    max_disk: Annotated[
        float, Option(min=0, metavar="GB", help="No call begins past this much data.", rich_help_panel=_TRIAL)
    ] = TrialLimits.gigabytes,
    away_minutes: Annotated[
        float, Option(min=0, help="After so long away, a seat may go to a newcomer.", rich_help_panel=_TRIAL)
    ] = TrialLimits.away_minutes,
) -> None:
    """Talk in the browser and watch the system think, or hold a trial with people. Ctrl-C stops it."""
    _check_options_fit(context, for_trial=trial is not None)
    https = _certificate(certificate, key)
    limits, workers = Limits(), min(os.cpu_count() or 1, 4)
    with server.listen(host, port) as listener, ExitStack() as stack:
        if trial:
            from sds.cli.serve_trial import opened_trial, public_address

            address = public_address(url, server.address(listener, None, secure=https is not None))
            bounds = TrialLimits(max_calls, max_disk, away_minutes)
            app = stack.enter_context(opened_trial(trial, bounds, completion_code, address, workers))
        else:
            if recordings and recordings != record and not recordings.is_dir():
                raise SdsError(
                    f"{recordings} is not a folder. Give --recordings a folder that --record made."
                )
            load_noise(noise)
            noise_file, token = None if noise in KINDS else Path(noise), token_for(host)
            speech = SpeechChoice(asr, vosk_model, whisper_model)
            with lasting_objects():
                engine = Engine.load(domain, manager, speech, voice, threads=1, workers=workers)
            level = NoiseLevel(snr=snr, noise=noise_file.name if noise_file else noise)
            app = create_app(Exchange(engine, limits, noise_file, record), recordings, token, level)
            print(f"Open {server.address(listener, token, secure=https is not None)}", flush=True)
        if not (https or is_loopback(host)):
            print("Other machines can connect, and nothing is encrypted.", file=sys.stderr)
        with suppress(KeyboardInterrupt):
            server.make_server(app, limits, https).run([listener])


def _check_options_fit(context: Context, *, for_trial: bool) -> None:
    """An option that would have no effect is refused."""
    for name in context.params.keys() - _FOR_ANY_SERVER:
        source, option = context.get_parameter_source(name), "--" + name.replace("_", "-")
        if source and source.name == "COMMANDLINE" and (name in _FOR_A_TRIAL) != for_trial:
            remedy = "A trial runs as `sds trial --live` planned it" if for_trial else "Add --trial DIR"
            raise SdsError(f"{option} {'does not go' if for_trial else 'goes only'} with --trial. {remedy}.")


def _certificate(chain: Path | None, key: Path | None) -> server.Certificate | None:
    if chain is None:
        if key:
            raise SdsError("--key is a certificate's key. Give --certificate too.")
        return None
    certificate = server.Certificate(chain, key)
    certificate.check()
    return certificate


def token_for(host: str) -> str | None:
    token = os.environ.get("SDS_TOKEN")
    if token and not re.fullmatch(r"[\w-]{16,}", token, re.ASCII):
        raise SdsError("SDS_TOKEN is too weak or can't go in an address. Use 16 or more letters and digits.")
    return token or (None if is_loopback(host) else secrets.token_urlsafe(24))
