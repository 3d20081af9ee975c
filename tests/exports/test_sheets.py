"""The CSV and PHYLIP files in pandas, and their figures in scikit-learn and statsmodels."""

import numpy
import pandas
import pytest
from conftest import AWKWARD, run, text
from sklearn import metrics
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa


def unmarked(cells):
    return [cell.removeprefix("'") for cell in cells]


def test_the_matrix_keeps_every_name(results):
    matrix = results.sheet("matrix.csv", index_col=0)
    assert unmarked(matrix.index) == unmarked(matrix.columns) == results.names
    assert sorted(results.names) == sorted(AWKWARD)
    values = matrix.to_numpy()
    assert (values == values.T).all() and not values.diagonal().any()
    for row, document in enumerate(results.report["documents"]):
        nearest = document["nearest"][0]
        assert numpy.argsort(values[row])[1] == nearest["document"]
        assert values[row, nearest["document"]] == pytest.approx(
            nearest["distance"], abs=1e-6
        )


@pytest.mark.parametrize("name", ["matrix.csv", "assignments.csv", "kappas.csv"])
def test_no_cell_is_a_formula(results, name):
    cells = results.sheet(name, header=None, dtype=str).stack().dropna()
    words = cells[pandas.to_numeric(cells, errors="coerce").isna()]
    assert words.str.startswith("'=").any()
    assert not words.str.match(r"[=+\-@]").any()


def test_phylip_has_one_word_for_each_name(results):
    matrix = results.sheet(
        "matrix.phy", sep=r"\s+", skiprows=1, header=None, index_col=0
    )
    assert int(results.text("matrix.phy").splitlines()[0]) == len(matrix)
    assert matrix.index.is_unique and "שלום_עולם.txt" in matrix.index
    assert (matrix.to_numpy() == results.matrix()).all()


def test_assignments_are_those_of_the_report(results):
    sheet, report = results.sheet("assignments.csv"), results.report
    assert unmarked(sheet["name"]) == results.names
    assert list(sheet["cluster"] - 1) == report["consensus"]["labels"]
    assert set(unmarked(sheet["label_<u>kind"])) == {"=cmd|x", "<i>ö</i>", 'a, "b"'}
    assert report["series"]["p_value"] > 0.05 and "phase" not in sheet
    assert sorted(sheet["cluster"][sheet["exemplar"]]) == sorted(set(sheet["cluster"]))
    methods = [clustering["method"] for clustering in report["clusterings"]]
    votes = sheet[methods].eq(sheet["cluster"], axis=0).mean(axis=1)
    assert list(sheet["vote_share"]) == pytest.approx(list(votes), abs=1e-6)
    expected = metrics.silhouette_samples(
        results.matrix(), sheet["cluster"], metric="precomputed"
    )
    assert list(sheet["silhouette"]) == pytest.approx(expected, abs=1e-4)


def test_the_kappas_follow_from_the_assignments(results):
    sheet, kappas = results.sheet("assignments.csv"), results.sheet("kappas.csv")
    methods = [clustering["method"] for clustering in results.report["clusterings"]]
    fleiss = fleiss_kappa(aggregate_raters(sheet[methods])[0])
    assert fleiss < 0.99
    assert kappas["kappa"][0] == pytest.approx(fleiss, abs=1e-6)
    pairs = kappas.query("study == 'methods' and statistic == 'cohen'")
    assert len(pairs) == 15
    for pair in pairs.itertuples():
        both = sheet[pair.first], sheet[pair.second]
        assert pair.adjusted_rand == pytest.approx(
            metrics.adjusted_rand_score(*both), abs=1e-6
        )
        assert pair.nmi == pytest.approx(
            metrics.normalized_mutual_info_score(*both), abs=1e-6
        )
    assert {"label", "within-group"} < set(kappas["study"])


def test_phases_are_numbered(analyse, tmp_path):
    for number in range(10):
        (tmp_path / f"{number}.txt").write_text(text(int(number >= 4), number))
    sheet = analyse(tmp_path, "--series").sheet("assignments.csv")
    assert list(sheet["phase"]) == [1] * 4 + [2] * 6


def test_a_sampled_run_places_and_marks_the_rest(analyse, texts):
    results = analyse(texts, "--k", 3, "--sample", 9)
    sheet = results.sheet("assignments.csv")
    assert sorted(sheet["approximate"]) == [False] * 9 + [True] * 3
    languages = [AWKWARD.index(name) % 3 for name in results.names]
    assert metrics.adjusted_rand_score(languages, sheet["cluster"]) == 1
    assert (sheet["spectral"] == sheet["cluster"]).all()
    assert metrics.adjusted_rand_score(sheet["label_<u>kind"], languages) == 1
    assert "approximate" in results.text("methods.txt")


def test_the_matrix_can_be_read_back(analyse, results):
    assert analyse("--matrix", results.folder / "matrix.csv").names == results.names


def test_tiny_distances_keep_their_digits(tmp_path):
    given = pandas.DataFrame(
        [[0, 1e-9, 3e-9], [1e-9, 0, 2e-9], [3e-9, 2e-9, 0]], list("abc"), list("abc")
    )
    given.to_csv(tmp_path / "in.csv")
    (tmp_path / "out.csv").write_text(run("distances", "--matrix", tmp_path / "in.csv"))
    written = pandas.read_csv(tmp_path / "out.csv", index_col=0)
    numpy.testing.assert_allclose(written, given, rtol=1e-6)
