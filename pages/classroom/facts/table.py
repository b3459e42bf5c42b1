"""Facts about the table on show."""

from pages.stage import Stage


def rows(stage: Stage) -> int:
    return len(stage.study.data)


def training_rows(stage: Stage) -> int:
    return len(stage.study.train)


def test_rows(stage: Stage) -> int:
    return rows(stage) - training_rows(stage)


def features(stage: Stage) -> int:
    return len(stage.study.data.feature_names)
