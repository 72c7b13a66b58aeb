from browser.find import find_browser, install_command
from shisui import doctor


def test_both_drivers_really_start(capsys):
    assert doctor.check() == 0
    findings = capsys.readouterr().out
    assert str(find_browser()) in findings
    assert findings.count("opens a tab") == 2


def test_a_missing_browser_is_exit_2_with_the_command(program, capsys):
    assert doctor.check() == 2
    assert install_command() in capsys.readouterr().out


def test_a_browser_that_does_not_start_is_exit_2(program, capsys):
    program("bin/chromium", "echo 150.0.1.2; exit 1")
    program("bin/chromedriver", "echo 150.0.1.2; exit 1")
    assert doctor.check() == 2
    assert "MISSING  Playwright" in capsys.readouterr().out
