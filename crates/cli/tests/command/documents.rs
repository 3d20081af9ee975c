//! Documents as people really have them.

use std::io::{Cursor, Write};

use crate::common::*;
use crate::{text, three_languages, words};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// One page without text.
fn pdf(more_in_trailer: &str) -> String {
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>",
    ];
    let (mut body, mut offsets) = ("%PDF-1.4\n".to_owned(), String::new());
    for (number, object) in (1..).zip(objects) {
        offsets += &format!("{:010} 00000 n \n", body.len());
        body += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let start = body.len();
    format!(
        "{body}xref\n0 4\n0000000000 65535 f \n{offsets}trailer\n<</Size 4/Root 1 0 R{more_in_trailer}>>\nstartxref\n{start}\n%%EOF\n"
    )
}

#[test]
fn two_documents_are_needed_and_get_only_their_distance() {
    let desk = Desk::new();
    desk.write("t/.DS_Store", "x").refuses("analyze t", "two");
    desk.write("t/a.txt", text(0, 0)).refuses("analyze t", "two");
    desk.refuses("analyze t nowhere", "nowhere: There is no such file");
    let report = desk.write("t/b.txt", text(0, 1)).analyze("t");
    assert!(report["k"].is_null() && report["agreement"]["fleiss"].is_null());
    let distance = matrix(&desk.run("distances t").out).1[0][1];
    assert!(desk.run("analyze t").out.contains(&format!("a.txt and b.txt is {distance:.3}")));
}

