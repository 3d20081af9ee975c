"""The result of an analysis."""

import json
import os
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._input import Input, Path, Texts, gather
from ._progress import Progress, listening

# A pandas DataFrame or, without pandas, a list with a dict for each row.
Table: TypeAlias = Any


class Caution(UserWarning):
    """Something that puts a result in doubt."""


def _table(records: Iterable[dict[str, Any]], columns: str, index: Any = None) -> Table:
    rows = [{name: record.get(name) for name in columns.split()} for record in records]
    try:
        import pandas
    except ImportError:
        return rows
    return pandas.DataFrame(rows, columns=columns.split(), index=index)


class Report:
    """What was found. Its tables know a text by the caller's own key for it.

    A pickled report holds the texts.
    """

    def __init__(self, analysis: _native.Analysis, given: Input, progress: Progress):
        self._analysis, self._progress = analysis, progress
        self._rows, self._paths = (
            analysis.rows(),
            list(map(os.path.realpath, given.paths)),
        )
        self._keys = self.names if given.rows is None else given.keys

    @cached_property
    def _analysis(self) -> _native.Analysis:
        """After unpickling, it is worked out again once it is needed."""
        with listening(self._progress) as listener:
            return _native.Analysis.reopen(self._saved, listener)

    def __getstate__(self) -> dict[str, Any]:
        state = {**self.__dict__, "_progress": self._progress is True}
        if analysis := state.pop("_analysis", None):
            state["_saved"] = analysis.saved()
        return state

    _saved: str

    @cached_property
    def _json(self) -> dict[str, Any]:
        return self.to_dict()

    @cached_property
    def _documents(self) -> list[Hashable]:
        """For each place in the JSON, its row's key, or its name if it is a part."""
        known = [document["name"] for document in self._json["documents"]]
        for key, (_, _, places) in zip(self._keys, self._rows, strict=True):
            if len(places) == 1:
                known[places[0]] = key
        return known

    def _naming(self, records: Any, field: str = "document") -> list[dict[str, Any]]:
        return [{**it, field: self._documents[it[field]]} for it in records or []]

    def __repr__(self) -> str:
        return f"<textkin.Report: {self.finding}>"

    def __str__(self) -> str:
        return "\n".join([self._analysis.summary(), *self.warnings])

    def _repr_html_(self) -> str:
        return self._analysis.html()

    @property
    def labels(self) -> NDArray[np.int64]:
        """Each row's cluster from 0, in the caller's order; -1 for one that is in none.

        Where there is no clear structure, all are in cluster 0.
        """
        return np.array([-1 if it is None else it for _, it, _ in self._rows], np.int64)

    @property
    def names(self) -> list[str]:
        """What the sentences and the exports call each row."""
        return [name for name, _, _ in self._rows]

    @property
    def k(self) -> int:
        """The number of clusters: 1 without clear structure, and 0 for two texts."""
        return len(self._json["consensus"]["clusters"] or [])

    @property
    def finding(self) -> str:
        """The result in a few plain sentences."""
        return self._analysis.finding()

    @property
    def trust(self) -> str | None:
        """The verdict: `sound`, `with-care`, `unsound` or `untested`."""
        trust: str | None = self._json["trust"]
        return trust

    @property
    def kappa(self) -> float | None:
        """How well the five methods agree, by Fleiss' kappa."""
        kappa: float | None = self._json["agreement"]["fleiss"]
        return kappa

    @property
    def warnings(self) -> list[str]:
        """What casts doubt on the finding, and then what is merely worth knowing."""
        return [text for _, text in self._analysis.remarks]

    @property
    def methods(self) -> str:
        """What was done, for a paper, with references."""
        return self._analysis.methods()

    @property
    def clusters(self) -> Table:
        """A row for each value of `labels`. The page and the sentences show its `number`."""
        clusters = self._naming(self._json["consensus"]["clusters"], "exemplar")
        columns = "number name suggested_name size grade words exemplar cohesion stability note other"
        return _table(clusters, columns)

    @property
    def documents(self) -> Table:
        """A row for each of the caller's, with why it was `skipped` if it was."""
        misfits = set(self._json["consensus"]["misfits"] or [])
        clusters = self._json["consensus"]["clusters"]
        reasons = {it["name"]: it["reason"] for it in self._json["skipped"]}
        records = (
            {
                "name": name,
                "cluster": -1 if cluster is None else cluster,
                "cluster_name": None if cluster is None else clusters[cluster]["name"],
                "fits_nowhere": bool(places) and misfits.issuperset(places),
                "skipped": reasons.get(name),
            }
            for name, cluster, places in self._rows
        )
        return _table(
            records, "name cluster cluster_name fits_nowhere skipped", self._keys
        )

    @property
    def attributions(self) -> Table:
        """The likeliest `candidate` for each text that lacks the chosen `label`."""
        found = (self._json["labels"] or [{}])[0].get("attribution") or {}
        wholes = [{**it, "document": it["name"]} for it in found.get("wholes", [])]
        records = (
            {
                **it,
                "candidate": it["class"],
                "probability": (it["candidates"] or [{}])[0].get("probability"),
                "candidates": {
                    one["class"]: one["probability"] for one in it["candidates"]
                },
            }
            for it in wholes + self._naming(found.get("unlabelled"))
        )
        return _table(
            records, "document candidate probability none_of_these margin candidates"
        )

    @property
    def claims(self) -> Table:
        """With `claimed=`, the probability that each text is by its claimed author."""
        claims = self._naming(self._json["claims"])
        return _table(claims, "document author probability known_documents reason")

    def _timelines(self) -> list[dict[str, Any]]:
        found = self._json["series_by_person"] or [self._json["series"]]
        return [timeline for timeline in found if timeline]

    def _starting(
        self, change: dict[str, Any], timeline: dict[str, Any]
    ) -> dict[str, Any]:
        first = self._documents[timeline["order"][change["boundary"]]]
        return {**change, "person": timeline["person"], "starts_with": first}

    @property
    def series(self) -> Table:
        """With `series=` or `order_by=`, the `shape` of each person's series, or of the one."""
        records = (self._starting(it, it) for it in self._timelines())
        return _table(
            records, "person shape boundary starts_with p_value split_r2 drift_r2"
        )

    @property
    def steps(self) -> Table:
        """Each step in a series, after `boundary` texts, the last of them of that `date`."""
        records = (
            self._starting(step, it) for it in self._timelines() for step in it["steps"]
        )
        columns = (
            "person boundary starts_with from to date effect p_value rising falling"
        )
        return _table(records, columns)

    @property
    def shared_text(self) -> Table:
        """The pairs that share passages, the greatest first."""
        records = (
            {
                **it,
                **dict(
                    zip(["a", "b"], (self._documents[at] for at in it["documents"]))
                ),
                **dict(zip(["share_of_a", "share_of_b"], it["shares"])),
            }
            for it in self._json["shared_text"] or []
        )
        return _table(
            records, "a b share_of_a share_of_b words longest reworded stands_out"
        )

    @property
    def from_sources(self) -> Table:
        """With `source=`, what each text has from a source."""
        records = self._naming(self._naming(self._json["from_sources"]), "source")
        return _table(
            records, "document source share words longest reworded stands_out"
        )

    def to_dict(self) -> dict[str, Any]:
        """Everything, as `textkin analyze --json` prints it: in order of name, not of row."""
        everything: dict[str, Any] = json.loads(self._analysis.json())
        return everything

    def export(self, name: str) -> str:
        """The text of a file that `--out` writes, such as `report.html` or `map.svg`."""
        with listening(self._progress) as listener:
            return self._analysis.export(name, listener)

    def save(self, path: Path, *, with_texts: bool = False) -> str:
        """Writes a file that the page opens, and returns a sentence on what it holds.

        The file that it was loaded from keeps its texts. No other kind of file is replaced.
        """
        is_own = self._paths == [os.path.realpath(path)]
        with_texts = with_texts or (is_own and self._analysis.has_texts)
        with listening(self._progress) as listener:
            return self._analysis.save(path, with_texts, listener)

    def apply(self, texts: Texts, *, label: str | None = None) -> Table:
        """Codes new texts with these clusters, or a label's values, as `textkin apply` does."""
        given = gather(texts)
        return _table(
            self._code(given, label), "name cluster code confidence fits", given.keys
        )

    def _code(self, given: Input, label: str | None) -> list[dict[str, Any]]:
        with listening(self._progress) as listener:
            found = self._analysis.apply(given.flags(), given.rows, label, listener)
        coded = {
            name: {
                "name": name,
                "cluster": -1 if cluster is None else cluster,
                "code": code,
                "confidence": confidence,
                "fits": fits,
            }
            for name, cluster, code, confidence, fits in found
        }
        if given.rows is None:
            return list(coded.values())
        if coded.keys() != {row[0] for row in given.rows}:
            raise _native.InputError(
                "This analysis divides its texts into parts or speakers, so a row has no "
                "one code. Give the path of the new texts, to get a code for each part."
            )
        return [coded[row[0]] for row in given.rows]
