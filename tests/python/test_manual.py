"""The manual's Python and R, run as they are printed."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, SCRIPTS
from made_up import texts

THEMES = [None, *(at % 3 for at in range(1, 23)), None]


def examples(page: str, language: str) -> list[str]:
    manual = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


@pytest.fixture(autouse=True)
def files(away_from_the_checkout: None) -> None:
    answers = [None, *(f'Zoë said, "so":\n{it}' for it in texts(23)[1:]), None]
    pd.DataFrame({"answer": answers, "region": ["north", "south"] * 12}).to_csv(
        "answers.csv"
    )
    np.save("answers.npy", np.eye(3)[np.arange(24) % 3])
    essays = {"title": [f"essay {at}" for at in range(12)], "text": texts(12)}
    pd.DataFrame(essays | {"author": [None, *"BCABCABCABC"]}).to_csv(
        "essays.csv", index=False
    )


def assert_are_the_themes(found: Any, start: int) -> None:
    assert list(found) == [-1 if it is None else (it + 2) % 3 + start for it in THEMES]


def test_python() -> None:
    names: dict[str, Any] = {}
    for example in examples("python.md", "python"):
        exec(example, names)  # noqa: S102
    assert_are_the_themes(names["df"]["theme"], 0)
    assert names["tree"].shape == (11, 4)
    assert names["report"].to_dict()["signals"]["vectors"] > 0


def test_r() -> None:
    [recipe] = examples("command.md", "r")
    assert len(recipe.splitlines()) <= 10
    Path("recipe.R").write_text(recipe + 'write.csv(answers, "coded.csv")')
    path = os.pathsep.join([str(SCRIPTS), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"}
    subprocess.run(["Rscript", "recipe.R"], env=environment, check=True)
    assert_are_the_themes(pd.read_csv("coded.csv")["theme"].fillna(-1), 1)
