"""What do a language model's vectors add, and do useless ones do harm?"""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import corpora
import numpy as np
from command import Report, analyze, by_place, name_of
from embed import vectors_file
from groups import AVERAGED, LARGE, consensus
from numpy.typing import ArrayLike
from peers import kappa, vectors_k_means

SMALL = ["posts", "intents", "questions", "news-sw", "sentences-ar", "poems-zh"]


def analyze_with(vectors: ArrayLike, texts: list[str], *flags: str) -> Report:
    """The vectors go by name, since a file that turns out to be empty is no document."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors.csv"
        with path.open("w", newline="") as sheet:
            rows = enumerate(np.asarray(vectors))
            csv.writer(sheet).writerows([name_of(place), *row] for place, row in rows)
        return analyze(texts, "--vectors", str(path), *flags)


def score(report: Report, labels: list[str]) -> float:
    return kappa(by_place(report, consensus(report), len(labels)), labels)


def table(names: list[str]) -> Iterator[str]:
    def row(head: str, values: list[float]) -> str:
        return f"| {head} | {' | '.join(f'{value:.2f}' for value in values)} |"

    yield "| Collection | textkin with the vectors | The vectors with k-means |"
    yield "|---|---|---|"
    rows = []
    for name in names:
        _, texts, labels = corpora.load(name)
        vectors = vectors_file(texts)
        report = analyze_with(np.load(vectors), texts, "--k", str(len(set(labels))))
        rows.append([score(report, labels), vectors_k_means(vectors, labels)])
        yield row(name, rows[-1])
    yield row("**Mean**", [mean(column) for column in zip(*rows)])


def large_collections() -> Iterator[str]:
    return table(LARGE)


def weight_of(vectors: ArrayLike, texts: list[str]) -> float:
    return float(analyze_with(vectors, texts, "--k", "1")["signals"]["vectors"])


def small_collections() -> Iterator[str]:
    yield from table(AVERAGED + SMALL)
    random, weighed = np.random.default_rng(0), []
    for name in SMALL + AVERAGED:
        texts = corpora.load(name).texts
        real = np.load(vectors_file(texts))
        useless = [random.normal(size=real.shape), random.permutation(real)]
        weighed += [weight_of(it, texts) > 0 for it in useless]
    yield f"\nRandom or shuffled vectors got weight in {sum(weighed)} of {len(weighed)}."
