"""Long runs, and the command that comes with the wheel."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import textkin
from conftest import SCRIPTS, Command
from made_up import texts


def endless() -> list[str]:
    """The reference compressor would take many minutes on these."""
    return texts(400, words=300)


def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_run() -> None:
    shares: list[float] = []

    def interrupt() -> None:
        while not any(shares):
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        textkin.distances(
            endless(),
            compressor="reference",
            progress=lambda _, it: shares.append(it or 0),
        )
    assert max(shares) < 0.5
    # The threads end with the jobs in hand, and then the process uses no more time.
    for _ in range(300):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.001:
            break
    else:
        pytest.fail("The work goes on.")
    assert textkin.analyze(texts(9)).k == 3


def test_the_gil_is_released() -> None:
    # Python then never takes it from a thread, so the other runs only if it is given up.
    usual, turns, seen = sys.getswitchinterval(), [0], []
    is_done = threading.Event()

    def count() -> None:
        while not is_done.wait(0.001):
            turns[0] += 1

    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=count).start()
        textkin.analyze(texts(60), progress=lambda *_: seen.append(turns[0]))
    finally:
        is_done.set()
        sys.setswitchinterval(usual)
    assert seen[0] < seen[-1]


def test_long_work_shows_progress(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.setattr("textkin._progress.QUIET_SECONDS", 0)
    textkin.analyze(texts(60), progress=False)
    assert capsys.readouterr().err == ""
    textkin.analyze(texts(60))
    assert capsys.readouterr().err.startswith("textkin: ")
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    textkin.analyze(texts(60))
    shown = capsys.readouterr().err
    assert (
        shown.startswith("\rtextkin: ") and shown.endswith(" \r") and "\n" not in shown
    )


@pytest.mark.parametrize(
    "line", ["analyze t --json", "analyze t --k 99", "--version", "--bad"]
)
def test_the_wheels_command_is_cargos(command: Command, line: str) -> None:
    Path("t").mkdir()
    for number, text in enumerate(texts(9)):
        Path(f"t/{number}.html").write_text(f"<p>{text}</p>")
    # The readers must not take this for a module of theirs.
    Path("signal.py").write_text("raise SystemExit(1)")
    own, cargos = (
        command(*line.split(), program=SCRIPTS / "textkin"),
        command(*line.split()),
    )
    assert (own.returncode, own.stdout, own.stderr) == (
        cargos.returncode,
        cargos.stdout,
        cargos.stderr,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="It looks for children in /proc")
def test_files_are_read_by_child_processes_and_ctrl_c_ends_the_command() -> None:
    Path("a.txt").write_text("some words")
    # It waits for standard input once a reader has the first file.
    with subprocess.Popen(
        [SCRIPTS / "textkin", "analyze", "a.txt", "-", "--threads=1"],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:

        def is_its_reader(folder: Path) -> bool:
            try:
                is_child = f"PPid:\t{process.pid}\n" in (folder / "status").read_text()
                return (
                    is_child and b"serve-as-reader" in (folder / "cmdline").read_bytes()
                )
            except OSError:
                return False

        deadline = time.monotonic() + 60
        while not any(map(is_its_reader, Path("/proc").glob("[0-9]*"))):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
