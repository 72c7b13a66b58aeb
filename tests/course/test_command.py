import os
import sys
import urllib.request

import nbformat
import pytest

from scrapers.errors import InputError
from shisui.cli import main
from shisui.cli.course import LESSONS
from shisui.course import NOT_YET, RIGHT, Lesson, _keep_loopback_off_proxies, check

NAMES = sorted(lesson.stem for lesson in LESSONS.glob("*.py"))


def tags_in(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    return [tag for cell in notebook.cells for tag in cell.metadata.get("tags", ())]


def test_solutions_come_only_when_asked_for_and_in_files_of_their_own(tmp_path):
    folder = tmp_path / "一班" / "lessons"
    assert main(["course", str(folder)]) == 0
    assert sorted(path.stem for path in folder.iterdir()) == NAMES
    assert main(["course", str(folder), "--solutions"]) == 0
    for name in NAMES:
        assert tags_in(folder / f"{name}.ipynb") == ["exercise", "check"] * 3
        assert tags_in(folder / f"{name}-solutions.ipynb") == ["exercise", "solution", "check"] * 3


def test_a_students_work_is_left_alone(tmp_path, capsys):
    work = tmp_path / f"{NAMES[0]}.ipynb"
    work.write_text("my answers", encoding="utf-8")
    assert main(["course", str(tmp_path)]) == 0
    assert work.read_text(encoding="utf-8") == "my answers"
    assert f"Left {work} alone" in capsys.readouterr().out
    assert len(list(tmp_path.iterdir())) == len(NAMES)


def test_a_file_in_the_folders_place_is_explained(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["course", str(tmp_path / "taken")]) == InputError.exit_code
    assert "Choose another folder" in capsys.readouterr().err


def test_a_missing_extra_is_explained(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupytext", None)
    assert main(["course", str(tmp_path / "lessons")]) == InputError.exit_code
    assert "needs Shisui's `course` extra" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("condition", [True, lambda: 1 + 1 == 2])
def test_a_right_answer_gets_no_hint(condition, capsys):
    check(condition, "再想想")
    assert capsys.readouterr().out == f"{RIGHT}\n"


@pytest.mark.parametrize("condition", [False, None, lambda: False])
def test_a_wrong_or_missing_answer_gets_the_hint(condition, capsys):
    check(condition, "再想想")
    assert capsys.readouterr().out == f"{NOT_YET}。提示：再想想\n"


def test_an_answer_that_raises_gets_its_error_too(capsys):
    check(lambda: {}["评分"], "再想想")
    assert capsys.readouterr().out == f"{NOT_YET}。提示：再想想\n自检时出错：KeyError: '评分'\n"


@pytest.mark.parametrize("has_jupyter", [True, False])
def test_the_way_to_open_the_notebooks_installs_jupyter_if_need_be(has_jupyter, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("shisui.cli.course.find_spec", lambda _: has_jupyter)
    assert main(["course", str(tmp_path)]) == 0
    assert ("-m pip install notebook" in capsys.readouterr().out) != has_jupyter


def test_the_systems_proxy_is_kept_for_all_but_loopback(monkeypatch):
    settings = {"https": "http://127.0.0.1:7890"}
    monkeypatch.setattr(os, "environ", {})
    # As on Windows, where the settings count only if no variable does.
    monkeypatch.setattr(urllib.request, "getproxies", lambda: urllib.request.getproxies_environment() or settings)
    _keep_loopback_off_proxies()
    assert urllib.request.getproxies() == settings | {"no": "127.0.0.1,localhost"}


def test_only_a_practice_site_has_an_address(tmp_path):
    lesson = Lesson(tmp_path, {"movie.douban.com": "http://127.0.0.1:8800"})
    assert lesson.url("movie.douban.com", "/top250") == "http://127.0.0.1:8800/top250"
    with pytest.raises(InputError, match=r"There are: movie\.douban\.com"):
        lesson.url("douban.example")
