"""run.py in a copy of the project, where a shell script that logs its arguments is the environment's Python."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(program, tmp_path):
    project = tmp_path / "拾穗 copy"
    for package in ("browser", "shisui"):
        shutil.copytree(ROOT / package, project / package)
    for file in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / file, project)
    program("bin/chromium-headless-shell", "echo 150.0.1.2")
    program("bin/chromedriver", "echo 150.0.1.2")

    def run(*arguments, cases=""):
        log = tmp_path / "calls"
        log.write_text("", encoding="utf-8")
        program(project / ".venv/bin/python", f'echo "$*" >> "{log}"\ncase "$*" in {cases} esac')
        command = [sys.executable, "-S", project / "run.py", *arguments]  # -S: as if no library were installed.
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        done.calls = log.read_text(encoding="utf-8").splitlines()
        done.installs = [call for call in done.calls if "pip install" in call]
        return done

    run.project = project
    return run


def test_set_up_is_repeated_only_when_something_changed(run):
    assert len(run("demo").installs) == 1
    assert run("demo", "--out", "out").calls == ["-P -m shisui demo --out out"]
    (run.project / "constraints.txt").write_text("pandas==3.0.0", encoding="utf-8")
    assert len(run("demo").installs) == 1


def test_test_adds_the_dev_extra_once(run):
    run("demo")
    tested = run("test", "-k", "guard")
    assert "[dev]" in tested.installs[0]
    assert tested.calls[-1] == "-P -m pytest -n 4 --dist worksteal -k guard"
    assert run("test").installs == run("demo").installs == []


def test_the_folder_the_output_and_the_exit_code_are_the_commands_own(run, tmp_path):
    done = run("runs", cases="*'pip install'*) echo noise;; *'-m shisui'*) pwd; exit 4;;")
    assert (done.returncode, done.stdout) == (4, f"{tmp_path.resolve()}\n")


def test_a_mirror_without_the_tested_versions_still_works(run):
    done = run("demo", cases="*--constraint*) exit 1;;")
    assert (done.returncode, len(done.installs)) == (0, 2)


def test_a_failed_installation_is_explained_and_tried_again(run):
    failed = run("demo", cases="*'pip install'*) exit 1;;")
    assert failed.returncode == 2
    assert "mirror" in failed.stderr
    assert run("demo").installs


def test_no_browser_stops_the_demo_but_not_other_commands(run, tmp_path):
    (tmp_path / "bin/chromium-headless-shell").unlink()
    demo = run("demo")
    assert "playwright install" in demo.calls[-1]
    assert demo.returncode == 2
    assert "Install one" in demo.stderr
    assert run("runs").calls == ["-P -m shisui runs"]


def test_run_py_has_no_syntax_that_an_old_python_would_reject():
    tree = ast.parse((ROOT / "run.py").read_text(encoding="ascii"))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.NamedExpr)]


def test_constraints_hold_versions_and_no_addresses():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if not re.fullmatch(r"#.*|[\w.-]+==[\w.]+", line)] == []