#[test]
fn what_cannot_be_read_is_named_and_clutter_is_not() {
    let desk = three_languages(2);
    for clutter in [".DS_Store", "Thumbs.db", "__MACOSX/x.txt", "._x", "~$x.docx", ".git/config"] {
        desk.write(&format!("t/{clutter}"), text(0, 9));
    }
    let key = "0123456789abcdef".repeat(4);
    let locked =
        pdf(&format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"));
    let (scan, archive) = (pdf(""), zipped(&[("x.txt", "words")]));
    let unusable: [(&str, &[u8], &str); 7] = [
        ("blank.txt", b" \r\n\t", "no text"),
        ("broken.zip", &archive[..40], "damaged"),
        ("empty.txt", b"", "no text"),
        ("locked.pdf", locked.as_bytes(), "password"),
        ("mark.txt", b"\xef\xbb\xbf", "no text"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0", "text"),
        ("scan.pdf", scan.as_bytes(), "scan"),
    ];
    for (name, bytes, cause) in unusable {
        desk.write(&format!("t/{name}"), bytes);
        let ran = desk.run_with(["text", &format!("t/{name}")]);
        assert!(
            ran.status == Some(2) && ran.err.split_once(name).unwrap().1.contains(cause),
            "{ran:?}"
        );
    }
    let report = desk.analyze("t");
    assert_eq!(names(&report["documents"]).len(), 6);
    assert_eq!(names(&report["skipped"]), unusable.map(|file| file.0));
    assert_eq!(desk.run("analyze t").err.matches("Skipped: ").count(), 7);
}

#[test]
fn very_short_texts_run_with_a_warning() {
    let desk = Desk::new();
    for (number, line) in
        ["今天天气很好。", "明天会下雨吗？", "吾輩は猫である。", "just a few words"]
            .iter()
            .enumerate()
    {
        desk.write(&format!("t/{number}.txt"), line);
    }
    assert!(warns(&desk.analyze("t"), "noisy"));
}

#[test]
fn encodings_line_ends_and_accents_make_no_difference() {
    let clean = "Le café était déjà fermé à côté de la forêt.\nL'été, les élèves préfèrent la crème glacée.\n";
    let utf_16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = Desk::new();
    desk.write("t/0.txt", clean)
        .write("t/1.txt", utf_16)
        .write("t/2.txt", clean.replace('\n', "\r\n"));
    desk.write("t/3.txt", clean.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    desk.write("t/4.txt", clean.replace('é', "e\u{301}"));
    (0..5).for_each(|number| assert_eq!(desk.run(&format!("text t/{number}.txt")).out, clean));
    assert_eq!(matrix(&desk.run("distances t").out).1, [[0.0; 5]; 5]);
}

#[test]
fn duplicates_are_kept_reported_and_placed_together() {
    let report = three_languages(3).write("t/z.txt", text(0, 0)).analyze("t --k 7");
    assert!(warns(&report, "duplicates, kept and placed together: a/a0.txt and z.txt"));
    list(&report["clusterings"])
        .iter()
        .for_each(|method| assert_eq!(labels(method)[0], labels(method)[9]));
}

#[test]
fn capitals_that_are_kept_get_a_notice_whose_flag_mends_them() {
    let desk = three_languages(4);
    desk.write("t/a/a1.txt", text(0, 1).to_uppercase());
    assert!(desk.run("analyze t --k 3 --keep capitals").err.contains("Try --ignore-case."));
    let report = desk.analyze("t --k 3 --ignore-case");
    assert!(!warns(&report, "capitals"));
    assert_eq!(labels(&report["consensus"]), [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn documents_are_told_apart_by_path_counted_once_and_in_natural_order() {
    let desk = Desk::new();
    desk.write("p/x/s10.txt", text(0, 0))
        .write("p/x/s2.txt", text(0, 1))
        .write("q/x/s2.txt", text(0, 2));
    let named = |paths: &str| matrix(&desk.run(&format!("distances {paths}")).out).0;
    assert_eq!(named("p/x ./p/x/ p/x/s2.txt"), ["s2.txt", "s10.txt"]);
    assert_eq!(named("p/x/s10.txt p/x/s2.txt q/../p/x/s2.txt"), ["s2.txt", "s10.txt"]);
    assert_eq!(named("q/x/s2.txt p/x/s2.txt"), ["p/x/s2.txt", "q/x/s2.txt"]);
    for paths in [".", "q p", "q/x p/x"] {
        assert_eq!(named(paths), ["p/x/s2.txt", "p/x/s10.txt", "q/x/s2.txt"], "{paths}");
    }
    desk.write("z/en.zip", zipped(&[("1.txt", "one"), ("2.txt", "two")]))
        .write("z/de.zip", zipped(&[("1.txt", "eins")]));
    assert_eq!(named("z/en.zip"), ["1.txt", "2.txt"]);
    for paths in ["z", "z/en.zip z/de.zip"] {
        assert_eq!(named(paths), ["de/1.txt", "en/1.txt", "en/2.txt"], "{paths}");
    }
}

#[test]
fn awkward_names_stay_text() {
    let awkward =
        ["<b>&amp;.txt", "=1+1.txt", "a \"b\", (c);'d'.txt", "e\x1b[2J\x07.txt", "שלום.txt"];
    let texts: Vec<String> = (0..5).map(|number| text(number % 2, number)).collect();
    let mut files: Vec<(&str, &str)> =
        awkward.into_iter().zip(texts.iter().map(String::as_str)).collect();
    files.push(("\x1b[31mempty.txt", ""));
    let desk = Desk::new();
    let report = desk.write("t.zip", zipped(&files)).analyze("t.zip --k 2");
    assert!(awkward.iter().all(|name| names(&report["documents"]).contains(name)));

    let in_csv = matrix(&desk.run("distances t.zip").out).0;
    assert!(
        in_csv.iter().any(|name| name == awkward[2])
            && !in_csv.iter().any(|name| name.starts_with('='))
    );
    let ran = desk.run("analyze t.zip --k 2");
    assert!(ran.out.contains(r"e\u001b[2J\u0007.txt") && ran.err.contains(r"\u001b[31mempty.txt"));
    assert!(!(ran.out + &ran.err).contains(['\x1b', '\x07']));
}

#[test]
fn an_outsized_document_gets_a_warning_about_length() {
    let ran = three_languages(3)
        .write("t/long.txt", words(0, 50, 12_000))
        .run("analyze t --distance ncd");
    assert!(
        ran.err.contains("length alone sets apart long.txt")
            && ran.err.contains("--distance corrected")
    );
}

#[test]
fn the_window_spans_two_texts_of_five_megabytes() {
    // Not quite copies, since those are at 0 without being compressed.
    let long = words(0, 0, 640_000);
    let ran = Desk::new()
        .write("a.txt", &long)
        .write("b.txt", long + " end")
        .run("distances a.txt b.txt");
    assert!(matrix(&ran.out).1[0][1] < 0.02, "{}", ran.out);
}

#[test]
fn text_shows_the_clean_up() {
    let desk = Desk::new();
    desk.write("a.txt", "Ann: [00:01] Hello, THERE!\nBo: Well?\nAnn: It is 9.\nBo: Oh.\n");
    let flags = "--drop-speaker bo --drop-speaker-tags --strip-timestamps --ignore-case --ignore-punctuation --ignore-digits --ignore-layout";
    assert_eq!(desk.run(&format!("text a.txt {flags}")).out, "hello there it is\n");
    desk.write("labels.csv", "file,author\na.txt,Ann\n").refuses("text labels.csv", "no text");
}
