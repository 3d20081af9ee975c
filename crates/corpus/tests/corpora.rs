//! Checks on real files, which are found through `TEXTKIN_CORPORA`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use textkin_corpus::{
    Cleanup, Document, Item, Preparation, Source, labels_from_folders, prepare, read,
};

fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("TEXTKIN_CORPORA").expect("TEXTKIN_CORPORA is not set"))
        .join("corpora")
        .join(name)
}

fn read_fully(source: Source) -> Vec<Item> {
    let unpack = |item| match item {
        Item::Entry(entry) => read_fully(entry),
        other => vec![other],
    };
    read(source).into_iter().flat_map(unpack).collect()
}

fn read_path(path: &Path, name: &str) -> Vec<Item> {
    if path.is_file() {
        return read_fully(Source::new(name.trim_start_matches('/'), fs::read(path).unwrap()));
    }
    let mut children: Vec<_> =
        fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    children.sort();
    children
        .iter()
        .flat_map(|child| read_path(&path.join(child), &format!("{name}/{}", child.display())))
        .collect()
}

fn documents(items: &[Item]) -> Vec<Document> {
    let document = |item: &Item| match item {
        Item::Document(document) => Some(document.clone()),
        _ => None,
    };
    items.iter().filter_map(document).collect()
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn wild_files_have_their_expected_outcome() {
    let folder = corpus("wild");
    let mut checked = 0;
    for row in csv::Reader::from_path(folder.join("expected.csv")).unwrap().records() {
        let row = row.unwrap();
        let (name, outcome, phrase) = (&row[0], &row[1], &row[2]);
        let items = read_path(&folder.join(name), name);
        if outcome == "refuse" {
            let [Item::Skipped(skipped)] = &items[..] else { panic!("{name} was not refused") };
            println!("{skipped}");
        } else {
            let documents = documents(&items);
            let folded = |document: &Document| {
                document.text.split_whitespace().collect::<Vec<_>>().join(" ")
            };
            assert!(documents.iter().any(|document| folded(document).contains(phrase)), "{name}");
            let count = match name {
                "mac-folder.zip" => 2,
                "inaugural-addresses.csv" => 5,
                "dail-speeches.tsv" => 33,
                _ => 1,
            };
            assert_eq!((documents.len(), items.len()), (count, count), "{name}");
        }
        checked += 1;
    }
    println!("{checked} files have their expected outcome");
    assert!(checked >= 27);
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn prose_corpora_are_fully_labelled_and_raise_no_false_alarm() {
    for (name, count) in [("paper600", 600), ("sotu37", 37), ("federalist", 85), ("udhr", 40)] {
        let items = read_path(&corpus(name), "");
        let documents = documents(&items);
        assert_eq!((documents.len(), items.len()), (count, count + 1), "{name}");
        let names: Vec<&str> = documents.iter().map(|document| &*document.name).collect();
        let Some(Item::Labels(sheet)) = items.iter().find(|item| matches!(item, Item::Labels(_)))
        else {
            panic!("{name} has no labels")
        };
        let labels = sheet.assign(&names);
        assert!(labels.documents_without_row.is_empty() && labels.rows_without_document.is_empty());

        let survey = prepare(&documents, &Preparation::default()).survey;
        assert!(
            survey.speakers.is_empty()
                && !survey.traits.has_timestamps
                && survey.traits.boilerplate.is_none(),
            "{name}"
        );
        if name == "paper600" {
            assert_eq!(labels_from_folders(&names).unwrap().values, labels.columns[0].values);
        }
    }
}

#[test]
#[ignore = "needs the corpora: cargo xtask corpora"]
fn sound_corpora_are_left_as_they_are() {
    let names = "answers-ab bbc brown counselling federalist intents news-sw novels-en paper600 \
        plays-ru poems-zh posts questions reporters sentences-ar sotu37 udhr writers-ja \
        large/banking.csv large/newsgroups.csv large/titles.csv";
    for name in names.split(' ') {
        let documents = documents(&read_path(&corpus(name), name));
        assert!(documents.len() > 30, "{name}");
        for done in prepare(&documents, &Preparation::default()).survey.traits.cleanups {
            println!(
                "{name}: {} in {} of {}",
                done.cleanup.id(),
                done.documents.len(),
                documents.len()
            );
            // Some of them do hold a few texts in capitals, and pasted logs and code.
            assert!(!matches!(done.cleanup, Cleanup::Template | Cleanup::NonAnswers), "{name}");
            assert!(done.documents.len() * 50 <= documents.len(), "{name}");
        }
    }
}
