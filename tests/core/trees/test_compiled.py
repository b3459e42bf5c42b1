"""Code saved on disk must never outlive its source. These use a copy of the decorators."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core.trees import kernels

INNER = "from core.trees.kernels.compiled import inline\n@inline\ndef answer(): return {}\n"
OUTER = """
from core.trees.kernels.compiled import kernel
from core.trees.kernels.inner import answer
@kernel
def ask(): return answer()
print(ask(), "loaded" if ask.stats.cache_hits else "compiled")
"""


@pytest.fixture
def folder(tmp_path):
    copy = tmp_path / "core" / "trees" / "kernels"
    copy.mkdir(parents=True)
    for name in ("compiled.py", "deferred.py"):
        shutil.copy(Path(kernels.__file__).with_name(name), copy)
    (copy / "inner.py").write_text(INNER.format(1))
    (copy / "outer.py").write_text(OUTER)
    return copy


def run(folder, **variables):
    own = {"NUMBA_CACHE_DIR": "", "PYTHONPATH": "", **variables}
    command = [sys.executable, "-B", "-m", "core.trees.kernels.outer"]
    return subprocess.check_output(command, cwd=folder.parents[2], env=os.environ | own).split()


def test_saved_code_is_used_until_a_function_that_it_calls_is_edited(folder):
    assert run(folder) == [b"1", b"compiled"]
    assert run(folder) == [b"1", b"loaded"]
    (folder / "inner.py").write_text(INNER.format(2))
    assert run(folder) == [b"2", b"compiled"]


def test_it_works_with_nowhere_to_save(folder):
    in_the_way = folder / "__pycache__"  # a file, which stops even an administrator
    in_the_way.touch()
    assert run(folder, XDG_CACHE_HOME=str(in_the_way), HOME=str(in_the_way)) == [b"1", b"compiled"]
