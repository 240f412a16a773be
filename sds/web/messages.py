"""What clients may send."""

import json
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel, model_validator

from sds.errors import SdsError
from sds.files import validate
from sds.web.limits import MAX_CHARACTERS, MAX_HYPOTHESES

T = TypeVar("T")

_Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Hypotheses = Annotated[list[tuple[_Text, Annotated[float, Field(ge=0)]]], Field(max_length=MAX_HYPOTHESES)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class NoiseLevel(_Message):
    snr: Annotated[float, Field(ge=-30, le=100)] | None = None
    noise: str = "speech"


class NewCall(_Message):
    manager: str | None = None
    speak: bool = False


class TextTurn(NoiseLevel):
    text: _Text | None = None
    words: _Hypotheses | None = None
    speak: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.text is None) == (self.words is None):
            raise ValueError('give either "text" or "words"')
        if self.words is not None and self.snr is not None:
            raise ValueError('"snr" goes with "text" only')
        return self


class FileQuery(NoiseLevel):
    speak: bool = False


class VoiceQuery(NoiseLevel):
    call: str | None = None
    manager: str | None = None
    rate: Annotated[int, Field(ge=8000, le=192_000)] = 16_000
    barge_in: bool = True


class TypedMessage(_Message):
    type: Literal["text"]
    text: _Text


class NoiseChange(NoiseLevel):
    type: Literal["noise"]


class Control(RootModel[Annotated[TypedMessage | NoiseChange, Field(discriminator="type")]]):
    """A text frame on the WebSocket."""


def read_message(data: str | bytes, schema: type[T]) -> T:
    try:
        return validate(json.loads(data or "{}"), schema, "The message")
    except (RecursionError, ValueError) as error:
        raise SdsError(f"The message is not JSON ({error}). Send one object, in UTF-8.") from error
