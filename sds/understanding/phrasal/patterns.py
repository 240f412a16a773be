"""Groups tokens into phrases with Lark's LALR parser and `patterns.lark`."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

import lark

from sds.understanding.phrasal.tokens import Kind, Meaning, Token


class Pattern(StrEnum):
    STATEMENT = auto()
    DENIAL = auto()
    EXCLUSION = auto()
    WAIVER = auto()
    INDIFFERENCE = auto()
    TOPIC = auto()
    REMARK = auto()


class Mention(NamedTuple):
    """A value with the words round it that say which attribute it belongs to."""

    cue: Token | None
    value: Token | None
    noun: Token | None


class Phrase(NamedTuple):
    pattern: Pattern
    tokens: Meaning
    """The tokens that are not part of a mention."""
    mentions: tuple[Mention, ...]

    def has(self, kind: Kind) -> bool:
        return any(token.kind == kind for token in self.tokens)


class Patterns:
    def __init__(self) -> None:
        grammar = Path(__file__).with_name("patterns.lark").read_text(encoding="utf-8")
        self._lark = lark.Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=False)

    def phrases(self, tokens: Meaning) -> list[Phrase]:
        parser: Any = self._lark.parse_interactive("")
        for token in tokens:
            if token.kind != Kind.HINT:
                terminal = lark.Token(token.kind.upper(), "")
                terminal.value = token
                parser.feed_token(terminal)
        return [_phrase(tree) for tree in parser.feed_eof().children]


def _phrase(tree: Any) -> Phrase:
    tokens, mentions = [], []
    for child in tree.children:
        if isinstance(child, lark.Token):
            tokens.append(child.value)
        elif child.data == "topics":
            tokens += [terminal.value for terminal in child.children]
        else:
            parts = {terminal.value.kind: terminal.value for terminal in child.children}
            mentions.append(Mention(*map(parts.get, (Kind.CUE, Kind.VALUE, Kind.NOUN))))
    return Phrase(Pattern(tree.data), tuple(tokens), tuple(mentions))
