"""From the settings to the boosted trees on show."""

from dataclasses import replace
from typing import Any

from core.arrays import Floats
from core.boosting.curves import score_curve
from core.boosting.fit import fit_boosting, most_rounds, trees_per_round
from core.boosting.model import BoostedTrees
from core.boosting.settings import BoostingSettings
from core.tables.dataset import Dataset, digest_of
from pages.boosting import settings as s
from pages.prediction.scoring import class_weight, current_metric
from pages.toolkit.settings.kinds import Choice, Setting
from pages.toolkit.stage import Progress, Stage
from pages.toolkit.state.cache import is_remembered

QUICK_WORK = 60_000_000  # trees x rows x columns: about a second
FEWEST_ROUNDS = 10
OVERFITTING_TABLE, STEEP_RATE = "diabetes", 0.3  # Tune opens where the test curve is seen to turn
BY_HAND_ROWS, BY_HAND_ROUNDS = 30, 6  # a table of so few rows is worked as in the books


def _suited(rounds: Choice[int], data: Dataset, method: str) -> Choice[int]:
    """On a large table a run starts shorter."""
    settings = BoostingSettings(method)
    quick = QUICK_WORK // max(1, data.X.size * trees_per_round(data, settings))
    most = min(rounds.default, max(quick, FEWEST_ROUNDS), most_rounds(data, settings))
    return rounds.but(default=max((n for n in rounds.options if n <= most), default=1))


def hyperparameters(stage: Stage) -> dict[str, Setting[Any]]:
    """The settings of Tune as they suit the table on show, by their names in `core`."""
    data = stage.study.train
    is_example = stage.store.table == OVERFITTING_TABLE
    method = s.METHOD if data.classes else s.METHOD.but(options=("gradient",))
    return {
        "n_estimators": _suited(s.ROUNDS, data, stage.get(method)),
        "max_depth": s.DEPTH,
        "learning_rate": s.RATE.but(default=STEEP_RATE) if is_example else s.RATE,
        "method": method,
        "min_samples_leaf": s.LEAF_ROWS,
    }


def worked_hyperparameters(stage: Stage, method: str) -> dict[str, Setting[Any]]:
    data = stage.study.train
    is_small = len(data) <= BY_HAND_ROWS
    rounds = s.WORKED_ROUNDS.but(default=BY_HAND_ROUNDS) if is_small else s.WORKED_ROUNDS
    return {
        "max_depth": s.WORKED_DEPTH,
        "learning_rate": s.WORKED_RATE,
        "n_estimators": _suited(rounds, data, method),
    }


def boosting_settings(stage: Stage) -> BoostingSettings:
    values = {name: stage.get(setting) for name, setting in hyperparameters(stage).items()}
    return BoostingSettings(**values, class_weight=class_weight(stage))


def worked_settings(stage: Stage, method: str) -> BoostingSettings:
    values = {name: stage.get(each) for name, each in worked_hyperparameters(stage, method).items()}
    return BoostingSettings(method, **values, class_weight=class_weight(stage))


def _longest_known(data: Dataset, settings: BoostingSettings) -> BoostingSettings | None:
    """The longest run that has been grown, and that differs only in its number of rounds."""
    family = _family(data, settings)
    rounds = next((n for n in reversed(s.ROUND_COUNTS) if is_remembered((family, n))), None)
    return replace(settings, n_estimators=rounds) if rounds else None


def _family(data: Dataset, settings: BoostingSettings) -> str:
    """Names the runs that differ only in their number of rounds."""
    return digest_of("boosting", data.digest, replace(settings, n_estimators=1))


def _at_least(stage: Stage, data: Dataset, settings: BoostingSettings) -> BoostedTrees:
    """A run of these rounds or more. No round is grown twice."""
    known = _longest_known(data, settings)
    if known and known.n_estimators >= settings.n_estimators:
        settings, known = known, None

    def grow(progress: Progress) -> BoostedTrees:
        grown = _at_least(stage, data, known).trees if known else ()
        return fit_boosting(data, settings, progress, grown)

    return stage.work((_family(data, settings), settings.n_estimators), grow)


def boosted(stage: Stage, data: Dataset, settings: BoostingSettings) -> BoostedTrees:
    return _at_least(stage, data, settings).limited(settings.n_estimators)


def current_model(stage: Stage) -> BoostedTrees:
    return boosted(stage, stage.study.train, boosting_settings(stage))


def current_curve(stage: Stage, rows: Dataset) -> Floats:
    """The score on these rows after 1, 2, ... rounds."""
    train, settings, metric = stage.study.train, boosting_settings(stage), current_metric(stage)
    model = _at_least(stage, train, settings)
    key = ("boosting curve", train, model.settings, rows, metric)
    curve = stage.work(key, lambda progress: score_curve(model, rows, metric, progress))
    return curve[: settings.n_estimators]
