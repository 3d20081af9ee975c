"""Saved analyses, exports and pickles."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import textkin
from conftest import ROOT, Command
from made_up import text, texts

GIVEN = {
    "gap": None,
    **{f"n{99 - at}": it for at, it in enumerate(texts(12))},
    "end": "",
}


@pytest.mark.parametrize("with_texts", [False, True])
def test_a_saved_report_reopens_with_its_rows(
    command: Command, with_texts: bool
) -> None:
    vectors = np.eye(8)[np.arange(14) % 3] + np.random.default_rng(0).normal(
        0, 0.1, (14, 8)
    )
    report = textkin.analyze(GIVEN, embeddings=vectors, name_cluster={2: "Second"})
    said = report.save("a.textkin", with_texts=with_texts)
    assert (
        (texts(1)[0] in Path("a.textkin").read_text())
        == ("in full" in said)
        == with_texts
    )
    loaded = textkin.load("a.textkin")
    assert (
        loaded.names == list(GIVEN) and loaded.labels.tolist() == report.labels.tolist()
    )
    assert loaded.clusters["name"][1] == "Second"
    assert loaded.to_dict()["signals"]["vectors"] > 0
    assert loaded.to_dict() == json.loads(
        command("analyze", "a.textkin", "--json").stdout
    )
    assert ("in full" in loaded.save("a.textkin")) == with_texts
    assert textkin.load("a.textkin", k=2).k == 2


@pytest.mark.filterwarnings("ignore::textkin.Caution")
def test_the_files_of_earlier_releases_open(command: Command) -> None:
    files = sorted((ROOT / "crates/session/tests/fixtures").glob("*.textkin"))
    assert files
    for file in files:
        printed = command("analyze", str(file), "--json").stdout
        assert textkin.load(file).to_dict() == json.loads(printed), file.name


def test_another_file_is_neither_replaced_nor_loaded() -> None:
    Path("notes.txt").write_text("mine")
    with pytest.raises(textkin.InputError, match="so it is kept"):
        textkin.analyze(GIVEN).save("notes.txt")
    with pytest.raises(textkin.InputError, match="not a saved analysis"):
        textkin.load("notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def test_exports_and_pickles() -> None:
    report = textkin.analyze(GIVEN, progress=lambda stage, share: None)
    assert report.export("map.svg").startswith("<svg")
    assert len(report.export("assignments.csv").splitlines()) == 1 + len(GIVEN)
    with pytest.raises(textkin.InputError, match=r"Choose report\.html"):
        report.export("map.gif")
    twice = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(report))))
    assert twice.to_dict() == report.to_dict()
    assert twice.documents.equals(report.documents)


def test_a_scheme_that_was_edited_on_the_page_gives_the_edited_clusters() -> None:
    textkin.analyze(texts(12)).save("a.textkin", with_texts=True)
    # The first and the third cluster are merged, and one text is moved to the second.
    clusters = [
        {"number": 1, "name": "Both", "members": [0, 2, 3, 5, 6, 8, 9]},
        {"number": 2, "name": "Rest", "members": [1, 4, 7, 10, 11]},
    ]
    done = {"from_label": None, "merges": 1, "splits": 0, "new_clusters": 0, "moves": 1}
    edits = {"done": done, "by_person": [11], "predicted": [], "dormant": []}
    with open("a.textkin", "a") as file:
        print(json.dumps({"scheme": {"clusters": clusters, "edits": edits}}), file=file)
    report = textkin.load("a.textkin")
    assert report.labels.tolist() == [0, 1, 0] * 3 + [0, 1, 1]
    assert report.k == 2 and list(report.clusters["name"]) == ["Both", "Rest"]
    assert list(report.apply([text(2, 99), text(1, 99)])["code"]) == ["Both", "Rest"]
