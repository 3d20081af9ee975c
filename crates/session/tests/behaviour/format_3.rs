//! A file in format 3 keeps, without its texts, the answers that were read from them. It holds four
//! texts in each of three made-up languages; the first two share a passage, and the last has no label.

use textkin_collection::Coder;
use textkin_corpus::Cleanup;

use crate::common::*;

const TEXTLESS: &str = include_str!("../fixtures/format-3-textless.textkin");

#[test]
fn the_clusters_the_attribution_and_the_shared_text_open_without_the_texts() {
    let session = finished(open(TEXTLESS).unwrap());
    let report = session.report().unwrap();
    assert_eq!(clusters(&session), [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
    assert_eq!(report.tag(2).name, "Last");
    assert_eq!(report.settings.preparation.switched_off, [Cleanup::Capitals].into());

    let labels = report.answers.labels.ready().unwrap();
    let (attribution, answers) = labels.answers().unwrap();
    assert_eq!(labels.labels[0].classes[answers[0].candidates[0].class], "w2");
    assert_eq!(
        attribution.judged_by,
        textkin_studies::questions::labels::JudgedBy::CompressionAndStyle
    );

    let pair = &report.answers.pairs.ready().unwrap().found().unwrap().pairs[0];
    assert_eq!((pair.texts, pair.longest), ([0, 1], 50));
}

/// The page saved 30 answers in three made-up languages, which take turns. The first two clusters were
/// merged, the last answer was set aside, and three later answers were coded by the scheme, the last
/// of them as “Other”.
const SCHEME: &str = include_str!("../fixtures/format-3-scheme.textkin");

#[test]
fn an_edited_scheme_opens_with_its_names_its_notes_and_who_coded_what() {
    let session = finished(open(SCHEME).unwrap());
    let report = session.report().unwrap();
    let mut expected = ["1 Fees", "1 Fees", "3"].repeat(11);
    (expected[29], expected[32]) = ("4 Other", "4 Other");
    let tags = clusters(&session).iter().map(|&it| report.tag(it).to_string()).collect::<Vec<_>>();
    assert_eq!(tags, expected);
    assert_eq!(report.tag(1).note, "Lost or stolen");
    assert!(report.settings.ignored_words.iter().eq(["please"]));

    let solution = report.solution.ready().unwrap();
    assert_eq!(solution.coder_of(29), Some(Coder::Person));
    assert!(matches!(solution.coder_of(30), Some(Coder::Prediction(Some(_)))));
}
