//! Files that come again: which replace what, and where typed labels go.

use textkin_collection::{DocId, File, Inputs, Intake, KnownCluster, Place, TYPED_COLUMN, Tag};
use textkin_corpus::Hints;

const RIVER: &str = "The river rose in the night, and by morning the lower meadow was a lake.";
const BREAD: &str = "Knead the dough for ten minutes, then leave it somewhere warm to prove.";
const TRAIN: &str = "Our train stood outside the junction for an hour with its lights off.";
const STARS: &str = "On a clear winter evening you can count six of the seven sisters.";

/// A path that starts with a folder came in that folder.
fn add(inputs: &mut Inputs, files: &[(&str, &str)]) {
    let mut intake = Intake::keeping_sources(inputs.files.clone());
    for &(path, text) in files {
        let (folder, name) =
            path.split_once('/').map_or((None, path), |(it, name)| (Some(it), name));
        let place = Place { folder: folder.map(Into::into), name: name.into() };
        intake.add(File { place, ..File::on_its_own(name, text.into()) }).unwrap();
    }
    intake.read_here().unwrap();
    intake.deliver(inputs).unwrap();
}

fn loaded(files: &[(&str, &str)]) -> Inputs {
    let mut inputs = Inputs::default();
    add(&mut inputs, files);
    inputs
}

fn ask(inputs: &mut Inputs, column: &str) {
    let mut intake = Intake::keeping_sources(Vec::new());
    intake.add_again(
        &inputs.files[0],
        Hints { text_column: Some(column.into()), ..Hints::default() },
    );
    intake.read_here().unwrap();
    intake.deliver(inputs).unwrap();
}

/// Each document's name, first word and typed label.
fn listed(inputs: &Inputs) -> Vec<String> {
    let described = inputs.documents.iter().map(|entry| {
        let word = entry.text.as_ref().unwrap().split(' ').next().unwrap();
        let typed = entry.labels.iter().find(|label| label.0 == TYPED_COLUMN);
        format!(
            "{}: {word}{}",
            entry.name,
            typed.map(|it| format!(" = {}", it.1)).unwrap_or_default()
        )
    });
    described.collect()
}

fn label(inputs: &mut Inputs, name: &str, value: &str) {
    inputs.set_label(&[name.to_owned()], TYPED_COLUMN, value);
}

#[test]
fn an_unrelated_namesake_is_kept_beside_and_each_can_be_corrected() {
    let mut inputs = loaded(&[("essay.txt", RIVER), ("other.txt", TRAIN)]);
    label(&mut inputs, "essay.txt", "Ann");
    add(&mut inputs, &[("essay.txt", BREAD)]);
    assert_eq!(
        (&inputs.set_apart[..], inputs.replaced.len()),
        (&["essay (2).txt".to_owned()][..], 0)
    );
    add(&mut inputs, &[("essay.txt", &format!("First {BREAD}"))]);
    add(&mut inputs, &[("essay.txt", &RIVER.replacen("The", "That", 1))]);
    assert_eq!(
        listed(&inputs),
        ["essay.txt: That = Ann", "essay (2).txt: First", "other.txt: Our"]
    );
}

#[test]
fn a_corrected_file_finds_its_subfolder_however_it_is_dropped() {
    for path in ["1.txt", "b/1.txt", "class/b/1.txt", "school/class/b/1.txt"] {
        let mut inputs = loaded(&[("class/a/1.txt", RIVER), ("class/b/1.txt", BREAD)]);
        label(&mut inputs, "b/1.txt", "Bo");
        add(&mut inputs, &[(path, &format!("First {BREAD}"))]);
        assert_eq!(listed(&inputs), ["a/1.txt: The", "b/1.txt: First = Bo"], "{path}");
    }
}

#[test]
fn a_subfolder_that_comes_again_brings_its_new_and_rewritten_files_home() {
    let mut inputs = loaded(&[
        ("class/b/1.txt", RIVER),
        ("class/b/2.txt", BREAD),
        ("class/b/3.txt", "To be written."),
    ]);
    add(
        &mut inputs,
        &[("b/1.txt", RIVER), ("b/2.txt", BREAD), ("b/3.txt", TRAIN), ("b/4.txt", STARS)],
    );
    assert_eq!(listed(&inputs), ["b/1.txt: The", "b/2.txt: Knead", "b/3.txt: Our", "b/4.txt: On"]);
}

#[test]
fn a_mended_file_leaves_the_list_of_those_left_out_in_any_format() {
    for (broken, mended) in [("scan.txt", "scan.txt"), ("scan.pdf", "scan.txt")] {
        let mut inputs = loaded(&[
            ("class/a/1.txt", RIVER),
            (&format!("class/b/{broken}"), ""),
            ("class/b/late.txt", ""),
        ]);
        add(&mut inputs, &[(mended, BREAD)]);
        assert_eq!(listed(&inputs), ["a/1.txt: The", "b/scan.txt: Knead"]);
        assert_eq!(
            Vec::from_iter(inputs.skipped.iter().map(|it| &it.skipped.name)),
            ["b/late.txt"]
        );
    }
}

