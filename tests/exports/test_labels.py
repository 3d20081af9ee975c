"""The clusters by label in SciPy and statsmodels, and two codings in scikit-learn."""

import random

import pandas
import pytest
from conftest import text
from scipy import stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import Table


@pytest.fixture(scope="module")
def survey():
    draws = random.Random(1)
    topics = [number % 3 for number in range(90)]
    codes = ["fees", "cards", "=app"]
    return pandas.DataFrame(
        {
            "id": [f"r{number:02}" for number in range(90)],
            "answer": [text(topic, number) for number, topic in enumerate(topics)],
            "region": [
                "north" if draws.random() < 0.2 + 0.3 * topic else "south"
                for topic in topics
            ],
            "date": [
                f"{2001 + number // 3}-0{1 + number % 2}-15" for number in range(90)
            ],
            "first": [codes[topic] for topic in topics],
            "second": [
                (draws.choice(codes) if draws.random() < 0.3 else codes[topic]).upper()
                for topic in topics
            ],
        }
    )


@pytest.fixture(scope="module")
def coded(analyse, survey, tmp_path_factory):
    path = tmp_path_factory.mktemp("survey") / "survey.csv"
    survey.to_csv(path, index=False)
    return analyse(path, "--k", 3)


def by_label(results, column):
    return next(it for it in results.report["by_label"] if it["column"] == column)


def test_the_test_of_a_label_is_scipys(coded, survey):
    found = by_label(coded, "region")
    table = pandas.crosstab(survey["region"], coded.report["consensus"]["labels"])
    assert found["values"] == list(table.index)
    assert found["counts"] == table.to_numpy().tolist()
    expected = stats.chi2_contingency(table, correction=False)
    assert found["chi_squared"] == pytest.approx(expected.statistic)
    assert found["p_value"] == pytest.approx(expected.pvalue)
    assert found["cramers_v"] == pytest.approx(stats.contingency.association(table))
    residuals = Table(table.to_numpy(), shift_zeros=False).standardized_resids
    assert found["residuals"] == pytest.approx(residuals)
    assert found["caution"] is None


def test_dates_fall_into_ranges_in_order_whose_small_cells_are_named(coded):
    found = by_label(coded, "date")
    assert 8 <= len(found["values"]) <= 12
    assert found["values"] == sorted(found["values"])
    assert found["values"][0].startswith("2001-01-15 to ")
    assert sum(map(sum, found["counts"])) == 90
    assert "small expected count" in found["caution"]


def test_the_sheet_has_every_cell_and_no_formula(coded):
    sheet = coded.sheet("clusters-by-label.csv")
    assert set(sheet.groupby("label")["count"].sum()) == {90}
    shares = sheet.groupby(["label", "value"])["share"].sum()
    assert list(shares) == pytest.approx([1] * len(shares), abs=1e-5)
    assert "'=app" in set(sheet["value"])


def test_two_codings_have_cohens_kappa_in_any_letter_case(coded, survey):
    (found,) = coded.report["codings"]
    first, second = survey["first"], survey["second"].str.lower()
    assert found["columns"] == ["first", "second"]
    assert found["kappa"] == pytest.approx(metrics.cohen_kappa_score(first, second))
    assert found["disagreements"] == list(survey.index[first != second])


def test_the_codebook_quotes_each_clusters_own_texts(coded, survey):
    book, labels = coded.sheet("codebook.csv"), coded.report["consensus"]["labels"]
    assert list(book["size"]) == [30] * 3
    for row in book.itertuples():
        place = next(at for at, name in enumerate(coded.names) if name == row.from_1)
        assert labels[place] == row.cluster - 1
        assert row.quotation_1.removesuffix("…") in survey["answer"][place]
        assert row.quotation_1 not in coded.text("report.html")
