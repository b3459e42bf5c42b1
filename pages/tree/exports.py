"""Exports the tree on show as rules, DOT, JSON or a scikit-learn script."""

from collections.abc import Callable

from core.trees.export.differences import tree_differences
from core.trees.export.json_text import write_json
from core.trees.export.rules import write_rules
from core.trees.export.script import tree_script
from core.trees.grown import Grown
from core.trees.playback import first_splits
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from pages.prediction.script import script_downloads
from pages.toolkit.registry import lesson_view
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import remember
from pages.toolkit.text.markup import shorten, tag
from pages.tree.controls import criterion_control, depth_control
from pages.tree.dot import write_dot
from pages.tree.model import current_tree, tree_for
from pages.tree.picture import draw_tree
from pages.tree.settings import EXPORT

FILES = {"rules": "tree_rules.py", "dot": "tree.dot", "json": "tree.json"}
PREVIEW_NODES = {"rules": 200, "dot": 11, "json": 200}  # Graphviz shrinks a larger tree to specks
PREVIEW_LETTERS = 100_000  # a split on many categories lists them all
PREVIEW_WIDTH, PREVIEW_HEIGHT = 620, 320


def export_menu(
    stage: Stage,
    tree: Tree,
    alpha: float = 0.0,
    *,
    by_hand: bool = False,
    is_validated: bool = False,
) -> None:
    """Adds to the Export menu. `tree` grew on the training rows, and was pruned at `alpha`."""

    def contents() -> None:
        kind = stage.control(EXPORT, label=False)
        if kind != "script":
            _file(stage, tree, kind)
        elif by_hand or is_validated:
            stage.say(stage.t("export.by_hand" if by_hand else "export.validated"), "note")
        else:
            _script(stage, tree.settings, alpha)

    stage.export(contents)


@lesson_view("tree.exports.dot_drawing")
def dot_drawing(stage: Stage) -> None:
    """For a lesson: the tree beside its DOT. The download button is `export-dot`."""
    tree, file = current_tree(stage), FILES["dot"]
    source = write_dot(stage.t, tree, stage.study.train)
    with stage.toolbar():
        criterion_control(stage)
        depth_control(stage)
        stage.download("export-dot", stage.t("export.download", file=file), file, lambda: source)
    picture, text = stage.columns(1, 1)
    with picture:
        draw_tree(stage, Grown(tree, stage.study.train))
    with text:
        lines = (tag("div", line) for line in source.splitlines())
        css = "tl-card tl-scroll exports-source"
        stage.html(tag("div", *lines, css=css, tabindex=0, role="group", aria_label=file))


def _script(stage: Stage, settings: TreeSettings, alpha: float) -> None:
    study = stage.study
    full = tree_for(stage, study.train, settings)
    differences = remember(
        ("differences", study, full.settings), lambda: tree_differences(study, full)
    )
    script = tree_script(study, full.settings, stage.t.group("script"), differences, alpha)
    script_downloads(stage, study, "tree", lambda words: script, differences)
    stage.code(shorten(script, PREVIEW_LETTERS), "python", height=PREVIEW_HEIGHT)


def _file(stage: Stage, tree: Tree, kind: str) -> None:
    t, train = stage.t, stage.study.train
    writers: dict[str, Callable[[Tree], str]] = {
        "rules": lambda tree: write_rules(tree, t.group("script")),
        "dot": lambda tree: write_dot(t, tree, train),
        "json": write_json,
    }
    write, file = writers[kind], FILES[kind]
    stage.say(t(f"export.{kind}"))
    stage.download(f"export-{kind}", t("export.download", file=file), file, lambda: write(tree))
    top = tree.after(len(first_splits(tree, PREVIEW_NODES[kind])))
    text = remember((kind, Grown(top, train), t.language), lambda: write(top))
    if len(top) < len(tree) or len(text) > PREVIEW_LETTERS:
        stage.say(t("export.top"), "note")
    if kind == "dot":
        stage.graph(text, alt=t("export.preview"))
    else:
        language = "json" if kind == "json" else "python"
        stage.code(shorten(text, PREVIEW_LETTERS), language, height=PREVIEW_HEIGHT)
