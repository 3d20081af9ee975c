//! Small files of many kinds, each with what must and must not be read from it.

use serde_json::Value;

use crate::common::{Desk, list};

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn every_case_is_read_as_expected() {
    check("cases");
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn every_further_case_is_read_as_expected() {
    check("more-cases");
}

fn check(folder: &str) {
    let folder = std::path::Path::new(&std::env::var_os("TEXTKIN_CORPORA").unwrap()).join(folder);
    let cases: Value =
        std::fs::read_to_string(folder.join("expected.json")).unwrap().parse().unwrap();
    for case in list(&cases) {
        let strings = |key: &str| list(&case[key]).iter().map(|it| it.as_str().unwrap());
        let path = folder.join(case["file"].as_str().unwrap());
        let command: &[&str] =
            if case["documents"].is_null() { &["text"] } else { &["analyze", "--json"] };
        let ran = Desk::new()
            .run_with(command.iter().copied().chain(strings("flags")).chain(path.to_str()));
        assert_eq!(ran.status, Some(0), "{path:?}: {}", ran.err);
        if let Some(count) = case["documents"].as_u64() {
            assert_eq!(
                list(&ran.out.parse::<Value>().unwrap()["documents"]).len() as u64,
                count,
                "{path:?}"
            );
        }
        let text = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
        for (key, times) in [("once", 1), ("never", 0)] {
            strings(key).for_each(|phrase| {
                assert_eq!(text.matches(phrase).count(), times, "{path:?}: {phrase} in {text}")
            });
        }
    }
}
