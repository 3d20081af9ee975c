import os
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import pytest
import textkin

Command: TypeAlias = Callable[..., subprocess.CompletedProcess[str]]
ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    assert Path(textkin.__file__).is_relative_to(sysconfig.get_path("platlib"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command() -> Command:
    """Runs the command that Cargo has built, or another `program`."""

    def run(
        *arguments: str, program: str | Path = os.environ["TEXTKIN"]
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [program, *arguments], capture_output=True, encoding="utf-8", check=False
        )

    return run
