use textkin_corpus::{Hints, Item, Source};

use crate::fixtures::{assert_skipped, items, read_fully, with_hints, zip};

fn names(items: Vec<Item>) -> Vec<String> {
    let name = |item| match item {
        Item::Document(document) => document.name,
        Item::Labels(sheet) => format!("labels {}", sheet.name),
        Item::Skipped(skipped) => format!("skipped {}", skipped.name),
        other => panic!("{other:?}"),
    };
    items.into_iter().map(name).collect()
}

/// Overwrites a field of the first entry in the archive's directory.
fn patched(mut archive: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + offset..][..value.len()].copy_from_slice(value);
    archive
}

#[test]
fn a_zipped_folder_gives_the_names_of_the_folder() {
    let archive = zip(&[
        ("top/en/a.txt", "one"),
        ("top/de/a.txt", "eins"),
        ("top/empty.txt", ""),
        ("top/labels.csv", "file,kind\nen/a.txt,x"),
        ("top/.DS_Store", "x"),
        ("__MACOSX/top/._a.txt", "x"),
    ]);
    assert_eq!(
        names(items("x.zip", archive)),
        ["de/a.txt", "skipped empty.txt", "en/a.txt", "labels labels.csv"]
    );
    assert_eq!(
        names(items("x.zip", zip(&[("en/a.txt", "x"), ("de\\a.txt", "y")]))),
        ["de/a.txt", "en/a.txt"]
    );
}

#[test]
fn an_archive_among_others_is_a_folder() {
    let inner = zip(&[("en/a.txt", "one")]);
    assert_eq!(names(items("sets/en.zip", &inner)), ["sets/en/a.txt"]);
    assert_eq!(
        names(read_fully(Source::new("en.zip", inner.clone()).among_others())),
        ["en/a.txt"]
    );
    assert_eq!(names(items("all.zip", zip(&[("en.zip", inner)]))), ["en/a.txt"]);
}

#[test]
fn nesting_is_limited() {
    let nested =
        |depth| (1..depth).fold(zip(&[("a.txt", "x")]), |inner, _| zip(&[("z.zip", inner)]));
    assert_eq!(names(items("z.zip", nested(3))), ["z/z/a.txt"]);
    assert_skipped("z.zip", nested(4), "3 deep");
}

#[test]
fn broken_locked_and_oversized_archives_are_skipped() {
    let archive = || zip(&[("a.txt", "some words")]);
    assert_skipped("a.zip", &archive()[..40], "damaged");
    assert_skipped("a.zip", patched(archive(), 8, &[1]), "password");
    assert_skipped("a.zip", patched(archive(), 16, &[0; 4]), "damaged");
    assert_skipped("a.zip", patched(archive(), 24, &(1_u32 << 30).to_le_bytes()), "512 MB");
    assert_skipped("a.zip", patched(archive(), 24, &3_u32.to_le_bytes()), "damaged");
    assert_skipped("a.zip", zip(&[(".DS_Store", "x")]), "no files");
}

#[test]
fn utf8_names_need_no_flag() {
    let archive = patched(zip(&[("e\u{301}te\u{301}.txt", "x")]), 8, &[0, 0]);
    assert_eq!(names(items("a.zip", archive)), ["été.txt"]);
}

/// The bytes are from Python's codecs.
#[test]
fn names_from_windows_are_read_in_its_code_page_and_the_guess_is_noted() {
    for (name, bytes, code_page) in [
        ("Müller", &b"M\x81ller"[..], "cp850"),
        ("Résumé", b"R\x82sum\x82", "cp850"),
        ("García", b"Garc\xa1a", "cp850"),
        ("São João", b"S\xc6o Jo\xc6o", "cp850"),
        ("Søren", b"S\x9bren", "cp850"),
        ("Сочинение", b"\x91\xae\xe7\xa8\xad\xa5\xad\xa8\xa5", "IBM866"),
        ("ありがと", b"\x82\xa0\x82\xe8\x82\xaa\x82\xc6", "Shift_JIS"),
        ("我的作文", b"\xce\xd2\xb5\xc4\xd7\xf7\xce\xc4", "GBK"),
    ] {
        let blank = "#".repeat(bytes.len());
        let mut archive = zip(&[(&*format!("{blank}.txt"), "x")]);
        while let Some(at) = archive.windows(blank.len()).position(|it| it == blank.as_bytes()) {
            archive[at..][..bytes.len()].copy_from_slice(bytes);
        }
        assert_eq!(names(items("a.zip", &archive)), [format!("{name}.txt")]);
        let choices = with_hints("a.zip", archive, &Hints::default()).choices;
        assert_eq!(choices.guess_for_names.as_deref(), Some(code_page));
    }
    let choices = with_hints("a.zip", zip(&[("é.txt", "x")]), &Hints::default()).choices;
    assert_eq!(choices.guess_for_names, None);
}
