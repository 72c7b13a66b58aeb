import logging

import pytest


@pytest.fixture
def troubled(shisui, monkeypatch, caplog, tmp_path):
    """Runs a command on the practice sites with a trouble, or with none. `asked` is what their servers saw."""
    monkeypatch.setenv("SHISUI_HOME", str(tmp_path / "home"))
    caplog.set_level(logging.DEBUG, "shisui.practice.server")

    def run(trouble, command, *more):
        monkeypatch.setenv("SHISUI_PRACTICE_TROUBLE", trouble or "")
        caplog.clear()
        result = shisui(*command.split(), "--practice", *more)
        seen = [record.getMessage() for record in caplog.records if record.name == "shisui.practice.server"]
        result.asked = [line for line in seen if not line.endswith(".svg")]  # an earlier page's posters arrive late
        return result

    return run
