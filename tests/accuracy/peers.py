"""What people use instead, and the score that all are held to."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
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


def mean_kappa(clusters: Callable[[int], Sequence[int]], labels: list[str]) -> float:
    """Over some seeds, since each peer's results scatter."""
    return sum(kappa(clusters(seed), labels) for seed in range(SEEDS)) / SEEDS


def k_means(vectors: ArrayLike, k: int, seed: int) -> list[int]:
    return list(KMeans(k, n_init=10, random_state=seed).fit_predict(vectors))


def tfidf_k_means(texts: list[str], labels: list[str]) -> float:
    words = rf"[{UNSPACED}]|[^\W{UNSPACED}]{{2,}}"
    vectors = TfidfVectorizer(
        sublinear_tf=True, min_df=2, token_pattern=words
    ).fit_transform(texts)
    return mean_kappa(lambda seed: k_means(vectors, len(set(labels)), seed), labels)


def lsa_clusters(texts: list[str], k: int, seed: int) -> list[int]:
    """TF-IDF without English stop words, latent semantic analysis, and k-means."""
    weigher = TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english")
    axes = TruncatedSVD(LSA_AXES, random_state=seed).fit_transform(
        weigher.fit_transform(texts)
    )
    return k_means(normalize(axes), k, seed)


def lsa_k_means(texts: list[str], labels: list[str]) -> float:
    return mean_kappa(lambda seed: lsa_clusters(texts, len(set(labels)), seed), labels)


def vectors_k_means(vectors: Path, labels: list[str]) -> float:
    loaded = np.load(vectors)
    return mean_kappa(lambda seed: k_means(loaded, len(set(labels)), seed), labels)


def delta_ward(texts: list[str], labels: list[str]) -> float:
    """The seed draws among the words that tie at the limit, since these sway it."""
    counter = CountVectorizer(token_pattern=rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
    counts = counter.fit_transform(texts)
    totals = counts.sum(axis=0).A1

    def clusters(seed: int) -> list[int]:
        draw = np.random.default_rng(seed).random(len(totals))
        commonest = np.lexsort((draw, -totals))[:COMMONEST_WORDS]
        scores = scale(normalize(counts[:, commonest].toarray(), norm="l1"))
        tree = linkage(pdist(scores, "cosine"), "ward")
        return list(fcluster(tree, len(set(labels)), "maxclust"))

    return mean_kappa(clusters, labels)
