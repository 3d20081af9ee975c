//! Checks against values computed by scikit-learn, SciPy, statsmodels and R.

mod common;

use std::path::Path;

use common::{assert_close, run, run_on_table, table};
use serde::de::DeserializeOwned;
use serde_json::Value;
use textkin_cluster::*;

const SETS: [&str; 4] = ["udhr", "federalist", "sotu37", "subset48"];

fn read(path: &str) -> String {
    let root =
        std::env::var("TEXTKIN_CORPORA").expect("TEXTKIN_CORPORA must name the corpora's folder");
    std::fs::read_to_string(Path::new(&root).join("reference").join(path)).unwrap()
}

fn reference(name: &str) -> Value {
    serde_json::from_str(&read(&format!("clustering/{name}.json"))).unwrap()
}

fn get<T: DeserializeOwned>(value: &Value, key: &str) -> T {
    serde_json::from_value(value[key].clone()).unwrap()
}

fn ncd(set: &str) -> DistanceMatrix {
    let text = read(&format!("liblzma/{set}.ncd.csv"));
    let rows: Vec<Vec<&str>> =
        text.lines().skip(1).map(|line| line.split(',').skip(1).collect()).collect();
    DistanceMatrix::from_fn(rows.len(), |i, j| rows[i][j].parse().unwrap()).unwrap()
}

fn iris() -> (Points, Value) {
    let expected = reference("vectors");
    (Points::from_rows(&get::<Vec<Vec<f64>>>(&expected, "data")).unwrap(), expected)
}

#[track_caller]
fn assert_all_close(what: &str, found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let worst = found.iter().zip(expected).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!("{what}: greatest difference {worst:.1e}");
    found.iter().zip(expected).for_each(|(&a, &b)| assert_close(a, b, tolerance));
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn agreement_indices() {
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for case in get::<Vec<Value>>(&reference("kappa"), "tables") {
        let labels: Vec<Vec<usize>> = get(&case, "labels");
        found.push(fleiss_kappa(&labels).unwrap());
        expected.push(get(&case, "fleiss_kappa"));
        for pair in get::<Vec<Value>>(&case, "pairs") {
            let [a, b] = ["a", "b"].map(|key| &labels[get::<usize>(&pair, key)]);
            found.extend([
                cohen_kappa(a, b).unwrap(),
                adjusted_rand(a, b),
                normalised_mutual_information(a, b),
            ]);
            expected
                .extend(["cohen_kappa", "adjusted_rand", "nmi"].map(|key| get::<f64>(&pair, key)));
        }
    }
    assert_all_close("kappas, adjusted Rand and NMI", &found, &expected, 1e-12);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn eigenvalues_and_linkage_heights() {
    for set in SETS {
        let distances = ncd(set);
        let mut heights: Vec<f64> = average_linkage(&distances).nodes[distances.len()..]
            .iter()
            .map(|node| node.height)
            .collect();
        heights.sort_by(f64::total_cmp);
        for (key, found) in [
            ("mds_top_eigenvalues", mds(&distances, 5).eigenvalues),
            ("average_linkage_heights", heights),
        ] {
            assert_all_close(
                &format!("{set} {key}"),
                &found,
                &get::<Vec<f64>>(&reference(set), key),
                1e-6,
            );
        }
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn median_costs_and_silhouettes() {
    for set in SETS {
        let distances = ncd(set);
        let mut worst: f64 = 0.0;
        for best in get::<Vec<Value>>(&reference(set), "kmedoids_best") {
            let widths = silhouettes(&distances, &get::<Vec<usize>>(&best, "labels"));
            assert_close(
                widths.iter().sum::<f64>() / widths.len() as f64,
                get(&best, "silhouette_mean"),
                1e-6,
            );
            for method in [Method::MedianKMeans, Method::MedianNeuralGas] {
                for seed in 1..=5 {
                    let cost = run(method, &distances, get(&best, "k"), seed).cost;
                    worst = worst.max(cost / get::<f64>(&best, "total_cost") - 1.0);
                }
            }
        }
        println!("{set}: median costs at most {:.2}% above the best", 100.0 * worst);
        assert!(worst <= 0.01);
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn iris_inertia() {
    let (points, expected) = iris();
    let ratio = |best: &Value| {
        run_on_table(Method::KMeans, &points, get(best, "k"), 1).cost / get::<f64>(best, "inertia")
    };
    let ratios: Vec<f64> = get::<Vec<Value>>(&expected, "kmeans").iter().map(ratio).collect();
    assert_all_close("inertia, as a ratio", &ratios, &[1.0; 8], 1e-3);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn iris_mixtures() {
    let (points, expected) = iris();
    for best in get::<Vec<Value>>(&expected, "gaussian_mixture") {
        let k = get(&best, "k");
        let found = run_on_table(Method::GaussianMixture, &points, k, 1);
        let gain = -found.cost - get::<f64>(&best, "log_likelihood");
        println!("k = {k}: log-likelihood {:.3}, {gain:+.3} on scikit-learn's", -found.cost);
        // At k = 4 scikit-learn's value is only a local optimum.
        assert!(gain > -0.01 && (k == 4 || gain < 0.01));
        assert_close(found.bic.unwrap() + 2.0 * gain, get(&best, "bic"), 1e-6);
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn iris_sparse_weights() {
    let (points, expected) = iris();
    let points = points.standardised();
    for case in get::<Vec<Value>>(&expected, "sparse_kmeans") {
        let tuning = Tuning { weight_bound: get(&case, "wbounds"), ..Tuning::default() };
        let found =
            Method::SparseKMeans.run(&table(&points, &points.distances()), 3, 1, &tuning).unwrap();
        assert_all_close(
            "sparse weights",
            &found.weights.unwrap(),
            &get::<Vec<f64>>(&case, "weights"),
            1e-3,
        );
        assert_eq!(found.labels, renumbered(&get::<Vec<usize>>(&case, "labels")));
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn iris_has_no_collapsed_mixture() {
    let (points, _) = iris();
    for seed in 1..=5 {
        let curve = Criterion::MixtureBic.evaluate(&table(&points, &points.distances()), 15, seed);
        // scikit-learn's least BIC is 574.02, at k = 2.
        assert!(curve.points.iter().all(|point| point.value > 574.0), "{curve:?}");
    }
}
