"""What a workspace of format 1 left to the rules of its day, spelt out.

It holds a file's bytes, and settings by row, column and label code. Those only keep their meaning
if the file is read, and its columns are judged, as they were. The rules here must never change.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from core.limits import LIMITS
from core.tables.choices import Choices
from core.tables.columns import Cells, holds_dates, holds_numbers, is_quantitative, to_numbers
from core.tables.dataset import Task
from core.tables.defaults import default_features, task_for
from core.tables.encoding import columns_of
from core.tables.names import words_of
from core.tables.options import NO_HEADER, ParseOption, Reading
from core.tables.reading import dates, header, labels, workbook
from core.tables.reading.column_types import DATE_NAME, SAMPLE
from core.tables.reading.grid import Grid, Row, Texts
from core.tables.reading.layout import find_layout, inspect_rows
from core.tables.reading.missing import MISSING_AMONG_NUMBERS, blank_out
from core.tables.reading.numbers import matches
from core.tables.reading.orange import read_declarations
from core.tables.reading.profile import RowProfile
from core.tables.reading.read import open_file, read_table
from core.tables.table import Table

ID = re.compile(
    r"(.* )?(id|uuid)|id .*|idx|index|no|nr|s no|sr no|row( number| no)?|unnamed \d+|#|"
    r".*(编号|序号|学号|工号|单号|账号|编码|編號|序號|學號)|.*[一-鿿]id"
)
CODE = re.compile(r"(.* )?(number|no|nr|code|key|serial|phone)|.*(号|号码|代码)")
PERSON = re.compile(r"(.* )?(name|surname)|.*(姓名|名称|名字|名稱)")
REMARK = re.compile(r"(.* )?(remarks?|comments?|notes|memo|description)|备注|備註|说明|描述")
UNNAMED = re.compile(r"(v \d+)?")
TARGETS = (
    r"target|label|class|outcome|survived|species|diagnosis|churn|目标|标签|类别|分类|目標|標籤|類別",
    r"(.* )?(target|label)|sale price|medv|median house value",
)
LIKELY = re.compile(r"y|type|category|result|response|price|mpg|结果|类型|品种|价格|房价")


def reading_of(content: bytes, name: str, asked: Reading) -> Reading:
    """The options that give the sheet, rows and column types that `asked` gave."""
    if workbook.is_workbook(content) and not asked.sheet:
        asked = replace(asked, sheet=_hidden_sheet_shown(content))
    raw = open_file(content, name, asked)
    if raw.reading.header_row is None and len(raw.grid.columns) > 1:
        asked = _with_same_rows(raw.grid, asked)
    table = read_table(content, name, asked)
    # Only as text does an ARFF file's date stay as it is written.
    width = table.frame.shape[1]
    raw = open_file(content, name, asked.over((at, "text") for at in range(width)))
    if len(raw.grid.columns) > 1:  # or else its lines were held in single cells
        for at, texts in enumerate(find_layout(raw.grid, raw.reading).columns):
            if not asked.options_of(at) and (option := _former_type(table, at, texts)):
                asked = asked.with_option(at, option)
    return asked


def _hidden_sheet_shown(content: bytes) -> str | None:
    """A hidden sheet was opened if no visible one looked like a table."""
    sheet = workbook.load_sheet(content, hidden_too=True)
    return sheet.name if sheet.name and sheet.hidden[sheet.name] else None


def _with_same_rows(grid: Grid, asked: Reading) -> Reading:
    places, profile = inspect_rows(grid)
    rows, start = profile.rows, header.skip_preamble(places, profile)
    first, names = start, None
    if header.is_header(rows[first], profile):
        start += 1
        while start < len(rows) - 1 and _was_subheading(rows[start], profile):
            start += 1
        names = header.best_names(range(first, start), profile)
    is_orange = read_declarations(grid, asked)[0] != asked
    is_same = not is_orange and (names, start) == header.find_header(places, profile)
    if is_same or start == len(places):
        return asked
    header_row = NO_HEADER if names is None else int(places[names]) + 1
    return replace(asked, header_row=header_row, data_row=int(places[start]) + 1)


def _was_subheading(row: Row, profile: RowProfile) -> bool:
    words = 0 if profile.count_numbers(row) else profile.count_words(row)
    texts = [at for at, cell in enumerate(row) if cell and at not in profile.numeric]
    is_new = not any(profile.recurs(row, at) for at in texts)
    return header.is_ruler(row) or (words > bool(texts) and is_new)


def _former_type(table: Table, position: int, texts: Texts) -> ParseOption | None:
    """Times and some dates were text or numbers, and an ARFF file's spellings were merged."""
    cells, filled = table.frame.iloc[:, position], blank_out(texts, MISSING_AMONG_NUMBERS)
    if holds_dates(cells):
        named = DATE_NAME.search(str(cells.name))
        sample = (dates.with_dashes(filled) if named else filled).drop_null()[:SAMPLE]
        plain = pc.utf8_normalize(sample, "NFKC").to_pylist()
        if 2 * sum(bool(dates.DATE_LIKE.match(cell)) for cell in plain) >= len(sample):
            return None
        return "number" if matches(sample, r"^[\d.]+$").all() else "text"
    if any(n.code == "times_read" and n.details["position"] == position for n in table.notes):
        return "text"
    kept = "keep_spellings" in table.reading.options_of(position)
    groups = labels.spellings_of(filled) if kept else []
    return "merge_spellings" if not all(map(labels.case_matters, groups)) else None


