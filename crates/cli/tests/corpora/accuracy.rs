//! Floors under the accuracy with no setting touched. Each is about 0.05 below today's figure.

use std::collections::HashMap;

use serde_json::Value;
use textkin_cluster::matched_cohen_kappa;

use crate::common::{labels, list, names};
use crate::{corpora, desk};

fn kappa<'a>(report: &'a Value, class_of: impl Fn(&'a str) -> &'a str) -> f64 {
    let mut numbers = HashMap::new();
    let number = |name| {
        let next = numbers.len();
        *numbers.entry(class_of(name)).or_insert(next)
    };
    let truth = Vec::from_iter(names(&report["documents"]).into_iter().map(number));
    matched_cohen_kappa(&truth, &labels(&report["consensus"])).unwrap()
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn authors_and_topics_are_found_in_long_texts_and_short_ones() {
    for (corpus, floor) in [("reporters", 0.85), ("posts", 0.37), ("intents", 0.68)] {
        let report = desk().analyze(&format!("c/{corpus}"));
        let found = kappa(&report, |name| name.rsplit('/').nth(1).unwrap());
        assert!(found >= floor, "{corpus}: {found}");
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn the_topics_of_ten_thousand_titles_are_found() {
    let mut sheet = csv::Reader::from_path(corpora().join("large/titles.csv")).unwrap();
    let rows = sheet.deserialize().map(Result::unwrap);
    let tags: HashMap<String, String> = rows.map(|[id, tag, _]: [String; 3]| (id, tag)).collect();
    let report = desk().analyze("c/large/titles.csv");
    let found = kappa(&report, |name| &tags[name.rsplit('/').next().unwrap()]);
    assert!(found >= 0.66, "{found}");
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn no_answer_in_its_own_words_stands_out() {
    let plain = desk().analyze("c/answers-ab");
    let names = names(&plain["documents"]);
    let sources = names.iter().filter(|name| name.ends_with("orig.txt"));
    let flags = String::from_iter(sources.map(|name| format!(" --source {name}")));
    for report in [&plain, &desk().analyze(&format!("c/answers-ab{flags}"))] {
        let found = ["shared_text", "from_sources"].into_iter().flat_map(|key| list(&report[key]));
        let places = found
            .filter(|it| it["stands_out"] == true)
            .flat_map(|it| [&it["documents"][0], &it["documents"][1], &it["document"]]);
        let named = Vec::from_iter(places.filter_map(Value::as_u64).map(|at| names[at as usize]));
        assert!(named.len() >= 12 && !named.iter().any(|it| it.ends_with("non.txt")), "{named:?}");
    }
}
