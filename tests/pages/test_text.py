import ast
import re
import string
import tomllib
from pathlib import Path

from pages.toolkit.text import Translator, _flatten, texts
from pages.toolkit.text.formula import fraction
from pages.toolkit.text.markup import as_markdown, as_plotly, table, tag

ROOT = Path(__file__).parents[2]


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_both_languages_have_the_same_keys_and_blanks():
    english, chinese = texts("en"), texts("zh")
    assert english.keys() == chinese.keys()
    assert [key for key in english if blanks(english[key]) != blanks(chinese[key])] == []


def test_chinese_has_one_term_for_a_node_and_one_for_a_split():
    assert [key for key, words in texts("zh").items() if re.search("节点|切分", words)] == []


def test_no_key_is_defined_twice():
    files = ROOT.glob("pages/*/en.toml")
    keys = [key for file in files for key, _ in _flatten(tomllib.loads(file.read_text("utf-8")))]
    assert sorted(keys) == sorted(texts("en"))


def codes_in(argument, function):
    """The codes that a call's first argument can be: a text, either of two, or a variable."""
    match argument:
        case ast.Constant(value=code):
            return {code}
        case ast.IfExp(body=one, orelse=other):
            return codes_in(one, function) | codes_in(other, function)
        case ast.Name(id=name):
            assigned = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
            values = [node.value for node in assigned if ast.unparse(node.targets[0]) == name]
            return set().union(*(codes_in(value, function) for value in values))
    return set()


def test_every_error_and_note_is_worded():
    keys = set()
    for file in [*(ROOT / "core").rglob("*.py"), *(ROOT / "pages").rglob("*.py")]:
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
            for call in (call for call in calls if call.args):
                if maker := re.search(r"(inputerror|note)$", ast.unparse(call.func).lower()):
                    prefix = maker[0].removeprefix("input")
                    keys |= {f"{prefix}.{code}" for code in codes_in(call.args[0], function)}
    assert {"note.percent_as_share", "error.not_a_date", "error.forest_memory"} <= keys
    assert keys - texts("en").keys() == set()


def test_plurals_and_lists():
    assert Translator("en")("app.held_out", train=1, test=2) == "1 row trains, 2 held out"
    assert "a、b" in Translator("zh")("app.damaged_link", names=["a", "b"])


def test_a_users_text_stays_text():
    name = '<b>a</b> $x$ ![](x) a_b & "c"'
    for markup in (
        tag("p", name, title=name),
        fraction(name, 2),
        table([name], [[name]], label=name),
    ):
        assert "<b>" not in markup
        assert '"c"' not in markup
    assert "<" not in as_plotly(name, 99)
    assert re.sub(r"\\(.)", r"\1", as_markdown(name)) == name
    assert not re.search(r"(?<!\\)[<$!_&]", as_markdown(name))