fn survey(rows: &[[&str; 2]]) -> String {
    rows.iter().fold("Q1,Q2\n".to_owned(), |sheet, [first, second]| {
        format!("{sheet}\"{first}\",\"{second}\"\n")
    })
}

#[test]
fn a_label_stays_with_its_row_and_clusters_names_with_their_question() {
    let sheet = survey(&[[RIVER, ""], [BREAD, RIVER], [TRAIN, BREAD], ["", STARS]]);
    let mut inputs = loaded(&[("s.csv", &sheet)]);
    ask(&mut inputs, "Q1");
    label(&mut inputs, "s/row 2", "Ann");
    label(&mut inputs, "s/row 3", "Bo");
    let members: Vec<DocId> = inputs.documents.iter().map(|entry| entry.id).collect();
    let tag = Tag { name: "Mine".into(), ..Tag::numbered(0) };
    inputs.scheme = std::sync::Arc::new(vec![KnownCluster { tag, members }].into());
    let first = inputs.clone();

    ask(&mut inputs, "Q2");
    for _ in 0..2 {
        assert_eq!(listed(&inputs), ["s/row 3: The = Bo", "s/row 4: Knead", "s/row 5: On"]);
        assert!(inputs.scheme.clusters.is_empty());
        add(&mut inputs, &[("s.csv", &sheet)]);
        assert!(inputs.replaced.is_empty() && inputs.set_apart.is_empty());
    }
    ask(&mut inputs, "Q1");
    assert_eq!((listed(&inputs), &inputs.scheme), (listed(&first), &first.scheme));
}

#[test]
fn a_label_follows_its_answer_when_rows_are_put_in_sorted_or_corrected() {
    let sheet = |rows: &[&str]| {
        rows.iter().fold("answer\n".to_owned(), |sheet, row| format!("{sheet}\"{row}\"\n"))
    };
    let mut inputs = loaded(&[("s.csv", &sheet(&[RIVER, BREAD, TRAIN]))]);
    label(&mut inputs, "s/row 2", "Ann");
    label(&mut inputs, "s/row 3", "Bo");
    add(&mut inputs, &[("s.csv", &sheet(&[STARS, TRAIN, &format!("First {BREAD}"), RIVER]))]);
    assert_eq!(
        listed(&inputs),
        ["s/row 2: On", "s/row 3: Our", "s/row 4: First = Bo", "s/row 5: The = Ann"]
    );
}

#[test]
fn another_survey_or_sheet_of_labels_under_the_same_name_is_kept_too() {
    let sheet = |a: &str, b: &str| format!("answer\n\"{a}\"\n\"{b}\"\n");
    let mut inputs = loaded(&[("s.csv", &sheet(RIVER, BREAD))]);
    add(&mut inputs, &[("s.csv", &sheet(TRAIN, STARS))]);
    assert_eq!(
        listed(&inputs),
        ["s/row 2: The", "s/row 3: Knead", "s (2)/row 2: Our", "s (2)/row 3: On"]
    );
    let mut inputs =
        loaded(&[("1.txt", RIVER), ("2.txt", BREAD), ("labels.csv", "file,by\n1.txt,Ann\n")]);
    add(&mut inputs, &[("labels.csv", "file,by\n2.txt,Bo\n")]);
    add(&mut inputs, &[("labels.csv", "file,by\n1.txt,Cy\n")]);
    assert_eq!(Vec::from_iter(inputs.sheets.iter().map(|it| &it.sheet.rows[0][1])), ["Cy", "Bo"]);
}

#[test]
fn a_tables_typed_labels_follow_their_numbers() {
    let mut inputs = loaded(&[("t.csv", "x,y\n1.5,2.5\n3.5,4.5\n5.5,0.5\n")]);
    label(&mut inputs, "row 2", "odd");
    add(&mut inputs, &[("t.csv", "x,y\n9.5,9.5\n1.5,2.5\n3.5,4.5\n5.5,0.5\n")]);
    assert_eq!(inputs.table.unwrap().labels[0].values, [None, None, Some("odd".to_owned()), None]);
}

#[test]
fn a_saved_sheet_whose_folder_has_moved_is_one_file_with_one_record() {
    let sheet = format!("answer\n\"{RIVER}\"\n\"{BREAD}\"\n");
    let mut inputs = loaded(&[("before/s.csv", &sheet)]);
    inputs.documents.iter_mut().for_each(|entry| entry.was_saved = true);
    add(&mut inputs, &[("after/s.csv", &sheet)]);
    assert_eq!((listed(&inputs).len(), inputs.files.len()), (2, 1));
}
