"""Reads a file of phrases into the word sequences that each rule stands for.

The files are in Lark's notation, less repetition and regular expressions. Reading just that part takes a
third of the time that Lark's own loader does, and keeps the line of every name for messages.
"""

import math
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NoReturn

from lark import Lark, Token, UnexpectedInput

from sds.domain import THESAURUS
from sds.errors import SdsError
from sds.files import read_text

MAX_PHRASES = 5000
"""The most phrases that one rule may stand for."""

_NOTATION = r"""
start: (rule | imports)*
rule: HEAD choices
imports: "%import" NAME ("." NAME | "(" NAME ("," NAME)* ")")
?choices: sequence ("|" sequence)*
?sequence: _part+
_part: WORDS | NAME | "(" choices ")" | optional
optional: "[" choices "]"
HEAD.2: /\w+[ \t]*:/
NAME: /\w+/
WORDS: /"[^"\n]*"/
%ignore /(\s|(\/\/|#).*)+/
"""


@cache
def _notation() -> Lark:
    return Lark(_NOTATION, parser="lalr", lexer="basic")


@lru_cache(8)
def _statements_in(text: str) -> list[Any]:
    """The files that serve every domain are each read for more than one purpose."""
    return _notation().parse(text).children


class Phrasebook:
    def __init__(self, path: Path, importers: tuple[Path, ...] = ()) -> None:
        self.path = path
        self.imported: dict[str, Phrasebook] = {}
        """The file that each imported rule comes from."""
        self.used: set[str] = set()
        """The rules that others have been found to refer to."""
        self._rules: dict[str, tuple[Token, Any]] = {}
        self._expanded: dict[str, tuple[str, ...] | None] = {}
        modules: dict[str, Phrasebook] = {}
        for statement in self._statements():
            first, *rest = statement.children
            if statement.data == "rule":
                self._define(first, rest[0])
                continue
            module = modules[first] = modules.get(first) or self._module(first, importers)
            for name in rest:
                if name not in module._rules:
                    self._fail(name, f"{module.path.name} has no {name}, so check the spelling")
                self.imported[str(name)] = module

    def rules(self) -> dict[str, tuple[str, ...]]:
        """The phrases of each rule that this file defines."""
        return {name: self.phrases(name) for name in self._rules}

    def phrases(self, name: str) -> tuple[str, ...]:
        if name not in self._expanded:
            head, body = self._rules[name]
            self._expanded[name] = None
            try:
                self._expanded[name] = tuple(dict.fromkeys(filter(None, self._expand(body, head))))
            except RecursionError:
                self.refuse(name, f"{name} is nested too deeply, so write it more plainly")
        if (phrases := self._expanded[name]) is None:
            self.refuse(name, f"{name} is defined by itself, so write its phrases out")
        return phrases

    def refuse(self, rule: str, problem: str) -> NoReturn:
        self._fail(self._rules[rule][0], problem)

    def _statements(self) -> list[Any]:
        try:
            return _statements_in(read_text(self.path))
        except UnexpectedInput as error:
            raise SdsError(
                f"{self.path}, line {error.line}, column {error.column}: this is not a rule. Rules look like "
                '`name: "some words" | ["very"] ("big" | "large")`, with straight quotes.'
            ) from error

    def _define(self, head: Token, body: Any) -> None:
        name = head.rstrip(": \t")
        if name in self._rules:
            self._fail(head, f"{name} is also on line {self._rules[name][0].line}, so join the two with |")
        self._rules[name] = (head, body)

    def _module(self, name: Token, importers: tuple[Path, ...]) -> "Phrasebook":
        """A file beside this one, or one that serves every domain."""
        chain = (*importers, self.path)
        folders = (self.path.parent, Path(__file__).parent, THESAURUS.parent)
        found = [
            path for folder in folders if (path := folder / f"{name}.lark").is_file() and path not in chain
        ]
        if not found:
            self._fail(name, f"there is no other {name}.lark to import, so check the name")
        return Phrasebook(found[0], chain)

    def _expand(self, node: Any, head: Token) -> list[str]:
        if isinstance(node, Token):
            return [node[1:-1].strip()] if node.type == "WORDS" else list(self._referred_to(node))
        parts = [self._expand(child, head) for child in node.children]
        if node.data == "optional":
            return ["", *parts[0]]
        if node.data == "choices":
            return [phrase for part in parts for phrase in part]
        if math.prod(map(len, parts)) > MAX_PHRASES:
            self._fail(head, f"this rule stands for over {MAX_PHRASES} phrases, so give it fewer choices")
        return [" ".join(filter(None, words)) for words in product(*parts)]

    def _referred_to(self, name: Token) -> tuple[str, ...]:
        book = self if name in self._rules else self.imported.get(name)
        if book is None:
            self._fail(name, f"{name} is not a rule, so put it in quotes if it is a word, or import it")
        self.used.add(str(name))
        return book.phrases(str(name))

    def _fail(self, place: Token, problem: str) -> NoReturn:
        raise SdsError(f"{self.path}, line {place.line}: {problem}.")
