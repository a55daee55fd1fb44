"""Long runs say how long they will still take."""

import pytest

from sdgcount.cli import session


@pytest.mark.parametrize(
    ("seconds", "done", "left", "said"),
    [
        (40, 0, 10, ""),
        (1, 5, 10, ""),
        (40, 10, 0, ""),
        (40, 10, 3, "about 15 s left"),
        (40, 10, 14, "about 1 min left"),
        (60, 1, 135, "about 2 h 15 min left"),
    ],
)
def test_the_time_left_follows_the_pace(seconds, done, left, said):
    assert session.time_left(seconds, done, left) == said


@pytest.mark.parametrize("is_terminal", [False, True])
def test_each_step_is_timed_on_its_own(monkeypatch, capsys, is_terminal):
    clock = [0]
    monkeypatch.setattr(session.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(session.sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TERM", "xterm")
    shown = session.Session(quiet=False, verbose=False, debug=False)
    monkeypatch.setattr(session.log, "info", lambda text, *values: print(text % values))
    for clock[0], label, done in [(0, "Reading", 0), (600, "OCR", 0), (660, "OCR", 25)]:
        shown.progress(label, done, 100)
    shown.stop_bars()
    out, err = capsys.readouterr()
    assert "about 3 min left" in err if is_terminal else "OCR: 25%, about 3 min left" in out
