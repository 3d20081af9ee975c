"""How well does a scheme code new texts, beside a linear SVM?"""

import csv
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path
from statistics import mean
from typing import Any

import corpora
from groups import LARGE
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

SMALL = ["intents", "posts", "news-sw", "sentences-ar", "questions", "bbc"]
BANDS = 5


def by_svm(corpus: corpora.Corpus, old: list[int], new: list[int]) -> float:
    terms = make_union(
        TfidfVectorizer(sublinear_tf=True),
        TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(3, 5)),
    )
    model = make_pipeline(terms, LinearSVC())
    model.fit([corpus.texts[it] for it in old], [corpus.labels[it] for it in old])
    found: list[str] = model.predict([corpus.texts[it] for it in new])
    return mean(code == corpus.labels[it] for code, it in zip(found, new))


def textkin(*arguments: str | Path) -> str:
    command = [os.environ["TEXTKIN"], *arguments]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def code(corpus: corpora.Corpus, old: list[int], new: list[int]) -> dict[int, Any]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, it) for it in ["old.csv", "new.csv", "scheme.textkin"]]
        for path, part in zip(paths, [old, new]):
            rows = [(it, corpus.labels[it], corpus.texts[it]) for it in part]
            with path.open("w", encoding="utf-8", newline="") as sheet:
                csv.writer(sheet).writerows([("id", "label", "text"), *rows])
        textkin("analyze", paths[0], "--save", paths[2], "--with-texts")
        printed = textkin("apply", paths[2], paths[1], "--label", "label", "--json")
    coded = json.loads(printed)["documents"]
    return {int(it["name"].removeprefix("new/")): it for it in coded}


def calibration_error(pairs: list[tuple[float, bool]]) -> float:
    """The mean gap between confidence and the share right, in bands of equal size."""
    pairs = sorted(pairs, key=lambda pair: pair[0])
    ends = [len(pairs) * band // BANDS for band in range(BANDS + 1)]
    bands = [pairs[start:end] for start, end in pairwise(ends)]
    return mean(abs(mean(sure - right for sure, right in band)) for band in bands)


def divided(name: str, count: int) -> tuple[list[int], list[int]]:
    if name in LARGE:
        return list(range(1_500)), list(range(1_500, 2_500))
    order = random.Random(1).sample(range(count), count)
    return order[: count * 3 // 5], order[count * 3 // 5 :]


def trials() -> Iterator[tuple[str, corpora.Corpus, list[int], list[int]]]:
    for name in [*LARGE, *SMALL]:
        corpus = corpora.load(name)
        yield name, corpus, *divided(name, len(corpus.texts))
    # Real codes are of very different sizes, and some hold one stray answer.
    for name in SMALL:
        corpus, chance = corpora.load(name), random.Random(1)
        shares = dict(zip(sorted(set(corpus.labels)), cycle([1, 0.5, 0.2])))
        old, new = (
            [it for it in part if chance.random() < shares[corpus.labels[it]]]
            for part in divided(name, len(corpus.texts))
        )
        for stray in chance.sample(old, 2):
            corpus.labels[stray] = f"stray {stray}"
        yield f"{name}, uneven", corpus, old, new


def applying() -> Iterator[str]:
    yield (
        "| Collection | Right | The SVM | Ratio | Mean confidence | Calibration error "
        "| Set apart | Strangers set apart |"
    )
    yield "|---|---|---|---|---|---|---|---|"
    for name, corpus, old, new in trials():
        coded = code(corpus, old, new)
        pairs = [
            (it["confidence"] or 0, it["code"] == corpus.labels[at])
            for at, it in coded.items()
        ]
        ours, theirs = sum(it[1] for it in pairs) / len(new), by_svm(corpus, old, new)
        unseen = sorted(set(corpus.labels))[::5]
        coded_without = code(
            corpus, [it for it in old if corpus.labels[it] not in unseen], new
        )
        strangers = [
            it for at, it in coded_without.items() if corpus.labels[at] in unseen
        ]
        figures = [
            ours,
            theirs,
            ours / theirs,
            mean(it[0] for it in pairs),
            calibration_error(pairs),
            mean(not it["fits"] for it in coded.values()),
            mean(not it["fits"] for it in strangers),
        ]
        yield f"| {name} | {' | '.join(f'{it:.3f}' for it in figures)} |"
