"""A table with hostile names, every kind of column and missing cells."""

import numpy as np
import pandas as pd

from core.tables.study import Choices, make_study
from core.tables.table import Table

NAMES = ['<b>a</b> & "c"', "$x$ \\N {y}\\", "=1+1", "名" * 200, "it's\nday", "held_out"]
LABELS = ["None", "=cmd", "a,b", "<i>'\"\\", "是", "&amp;"]
TARGET = "![](x)"


def awkward_study(task, rows=150, gaps=True, **choices):
    random = np.random.default_rng(0)
    size, label, rank = random.normal(size=rows), *random.integers(0, [[6], [4]], (2, rows))
    days = random.integers(0, 900, rows)
    columns = [
        size.round(2),
        np.array(LABELS, dtype=object)[label],
        pd.Categorical.from_codes(rank, ["low", "-mid", "high", "top"], ordered=True),
        random.integers(0, 50, rows).astype(float),
        pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
        random.random(rows) < 0.5,
    ]
    frame = pd.DataFrame(dict(zip(NAMES, columns, strict=True)))
    signal = size + label % 3 + rank / 2 + days / 500 + random.normal(size=rows)
    for name in NAMES[:5] if gaps else ():
        frame[name] = frame[name].mask(random.random(rows) < 0.12)
    classes = np.array(LABELS[:4], dtype=object)[np.digitize(signal, [1.5, 2.7, 4])]
    frame[TARGET] = classes if task == "classification" else signal
    table = Table(frame, "awkward", f"awkward {task} {rows} {gaps}")
    return make_study(table, Choices(len(NAMES), task, tuple(range(len(NAMES))), **choices))
