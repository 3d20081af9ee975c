"""Keyword arguments to the command's flags, which check them and say what they mean."""

import difflib
from collections.abc import Hashable, Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict

Names: TypeAlias = str | Iterable[str]
Documents: TypeAlias = Hashable | Iterable[Hashable]


class Settings(TypedDict, total=False):
    """The flags of `textkin analyze`, with `_` for `-`. None leaves one as it is."""

    k: int | Literal["auto"] | None
    distance: Literal["auto", "ncd", "corrected", "delta", "tfidf"] | None
    focus: Literal["both", "style", "subject"] | None
    seed: int | None
    threads: int | None
    sample: int | None
    exact: bool
    exclude: Documents
    name_cluster: Mapping[int, str] | Mapping[str, str] | None
    ignore_words: Names | None
    delta_words: int | None
    compressor: Literal["fast", "reference"] | None
    reset_settings: bool

    label: str | None
    unknown: Names | None
    closed: bool
    claimed: str | None
    group_by: str | None
    group_k: int | None
    series: bool
    order_by: str | None
    source: Documents
    archive: Names | None
    template: int | Iterable[int] | None
    owner: str | None

    keep: Names | None
    ignore_case: bool
    ignore_punctuation: bool
    ignore_digits: bool
    ignore_layout: bool
    strip_timestamps: bool
    keep_speaker: Names | None
    drop_speaker: Names | None
    by_speaker: bool
    drop_speaker_tags: bool
    drop_boilerplate: bool
    equal_length: bool
    parts: int | None

    extra_methods: Names | None
    starts: Literal["greedy", "random"] | None
    lambda_: float | None
    graph: Literal["neighbours", "full"] | None
    fuzzifier: float | None
    weight_bound: float | None

    role: Literal["texts", "labels", "numbers", "matrix"] | None
    worksheet: str | int | None
    header_rows: int | None
    text_column: str | None
    name_column: str | None
    join_by: str | None
    join_all: bool
    speaker_column: str | None
    encoding: Names | None
    footnotes: bool
    columns: Names | None
    standardise: bool | None


def flags_for(
    settings: Mapping[str, object], names: Mapping[Hashable, str]
) -> list[str]:
    """`names` has what the caller's keys are called in the analysis."""
    flags = []
    for keyword, value in settings.items():
        if keyword not in Settings.__annotations__:
            near = difflib.get_close_matches(keyword, Settings.__annotations__, n=1)
            remedy = f"Did you mean “{near[0]}”?" if near else "See textkin.Settings."
            raise TypeError(f"There is no setting “{keyword}”. {remedy}")
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        if Settings.__annotations__[keyword] is bool or value is True:
            flags += [flag] if value else []
        elif keyword == "standardise" and value is False:
            flags.append("--no-standardise")
        elif isinstance(value, Mapping):
            flags += [f"{flag}={which}={name}" for which, name in value.items()]
        elif value is not None:
            is_one = isinstance(value, str) or not isinstance(value, Iterable)
            values = [value] if is_one else list(value)  # type: ignore[call-overload]
            if keyword in ("exclude", "source"):
                values = [names.get(it, it) for it in values]
            flags += [f"{flag}={it}" for it in values]
    return flags
