"""textkin as a scikit-learn estimator."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._analysis import analyze
from ._input import Texts, gather
from ._progress import Progress
from ._report import Report
from ._settings import Settings


class _Estimator:
    """Stands in where scikit-learn is not installed."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {
            it: getattr(self, it) for it in inspect.signature(type(self)).parameters
        }

    def set_params(self, **params: Any) -> Self:
        for name, value in params.items():
            if name not in self.get_params():
                raise ValueError(f"There is no parameter “{name}”.")
            setattr(self, name, value)
        return self


_NotFitted: type[Exception] = ValueError

if not TYPE_CHECKING:
    try:
        from sklearn.base import BaseEstimator, ClusterMixin
        from sklearn.exceptions import NotFittedError as _NotFitted
    except ImportError:
        pass
    else:

        class _Estimator(ClusterMixin, BaseEstimator):
            pass


class TextClusters(_Estimator):
    """Clusters raw texts, by scikit-learn's conventions.

    Args:
        n_clusters: None takes the number that the evidence supports, which may be 1.
        focus: Whether to group by who wrote the texts, by their subject, or by both.
        random_state: The seed. None is the usual one, so results always repeat.
        n_jobs: The number of threads. None or -1 is one for each core.
        settings: Any other of `textkin.Settings`.
        progress: As for `textkin.analyze`.

    Attributes:
        labels_: Each text's cluster; -1 for an empty one.
        n_clusters_: How many clusters there are.
        report_: The whole result, with how far to trust it.
    """

    labels_: NDArray[np.int64]
    n_clusters_: int
    report_: Report
    # scikit-learn adds it, so that a search can pass `embeddings` on.
    set_fit_request: Callable[..., Self]

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        focus: Literal["both", "style", "subject"] | None = None,
        random_state: int | None = None,
        n_jobs: int | None = None,
        settings: Settings | None = None,
        progress: Progress = True,
    ):
        self.n_clusters = n_clusters
        self.focus = focus
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.settings = settings
        self.progress = progress

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags

    def fit(
        self, X: Texts, y: object = None, embeddings: ArrayLike | None = None
    ) -> Self:
        """`y` is ignored."""
        own = {
            "k": self.n_clusters,
            "focus": self.focus,
            "seed": self.random_state,
            "threads": None if self.n_jobs == -1 else self.n_jobs,
        }
        settings: dict[str, Any] = {**(self.settings or {})}
        settings |= {name: value for name, value in own.items() if value is not None}
        self.report_ = analyze(
            X, embeddings=embeddings, progress=self.progress, **settings
        )
        self.labels_, self.n_clusters_ = self.report_.labels, self.report_.k
        return self

    def fit_predict(
        self, X: Texts, y: object = None, embeddings: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        return self.fit(X, y, embeddings).labels_

    def predict(self, X: Texts) -> NDArray[np.int64]:
        """Each new text's likeliest cluster, by its words; -1 for an empty one.

        `report_.apply` also says how sure that is, and whether it fits any.
        """
        if not hasattr(self, "report_"):
            raise _NotFitted("This TextClusters is not fitted yet. Call fit first.")
        given = gather(X)
        if given.rows is not None:
            are_filled = np.array([bool(text.strip()) for _, text, _ in given.rows])
            if self.n_clusters_ == 1 or not are_filled.any():
                return np.where(are_filled, 0, -1).astype(np.int64)
        return np.array(
            [it["cluster"] for it in self.report_._code(given, None)], np.int64
        )
