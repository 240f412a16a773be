from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lark.load_grammar import load_grammar

from sds.domain import THESAURUS
from sds.errors import SdsError
from sds.understanding import Parser, phrasal
from sds.understanding.phrasal.phrasebook import Phrasebook

IMPORT = "%import english.everyday\n"


def parser_with(text, domain, folder):
    (folder / "grammars").mkdir()
    (folder / "grammars" / "phrases.lark").write_text(text, encoding="utf-8")
    return Parser(replace(domain, folder=folder))


@pytest.mark.parametrize(
    ("said", "act"),
    [("a real boozer", "inform(type=bar)"), ("a hotel", "inform(type=hotel)"), ("och aye", "affirm()")],
)
def test_a_town_adds_to_the_ontology_and_the_everyday_phrases(domain, tmp_path, said, act):
    parser = parser_with(IMPORT + 'type_bar: ["real"] "Boozer"\r\nyes: "och aye"', domain, tmp_path)
    assert str(parser.parse([(said, 1.0)])[0][0]) == act


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('type_bar: "pub', "line 2, column 11: this is not a rule"),
        ("type_bar: pub", "line 2: pub is not a rule"),
        ('type_barr: "pub"', r"line 2: type_barr names no attribute or value \(the nearest is type_bar\)"),
        ('type_bar: "a"\ntype_bar: "b"', "line 3: type_bar is also on line 2"),
        ('type_bar: "a" type_bar', "line 2: type_bar is defined by itself"),
        ("%import missing.thing", "line 2: there is no other missing.lark"),
        ("%import thesaurus (NOTHING)", "line 2: thesaurus.lark has no NOTHING"),
        ("type_bar: " + '["a" | "b"] ' * 20, "line 2: this rule stands for over"),
    ],
)
def test_a_broken_grammar_names_the_file_and_line(domain, tmp_path, text, message):
    with pytest.raises(SdsError, match=f"phrases.lark, {message}"):
        parser_with(IMPORT + text, domain, tmp_path)


def test_the_grammars_are_in_larks_own_notation(domain):
    folders = [*phrasal.__path__, str(THESAURUS.parent), str(domain.grammars)]
    grammar, _ = load_grammar(
        (domain.grammars / "phrases.lark").read_text("utf-8"), "phrases", folders, False
    )
    assert {name for name, *_ in grammar.rule_defs} >= Phrasebook(
        domain.grammars / "phrases.lark"
    ).rules().keys()


@given(
    st.lists(st.sampled_from(['"a"', "x", "y:", "x:", "|", "(", ")", "[", "]", "\n", '"', "%import", "."]))
)
def test_any_file_is_read_or_refused(tmp_path_factory, parts):
    path = tmp_path_factory.getbasetemp() / "fuzzed.lark"
    path.write_text(" ".join(parts))
    try:
        assert all(map(all, Phrasebook(path).rules().values()))
    except SdsError as error:
        assert "fuzzed.lark, line" in str(error)
