"""A class list, as it is pasted."""

import re
from collections import Counter

from core.errors import InputError
from pages.practice.settings import MOST_STUDENTS

LONGEST_NAME = 80


def read_students(text: str) -> list[str]:
    """One to a line, so "Smith, Jo" is one student. A lone line is parted at its commas or tabs."""
    text = text.strip()
    entries = text.splitlines() if "\n" in text else re.split("[,;\t，；、]", text)
    names = [" ".join(entry.split()) for entry in entries if entry.strip()]
    if len(names) > MOST_STUDENTS:
        raise InputError("too_many_students", found=len(names), most=MOST_STUDENTS)
    if long := next((name for name in names if len(name) > LONGEST_NAME), None):
        raise InputError("long_name", name=long[:30], most=LONGEST_NAME)
    # Namesakes must not get the same sheet.
    seen: Counter[str] = Counter()
    students = []
    for name in names:
        seen[name] += 1
        students.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return students
