"""scikit-learn's conventions."""

import json
import pickle
from typing import Any

import pandas as pd
import pytest
from conftest import Command
from made_up import text, texts
from sklearn.base import clone, is_clusterer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks
from textkin import TextClusters

NEW = [text(2, 99), None, text(0, 99), text(1, 99), text(2, 99)]


def test_it_predicts_as_the_command_applies(command: Command) -> None:
    model = TextClusters(settings={"name_cluster": {1: "same", 3: "same"}})
    assert model.fit_predict(texts(18)).tolist() == [0, 1, 2] * 6
    assert model.n_clusters_ == 3
    assert model.predict(NEW).tolist() == [2, -1, 0, 1, 2]
    assert model.predict(NEW[:1]).tolist() == [2]
    assert model.predict([None]).tolist() == [-1] and len(model.predict([])) == 0
    model.report_.save("s.textkin", with_texts=True)
    pd.DataFrame({"text": NEW}).to_csv("new.csv")
    printed = json.loads(command("apply", "s.textkin", "new.csv", "--json").stdout)
    confidence = model.report_.apply(NEW)["confidence"].dropna()
    assert list(confidence) == [it["confidence"] for it in printed["documents"][:4]]


def test_without_structure_all_is_one_cluster() -> None:
    model = TextClusters().fit(texts(16, languages=1))
    assert model.n_clusters_ == 1 and model.predict(NEW).tolist() == [0, -1, 0, 0, 0]


def test_it_is_cloned_and_pickled() -> None:
    model = TextClusters(2, random_state=5, settings={"ignore_case": True}).fit(
        texts(12)
    )
    used = model.report_.to_dict()["settings"]
    assert (used["k"], used["seed"], used["preparation"]["ignore_case"]) == (2, 5, True)
    copy = clone(model)
    assert copy.get_params() == model.get_params() and is_clusterer(copy)
    with pytest.raises(NotFittedError):
        copy.predict(NEW)
    thawed = pickle.loads(pickle.dumps(model))
    assert thawed.labels_.tolist() == model.labels_.tolist()
    assert thawed.predict(NEW).tolist() == model.predict(NEW).tolist()


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_estimator_cloneable,
        estimator_checks.check_estimator_repr,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_set_params,
    ],
)
def test_scikit_learns_checks_that_need_no_numbers(check: Any) -> None:
    check("TextClusters", TextClusters())


def test_in_a_pipeline_and_a_search() -> None:
    df = pd.DataFrame({"answer": texts(24), "truth": [0, 1, 2] * 8})
    pipeline = make_pipeline(
        FunctionTransformer(lambda it: it["answer"]), TextClusters()
    )
    assert pipeline.fit_predict(df).tolist() == list(df["truth"])
    grid = {"textclusters__n_clusters": [2, 3]}
    search = GridSearchCV(pipeline, grid, scoring="adjusted_rand_score", cv=2)
    search.fit(df, df["truth"])
    assert search.best_params_ == {"textclusters__n_clusters": 3}
    assert search.best_score_ == 1
