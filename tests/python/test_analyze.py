"""Texts in, and results beside the caller's rows."""

import json
import re
from io import StringIO
from pathlib import Path
from random import Random
from typing import Any

import html5lib
import numpy as np
import pandas as pd
import pytest
import textkin
from conftest import Command
from made_up import text, texts
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

GAPS = [None, float("nan"), "", " \n", pd.NA]


def survey() -> Any:
    rows: list[Any] = [f" {it} " for it in texts(24)]
    rows[0], rows[7], rows[23], rows[10] = None, None, None, rows[4]
    return pd.DataFrame({"answer": rows, "region": ["north", "south", "east"] * 8})


def assert_follows(labels: Any, truth: list[int]) -> None:
    assert [it < 0 for it in labels] == [it < 0 for it in truth]
    assert adjusted_rand_score(truth, labels) == 1


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        lambda rows: np.array(rows, dtype=object),
        lambda rows: pd.Series(rows, dtype="string"),
        lambda rows: pd.Series(rows, index=range(len(rows), 0, -1)),
        lambda rows: pd.Series(rows, index=["same"] * len(rows)),
        lambda rows: pd.DataFrame({"text": rows}),
        lambda rows: {f"n{99 - at}": it for at, it in enumerate(rows)},
    ],
)
def test_labels_follow_the_callers_rows(shape: Any) -> None:
    rows: list[tuple[Any, int]] = [(it, at % 3) for at, it in enumerate(texts(15))]
    rows += [rows[0], *((gap, -1) for gap in GAPS)]
    Random(1).shuffle(rows)
    rows = [(None, -1), *rows, (None, -1)]
    report = textkin.analyze(shape([row[0] for row in rows]))
    assert_follows(report.labels, [row[1] for row in rows])
    assert list(report.documents["cluster"]) == list(report.labels)


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({}, ""),
        ({"k": 4, "seed": 7, "distance": "ncd"}, "--k 4 --seed 7 --distance ncd"),
        ({"keep": ["all"], "lambda_": 2.0, "exact": False}, "--keep all --lambda 2"),
    ],
)
def test_a_column_gives_what_its_sheet_gives_the_command(
    command: Command, settings: Any, flags: str
) -> None:
    df = survey()
    df.to_csv("s.csv", index=False)
    printed = json.loads(command("analyze", "s.csv", "--json", *flags.split()).stdout)
    report = textkin.analyze(df["answer"], labels=df[["region"]], **settings)
    found = report.to_dict()
    for key in ["settings", "consensus", "clusterings", "agreement", "map", "labels"]:
        assert found[key] == printed[key], key
    assert textkin.analyze("s.csv", **settings).to_dict() == printed
    sheet = command("analyze", "s.csv", "--format", "csv", *flags.split()).stdout
    assert list(pd.read_csv(StringIO(sheet))["cluster"].fillna(0) - 1) == list(
        report.labels
    )


def test_a_dict_gives_what_its_files_give_the_command(command: Command) -> None:
    files = {
        f"{'abc'[at % 3]}/{at}.txt": f"  {it}\r\n" for at, it in enumerate(texts(12))
    }
    for name, content in files.items():
        Path("t", name).parent.mkdir(parents=True, exist_ok=True)
        Path("t", name).write_bytes(content.encode())
    printed = json.loads(command("analyze", "t", "--json").stdout)
    assert textkin.analyze(Path("t")).to_dict() == printed
    found = textkin.analyze(files).to_dict()
    for document in found["documents"]:
        del document["row"]
    assert found == printed


def test_every_flag_is_a_setting(command: Command) -> None:
    flags = re.findall(
        r"^ +(?:-\w, )?--([\w-]+)", command("analyze", "-h").stdout, re.MULTILINE
    )
    output = {"json", "format", "pair", "out", "save", "with-texts", "help"}
    otherwise = {"labels", "vectors", "table", "matrix", "no-standardise"}
    left_out = output | otherwise | {"checkpoint", "checkpoint-after"}
    settings = {
        it.rstrip("_").replace("_", "-") for it in textkin.Settings.__annotations__
    }
    assert set(flags) - left_out == settings


def test_labels_are_matched_by_key_where_both_sides_have_keys() -> None:
    df = survey().set_axis(range(100, 124))
    by_name = dict(zip(df.index, df["region"]))
    for labels in [df["region"][::-1], list(df["region"]), by_name, {"r": by_name}]:
        found = textkin.analyze(df["answer"], labels, exclude=[101]).to_dict()
        assert found["labels"][0]["comparisons"][0]["kappa"] == 1
        assert found["excluded"] == ["row 101"]


@pytest.mark.parametrize("settings", [{"k": 99}, {"label": "age"}, {"distance": "far"}])
def test_an_error_has_the_commands_message(command: Command, settings: Any) -> None:
    df = survey()
    df.to_csv("s.csv", index=False)
    with pytest.raises(textkin.InputError) as raised:
        textkin.analyze(df["answer"].dropna(), df[["region"]], **settings)
    said = command(
        "analyze", "s.csv", *(f"--{k}={v}" for k, v in settings.items())
    ).stderr
    assert str(raised.value) in " ".join(said.split())
    assert isinstance(raised.value, ValueError)


