"""The ways to start an analysis."""

import os
import warnings
from collections.abc import Mapping
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._input import Input, Labels, Path, Texts, gather
from ._native import InputError
from ._progress import Progress, listening
from ._report import Caution, Report
from ._settings import Settings, flags_for


def _as_array(embeddings: ArrayLike) -> NDArray[np.float32]:
    remedy = "Give an array of numbers with one row for each text, all of one length."
    try:
        array = np.asarray(embeddings)
        # A column of a frame holds each vector as an object.
        array = np.array(array.tolist() if array.dtype == object else array, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"embeddings: They make no table. {remedy}") from error
    if array.ndim != 2:
        raise InputError(f"embeddings: Their shape is {array.shape}. {remedy}")
    return array


def _run(
    given: Input,
    embeddings: ArrayLike | Path | None,
    settings: Mapping[str, object],
    progress: Progress,
    only_distances: bool = False,
) -> _native.Analysis:
    flags, vectors = flags_for(settings, given.names()), None
    if isinstance(embeddings, str | os.PathLike):
        flags.append(f"--vectors={os.fspath(embeddings)}")
    elif embeddings is not None:
        vectors = _as_array(embeddings)
    with listening(progress) as listener:
        analysis = _native.Analysis.run(
            flags + given.flags(), given.rows, vectors, only_distances, listener
        )
    for is_caution, text in analysis.remarks:
        if is_caution:
            warnings.warn(text, Caution, stacklevel=3)
    return analysis


def analyze(
    texts: Texts,
    labels: Labels | None = None,
    *,
    embeddings: ArrayLike | Path | None = None,
    progress: Progress = True,
    **settings: Unpack[Settings],
) -> Report:
    """Finds which texts belong together, as `textkin analyze` does.

    Args:
        texts: A list, an array or a Series, in which None and NaN are empty rows; a dict
            of names and texts; or the path of a file or folder, or a list of `Path`s.
        labels: What is known of the texts: one column, a DataFrame, a dict of columns,
            or the path of a sheet.
        embeddings: A vector for each row, such as a language model's, as one more signal.
        progress: Whether long work is shown on standard error, or a function to call
            with the stage and its share.
        settings: The command's flags, such as `k=5` or `ignore_case=True`.

    Raises:
        InputError: If the texts or the settings allow no result.
    """
    given = gather(texts, labels)
    return Report(_run(given, embeddings, settings, progress), given, progress)


def load(
    path: Path, *, progress: Progress = True, **settings: Unpack[Settings]
) -> Report:
    """Opens an analysis that the page, the command or `Report.save` has saved."""
    if not _native.is_saved(path):
        raise InputError(
            f"{os.fspath(path)}: It is not a saved analysis. Give texts to textkin.analyze."
        )
    given = gather(path)
    return Report(_run(given, None, settings, progress), given, progress)


def distances(
    texts: Texts,
    *,
    condensed: bool = False,
    embeddings: ArrayLike | Path | None = None,
    progress: Progress = True,
    **settings: Unpack[Settings],
) -> NDArray[np.float64]:
    """NCD of every pair, or another `distance`, as `textkin distances` gives it.

    The array is square, symmetric and in the order of the texts. With `condensed` it is
    the upper triangle, as SciPy's `linkage` takes it. A text that takes no part, such as
    an empty one, is at NaN from the others. Texts in parts have a row for each.
    """
    analysis = _run(gather(texts), embeddings, settings, progress, only_distances=True)
    places = np.array([at for _, _, own in analysis.rows() for at in own or [-1]])
    count, absent = places.max() + 1, places < 0
    matrix = np.frombuffer(analysis.distances()).reshape(count, count)
    if not np.array_equal(places, np.arange(count)):
        matrix = matrix[np.ix_(places, places)]
    if absent.any():
        matrix[absent, :] = matrix[:, absent] = np.nan
        np.fill_diagonal(matrix, 0)
        message = f"{absent.sum()} of the texts are empty or left out, so their distances are NaN."
        warnings.warn(message, Caution, stacklevel=2)
    if condensed:
        return np.concatenate([row[at + 1 :] for at, row in enumerate(matrix)])
    return matrix