def choices_of(table: Table, target: int | None) -> Choices:
    """The target of the edited table, and its task and features unless today's are the same."""
    if target is None or target >= table.frame.shape[1]:
        target = _target(table.original_columns())
    columns = columns_of(table)
    task, features = _task(columns[target]), _features(columns, target)
    return Choices(
        target,
        None if task == task_for(table, target) else task,
        None if features == default_features(table, target) else features or None,
    )


def _features(columns: Sequence[Cells], target: int) -> tuple[int, ...]:
    reasons = {at: _why_left_out(cells, at) for at, cells in enumerate(columns) if at != target}
    for spared in (None, "row_number", "constant"):
        usable = (at for at, why in reasons.items() if why == spared)
        if features := tuple(at for at in usable if not spared or holds_numbers(columns[at])):
            break
    return features


def _why_left_out(cells: Cells, position: int) -> str | None:
    name, filled, different = words_of(cells.name), cells.count(), cells.nunique()
    if different == 0:
        return "empty"
    if different == 1 and filled == len(cells):
        return "constant"
    if not is_quantitative(cells):
        is_name = different == filled > 2 and (ID.fullmatch(name) or PERSON.fullmatch(name))
        return "identifier" if is_name or different > max(10, filled / 2) else None
    numbers, long = to_numbers(cells), len(cells) >= 20
    if holds_dates(cells) or (numbers[:32] != np.floor(numbers[:32])).any():
        return None
    named = ID.fullmatch(name) or (long and CODE.fullmatch(name))
    counts_rows = numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    if counts_rows and (named or (position == 0 and (long or UNNAMED.fullmatch(name)))):
        return "row_number"
    return "identifier" if named and different > max(2, 10 if long else len(cells) / 2) else None


def _task(cells: Cells) -> Task:
    if not is_quantitative(cells):
        return "classification"
    values = pd.unique(to_numbers(cells.dropna()))
    repeat = len(values) <= cells.count() / 2 or set(values) <= {0, 1}
    are_classes = len(values) <= 10 and repeat and (values == np.floor(values)).all()
    return "classification" if are_classes else "regression"


def _target(columns: Sequence[Cells]) -> int:
    names = [words_of(cells.name) for cells in columns]
    usable, asides = [], set()
    for at, cells in enumerate(columns):
        filled, different = cells.count(), cells.nunique()
        fits = different >= 2 and (holds_numbers(cells) or different <= LIMITS.classes)
        if fits and not (holds_dates(cells) or _why_left_out(cells, at) or 2 * filled < len(cells)):
            usable.append(at)
        if REMARK.fullmatch(names[at]) or (not is_quantitative(cells) and different == filled > 2):
            asides.add(at)
    if not usable:
        return len(columns) - 1
    for pattern in TARGETS:
        if named := [at for at in usable if re.fullmatch(pattern, names[at])]:
            return named[-1]
    usable = [at for at in usable if at not in asides] or usable
    usable = [at for at in usable if not UNNAMED.fullmatch(names[at])] or usable
    first, last = usable[0], usable[-1]
    if LIKELY.fullmatch(names[last]):
        return last
    codes, values = pd.factorize(columns[first])
    is_sorted = 1 + np.count_nonzero(np.diff(codes)) == len(values)
    tasks = _task(columns[first]), _task(columns[last])
    by_class = is_sorted and tasks == ("classification", "regression")
    is_named = first == 0 and LIKELY.fullmatch(names[0])
    return first if is_named or (by_class and UNNAMED.fullmatch(names[first])) else last
