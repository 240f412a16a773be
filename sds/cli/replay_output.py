"""What `sds replay` prints: JSON Lines, or a transcript."""

import sys
from collections.abc import Hashable

from sds.audio import RATE
from sds.call.events import Event, Outcome, Reply, ReplyEnded
from sds.cli.output import print_json
from sds.nbest import NBest
from sds.recording import RecordedCall, RecordedTurn
from sds.recording.comparison import Comparison, differences


class ReplayTranscript:
    def __init__(self, json: bool) -> None:
        self._json = json
        self._name = ""
        self._origin = self._heard = self._changed = 0
        self._comparison: Comparison | None = None

    def begin(self, name: str, origin: int = 0, recorded: RecordedCall | None = None) -> None:
        """Times count from `origin`, where the file starts on the call's clock."""
        self._name, self._origin, self._heard, self._changed = name, origin, 0, 0
        self._comparison = Comparison(recorded) if recorded else None
        if not self._json:
            print(name)

    def show(self, event: Event) -> None:
        if isinstance(event, Reply):
            self._show_reply(event)
        elif isinstance(event, ReplyEnded) and event.outcome is not Outcome.PLAYED and not self._json:
            _row(None, "", f"({event.outcome} after {event.played:.0%})")

    def end(self) -> None:
        if self._comparison:
            for turn in (lost := self._comparison.unmatched()):
                _note(f"Not heard this time, at {turn.at / RATE:.1f} s: {_caller(turn.words, turn.acts)}")
            changed, turns = self._changed + len(lost), self._heard + len(lost)
            _note(
                f"{changed} of {turns} turns differ from the recording."
                if changed
                else "The same acts as recorded."
            )
        elif not self._heard:
            _note(f"No speech was heard in {self._name}.")

    def _show_reply(self, reply: Reply) -> None:
        line = {"file": self._name, **reply.as_json(min(self._origin, reply.at))}
        then = self._comparison.counterpart(reply) if self._comparison else None
        changed = differences(reply, then) if self._comparison else []
        self._heard += reply.heard
        self._changed += bool(changed)
        if self._comparison:
            line |= {"differs": changed, "recorded": then and _summary(then)}
        if self._json:
            print_json(line)
            return
        turn = reply.turn
        if reply.heard:
            _row(None, "caller", _caller(turn.words, turn.acts))
        if "acts" in changed:
            _row(None, "  was", _caller(then.words, then.acts) if then else "(no turn)")
        _row(max(0, reply.at - self._origin), "system", f"{turn.text}  [{turn.system_act}]")
        if then and "system_act" in changed:
            _row(None, "  was", f"{then.text}  [{then.system_act}]")


def _summary(turn: RecordedTurn) -> dict[str, object]:
    return {key: turn.line.get(key) for key in ("words", "acts", "system_act", "text", "reply_at")}


def _caller(words: NBest[str], acts: NBest[Hashable]) -> str:
    said = words[0][0] if words else "(no words)"
    return "  ".join([said, *(f"[{act} {probability:.2f}]" for act, probability in acts[:1])])


def _row(at: int | None, speaker: str, text: str) -> None:
    clock = "" if at is None else f"{at / RATE:.2f} s"
    print(f"{clock:>10}  {speaker:<6}  {text}", flush=True)


def _note(text: str) -> None:
    print(text, file=sys.stderr)
