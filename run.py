"""Set Shisui up beside this file, then run it.

python run.py demo        the three cases on the practice sites
python run.py test        the tests
python run.py ANYTHING    shisui ANYTHING
"""

# Even Python 2 must be able to read this file, so the real work is in shisui/bootstrap.py.
import runpy
import sys
import types

TOO_OLD = """Shisui needs Python 3.11 or newer, and this is Python {}.{}. Install a newer one:
    Windows:   winget install Python.Python.3.13     then: py -3.13 run.py demo
    macOS:     brew install python@3.13              then: python3.13 run.py demo
    Anaconda:  conda create -n shisui python=3.13    then: conda activate shisui
    Others:    https://www.python.org/downloads/
"""

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write(TOO_OLD.format(*sys.version_info))
        sys.exit(2)

    from pathlib import Path

    root = Path(__file__).resolve().parent
    # Set-up uses the browser finders but must skip browser/__init__.py, whose libraries may not be installed yet.
    sys.modules["browser"] = types.ModuleType("browser")
    sys.modules["browser"].__path__ = [str(root / "browser")]
    runpy.run_path(str(root / "shisui" / "bootstrap.py"), run_name="__main__")
