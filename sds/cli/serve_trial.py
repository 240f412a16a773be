"""`sds serve --trial`: opens a planned trial to subjects over the web."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette

from sds.errors import SdsError
from sds.trials.planning import adopt, check_unchanged, sole_use
from sds.trials.rig import Rig
from sds.trials.store import Trial
from sds.web.guard import is_loopback
from sds.web.trial.app import create_trial_app
from sds.web.trial.keys import AccessKeys
from sds.web.trial.limits import TrialLimits
from sds.web.trial.lobby import Lobby


def public_address(url: str | None, listening_at: str) -> str:
    """Where the links begin. It must be somewhere that a browser will give its microphone to."""
    address = (url or listening_at).rstrip("/") + "/"
    if not (
        address.startswith("https://") or (url is None and is_loopback(urlsplit(address).hostname or ""))
    ):
        raise SdsError(
            f"Browsers give the microphone only over HTTPS, and not to {address}. Give --certificate and "
            "--key or, behind a proxy, the https:// address as --url."
        )
    return address


@contextmanager
def opened_trial(
    folder: Path, limits: TrialLimits, completion_code: str | None, address: str, workers: int
) -> Iterator[Starlette]:
    """Holds the trial's folder, prints its links at `address`, and gives the application that serves them."""
    if not Trial.open(folder).plan.setup.people:
        raise SdsError(f"{folder} is a trial of synthesised callers. Plan one for people: sds trial --live.")
    with sole_use(folder):
        trial = Trial.open(folder)
        check_unchanged(trial)
        rig = Rig(trial.plan, workers=workers)
        adopt(trial, rig.recogniser.models)
        keys = AccessKeys(folder, completion_code)
        app = create_trial_app(Lobby(trial, limits), rig, keys)
        print(f"Invitation for subjects: {address}?invitation={keys.invitation}")
        print(f"For you alone: {address}researcher?key={keys.researcher}")
        print(f"For the report, at any time: {shlex.join(['sds', 'report', str(folder)])}", flush=True)
        yield app
