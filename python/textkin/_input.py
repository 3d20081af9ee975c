"""The caller's texts and labels, as rows or as the command's paths."""

import os
import sys
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, TypeAlias

from ._native import InputError

Path: TypeAlias = str | os.PathLike[str]
Texts: TypeAlias = Path | Iterable[Any]
Labels: TypeAlias = Path | Iterable[Any]


@dataclass
class Input:
    paths: list[str] = field(default_factory=list)
    label_sheets: list[str] = field(default_factory=list)
    # None for paths. Each has a name, a text, and its labels' columns and values.
    rows: list[tuple[str, str, list[tuple[str, str]]]] | None = None
    # What the caller knows each row by: a pandas index, a dict's keys, or positions.
    keys: Any = None

    def names(self) -> dict[Hashable, str]:
        if self.rows is None:
            return {}
        return {key: row[0] for key, row in zip(self.keys, self.rows, strict=True)}

    def flags(self) -> list[str]:
        return [*(f"--labels={it}" for it in self.label_sheets), "--", *self.paths]


def _is_pandas(value: object, kind: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, kind))


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, Real) and value != value  # noqa: PLR0124


def _cell(value: object) -> str:
    """As a sheet would hold it."""
    if _is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer():
        # A column of whole numbers becomes one of floats once it has a gap.
        value = int(value)
    text = value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")
    # Half of an emoji, as a cut message ends in, is not valid Unicode.
    return text.encode("utf-8", "replace").decode()


def _text(value: object, name: str) -> str:
    if not (isinstance(value, str | Real) or _is_missing(value)):
        kind = type(value).__name__
        raise TypeError(f"Each text must be a str, and “{name}” is of type {kind}.")
    return _cell(value)


def _names_for(keys: list[Any]) -> list[str]:
    """Documents are analysed in order of name, so numbers serve only if they rise."""
    if all(isinstance(it, str) and it for it in keys) and len(set(keys)) == len(keys):
        return [_cell(it) for it in keys]
    are_numbers = all(isinstance(it, Integral) and int(it) >= 0 for it in keys)
    if are_numbers and all(a < b for a, b in pairwise(keys)):
        return [f"row {it}" for it in keys]
    return [f"position {it}" for it in range(len(keys))]


def _columns(labels: Any) -> dict[str, Any]:
    if _is_pandas(labels, "DataFrame"):
        return {str(name): column for name, column in labels.items()}
    if isinstance(labels, Mapping):
        values = labels.values()
        if all(isinstance(it, Iterable) and not isinstance(it, str) for it in values):
            return {str(name): column for name, column in labels.items()}
    if getattr(labels, "ndim", 1) != 1 or hasattr(labels, "columns"):
        raise TypeError(
            "Give several labels as a pandas DataFrame, or a dict of columns."
        )
    return {str(getattr(labels, "name", None) or "label"): labels}


def _aligned(name: str, column: Any, keys: Any) -> list[Any]:
    """By key where both sides have keys, as pandas does, and otherwise in order."""
    has_keys = not isinstance(keys, range)
    if _is_pandas(column, "Series") and has_keys and list(column.index) != list(keys):
        if column.index.is_unique and all(key in column.index for key in keys):
            return list(column.reindex(list(keys)))
        raise InputError(
            f"The labels “{name}” have another index than the texts. "
            "Take both from one frame, or give the labels as a list in the texts' order."
        )
    if isinstance(column, Mapping):
        if column and not any(key in column for key in keys):
            raise InputError(
                f"The labels “{name}” name none of the texts. Use the texts' keys."
            )
        return [column.get(key) for key in keys]
    values = list(column)
    if len(values) != len(keys):
        raise InputError(
            f"There are {len(keys)} texts, and {len(values)} labels under “{name}”. "
            "Give one for each, with None where it is not known."
        )
    return values


def _as_paths(given: object) -> list[str]:
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)]
    if isinstance(given, list | tuple) and all(
        isinstance(it, os.PathLike) for it in given
    ):
        return [os.fspath(it) for it in given]
    return []


def _one_column(texts: Any) -> Any:
    if isinstance(texts, set | frozenset):
        raise TypeError("A set has no order for the results to follow. Give a list.")
    shape = getattr(texts, "shape", ())
    if len(shape) < 2:
        return texts if isinstance(texts, Mapping) or shape else list(texts)
    if shape[1:] != (1,):
        raise TypeError(
            'Give one column of texts, such as df["answer"], and others as labels=.'
        )
    return texts.iloc[:, 0] if _is_pandas(texts, "DataFrame") else texts[:, 0]


def gather(texts: Any, labels: Labels | None = None) -> Input:
    if not isinstance(texts, str | os.PathLike):
        texts = _one_column(texts)
    paths, sheets = _as_paths(texts), _as_paths(labels)
    if paths:
        if labels is not None and not sheets:
            raise TypeError("The labels of files are given as the path of a sheet.")
        return Input(paths, sheets)

    keys: Any
    if isinstance(texts, Mapping):
        keys, names = list(texts), [_cell(key) for key in texts]
        values = list(map(_text, texts.values(), names))
    else:
        keys = texts.index if _is_pandas(texts, "Series") else range(len(texts))
        names = _names_for(list(keys))
        values = [text.strip() for text in map(_text, texts, names)]
    given = {} if labels is None or sheets else _columns(labels)
    columns = {name: _aligned(name, column, keys) for name, column in given.items()}
    rows = [
        (name, text, [(title, _cell(column[at])) for title, column in columns.items()])
        for at, (name, text) in enumerate(zip(names, values, strict=True))
    ]
    return Input([], sheets, rows, keys)
