"""What people use instead, and the score that all are held to."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import cohen_kappa_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.preprocessing import normalize, scale

COMMONEST_WORDS = 1000
SEEDS = 5
LSA_AXES = 100
# Chinese and Japanese have no spaces, so each character counts as a word.
UNSPACED = "\u3040-\u9fff"


def kappa(clusters: Sequence[int], labels: Sequence[str | int]) -> float:
    """Cohen's, once clusters and classes are paired off. Members of spare clusters are wrong."""
    class_at, cluster_at = linear_sum_assignment(-contingency_matrix(labels, clusters))
    classes, numbers = sorted(set(map(str, labels))), sorted(set(clusters))
    paired = {
        numbers[cluster]: classes[label] for label, cluster in zip(class_at, cluster_at)
    }
    guesses = [paired.get(cluster, "") for cluster in clusters]
    return float(cohen_kappa_score([str(label) for label in labels], guesses))


def tfidf_k_means(texts: list[str], labels: list[str]) -> float:
    """The mean over some seeds, since its results scatter."""
    words = rf"[{UNSPACED}]|[^\W{UNSPACED}]{{2,}}"
    vectors = TfidfVectorizer(
        sublinear_tf=True, min_df=2, token_pattern=words
    ).fit_transform(texts)
    runs = [
        KMeans(len(set(labels)), n_init=10, random_state=seed) for seed in range(SEEDS)
    ]
    return sum(kappa(run.fit_predict(vectors), labels) for run in runs) / SEEDS


def lsa_clusters(texts: list[str], k: int, seed: int) -> list[int]:
    """TF-IDF without English stop words, latent semantic analysis, and k-means."""
    weigher = TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english")
    axes = TruncatedSVD(LSA_AXES, random_state=seed).fit_transform(
        weigher.fit_transform(texts)
    )
    return list(KMeans(k, n_init=10, random_state=seed).fit_predict(normalize(axes)))


def lsa_k_means(texts: list[str], labels: list[str]) -> float:
    runs = [lsa_clusters(texts, len(set(labels)), seed) for seed in range(SEEDS)]
    return sum(kappa(run, labels) for run in runs) / SEEDS


def vectors_k_means(vectors: Path, labels: list[str]) -> float:
    runs = [
        KMeans(len(set(labels)), n_init=10, random_state=seed) for seed in range(SEEDS)
    ]
    return sum(kappa(run.fit_predict(np.load(vectors)), labels) for run in runs) / SEEDS


def delta_ward(texts: list[str], labels: list[str]) -> float:
    """The mean over some draws among the words that tie at the limit, since these sway it."""
    counter = CountVectorizer(token_pattern=rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
    counts = counter.fit_transform(texts)
    totals = counts.sum(axis=0).A1

    def run(seed: int) -> float:
        draw = np.random.default_rng(seed).random(len(totals))
        commonest = np.lexsort((draw, -totals))[:COMMONEST_WORDS]
        scores = scale(normalize(counts[:, commonest].toarray(), norm="l1"))
        tree = linkage(pdist(scores, "cosine"), "ward")
        return kappa(fcluster(tree, len(set(labels)), "maxclust"), labels)

    return sum(run(seed) for seed in range(SEEDS)) / SEEDS
