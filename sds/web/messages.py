"""What clients may send."""

import json
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel, model_validator

from sds.errors import SdsError
from sds.files import validate
from sds.web.limits import MAX_CHARACTERS, MAX_HYPOTHESES

T = TypeVar("T")

_Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Hypotheses = Annotated[list[tuple[_Text, float]], Field(max_length=MAX_HYPOTHESES)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class NoiseLevel(_Message):
    snr: Annotated[float, Field(ge=-30, le=100)] | None = None
    noise: str = "speech"


class NewCall(_Message):
    manager: str | None = None
    speak: bool = False
    explain: bool = False


class TextTurn(NoiseLevel):
    text: _Text | None = None
    words: _Hypotheses | None = None
    typed: bool | None = None
    speak: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.text is None) == (self.words is None):
            raise ValueError('give either "text" or "words"')
        if self.words is not None and self.snr is not None:
            raise ValueError('"snr" goes with "text" only')
        if self.typed and self.snr is not None:
            raise ValueError('text that is spoken into noise is heard, so leave out "typed" or "snr"')
        return self


class FileQuery(NoiseLevel):
    speak: bool = False


class VoiceQuery(NoiseLevel):
    call: str | None = None
    manager: str | None = None
    rate: Annotated[int, Field(ge=8000, le=192_000)] = 16_000
    barge_in: bool = True
    speak: bool = True


class TypedMessage(_Message):
    type: Literal["text"]
    text: _Text
    in_noise: bool = False


class SpeakChange(_Message):
    type: Literal["speak"]
    speak: bool


class NoiseChange(NoiseLevel):
    type: Literal["noise"]


class ControlMessage(
    RootModel[Annotated[TypedMessage | NoiseChange | SpeakChange, Field(discriminator="type")]]
):
    """A text frame on the WebSocket."""


def read_message(data: str | bytes, schema: type[T]) -> T:
    try:
        return validate(json.loads(data or "{}"), schema, "The message")
    except (RecursionError, ValueError) as error:
        raise SdsError(f"The message is not JSON ({error}). Send one object, in UTF-8.") from error
