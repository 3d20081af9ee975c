use textkin_corpus::{check_size, is_clutter, limits, natural_cmp};

use crate::fixtures::{assert_skipped, document, items, text};

#[test]
fn files_without_text_are_skipped() {
    for bytes in [&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b" \r\n\t\n", b"\xc2\xa0\n"] {
        assert_skipped("a.txt", bytes, "no text");
        assert_skipped("a.csv", bytes, "no text");
    }
}

#[test]
fn every_saving_of_a_text_is_the_same_document() {
    let clean = "Il était une fois un garçon.\n\nOù est-il allé ? À la forêt, près du château.";
    let marked = format!("\u{feff}{clean}");
    let savings: [Vec<u8>; 9] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.chars().map(|c| c as u8).collect(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace('é', "e\u{301}").into(),
        clean.replace('\n', " \t\n").into(),
        format!("\n{clean}\n\n\u{1a}").into(),
    ];
    for bytes in savings {
        assert_eq!(text("a.txt", bytes), clean);
    }
}

#[test]
fn the_encoding_is_reported() {
    assert_eq!(document("a.txt", b"un caf\xe9 tr\xe8s sucr\xe9").encoding.unwrap(), "windows-1252");
    assert_eq!(document("a.txt", b"\xff\xfea\0").encoding.unwrap(), "UTF-16LE");
}

#[test]
fn utf8_that_stops_inside_a_character_is_still_utf8() {
    assert_eq!(text("a.txt", &"déjà été".as_bytes()[..11]), "déjà ét\u{fffd}");
}

#[test]
fn very_short_texts_are_read() {
    for short in ["Yes.", "人人生而自由", "すべての人間は", "2\nroads diverged"] {
        assert_eq!(text("a.txt", short), short);
    }
}

#[test]
fn what_is_not_text_is_skipped_with_a_remedy() {
    assert_skipped("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", "picture");
    assert_skipped("a.txt", b"n\0o\0 \0m\0a\0r\0k\0", "save it as UTF-8");
    assert_skipped("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .docx");
    assert_skipped("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password");
    assert_skipped("a.docx", "plain words", "damaged");
    assert_skipped("a.tar.gz", b"\x1f\x8b", "Unpack");
}

#[test]
fn clutter_is_left_out_silently() {
    for path in [".DS_Store", "a/Thumbs.db", "__MACOSX/a.txt", "a/._x", "~$x.docx", ".git/config"] {
        assert!(is_clutter(path), "{path}");
        assert_eq!(items(path, "words"), []);
    }
    for path in ["a.txt", "./a.txt", "../a.txt", "a~b.txt", "v1.2/a.txt"] {
        assert!(!is_clutter(path), "{path}");
    }
}

#[test]
fn names_are_composed_and_otherwise_kept() {
    assert_eq!(document("fr/e\u{301}te\u{301}.txt", "x").name, "fr/été.txt");
    for name in ["<b>\"a\", (b)</b>.txt", "=1+1.txt", "שלום.txt"] {
        assert_eq!(document(name, "x").name, name);
    }
}

#[test]
fn names_sort_naturally() {
    let sorted = [
        "a/z.txt",
        "a.txt",
        "a 2.txt",
        "s02.txt",
        "s2.txt",
        "S10.txt",
        "s99999999999999999999999.txt",
    ];
    for (i, a) in sorted.iter().enumerate() {
        for (j, b) in sorted.iter().enumerate() {
            assert_eq!(natural_cmp(a, b), i.cmp(&j), "{a} {b}");
        }
    }
}

#[test]
fn limits_are_enforced() {
    assert!(check_size("a", limits::MAX_FILE_BYTES).is_ok());
    assert!(check_size("a", limits::MAX_FILE_BYTES + 1).unwrap_err().reason.contains("256 MB"));
    assert_skipped("a.txt", vec![b'a'; limits::MAX_TEXT_BYTES as usize + 1], "32 MB");
}
