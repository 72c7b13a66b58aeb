"""Runs the lessons in a real kernel, as `shisui course` writes them."""

import nbformat
import pytest
from nbclient import NotebookClient

from shisui.cli.course import LESSONS, notebook_text
from shisui.course import NOT_YET, RIGHT

ALL = sorted(LESSONS.glob("*.py"))


def outputs_of(lesson, folder, *, solutions):
    notebook = nbformat.reads(notebook_text(lesson, solutions=solutions), as_version=4)
    NotebookClient(notebook, timeout=60, resources={"metadata": {"path": str(folder)}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def printed(outputs):
    return "".join(output.get("text", "") for output in outputs)


@pytest.mark.parametrize("lesson", ALL, ids=lambda lesson: lesson.stem)
def test_a_lesson_runs_and_its_solutions_pass(lesson, tmp_path):
    outputs = outputs_of(lesson, tmp_path, solutions=True)
    text = printed(outputs)
    assert (text.count(RIGHT), text.count(NOT_YET)) == (3, 0), text
    assert "Traceback" not in text
    assert "Glyph" not in text
    assert "findfont" not in text
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert [path.name for path in tmp_path.iterdir()] == ["scratch"]


def test_the_students_version_runs_to_its_end_unsolved(tmp_path):
    text = printed(outputs_of(ALL[0], tmp_path, solutions=False))
    assert (text.count(RIGHT), text.count(NOT_YET)) == (0, 3), text
