//! The article's experiments, rerun. docs/article.md is written from what this prints.

use textkin_cluster::{agreement, compare};

use super::*;

fn show(measure: &str, published: &str, ours: impl AsRef<str>) {
    println!("{measure:<58} published {published:<15} ours {}", ours.as_ref());
}

fn range(values: impl IntoIterator<Item = f64>) -> String {
    let (least, most) = values
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    format!("{least:.3} to {most:.3}")
}

fn fleiss(report: &Value) -> String {
    format!("{:.3}", report["agreement"]["fleiss"].as_f64().unwrap())
}

fn six_clusters(ignoring_case: bool) {
    let report = paper600(ignoring_case, "--k 6");
    show("k = 6: each method's kappa with language", "1", range(kappas_with_language(&report)));
    show("k = 6: Fleiss' kappa", "1", fleiss(&report));
    let full = kappas_with_language(&paper600(ignoring_case, "--k 6 --graph full"))[3];
    show("k = 6: spectral on the article's full graph", "1", format!("{full:.3}"));
    assert!(kappas_with_language(&report).iter().all(|&kappa| kappa >= 0.98));
}

fn twelve_clusters(ignoring_case: bool) {
    let report = paper600(ignoring_case, "--k 12");
    show("k = 12: documents among another language", "none", format!("{:?}", strays(&report)));
    show("k = 12: Fleiss' kappa", "0.61", fleiss(&report));
    let cohen = list(&report["agreement"]["cohen"])
        .iter()
        .enumerate()
        .flat_map(|(row, cells)| &list(cells)[..row]);
    show(
        "k = 12: Cohen's kappas",
        "0.50 to 0.73",
        range(cohen.map(|kappa| kappa.as_f64().unwrap())),
    );
    let mut counts = vec![[0; 6]; list(&report["clusterings"][4]["exemplars"]).len()];
    let affinity = labels(&report["clusterings"][4]);
    affinity
        .into_iter()
        .zip(languages(&report))
        .for_each(|(cluster, language)| counts[cluster][language] += 1);
    let led_by = |language: usize| {
        counts
            .iter()
            .filter(|cluster| 2 * cluster[language] > cluster.iter().sum::<usize>())
            .count()
    };
    show(
        "k = 12: affinity propagation's clusters per language",
        "2 each",
        format!("{:?}", [0, 1, 2, 3, 4, 5].map(led_by)),
    );
}

fn groups(ignoring_case: bool) {
    let groups = &paper600(ignoring_case, "--k 12 --group-by language --group-k 6")["groups"];
    let figure = |across: &str, method: &str| {
        let row = list(&groups[across]).iter().find(|row| row["method"] == method).unwrap();
        let [kappa, chance] =
            [&row["fleiss"], &row["fleiss_chance"]["mean"]].map(|it| it.as_f64().unwrap());
        format!("{kappa:.2} ({chance:.2} by chance)")
    };
    show(
        "k = 12: affinity propagation across languages",
        "0.89",
        figure("across_together", "affinity-propagation"),
    );
    show("each language, k = 6: Fleiss' kappa in English", "0.53", fleiss(&groups["groups"][1]));
    let published = [("affinity-propagation", "0.58"), ("relational-neural-gas", "0.35")];
    let unstable =
        ["median-k-means", "median-neural-gas", "spectral"].map(|method| (method, "unstable"));
    for (method, published) in published.into_iter().chain(unstable) {
        show(
            &format!("each language, k = 6: {method} across them"),
            published,
            figure("across_alone", method),
        );
    }
}

fn categories(ignoring_case: bool) {
    let rows = read_labelled("paper600");
    let (mut kappas, mut chance) = (Vec::new(), Vec::new());
    for language in ["de", "en", "es", "fi", "fr", "nl"] {
        let flag = if ignoring_case { "--ignore-case" } else { "" };
        let report = desk()
            .analyze(&format!("c/paper600/{language} --distance ncd --keep all --k 6 {flag}"));
        let category =
            |name: &str| &rows.iter().find(|(row, _)| row[0].ends_with(name)).unwrap().0[3];
        let known: Vec<&String> = names(&report["documents"]).into_iter().map(category).collect();
        let first_places: Vec<usize> =
            known.iter().map(|one| known.iter().position(|other| other == one).unwrap()).collect();
        for method in list(&report["clusterings"]) {
            let kappa =
                compare(&textkin_cluster::renumbered(&first_places), &labels(method), 1).kappa;
            kappas.extend(kappa.value);
            chance.extend(kappa.chance_mean);
        }
    }
    show(
        "each language, k = 6: kappa with the categories",
        "not found",
        format!("{} ({} by chance)", range(kappas), range(chance)),
    );
}

fn series(distance: &str) {
    let report = desk().analyze(&format!("c/sotu37 --k 2 --series --distance {distance}"));
    let boundary = report["series"]["boundary"].as_u64().unwrap();
    show(
        "k = 2: the first phase ends after",
        "about 17",
        format!("{boundary} (p = {})", report["series"]["p_value"]),
    );
    let mut solutions: Vec<Vec<usize>> = list(&report["clusterings"]).iter().map(labels).collect();
    let phases: Vec<usize> = (0..37).map(|place| usize::from(place >= 17)).collect();
    let with_phases: Vec<f64> =
        solutions.iter().map(|found| matched_cohen_kappa(&phases, found).unwrap()).collect();
    show(
        "k = 2: each method's kappa with the two phases",
        "all but spectral",
        format!("{with_phases:.2?}"),
    );
    show("k = 2: Fleiss' kappa of all five", "not given", fleiss(&report));
    solutions.remove(3);
    show(
        "k = 2: Fleiss' kappa without spectral",
        "0.77",
        format!("{:.3}", agreement(&solutions, 1).fleiss.value.unwrap()),
    );
    show(
        "k = 2: warned that the clusters follow length",
        "not given",
        warns(&report, "follow length").to_string(),
    );
    assert!(boundary.abs_diff(17) <= 1);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn article() {
    for (ignoring_case, title) in [(false, "as they are"), (true, "ignoring case")] {
        println!("\n600 EU documents, {title}");
        six_clusters(ignoring_case);
        twelve_clusters(ignoring_case);
        groups(ignoring_case);
        categories(ignoring_case);
    }
    for distance in ["ncd", "corrected"] {
        println!("\n37 yearly addresses, distance {distance}");
        series(distance);
    }
}
