//! The command never loses a user's file, and never mixes two analyses.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::*;
use crate::{text, three_languages};

impl Desk {
    fn contents(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn a_checkpoint_never_replaces_another_analysis() {
    let desk = three_languages(3);
    desk.write("numbers.csv", "x,y\n1.5,2\n3.5,5\n8.5,1\n");
    for (saving, running) in [("t/a t/b", "t/c"), ("t", "t/a"), ("--table numbers.csv", "t")] {
        desk.run(&format!("distances {saving} --save other.textkin"));
        let before = desk.contents("other.textkin");
        desk.refuses(&format!("analyze {running} --checkpoint other.textkin"), "of other texts");
        assert_eq!(desk.contents("other.textkin"), before);
    }
    desk.run("distances t --save same.textkin --with-texts");
    desk.write("t/a/new.txt", text(0, 9));
    assert!(desk.run("analyze t --checkpoint same.textkin").err.contains("Resuming"));
    assert!(desk.contents("same.textkin").contains(&text(1, 1)));
}

#[test]
fn a_checkpoint_cut_within_its_header_starts_again() {
    let desk = three_languages(2);
    let expected = desk.run("distances t --save whole.textkin").out;
    for length in [0, 5, 200] {
        desk.write("cut", &desk.contents("whole.textkin")[..length]);
        assert_eq!(desk.run("distances t --checkpoint cut").out, expected);
    }
}

#[test]
fn results_never_overwrite_an_input() {
    let (desk, table) = (Desk::new(), "x,y\n1.5,2\n3.5,5\n8.5,1\n");
    desk.write("out/matrix.csv", table).write("mine.csv", table).write("linked/other", "");
    symlink("../mine.csv", desk.path("linked/kappas.csv")).unwrap();
    desk.refuses("analyze --table out/matrix.csv --out out", "would be overwritten");
    desk.refuses("analyze ./out/../out/matrix.csv --out out/", "would be overwritten");
    desk.refuses("analyze --table mine.csv --out linked", "would be overwritten");
    desk.refuses(
        "analyze --table mine.csv --out out --save out/report.json",
        "would be overwritten",
    );
    desk.write("notes.textkin", "my notes")
        .refuses("analyze --table mine.csv --save notes.textkin", "it is kept");
    assert_eq!([desk.contents("out/matrix.csv"), desk.contents("mine.csv")], [table, table]);
}

#[test]
fn saving_in_place_keeps_the_texts_and_the_mode() {
    let desk = three_languages(2);
    desk.run("analyze t --save keep.textkin --with-texts");
    fs::set_permissions(desk.path("keep.textkin"), Permissions::from_mode(0o600)).unwrap();
    assert!(
        desk.run("analyze keep.textkin --k 2 --save keep.textkin")
            .err
            .contains("the texts in full")
    );
    assert!(desk.contents("keep.textkin").contains(&text(2, 1)));
    assert_eq!(desk.path("keep.textkin").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    desk.run("analyze keep.textkin --save bare.textkin");
    assert!(!desk.contents("bare.textkin").contains(&text(2, 1)));
}

#[test]
fn a_full_disk_leaves_the_old_file_whole_even_behind_links() {
    let desk = three_languages(2);
    desk.write("old/other", "").run("analyze t --out old --save old/s.textkin --with-texts");
    desk.write("out/other", "");
    symlink("old/s.textkin", desk.path("near")).unwrap();
    symlink("near", desk.path("far")).unwrap();
    symlink("../old/report.html", desk.path("out/report.html")).unwrap();
    let old = || (fs::read_dir(desk.path("old")).unwrap().count(), desk.contents("old/s.textkin"));
    let (before, report) = (old(), desk.contents("old/report.html"));
    for flags in ["--save old/s.textkin", "--save far", "--checkpoint far", "--out out"] {
        // Writing fails past 512 or 1,024 bytes, as on a full disk.
        let line = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" analyze t {flags}");
        let ran = desk.program("sh").args(["-c", &line, TEXTKIN]).output().unwrap();
        assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot be written"), "{flags}");
        assert_eq!((&old(), &desk.contents("old/report.html")), (&before, &report), "{flags}");
    }
}

#[test]
fn saving_through_a_link_keeps_the_link() {
    let desk = three_languages(1);
    desk.write("kept/other", "");
    symlink("kept/s.textkin", desk.path("link")).unwrap();
    for seed in [7, 8] {
        desk.run(&format!("analyze t --save link --seed {seed}"));
        assert!(desk.path("link").is_symlink());
        assert!(desk.contents("kept/s.textkin").contains(&format!("\"seed\":{seed}")));
    }
    symlink("round", desk.path("round")).unwrap();
    desk.refuses("analyze t --save round", "cannot be written");
    assert!(desk.run("distances t --save /dev/stdout").out.contains("\"seed\":1"));
}

#[test]
fn results_of_an_earlier_run_are_named() {
    let desk = three_languages(1);
    desk.write("out/timeline.svg", "")
        .write("out/neighbour-joining.nwk", "")
        .write("out/notes.txt", "");
    let said = desk.run("analyze t/a t/b --out out").err;
    assert!(said.contains("not from this run: neighbour-joining.nwk and timeline.svg."), "{said}");
}

#[test]
fn shards_with_different_settings_are_not_merged() {
    let desk = three_languages(2);
    desk.run("distances t --shard 1/2 --save 1.textkin");
    desk.run("distances t --shard 2/2 --save 2.textkin --distance corrected");
    desk.refuses("merge 1.textkin 2.textkin", "distance:ncd and distance:corrected");
    desk.refuses("merge 2.textkin 1.textkin", "distance:corrected and distance:ncd");
}

#[test]
fn an_edited_file_replaces_its_saved_version() {
    let desk = three_languages(2);
    desk.run("analyze t --save s.textkin");
    desk.write("t/a/a1.txt", text(2, 9));
    let report = desk.analyze("s.textkin t");
    assert!(warns(&report, "Replaced by the new version: a/a1.txt"));
    assert_eq!(report["consensus"], desk.analyze("t")["consensus"]);
}

#[test]
fn a_saved_analysis_in_an_archive_is_named() {
    let desk = three_languages(1);
    desk.run("analyze t --save s.textkin");
    let mut zip = zip::ZipWriter::new(fs::File::create(desk.path("t/old.zip")).unwrap());
    zip.start_file("s.textkin", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(desk.contents("s.textkin").as_bytes()).unwrap();
    zip.finish().unwrap();
    assert_eq!(names(&desk.analyze("t")["skipped"]), ["old/s.textkin"]);
}

#[test]
fn the_guess_at_the_names_in_an_archive_is_told() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in ["Jones.txt", "M\x7fller.txt"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(format!("An essay by {}.", &name[2..]).as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(4).position(|it| it == b"M\x7fll") {
        bytes[at + 1] = 0x81;
    }
    let report = Desk::new().write("a.zip", bytes).analyze("a.zip");
    assert_eq!(names(&report["documents"]), ["Jones.txt", "Müller.txt"]);
    assert!(warns(&report, "The names in a.zip are not in UTF-8"), "{report}");
}
