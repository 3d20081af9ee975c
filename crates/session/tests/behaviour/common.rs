//! Generated inputs, and ways to run and compare sessions.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_collection::{File, Inputs, Intake};
use textkin_session::saved::{Contents, Opening, link_contents, link_of, report_as_json};
use textkin_session::{Session, Status};
use textkin_telling::{Problem, Report};

pub fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Words drawn from the vocabulary of one made-up language.
pub fn text(language: u64, number: u64) -> String {
    let letters = &mut random(language);
    let mut word = |_| (0..7).map(|_| letters.random_range('a'..='z')).collect::<String>();
    let vocabulary: Vec<String> = (0..40).map(&mut word).collect();
    let draws = &mut random(1_000 * (language + 1) + number);
    (0..80)
        .map(|_| &*vocabulary[draws.random_range(0..40u32) as usize])
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn file(name: &str, content: &str) -> Vec<File> {
    vec![File::on_its_own(name, content.into())]
}

/// `each` texts in each of three languages, in the folders l0, l1 and l2.
pub fn texts(each: u64) -> Vec<File> {
    let one = |place: u64| {
        file(&format!("l{}/{}.txt", place / each, place % each), &text(place / each, place % each))
    };
    (0..3 * each).flat_map(one).collect()
}

/// Three tight groups of four rows.
pub fn table() -> Vec<File> {
    let row = |row: u32| {
        format!("r{row},{}.{},{}.{}\n", row / 4 * 10, row * 7 % 10, row / 4 % 2 * 10, row * 3 % 10)
    };
    file("table.csv", &format!("name,x,y\n{}", (0..12).map(row).collect::<String>()))
}

/// Two groups of three points on a line.
pub fn matrix() -> Vec<File> {
    let points = [0i32, 1, 3, 20, 22, 25];
    let row = |at: i32| {
        format!("p{at},{}\n", points.map(|other| (at - other).abs().to_string()).join(","))
    };
    file(
        "matrix.csv",
        &format!(",{}\n{}", points.map(|at| format!("p{at}")).join(","), points.map(row).concat()),
    )
}

pub fn add(inputs: &mut Inputs, files: Vec<File>) -> Result<(), Problem> {
    let mut intake = Intake::default();
    files.into_iter().try_for_each(|file| intake.add(file))?;
    intake.read_here()?;
    Ok(intake.deliver(inputs)?)
}

pub fn distance(report: &Report, a: usize, b: usize) -> f64 {
    report.between([a, b]).expect("both are in the sample")
}

pub fn clusters(session: &Session) -> &[usize] {
    &session.report().unwrap().solution.ready().unwrap().clusters
}

pub fn warnings(session: &Session) -> String {
    let warnings = &session.report().unwrap().findings.warnings;
    warnings.iter().map(|warning| warning.text.as_str()).collect()
}

pub fn session_of(found: Vec<File>) -> Session {
    let mut session = Session::default();
    session.change_inputs(|inputs| add(inputs, found)).unwrap();
    session
}

pub fn finished(mut session: Session) -> Session {
    session.run_here();
    assert_eq!(session.status(), &Status::Done);
    session
}

/// The JSON report, but for what quotes the texts.
pub fn result(session: &Session) -> String {
    let mut json: serde_json::Value =
        report_as_json(session.report().expect("a report")).parse().unwrap();
    let at_steps = [("/series/steps", "rising"), ("/series/steps", "falling")];
    for (list, key) in [
        ("/consensus/clusters", "words"),
        ("/consensus/clusters", "suggested_name"),
        ("/clusterings", "weights"),
    ]
    .into_iter()
    .chain(at_steps)
    {
        let entries = json.pointer_mut(list).and_then(|list| list.as_array_mut());
        entries.into_iter().flatten().for_each(|entry| drop(entry[key].take()));
    }
    format!("{json:#}")
}

/// It names the first line that differs, since reports are long.
#[track_caller]
pub fn assert_same_result(a: &Session, b: &Session) {
    let (a, b) = (result(a), result(b));
    let difference = a.lines().zip(b.lines()).enumerate().find(|(_, (a, b))| a != b);
    let key = |at: usize| a.lines().take(at + 1).filter(|line| line.starts_with("  \"")).last();
    assert!(a == b, "{difference:?} under {:?}", difference.and_then(|it| key(it.0)));
}

pub fn saved(session: &Session, with_texts: bool) -> String {
    session.saved_lines(if with_texts { Contents::Texts } else { Contents::Sizes }).collect()
}

pub fn to_link(session: &Session) -> Option<String> {
    link_of(&miniz_oxide::deflate::compress_to_vec_zlib(link_contents(session)?.as_bytes(), 6))
}

pub fn open(saved: &str) -> Result<Session, Problem> {
    let mut opening = Opening::default();
    saved.lines().try_for_each(|line| opening.add_line(line.as_bytes()))?;
    opening.finish()
}
