"""The labelled collections."""

import csv
import os
from pathlib import Path
from typing import NamedTuple

# The others are labelled by their folders.
LABEL_COLUMNS = {"udhr": "family", "federalist": "author", "sotu37": "president"}


class Corpus(NamedTuple):
    names: list[str]
    texts: list[str]
    labels: list[str]

    def of_label(self, wanted: str) -> list[str]:
        return [text for text, label in zip(self.texts, self.labels) if label == wanted]


def load_sheet(path: Path) -> Corpus:
    csv.field_size_limit(1 << 30)
    with path.open(encoding="utf-8", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    return Corpus(
        *([row[column] for row in rows] for column in ["id", "text", "label"])
    )


def load(name: str) -> Corpus:
    folder = Path(os.environ["TEXTKIN_CORPORA"]) / "corpora" / name
    if not folder.is_dir():
        return load_sheet(folder.with_suffix(".csv"))
    paths = sorted(folder.rglob("*.txt"))
    names = [path.relative_to(folder).as_posix() for path in paths]
    labels = [path.parent.name for path in paths]
    if name in LABEL_COLUMNS:
        with (folder / "labels.csv").open(encoding="utf-8") as sheet:
            known = {
                row["file"]: row[LABEL_COLUMNS[name]] for row in csv.DictReader(sheet)
            }
        labels = [known[file] for file in names]
    return Corpus(names, [path.read_text(encoding="utf-8") for path in paths], labels)
