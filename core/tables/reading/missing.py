"""The ways in which people and programs write "no value"."""

import pyarrow as pa
import pyarrow.compute as pc

from core.tables.reading.grid import Texts

SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
SPREADSHEET_ERRORS |= {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!"}  # in German
SPREADSHEET_ERRORS |= {"#VALEUR!", "#NOM?", "#NOMBRE!", "#NUL!"}  # in French
# Letter case matters here: Na is sodium and Nan is a name. "None" is an answer, not a gap.
MISSING = frozenset(
    {"", "?", "？", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NaT"}
    | {"NULL", "null", "\\N"}
    | SPREADSHEET_ERRORS
)
MISSING_AMONG_NUMBERS = MISSING | {"-", "--", "–", "—", "——", "－", "/", ".", "..", "...", "…"}
MISSING_AMONG_NUMBERS |= {"Na", "Nan", "NAN", "Null"}


def blank_out(cells: Texts, marks: frozenset[str]) -> Texts:
    missing = pc.is_in(cells, pa.array(marks, pa.string()))
    return pc.if_else(missing, None, cells) if pc.any(missing).as_py() else cells
