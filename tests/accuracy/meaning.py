"""What do a language model's vectors add, and do useless ones do harm?"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import corpora
import numpy as np
from command import Report, analyze, by_place
from embed import vectors_file
from groups import AVERAGED, LARGE, consensus
from peers import kappa, vectors_k_means

SMALL = ["posts", "intents", "questions", "news-sw", "sentences-ar", "poems-zh"]


def score(report: Report, labels: list[str]) -> float:
    return kappa(by_place(report, consensus(report), len(labels)), labels)


def table(head: list[str], rows: dict[str, list[float]]) -> Iterator[str]:
    yield f"| Collection | {' | '.join(head)} |"
    yield "|---" * (1 + len(head)) + "|"
    means = [mean(column) for column in zip(*rows.values())]
    for name, values in {**rows, "**Mean**": means}.items():
        yield f"| {name} | {' | '.join(f'{value:.2f}' for value in values)} |"


def large_collections() -> Iterator[str]:
    rows = {}
    for name in LARGE:
        _, texts, labels = corpora.load(name)
        vectors, k = vectors_file(texts), str(len(set(labels)))
        rows[name] = [
            score(analyze(texts, "--vectors", str(vectors)), labels),
            score(analyze(texts, "--vectors", str(vectors), "--k", k), labels),
            vectors_k_means(vectors, labels),
        ]
    return table(["k not given", "k given", "The model with k-means"], rows)


def weight_of(vectors: object, texts: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors.npy"
        np.save(path, np.asarray(vectors))
        report = analyze(texts, "--vectors", str(path), "--k", "1")
    return float(report["signals"]["vectors"])


def small_collections() -> Iterator[str]:
    rows, random, weighed = {}, np.random.default_rng(0), []
    for name in AVERAGED + SMALL:
        _, texts, labels = corpora.load(name)
        vectors, k = vectors_file(texts), str(len(set(labels)))
        rows[name] = [
            score(analyze(texts, "--k", k), labels),
            score(analyze(texts, "--vectors", str(vectors), "--k", k), labels),
            vectors_k_means(vectors, labels),
        ]
        real = np.load(vectors)
        useless = [random.normal(size=real.shape), random.permutation(real)]
        weighed += [weight_of(it, texts) > 0 for it in useless]
    yield from table(["Without", "With", "The model with k-means"], rows)
    yield f"\nRandom or shuffled vectors got weight in {sum(weighed)} of {len(weighed)}."
