"""Measures how well a target suits the place in the sentence where a paraphrase of it would stand."""

from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.question import Question
from sds.understanding.setting import Setting, kinds_of
from sds.understanding.similar.kinship import Features
from sds.understanding.similar.targets import Sort, Target

_BEFORE_A_WISH = frozenset({"a", "an", "some", "any", "with", "something", "somewhere", "anything", "have"})
_SEEKING = frozenset({Kind.WANT, Kind.ANY_THERE, Kind.WHAT_ABOUT, Kind.IS_IT})
_ASKING = frozenset({Kind.WHAT, Kind.QUERY})
_NEARBY = 4
"""How many spans back a word such as "want" still counts."""
_LONG_TURN = 6


def is_announced(attribute: str, setting: Setting, question: Question) -> bool:
    """Whether the system has asked for the attribute, or the caller names it beside the words."""
    beside = [*_said(setting.before[-_NEARBY:])[-1:], *_said(setting.after[:_NEARBY])[:1]]
    announcing = (t for span in beside for t in span.meaning if t.kind in (Kind.ATTRIBUTE, Kind.CUE))
    return attribute in question.asked or any(attribute in token.attributes for token in announcing)


def is_asked_for(setting: Setting) -> bool:
    lead_up = kinds_of(setting.before[-_NEARBY:])
    return bool(lead_up & _ASKING) and Kind.ANOTHER not in lead_up


def placing(target: Target, setting: Setting, question: Question) -> Features:
    attribute, others = target.item.attribute, [*setting.before, *setting.after]
    lead_up = kinds_of(setting.before[-_NEARBY:])
    classes = {word_classes().get(span.words) for span in setting.before[-_NEARBY:]}
    is_wish = target.sort != Sort.ATTRIBUTE
    flags = {
        "announced": is_wish and is_announced(attribute, setting, question),
        "another attribute was asked for": bool(question.asked) and attribute not in question.asked,
        "given already": any(attribute in token.attributes for token in _values(others)),
        "after an article": is_wish and setting.previous_word in _BEFORE_A_WISH,
        "the caller's own": target.sort != Sort.MENTION
        and word_classes().get((setting.previous_word,)) == Tag.MY,
        "before the noun": is_wish and Kind.HINT in kinds_of(setting.after[:1]),
        "sought": is_wish and (bool(lead_up & _SEEKING) or not classes.isdisjoint((Tag.DESIRE, Tag.HAVE))),
        "asked for": not is_wish and bool(lead_up & {*_ASKING, Kind.IS_IT}),
        "replaces a phrase": any(token.readings for span in setting.inside for token in span.meaning),
    }
    is_framed = any(flags[name] for name in ("announced", "after an article", "before the noun", "asked for"))
    chat = f"other left-over words, {'framed' if is_framed else 'loose'}"
    left_over = min(sum(not span.meaning for span in others), _LONG_TURN) / _LONG_TURN
    return {name: 1.0 for name, holds in flags.items() if holds} | {chat: left_over}


def _said(spans: list[Span]) -> list[Span]:
    return [span for span in spans if kinds_of([span]) != {Kind.FILLER}]


def _values(spans: list[Span]) -> list[Token]:
    return [token for span in spans for token in span.meaning if token.kind == Kind.VALUE]
