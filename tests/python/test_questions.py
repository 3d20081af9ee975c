"""The further questions, as data frames."""

import pandas as pd
import textkin
from made_up import text, texts


def test_attribution_and_claims() -> None:
    authors: list[str | None] = ["Ann", "Bo", "Cy"] * 8
    df = pd.DataFrame(
        {"text": texts(24, words=150), "author": authors, "claimed": None}
    )
    df = df.set_axis(range(24, 0, -1))
    df.loc[[2, 1], ["author", "claimed"]] = [[None, "Bo"], [None, "Ann"]]
    report = textkin.analyze(
        df["text"], df.drop(columns="text"), label="author", claimed="claimed"
    )
    assert report.attributions.set_index("document")["candidate"].to_dict() == {
        2: "Bo",
        1: "Cy",
    }
    claims = report.claims.set_index("document")["probability"]
    assert claims[1] < 0.5 < claims[2]


def test_a_series() -> None:
    given = [text(at >= 9, at) for at in range(16)][::-1]
    days = pd.Series(pd.date_range("2020-01-01", periods=16)[::-1], name="day")
    report = textkin.analyze(given, days, order_by="day")
    assert report.series[["shape", "boundary"]].values.tolist() == [["step", 9]]
    assert report.steps[["starts_with", "date"]].values.tolist() == [[6, "2020-01-09"]]


def test_shared_text_and_sources() -> None:
    given = {f"essay {at}": text(at, at, 200) for at in range(8)} | {"task": text(9, 9)}
    given["essay 2"] += " " + given["essay 5"][:639]
    given["essay 7"] += " " + given["task"]
    report = textkin.analyze(given, source="task")
    assert report.shared_text[["a", "b", "words"]].values.tolist() == [
        ["essay 2", "essay 5", 80]
    ]
    assert report.from_sources[["document", "source"]].values.tolist() == [
        ["essay 7", "task"]
    ]
    assert report.claims.empty and report.steps.empty and report.attributions.empty
    assert "probability" in report.claims
