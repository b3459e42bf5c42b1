"""Starting with no compiled code, with stale or damaged code, and with the compiler off."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import core
from core import engine
from core.forests.curves import score_curves
from core.tables.catalogue import CATALOGUE, load
from core.tables.study import Choices, make_study
from core.trees.by_hand import build_tree
from core.trees.split import Split
from tests.core.trees.samples import dataset, mixed_frame

ROOT = Path(core.__file__).parents[1]
# An engine that compiles at once, under the real jit.py and startup.py.
TINY_ENGINE = {
    "routing.py": "def apply_trees(*_, max_depth): pass",
    "seeding.py": "def count_draws(*_): pass",
    "text.py": "def number_labels(*_): pass",
    "grower.py": """
from core.engine.growth import grow_trees
class Grower:
    def __init__(self, *_): pass
    def grow(self, *_): return grow_trees()
""",
    "growth.py": """
from core.engine.jit import kernel
from core.engine.search import answer
@kernel
def grow_trees(): return answer()
""",
    "search.py": "from core.engine.jit import inline\n@inline\ndef answer(): return 1\n",
}
ASK = """
from core import engine
engine.load()
from core.engine.growth import grow_trees
print(grow_trees(), "loaded" if grow_trees.stats.cache_hits else "compiled")
"""


def python(code, folder=ROOT, **variables):
    command = [sys.executable, "-B", "-W", "error::RuntimeWarning", "-c", code]
    environment = os.environ | {"NUMBA_CACHE_DIR": "", "PYTHONPATH": "", **variables}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "core", tmp_path / "core", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "core" / "__init__.py").write_text("")
    for name, source in TINY_ENGINE.items():
        (tmp_path / "core" / "engine" / name).write_text(source)
    return tmp_path


def test_saved_code_is_used_until_it_is_damaged_or_its_source_is_edited(project):
    folder = project / "core" / "engine"

    def saved(pattern):
        [file] = (folder / "__pycache__").glob(pattern)
        return file

    assert python(ASK, project) == "1 loaded"  # another process compiled it
    written = saved("*.nbc").stat().st_mtime_ns
    assert python(ASK, project) == "1 loaded"
    assert saved("*.nbc").stat().st_mtime_ns == written

    os.truncate(saved("*.nbi"), 40)
    assert python(ASK, project) == "1 loaded"
    content = saved("*.nbc").read_bytes()
    saved("*.nbc").write_bytes(damaged := content[:200] + bytes(800) + content[1000:])
    assert python(ASK, project) == "1 loaded"
    assert saved("*.nbc").read_bytes() != damaged

    (folder / "search.py").write_text(TINY_ENGINE["search.py"].replace("1", "2"))
    assert python(ASK, project) == "2 loaded"


def test_it_works_with_nowhere_to_save(project):
    in_the_way = project / "core" / "engine" / "__pycache__"  # a file stops even an administrator
    in_the_way.touch()
    homes = dict.fromkeys(["XDG_CACHE_HOME", "HOME"], str(in_the_way))
    assert python(ASK, project, **homes) == "1 compiled"


def test_with_the_compiler_off_the_engine_runs_as_python():
    code = """
from core import engine
from tests.core.engine import test_same_trees as same
engine.load()
same.test_many_categories_and_classes("tenths", "gain_ratio", 14, 3)
same.test_many_categories_and_classes("copies", "squared_error", 10, 1)
same.test_a_forest_that_tries_few_of_many_features(2, 0)
same.test_the_leaves_that_rows_reach()
same.test_whole_numbers_that_are_their_own_bins_or_nearly((-3, 0, 59), (float("nan"),))
print(type(engine.growth.grow_trees).__name__)
"""
    assert python(code, NUMBA_DISABLE_JIT="1") == "function"


def test_a_small_table_needs_no_compiler():
    code = """
import sys, core
from core.tables.catalogue import load
from core.trees.explain import explain
from core.trees.grown import Grown
from core.trees.pruning import pruning_path
data = core.make_dataset(table := load("wine"))
tree = core.fit_tree(data)
explain(Grown(tree, data), 0), pruning_path(tree)
print((tree.predict(table.frame) == table.frame[data.target]).all(), "numba" in sys.modules)
"""
    assert python(code) == "True False"


def test_no_built_in_table_is_too_large_to_do_without_the_engine():
    sizes = [make_study(load(name), Choices()).data.X.size for name in CATALOGUE]
    assert max(sizes) <= engine.SMALL_TABLE


def test_a_forest_changes_to_the_engine_when_that_is_ready(compiled, monkeypatch):
    data, settings = dataset(mixed_frame(40)), core.ForestSettings(9)
    expected = [tree.to_dict() for tree in core.fit_forest(data, settings).trees]
    answers = iter([False, False, False, True])
    monkeypatch.setattr(engine, "is_worth_using", lambda *_: next(answers))
    assert [tree.to_dict() for tree in core.fit_forest(data, settings, workers=2).trees] == expected


def test_after_loading_nothing_is_left_to_compile(compiled):
    for frame in (mixed_frame(90, n_classes=0), mixed_frame(90, kinds=["many"])):
        data = dataset(frame)
        for weight in (2, 0.5):
            core.fit_tree(data, core.TreeSettings(multiway=True), [weight] * 90).predict(frame[:1])
        by_hand = build_tree(data, core.TreeSettings(), [(0, Split(0))], finish=True)
        by_hand.truncate(1).predict(frame)
        score_curves(core.fit_forest(data, core.ForestSettings(2)), data, data)
        core.grid_search(data, core.ForestSettings(2), {"max_depth": [1, None]})
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("core.")]
    values = [value for module in modules for value in vars(module).values()]
    kernels = [value for value in values if "nogil" in getattr(value, "targetoptions", ())]
    assert {len(kernel.signatures) for kernel in kernels} == {1}
