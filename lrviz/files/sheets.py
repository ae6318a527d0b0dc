"""A class's names on their way in, and the key to its sheets on its way out."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lrviz.core.basics import InputError, Progress
from lrviz.core.numerals import plain
from lrviz.core.questions import Exercise
from lrviz.files.disk import require_ending, write_text
from lrviz.files.export.tables import write_rows
from lrviz.i18n import _
from lrviz.workspace.practice import exercise

MOST_STUDENTS = 2000
KEY_ENDINGS = (".csv", ".json")
_HEADINGS = {"name", "names", "student", "students", "姓名", "名字", "学生"}


class Sheet(NamedTuple):
    student: str
    exercises: list[Exercise]


def students_in(text: str) -> list[str]:
    """A number of students, or one student to a line. A line's cells, such as an id and a name, stay together."""
    rows = [
        [cell.strip(' "') for cell in line.replace("\t", ",").replace(";", ",").split(",")]
        for line in text.splitlines()
    ]
    rows = rows[1:] if rows and _HEADINGS.intersection(cell.casefold() for cell in rows[0]) else rows
    names = [name for row in rows if (name := " ".join(" ".join(row).split()))]
    is_a_count = len(names) == 1 and plain(names[0]).isdecimal()
    if not 1 <= (int(plain(names[0])[:9]) if is_a_count else len(names)) <= MOST_STUDENTS:
        raise InputError(
            _("Give from 1 to {most:,} students: their number, or a name on each line.").format(most=MOST_STUDENTS)
        )
    name, count = Counter(map(plain, names)).most_common(1)[0]
    if count > 1:
        raise InputError(
            _("“{name}” is listed twice, and would get the same sheet twice; add an id to each.").format(name=name)
        )
    return [str(place + 1) for place in range(int(plain(names[0])))] if is_a_count else names


def make_sheets(students: Sequence[str], kinds: Sequence[str], seed: int, progress: Progress) -> list[Sheet]:
    sheets: list[Sheet] = []
    for student in students:
        progress(len(sheets) / len(students))
        scenes = {kind: exercise(kind, seed, student).scene for kind in kinds}
        sheets.append(Sheet(student, [scene.exercise(kind, scene.run().first) for kind, scene in scenes.items()]))
    return sheets


def write_key(path: Path, sheets: Sequence[Sheet]) -> None:
    entries = [{"student": sheet.student, **_entry(each)} for sheet in sheets for each in sheet.exercises]
    if require_ending(path, *KEY_ENDINGS) == ".json":
        write_text(path, json.dumps(entries, ensure_ascii=False, indent=1) + "\n")
        return
    rows: list[list[object]] = [["student", "kind", "answer0", "answer1", "answer2", "points", "labels", "given"]]
    for entry in entries:
        answer = [*entry["answer"], "", ""][:3]
        question = [json.dumps(entry[key]) for key in ("points", "labels", "given")]
        rows.append([entry["student"], entry["kind"], *answer, *question])
    write_rows(path, rows)


def _entry(asked: Exercise) -> dict[str, Any]:
    problem = asked.step.problem
    given = {
        "step": {"start": problem.settings.as_dict()["start"], "learning_rate": asked.rate},
        "posterior": {"at": asked.at.astype(int).tolist()},
    }
    return {
        "kind": asked.asks,
        "points": problem.train.points.astype(int).tolist(),
        "labels": problem.train.labels.tolist(),
        "given": given.get(asked.asks, {}),
        "answer": asked.answers()[""].round(10).tolist(),
    }
