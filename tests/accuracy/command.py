"""Runs the command on texts held in memory."""

import csv
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def name_of(place: int) -> str:
    """Tells nothing but the place, and sorts in that order."""
    return f"{place:05}.txt"


def run(*arguments: str | Path) -> Report:
    command = [os.environ["TEXTKIN"], "analyze", "--json", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    report: Report = json.loads(done.stdout)
    return report


def analyze(
    texts: list[str],
    *flags: str,
    authors: list[str] | None = None,
    claimed: list[str] | None = None,
) -> Report:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for place, text in enumerate(texts):
            (folder / name_of(place)).write_text(text, encoding="utf-8")
        if authors:
            with (folder / "labels.csv").open(
                "w", encoding="utf-8", newline=""
            ) as sheet:
                columns = {
                    "file": [name_of(place) for place in range(len(texts))],
                    "author": authors,
                }
                if claimed:
                    columns["claimed"] = claimed
                csv.writer(sheet).writerows([columns, *zip(*columns.values())])
        return run(folder, *flags)


def by_place(report: Report, labels: list[int], count: int) -> list[int]:
    """The cluster of each of `count` texts. Those that were set aside share one of their own."""
    found = {
        it["name"]: label for it, label in zip(report["documents"], labels, strict=True)
    }
    return [found.get(name_of(place), -1) for place in range(count)]


def analyze_table(rows: list[list[float]], *flags: str) -> Report:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        with path.open("w", encoding="utf-8", newline="") as sheet:
            head = [f"x{column}" for column in range(len(rows[0]))]
            csv.writer(sheet).writerows([head, *rows])
        return run("--table", path, "--distance", "auto", *flags)
