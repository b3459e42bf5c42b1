"""Asking any model about a file of new rows."""

from itertools import compress
from pathlib import PurePath
from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.rows import predict_rows, unseen_categories, with_predictions, with_probabilities
from core.tables.dataset import Dataset, digest_of
from core.tables.reading.new_rows import NewRows, read_new_rows
from core.tables.study import Study
from core.tables.table import Source
from core.tables.writing import to_csv
from pages.prediction.predicting import target_text
from pages.prediction.settings import NEW_ROWS
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import remember
from pages.toolkit.state.own_tables import is_heavy_to_read
from pages.toolkit.text.markup import shorten, table, tag
from pages.toolkit.text.names import short_names
from pages.toolkit.text.numbers import NO_NUMBER, fixed

PREDICTIONS_SHOWN = 5
POPOVER_WIDTH = 440


def predict_file(stage: Stage, study: Study, model: Any, key: Any) -> None:
    """A popover, for a toolbar. `key` tells this model from others on the same study."""
    if not stage.full:
        return
    t, data = stage.t, study.data

    def keep(file: Source) -> None:
        stage.store.set(NEW_ROWS, (file, digest_of(file.name, file.content)))

    with stage.popover("new-rows", t("new_rows.title"), "upload_file", POPOVER_WIDTH):
        stage.say(t("new_rows.hint", columns=short_names(data.feature_names)))
        stage.upload("new-rows", t("new_rows.upload"), keep)
        if not (kept := stage.get(NEW_ROWS)):
            return
        file, digest = kept
        stage.html(tag("h3", shorten(file.name, 60)))

        def predict() -> tuple[NewRows, Floats, Floats]:
            rows = read_new_rows(file.content, file.name, study.table, data.features)
            predicted, shares = predict_rows(model, rows.X, len(data.classes))
            predicted[rows.unreadable], shares[rows.unreadable] = np.nan, np.nan
            return rows, predicted, shares

        try:
            found = remember((digest, study, key), predict, is_heavy=is_heavy_to_read(file.content))
        except InputError as error:  # the rest of the page has nothing wrong with it
            stage.say(t.error(error), "error")
        else:
            _show_predictions(stage, data, *found, PurePath(file.name).stem)


def _show_predictions(
    stage: Stage, data: Dataset, rows: NewRows, predicted: Floats, probabilities: Floats, stem: str
) -> None:
    t = stage.t
    name = t("new_rows.column", target=data.target)
    head = [t("new_rows.row"), name]
    lines = [
        [str(line), NO_NUMBER if np.isnan(value) else target_text(data, value)]
        for line, value in enumerate(predicted[:PREDICTIONS_SHOWN], start=1)
    ]
    if data.classes:
        head.append(t("new_rows.probability"))
        for line, shares in zip(lines, probabilities[:PREDICTIONS_SHOWN], strict=True):
            line.append(fixed(shares.max()))
    stage.html(table(head, lines, label=t("new_rows.title")))
    if rows.error:
        numbers = (np.flatnonzero(rows.unreadable) + 1).tolist()
        said = t("new_rows.unreadable", count=len(numbers), rows=numbers)
        stage.say(f"{said} {t.error(rows.error)}", "warning")
    unseen = unseen_categories(data.features, rows.X)
    if count := int(unseen.any(axis=1).sum()):
        columns = list(compress(short_names(data.feature_names), unseen.sum(axis=0)))
        stage.say(t("new_rows.unseen", rows=count, columns=columns), "warning")

    has_every_class = probabilities.shape[1] == len(data.classes)
    if not has_every_class:
        stage.say(t("new_rows.one_probability"), "note")

    def content() -> bytes:
        columns = data.classes if has_every_class else ["predicted"]
        frame = with_probabilities(rows.written, columns, probabilities)
        return to_csv(with_predictions(frame, name, data.classes, predicted))

    stage.download(
        "predictions",
        t("new_rows.download", rows=int((~rows.unreadable).sum())),
        f"{stem}_predictions.csv",
        content,
    )
