//! The library as a program uses it.

use textkin_analysis::{
    Analysis, Cleanup, Collection, Distance, File, Goal, Options, Order, Readers, Report, Row,
};

const TEXTS: [(&str, &str); 4] = [
    (".first.csv", "one, two, three: the quick brown fox jumps over the lazy dog"),
    ("s10", "ZWÖLF BOXKÄMPFER JAGEN VIKTOR QUER ÜBER DEN GROSSEN DEICH"),
    ("s2", "zwölf boxkämpfer jagen viktor quer über den grossen deich"),
    ("labels.txt", "four, five, six: the quick brown fox jumps over the lazy cat"),
];

fn collection<'a>(texts: impl Iterator<Item = &'a (&'a str, &'a str)>) -> Collection {
    let mut collection = Collection::new();
    for (name, text) in texts {
        collection.add_text(name, text);
    }
    collection
}

#[test]
fn a_text_is_a_text_whatever_its_name_and_order() {
    let report = collection(TEXTS.iter()).analyze(&Options::new()).unwrap();
    assert_eq!(report.names(), [".first.csv", "labels.txt", "s2", "s10"]);
    let reversed = collection(TEXTS.iter().rev()).analyze(&Options::new()).unwrap();
    assert!(report.to_json().contains("s10"));
    assert_eq!(report.to_json(), reversed.to_json());
}

#[test]
fn the_options_take_effect() {
    let texts = collection(TEXTS.iter());
    let as_they_are = Options::new().without_cleanups(Cleanup::ALL);
    let plain = texts.analyze(&as_they_are.k(3).distance(Distance::Ncd)).unwrap();
    let json: serde_json::Value = serde_json::from_str(&plain.to_json()).unwrap();
    assert_eq!((plain.k(), &json["k"]), (Some(3), &3.into()));
    assert!(plain.distance(2, 3) > 0.5);
    assert_eq!(texts.analyze(&Options::new().ignore_case(true)).unwrap().distance(2, 3), 0.0);
    // The corrected distance is shifted so that the closest pair is at 0.
    assert_eq!(
        texts.analyze(&Options::new().distance(Distance::Corrected)).unwrap().distance(0, 1),
        0.0
    );
}

#[test]
fn two_texts_get_a_distance_and_no_statistics() {
    let report =
        collection(TEXTS[..2].iter()).add_text("blank", " \n").analyze(&Options::new()).unwrap();
    assert_eq!((report.k(), report.labels(), report.kappa()), (None, None, None));
    assert_eq!(report.skipped().map(|(name, _)| name).collect::<Vec<_>>(), ["blank"]);
}

#[test]
fn an_error_names_its_cause() {
    let message = |texts: &Collection, options| texts.analyze(&options).unwrap_err().to_string();
    assert!(message(&Collection::new(), Options::new()).contains("two"));
    assert!(
        message(Collection::new().add_file("a.zip", b"PK"), Options::new()).contains("a.zip: ")
    );
    assert!(
        message(&collection(TEXTS.iter()), Options::new().k(9).without_cleanups(Cleanup::ALL))
            .contains("from 1 to 4")
    );
}

/// Eight texts, the first four in one made-up language and the rest in another.
fn series() -> Collection {
    let mut texts = Collection::new();
    for number in 0..8 {
        let letters = if number < 4 { "aeiklm" } else { "ourstz" };
        let letter = |at: usize| letters.as_bytes()[(at * at / (number + 2) + at / 7) % 6] as char;
        texts.add_text(
            &format!("{}/{number}.txt", number / 4),
            &(0..900).map(letter).collect::<String>(),
        );
    }
    texts
}

#[test]
fn studies_come_as_typed_results_on_any_number_of_threads() {
    let options = Options::new().k(2).series(Order::Name).group_by("folder");
    let mut stages = Vec::new();
    let mut analysis = Analysis::new(series(), &options, Goal::Report).unwrap().threads(3);
    let report = analysis.run(|progress| stages.push(progress.compressed.is_some())).unwrap();
    assert!(stages.contains(&true) && stages.contains(&false));
    assert_eq!(report.to_json(), series().analyze(&options).unwrap().to_json());
    assert_eq!(report.clusters()[1].members, [4, 5, 6, 7]);
    assert_eq!(report.series().unwrap().boundary, 4);
    assert_eq!(report.groups().unwrap().groups[0].members, [0, 1, 2, 3]);
    assert_eq!(report.label_matches()[0].confusion, [[4, 0], [0, 4]]);
    assert!(report.figures().all(|(stem, _)| Report::is_file_name(&format!("{stem}.svg"))));
}

#[test]
fn a_saved_analysis_is_opened_and_never_clustered_as_prose() {
    let mut analysis = Analysis::new(series(), &Options::new().k(3), Goal::Report).unwrap();
    let report = analysis.run(|_| {}).unwrap();
    let saved: String = analysis.save(true).collect();
    let mut reopened = Collection::new();
    reopened.add_file("old.textkin", saved.clone());
    assert_eq!(reopened.analyze(&reopened.options()).unwrap().to_json(), report.to_json());

    let mut beside = series();
    beside
        .add_files([File::new("old.txt", Ok(saved.into())).in_folder("f")], &Readers::new(1))
        .unwrap();
    let report = beside.analyze(&Options::new()).unwrap();
    assert!(
        report.skipped().any(|(name, why)| name == "old.txt" && why.contains("saved analysis"))
    );
}

#[cfg(unix)]
#[test]
fn a_reader_that_dies_costs_only_its_file() {
    let (mut texts, readers) =
        (series(), Readers::new(2).in_processes("sh", ["-c", "kill -ABRT $$"]));
    texts.add_files([File::new("deep.pdf", Ok(b"%PDF-".to_vec()))], &readers).unwrap();
    let report = texts.analyze(&Options::new()).unwrap();
    assert_eq!(report.names().len(), 8);
    assert!(report.skipped().any(|(name, why)| name == "deep.pdf" && why.contains("broke down")));
}

#[test]
fn results_follow_the_order_of_rows_and_not_of_names() {
    let texts = [("z", ""), ("y", TEXTS[0].1), ("x", TEXTS[2].1), ("w", TEXTS[3].1), ("v", " ")];
    let rows = Collection::of_rows(texts.map(|(name, text)| Row::new(name, text))).unwrap();
    let found = rows.analyze(&Options::new().k(2)).unwrap().rows();
    assert_eq!(
        Vec::from_iter(found.iter().map(|row| (&*row.name, row.cluster))),
        [("z", None), ("y", Some(0)), ("x", Some(1)), ("w", Some(0)), ("v", None)]
    );
}
