"""Chooses between attributes that share a value: "from Leeds to York", "a film by Eastwood"."""

from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.qualities import leads_of, qualities
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.setting import kinds_of, words_of

_REACH = 3
"""How many spans before a value a word such as "leaving" still tells its role."""
_IDLE = (Token(Kind.FILLER),)


class Roles:
    """The words before a value tell its role. Of two values, one that has no such words takes the other."""

    def revise(self, spans: list[Span], context: Context) -> Versions:
        shared = [at for at, span in enumerate(spans) if len(_attributes(span)) > 1]
        if not shared:
            return [(spans, 1.0)]
        revised = list(spans)
        led = {at: _led_to(revised, at) for at in shared}
        taken = {attribute for attribute in led.values() if attribute}
        role = None
        for at in shared:
            is_alternative = at - 2 in led and spans[at - 1].words == ("or",)
            if not (is_alternative and role in _attributes(spans[at])):
                role = led[at] or (_remaining(spans[at], taken) if len(shared) > 1 else None)
            if role:
                taken.add(role)
                (token,) = spans[at].meaning
                readings = tuple(item for item in token.readings if item.attribute == role)
                revised[at] = Span(spans[at].words, (token._replace(readings=readings),))
        return [(revised, 1.0)]


def _attributes(span: Span) -> tuple[str, ...]:
    """Those that the span may be a value of, if some role has words of its own."""
    token = span.meaning[0] if len(span.meaning) == 1 else _IDLE[0]
    is_a_value = token.kind == Kind.VALUE and not token.weak
    return token.attributes if is_a_value and any(map(leads_of, token.attributes)) else ()


def _led_to(spans: list[Span], at: int) -> str | None:
    """The role that the nearest lead gives the value. A lead that the grammar lacks is made idle."""
    attributes = _attributes(spans[at])
    for end in range(at, max(at - _REACH, 0), -1):
        span = spans[end - 1]
        if Kind.VALUE in kinds_of([span]):
            break
        named = [key for token in span.meaning if token.kind == Kind.ATTRIBUTE for key in token.attributes]
        said = words_of(spans[max(end - _REACH, 0) : end])
        led = [key for key in attributes if any(said[-len(lead) :] == lead for lead in leads_of(key))]
        if len(roles := [key for key in named if key in attributes] or led) == 1:
            if not span.meaning or span.words == ("out", "of"):
                spans[end - 1] = Span(span.words, _IDLE)
            return roles[0]
    return None


def _remaining(span: Span, taken: set[str]) -> str | None:
    """The first end of a journey that no other value has. People name the start before the end."""
    ends = (qualities()[end].among(_attributes(span)) for end in ("origin", "destination"))
    return next((key for keys in ends for key in keys if key not in taken), None)
