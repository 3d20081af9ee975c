//! Claims of authorship in words, tables and JSON. A probability is never worded as proof, and a
//! low one least of all.

use serde_json::{Value, json};
use textkin_cluster::verification::{Claim, DOUBTFUL, FEWEST_IMPOSTORS, Obstacle, Tally};
use textkin_studies::Results;
use textkin_studies::questions::claims::{Claims, FEWEST_WORDS};

use super::Told;
use crate::json::list;
use crate::words::{counted, listed, number, percent, score, some_of};
use crate::{About, Blocks, Cell, Findings, Paragraph, Question, Section, StudyKind, references};

const NO_PROOF: &str = "This is no proof either way: a new subject or genre, editing, haste and practice all change a style.";
/// What is said of one text and of several, from the most doubtful claim to the least.
const READINGS: [[&str; 2]; 3] = [
    [
        "is less like its claimed author’s other texts than is usual",
        "are less like their claimed authors’ other texts than is usual",
    ],
    ["gives no clear answer", "give no clear answer"],
    [
        "is written much like its claimed author’s other texts",
        "are written much like their claimed authors’ other texts",
    ],
];

fn reading(probability: f64) -> usize {
    usize::from(probability >= DOUBTFUL) + usize::from(probability >= 1.0 - DOUBTFUL)
}

/// Why a claim cannot be judged.
pub fn reason(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NoKnownText => "There is no other text by that author. Add one.".to_owned(),
        Obstacle::TooFewImpostors => {
            format!(
                "It takes {FEWEST_IMPOSTORS} documents by other people to compare with. Add some of the same kind."
            )
        }
        Obstacle::TooShort => {
            format!("It has under {FEWEST_WORDS} words, too few to show a style.")
        }
    }
}

fn answer(study: &Claims, report: &Results) -> String {
    let claims = &study.found.claims;
    let first_reason = || claims.iter().find_map(|claim| claim.probability.err()).map(reason);
    if claims.iter().all(|claim| claim.probability.is_err()) {
        return format!(
            "No claim of authorship can be judged. {}",
            first_reason().unwrap_or_default()
        );
    }
    if let [Claim { item, author, probability: Ok(probability), .. }] = claims[..] {
        return format!(
            "{}, claimed for “{}”, {} (probability {} at even odds beforehand).",
            report.names[item],
            study.authors[author],
            READINGS[reading(probability)][0],
            score(probability)
        );
    }
    let count =
        |wanted| claims.iter().filter(|it| it.probability.ok().map(reading) == wanted).count();
    let phrases = (0..READINGS.len()).rev().map(|at| (count(Some(at)), READINGS[at]));
    let phrases = phrases.chain([(count(None), ["cannot be judged"; 2])]).filter(|it| it.0 > 0);
    let phrases = phrases
        .map(|(count, words)| format!("{} {}", number(count), words[usize::from(count > 1)]));
    format!(
        "Of {} with a claimed author, {}.",
        counted(claims.len(), report.noun()),
        listed(phrases, "and")
    )
}

/// How often the same test is wrong here.
fn errors(study: &Claims) -> Option<String> {
    let (own, others) = (study.found.true_claims, study.found.false_claims);
    let of = |tally: Tally| {
        let share = percent(tally.wrong as f64 / tally.tried as f64);
        format!("{} of {} ({share})", number(tally.wrong), number(tally.tried))
    };
    let by_others = (others.tried > 0).then(|| {
        format!("It gives over 0.5 to a text by somebody else in {} trials.", of(others))
    })?;
    Some(if own.tried == 0 {
        format!(
            "No author has two known documents, so how often the test doubts a true claim cannot be measured here. {by_others}"
        )
    } else {
        format!(
            "On this collection’s known texts, the same test gives under 0.5 to the true author in {} trials, and under {DOUBTFUL} in {}. {by_others}",
            of(own),
            number(own.badly_wrong)
        )
    })
}

