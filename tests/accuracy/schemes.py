"""How well does a scheme code new texts, beside a linear SVM?"""

import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import corpora
from groups import LARGE
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

LEARNT = slice(1_500)
CODED = slice(1_500, 2_500)


def by_svm(corpus: corpora.Corpus) -> list[str]:
    terms = make_union(
        TfidfVectorizer(sublinear_tf=True),
        TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(3, 5)),
    )
    model = make_pipeline(terms, LinearSVC())
    model.fit(corpus.texts[LEARNT], corpus.labels[LEARNT])
    return list(model.predict(corpus.texts[CODED]))


def textkin(*arguments: str | Path) -> str:
    command = [os.environ["TEXTKIN"], *arguments]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def applying() -> Iterator[str]:
    yield "| Collection | textkin | SVM | Ratio | Mean confidence | Set apart |"
    yield "|---|---|---|---|---|---|"
    for name in LARGE:
        corpus = corpora.load(name)
        with tempfile.TemporaryDirectory() as folder:
            old, new = Path(folder, "old.csv"), Path(folder, "new.csv")
            for path, part in [(old, LEARNT), (new, CODED)]:
                rows = zip(corpus.names[part], corpus.labels[part], corpus.texts[part])
                with path.open("w", encoding="utf-8", newline="") as sheet:
                    csv.writer(sheet).writerows([("id", "label", "text"), *rows])
            scheme = Path(folder, "scheme.textkin")
            textkin("analyze", old, "--save", scheme, "--with-texts")
            printed = textkin("apply", scheme, new, "--label", "label", "--json")
        truth = {f"new/{name}": it for name, it in zip(corpus.names, corpus.labels)}
        coded = json.loads(printed)["documents"]
        ours = sum(it["code"] == truth[it["name"]] for it in coded) / len(
            corpus.names[CODED]
        )
        theirs = mean(a == b for a, b in zip(by_svm(corpus), corpus.labels[CODED]))
        confidence = mean(it["confidence"] or 0 for it in coded)
        apart = mean(not it["fits"] for it in coded)
        figures = [ours, theirs, ours / theirs, confidence, apart]
        yield f"| {name} | {' | '.join(f'{it:.3f}' for it in figures)} |"