@pytest.mark.parametrize(
    ("given", "keywords", "kind", "phrase"),
    [
        ([], {}, textkin.InputError, "At least two"),
        (["one text", None], {}, textkin.InputError, "only one"),
        ("nowhere", {}, textkin.InputError, "There is no such file"),
        ({1: "a", "1": "b"}, {}, textkin.InputError, "Two texts are called"),
        (texts(4), {"labels": ["a"]}, textkin.InputError, "4 texts, and 1 labels"),
        (
            survey()["answer"],
            {"labels": survey()[3:]},
            textkin.InputError,
            "another index",
        ),
        (survey(), {}, TypeError, "one column"),
        ({"a", "b"}, {}, TypeError, "no order"),
        ([["a"], ["b"]], {}, TypeError, "must be a str"),
        (texts(4), {"ignorecase": True}, TypeError, "ignore_case"),
    ],
)
def test_what_cannot_be_used_is_refused(
    given: Any, keywords: Any, kind: type[Exception], phrase: str
) -> None:
    with pytest.raises(kind, match=phrase):
        textkin.analyze(given, **keywords)


def test_noise_is_one_cluster_and_two_texts_are_in_none() -> None:
    report = textkin.analyze([*texts(20, languages=1), "cut \ud83d"], exclude=20)
    assert (report.k, report.labels.tolist()) == (1, [0] * 20 + [-1])
    two = textkin.analyze(texts(2))
    assert (two.k, two.labels.tolist(), len(two.clusters)) == (0, [-1, -1], 0)
    assert "distance" in two._repr_html_()


def test_a_text_in_parts_still_has_one_label() -> None:
    report = textkin.analyze([None, *texts(6, words=200)], parts=500)
    assert len(report.to_dict()["documents"]) > 12
    assert_follows(report.labels, [-1, 0, 1, 2, 0, 1, 2])


def test_a_notebook_shows_the_finding_the_clusters_and_the_map() -> None:
    report = textkin.analyze({f"<script>{at}": it for at, it in enumerate(texts(12))})
    page = html5lib.parse(report._repr_html_(), namespaceHTMLElements=False)
    assert page.find(".//h2").text in report.finding
    assert [it.text[:9] for it in page.iter("h3")] == [f"Cluster {it}" for it in "123"]
    assert len(page.findall(".//figure/{http://www.w3.org/2000/svg}svg")) == 1
    assert page.find(".//script") is None and "<script>0" in "".join(page.itertext())
    assert "Cluster 3" in str(report) and report.finding in repr(report)


def test_distances_are_the_commands_and_ready_for_scipy(command: Command) -> None:
    given = {f"{9 - at}.txt": it for at, it in enumerate(texts(9))}
    for name, content in given.items():
        Path(name).write_text(content)
    printed = pd.read_csv(StringIO(command("distances", ".").stdout), index_col=0)
    square = textkin.distances(given)
    np.testing.assert_allclose(square, printed.loc[list(given), list(given)], atol=1e-6)
    condensed = textkin.distances(given, condensed=True)
    assert np.array_equal(condensed, squareform(square))
    assert_follows(
        fcluster(linkage(condensed, "average"), 3, "maxclust"), [0, 1, 2] * 3
    )
    with pytest.warns(textkin.Caution, match="NaN"):
        with_gap = textkin.distances([None, *given.values()])
    assert np.isnan(with_gap[0, 1:]).all() and np.allclose(with_gap[1:, 1:], square)


@pytest.mark.filterwarnings("ignore:Texts as short")
def test_embeddings_are_one_more_signal(command: Command) -> None:
    given = [None, *(text(at % 2, at, 10) for at in range(1, 48))]
    topics = np.arange(48) % 4
    vectors = np.random.default_rng(0).normal(size=(48, 16)) + 9 * np.eye(16)[topics]
    vectors[0] = np.nan
    report = textkin.analyze(given, embeddings=vectors, k=4)
    assert_follows(report.labels, [-1, *topics[1:]])
    assert "vectors supplied" in report.methods

    pd.DataFrame({"text": given}).to_csv("s.csv")
    np.save("v.npy", np.asfortranarray(vectors))
    pd.DataFrame(vectors).to_csv("v.csv")
    np.savetxt("v.txt", vectors)
    for file in ["v.npy", "v.csv", "v.txt"]:
        printed = command(
            "analyze", "s.csv", "--vectors", file, "--k=4", "--json"
        ).stdout
        assert json.loads(printed)["map"] == report.to_dict()["map"]
    in_a_column = textkin.analyze(given, embeddings=pd.Series(list(vectors)), k=4)
    assert in_a_column.to_dict() == report.to_dict()

    with pytest.warns(textkin.Caution, match="no weight"):
        textkin.analyze(
            given, embeddings=np.random.default_rng(0).normal(size=(48, 16))
        )
    faults: list[tuple[Any, str]] = [
        (vectors[1:], "47 vectors, and the input has 48 rows"),
        (vectors[::-1], "row 47, has a value that is missing"),
        (vectors[:, 0], "shape"),
        ([[1, 2], [3]], "all of one length"),
    ]
    for faulty, phrase in faults:
        with pytest.raises(textkin.InputError, match=phrase):
            textkin.analyze(given, embeddings=faulty)
