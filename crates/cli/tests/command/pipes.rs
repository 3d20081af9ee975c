//! Standard input, and a row of results for each of its rows.

use std::fs::File;

use crate::common::{Desk, TEXTKIN};
use crate::text;

/// Each row's language. The first, one in the middle and the last two are empty.
fn languages() -> Vec<Option<u64>> {
    (0..16).map(|row| (![0, 7, 14, 15].contains(&row)).then_some(row % 2)).collect()
}

fn rows(spell: impl Fn(u64, Option<String>) -> String) -> String {
    (0..).zip(languages()).map(|(row, it)| spell(row, it.map(|it| text(it, row))) + "\n").collect()
}

fn piped(desk: &Desk, line: &str, input: impl AsRef<[u8]>) -> String {
    let input = File::open(desk.write("input", input).path("input")).unwrap();
    let ran = desk.program(TEXTKIN).args(line.split(' ')).stdin(input).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

#[track_caller]
fn assert_beside_the_rows(sheet: &str) {
    assert!(sheet.starts_with("name,cluster,"), "{sheet}");
    let clusters = Vec::from_iter(sheet.lines().skip(1).map(|it| it.split(',').nth(1).unwrap()));
    let expected = languages().into_iter().map(|it| it.map_or("", |it| clusters[2 - it as usize]));
    assert_eq!(clusters, Vec::from_iter(expected));
    assert!(clusters[1] != clusters[2] && !clusters[1].is_empty() && !clusters[2].is_empty());
}

#[test]
fn every_row_of_any_sheet_gets_a_row_in_its_place() {
    let json = rows(|_, text| serde_json::json!({ "text": text }).to_string());
    let in_utf_16 = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let named_backwards = rows(|row, text| format!("n{};{}", 99 - row, text.unwrap_or_default()));
    let inputs: [Vec<u8>; 6] = [
        format!("text\n{}", rows(|_, text| format!("\"{}\"", text.unwrap_or_default()))).into(),
        format!("id;text\n{named_backwards}\n\n").replace('\n', "\r\n").into(),
        format!("wave\ttext\n{}", rows(|_, it| it.map_or("\t".into(), |it| format!("1\t{it}"))))
            .into(),
        format!("[{}]", json.trim().replace('\n', ",")).into(),
        json.into(),
        in_utf_16,
    ];
    for input in inputs {
        assert_beside_the_rows(&piped(&Desk::new(), "analyze - --format csv", input));
    }
}

#[test]
fn a_pipe_gives_what_its_file_gives_and_a_saved_analysis_keeps_the_rows() {
    let desk = Desk::new();
    let sheet = format!("text\n{}", rows(|_, text| format!("\"{}\"", text.unwrap_or_default())));
    let from_file = desk.write("stdin.csv", &sheet).run("analyze stdin.csv --format json").out;
    assert_eq!(piped(&desk, "analyze - --json --save s.textkin", sheet), from_file);
    let saved = std::fs::read(desk.path("s.textkin")).unwrap();
    assert_beside_the_rows(&piped(&desk, "analyze - --format csv", saved));
}

#[test]
fn what_a_pipe_cannot_do_is_said() {
    let desk = Desk::new();
    desk.refuses("analyze -", "It has no text");
    desk.refuses("analyze - --labels -", "only once");
    desk.refuses("analyze - --format csv --json", "cannot be used with");
    desk.write("a.txt", text(0, 0)).write("b.txt", text(1, 0));
    desk.refuses("analyze a.txt b.txt --format csv", "no clusters");
}
