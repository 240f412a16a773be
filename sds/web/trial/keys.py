"""The keys to a trial. All come from one secret in its folder, so its links outlast the server."""

import hmac
import json
import secrets
from dataclasses import asdict, dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Final, Literal

from starlette.requests import HTTPConnection

from sds.files import read_json, replacing
from sds.web.guard import same_secret
from sds.web.limits import RefusalError

KEYS: Final = "keys.json"


@dataclass(frozen=True)
class _Stored:
    format: Literal[1]
    secret: str


class AccessKeys:
    """Each key is a keyed hash of what it opens, so none tells anything of another."""

    def __init__(self, folder: Path, common_code: str | None = None) -> None:
        """The first server makes the secret, in a file that only its user may read.

        Without a `common_code`, each subject has a completion code of their own.
        """
        path = folder / KEYS
        if not path.exists():
            with replacing(path) as scratch:
                scratch.touch(0o600)
                scratch.write_text(json.dumps(asdict(_Stored(1, secrets.token_hex(32)))), encoding="utf-8")
        self._secret, self._common_code = read_json(path, _Stored).secret, common_code

    @property
    def invitation(self) -> str:
        return self._derived("invitation")

    @property
    def researcher(self) -> str:
        return self._derived("researcher")

    def of_subject(self, subject_id: str) -> str:
        return f"{subject_id}.{self._derived(f'subject {subject_id}')}"

    def completion_code(self, subject_id: str) -> str:
        return self._common_code or self._derived(f"completion {subject_id}")[:8].upper()

    def check_invitation(self, connection: HTTPConnection) -> None:
        _require(connection, "invitation", self.invitation, "the invitation")

    def check_researcher(self, connection: HTTPConnection) -> None:
        _require(connection, "key", self.researcher, "the researcher's link")

    def subject_id(self, connection: HTTPConnection) -> str:
        """The subject whose key came with the request."""
        claimed = connection.query_params.get("key", "").partition(".")[0]
        _require(connection, "key", self.of_subject(claimed), "your own link")
        return claimed

    def _derived(self, purpose: str) -> str:
        return hmac.new(self._secret.encode(), purpose.encode(), "sha256").hexdigest()[:32]


def _require(connection: HTTPConnection, parameter: str, key: str, link: str) -> None:
    if not same_secret(connection.query_params.get(parameter, ""), key):
        raise RefusalError(HTTPStatus.UNAUTHORIZED, f"This link is not valid. Use the whole of {link}.")