fn details(study: &Claims, report: &Results) -> Vec<String> {
    let claims = &study.found.claims;
    if claims.iter().all(|claim| claim.probability.is_err()) {
        return Vec::new();
    }
    let doubted = claims.iter().filter(|claim| claim.probability.is_ok_and(|it| it < DOUBTFUL));
    let doubted = Vec::from_iter(doubted.map(|claim| &*report.names[claim.item]));
    let named = (claims.len() > 1 && !doubted.is_empty())
        .then(|| format!("Worth a closer reading: {}.", some_of(doubted)));
    let presumed = study.presumes.then(|| {
        "Where no text is known to be an author’s, the others claimed for them are taken as theirs.".to_owned()
    });
    [Some(NO_PROOF.to_owned()), named, errors(study), presumed].into_iter().flatten().collect()
}

impl Told for Claims {
    const ABOUT: About = About {
        tab: (Question::WhoWrote, 2),
        id: "claims",
        title: "Claims",
        heading: "Did this person write it?",
        explanation: "Each text is held against its claimed author’s other texts, by function words, punctuation and the \
                      shapes of words. Everybody else’s texts show how much likeness is usual.",
    };

    fn suits(report: &Results) -> bool {
        report.is_of_texts()
    }

    fn is_called_for(report: &Results) -> bool {
        let is_of_claims = |name: &str| name.to_lowercase().contains("claim");
        report.settings.claimed.is_some()
            || report.labels.columns.iter().any(|it| is_of_claims(&it.name))
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        page.claim(answer(self, report));
        page.say(details(self, report).join(" "));
        let row = |claim: &Claim| {
            let [probability, words] = match claim.probability {
                Ok(it) => [score(it), format!("It {}.", READINGS[reading(it)][0])],
                Err(obstacle) => ["–".to_owned(), reason(obstacle)],
            };
            let (document, author) =
                (Cell::Document(report.ids[claim.item]), &*self.authors[claim.author]);
            vec![
                document,
                author.into(),
                Cell::Count(claim.known),
                probability.into(),
                words.into(),
            ]
        };
        let head = ["Text", "Claimed for", "Their other documents", "Probability", "Reading"];
        page.table("Claims", &head, self.found.claims.iter().map(row).collect());
        page.explain(
            "The probabilities start from even odds. If nearly all claims are honest, as in most classes, then most texts \
             with a low one are honest too.",
        );
    }

    fn to_json(study: Option<&Self>, _: &Results) -> Value {
        let tally = |it: Tally| json!({ "tried": it.tried, "wrong": it.wrong, "badly_wrong": it.badly_wrong });
        json!({
            "claims": study.map(|study| list(&study.found.claims, |claim| json!({
                "document": claim.item,
                "author": study.authors[claim.author],
                "probability": claim.probability.ok(),
                "reason": claim.probability.err().map(reason),
                "known_documents": claim.known,
            }))),
            "claim_trials": study.map(|study| json!({
                "true_claims": tally(study.found.true_claims),
                "false_claims": tally(study.found.false_claims),
            })),
        })
    }

    fn tell(&self, report: &Results, findings: &mut Findings) {
        findings.answer(
            Section::Study(StudyKind::Claims),
            answer(self, report),
            details(self, report),
        );
    }

    fn describe(&self, report: &Results, paragraph: &mut Paragraph) {
        let known = match &self.known_by {
            Some(label) => format!("that author’s documents by “{label}”"),
            None => "the other documents claimed for that author".to_owned(),
        };
        let impostors = paragraph.cite(references::IMPOSTORS);
        paragraph.say(format!(
            "We tested the claimed author of {} against {known}, with other writers’ texts as impostors (after {impostors}), \
             by Cosine Delta on the commonest words and marks and on runs of masked words. The probabilities assume even prior odds.",
            counted(self.found.claims.len(), report.noun())
        ));
    }
}
