//! Generated inputs, and ways to run and compare sessions.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_collection::{File, Inputs, Intake};
use textkin_session::saved::{Contents, Opening, link_contents, link_of};
use textkin_session::{Session, Status};
use textkin_telling::Problem;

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
    intake.deliver(inputs)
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

/// Everything in the report that does not need the texts themselves.
pub fn result(session: &Session) -> String {
    let report = session.report().expect("a report");
    let count = report.names.len();
    let distances: Vec<f64> =
        (0..count * count).map(|cell| report.distance(cell / count, cell % count)).collect();
    let solution = report
        .solution
        .ready()
        .map(|it| (&it.clusterings, &it.agreement, &it.description, &it.stability));
    let labels: Vec<_> = report.known_labels().iter().collect();
    let studies =
        (&report.choice, labels, &report.answers.groups, &report.answers.series, &report.map);
    let told = (
        &report.names,
        &report.settings,
        &report.skipped,
        &report.findings.headline,
        &report.findings.warnings,
    );
    format!("{told:?}\n{solution:?}\n{studies:?}\n{distances:?}")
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
