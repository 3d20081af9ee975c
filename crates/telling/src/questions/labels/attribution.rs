//! Where the unlabelled documents belong, and how sure that is.

use std::cmp::Reverse;

use serde_json::{Value, json};
use textkin_cluster::attribution::{Candidate, FEWEST_TESTED_DOCUMENTS, Verdict};
use textkin_collection::Arrange;
use textkin_studies::Results;
use textkin_studies::questions::labels::{Attribution, JudgedBy, KnownLabel, KnownLabels};

use crate::json::{list, neighbours};
use crate::words::{counted, listed, number, percent, score};
use crate::{
    Blocks, Cell, Figure, Findings, MOST_ATTRIBUTIONS_DRAWN, Paragraph, Remedy, Section, StudyKind,
    references, words_for,
};

/// From this probability on, an answer is called likely.
const LIKELY: f64 = 0.8;
const CANDIDATES_LISTED: usize = 10;

fn of_one(report: &Results, label: &KnownLabel, verdict: &Verdict) -> String {
    let (name, best) = (report.subject_of(verdict), verdict.candidates[0]);
    let class = &label.classes[best.class];
    match best.probability.zip(verdict.none_of_these) {
        None => format!("{name} is nearest to “{class}”, but how sure that is cannot be told."),
        Some((_, none)) if verdict.fits_none() => {
            format!(
                "{name} may well belong to none of the candidates (probability {}).",
                score(none)
            )
        }
        Some((best, _)) if report.settings.closed => format!(
            "If it is one of the candidates, {name} {} to “{class}” (probability {}).",
            if best >= LIKELY { "probably belongs" } else { "may belong" },
            score(best)
        ),
        Some((best, none)) => format!(
            "{name} {} to “{class}” (probability {}; none of the candidates, {}).",
            if best >= LIKELY { "probably belongs" } else { "may belong" },
            score(best),
            score(none)
        ),
    }
}

/// The answer, and how far it can be trusted.
fn sentences(
    report: &Results,
    label: &KnownLabel,
    attribution: &Attribution,
    answers: &[&Verdict],
) -> (String, Vec<String>) {
    let (record, mut details) = (attribution.record_of(answers[0]), Vec::new());
    let likely = answers.iter().filter(|it| it.candidates[0].probability >= Some(LIKELY)).count();
    // Then "none of these" leads by its prior alone, and would read as clearing the candidates.
    let answer = if record.calibrated && likely == 0 && !record.beats_chance() {
        let subject = match answers {
            [only] => report.subject_of(only).to_owned(),
            _ => format!("The {} with no known “{}”", number(answers.len()), label.column),
        };
        format!(
            "{subject} cannot be placed: the known texts do not clearly tell the candidates apart."
        )
    } else if let [only] = answers {
        let best = only.candidates[0];
        details.extend(best.probability.filter(|_| only.fits_none()).map(|probability| {
            format!("The nearest is “{}” ({}).", label.classes[best.class], score(probability))
        }));
        of_one(report, label, only)
    } else {
        let mut tally: Vec<(usize, &String)> =
            label.classes.iter().map(|class| (0, class)).collect();
        let (unplaced, placed): (Vec<&Verdict>, Vec<_>) =
            answers.iter().partition(|verdict| verdict.fits_none());
        placed.iter().for_each(|verdict| tally[verdict.candidates[0].class].0 += 1);
        tally.retain(|&(count, _)| count > 0);
        tally.arrange_by_key(|&(count, _)| Reverse(count));
        let others: usize = tally.drain(tally.len().min(3)..).map(|(count, _)| count).sum();
        let mut counts: Vec<String> =
            tally.iter().map(|(count, class)| format!("“{class}” for {count}")).collect();
        counts.extend((others > 0).then(|| format!("others for {others}")));
        counts.extend(
            (!unplaced.is_empty())
                .then(|| format!("none of the candidates for {}", unplaced.len())),
        );
        if record.calibrated {
            let given =
                if report.settings.closed { "Given that each is one of them, a" } else { "A" };
            let likely = if likely == 0 { "none".to_owned() } else { number(likely) };
            details.push(format!(
                "{given} candidate reaches a probability of {LIKELY} for {likely} of them."
            ));
        }
        format!(
            "Of {} with no known “{}”, the best match is {}.",
            number(answers.len()),
            label.column,
            listed(counts, "and")
        )
    };
    details.push(if record.calibrated {
        let (right, tried) = (record.right(), record.texts.len());
        format!("With each known label hidden in turn, the nearest candidate is right for {right} of {tried} ({}).", percent(right as f64 / tried as f64))
    } else {
        format!(
            "The known texts are too few for probabilities, and the right candidate may be missing: that takes \
             {FEWEST_TESTED_DOCUMENTS} documents, of two or more candidates who each have several."
        )
    });
    (answer, details)
}

pub fn tell(study: &KnownLabels, report: &Results, findings: &mut Findings) {
    if let Some((attribution, answers)) = study.answers().filter(|_| study.is_asked) {
        let (answer, details) = sentences(report, &study.labels[0], attribution, &answers);
        findings.answer(Section::Study(StudyKind::KnownLabels), answer, details);
    }
}

fn probability(value: Option<f64>) -> Cell {
    value.map_or_else(|| "–".to_owned(), score).into()
}

fn evidence(
    report: &Results,
    label: &KnownLabel,
    attribution: &Attribution,
    place: usize,
    verdict: &Verdict,
) -> Blocks {
    let row = |it: &Candidate| {
        vec![
            label.classes[it.class].clone().into(),
            probability(it.probability),
            score(it.score).into(),
        ]
    };
    let mut rows: Vec<_> = verdict.candidates.iter().take(CANDIDATES_LISTED).map(row).collect();
    rows.extend(
        verdict
            .none_of_these
            .filter(|_| !report.settings.closed)
            .map(|none| vec!["None of these".into(), score(none).into(), "".into()]),
    );
    Blocks::of(|page| {
        page.figure(Figure::Evidence(place));
        page.folded_table("The candidates", &["Candidate", "Probability", "Score"], rows);
        if verdict.items.len() > 1 {
            page.figure(Figure::Rolling(place));
            let parts = attribution
                .found
                .items
                .iter()
                .filter(|part| verdict.items.contains(&part.items[0]));
            let rows = parts.filter_map(|part| {
                let best = part.candidates.first()?;
                Some(vec![
                    Cell::Document(report.ids[part.items[0]]),
                    label.classes[best.class].clone().into(),
                    probability(best.probability),
                    probability(part.none_of_these),
                ])
            });
            page.folded_table(
                "Part by part",
                &["Part", "Nearest candidate", "Probability", "None of these"],
                rows.collect(),
            );
        }
    })
}

pub fn show(study: &KnownLabels, report: &Results, page: &mut Blocks) {
    let (label, Some((attribution, answers))) = (&study.labels[0], study.answers()) else { return };
    let (answer, details) = sentences(report, label, attribution, &answers);
    page.heading(
        "Where do the unlabelled ones belong?",
        "The probabilities are learnt from your own labelled texts, by hiding one text and by hiding all of one candidate’s. \
         Unless you say that the right candidate is surely among them, they start from even odds of that, and learn \
         better ones from all the unlabelled texts together. The fewer the candidates, the less can a stranger \
         who writes like one of them be ruled out. The margin is the lead over the runner-up.",
    );
    page.claim(answer);
    page.say(details.join(" "));
    let may_be_strangers = answers.iter().any(|it| it.none_of_these > Some(1.0 - LIKELY));
    if report.is_of_texts() && attribution.judged_by == JudgedBy::DistanceInUse {
        page.say("Style has no part in this, since the analysis was saved without its texts.");
    } else if may_be_strangers {
        page.offer("If no candidate can be missing:", &[Remedy::Closed]);
    }
    let class = |class: Option<usize>| Cell::from(class.map_or("–", |class| &label.classes[class]));
    let row = |verdict: &&Verdict| {
        let best = verdict.candidates[0];
        vec![
            if let [only] = verdict.items[..] {
                Cell::Document(report.ids[only])
            } else {
                report.subject_of(verdict).into()
            },
            class(Some(best.class)),
            probability(best.probability),
            probability(verdict.none_of_these),
            class(verdict.candidates.get(1).map(|next| next.class)),
            probability(verdict.margin),
            class(verdict.delta_choice),
        ]
    };
    let head = [
        "Unlabelled",
        "Nearest",
        "Probability",
        "None of these",
        "Runner-up",
        "Margin",
        "Delta says",
    ];
    page.table("Attributions", &head, answers.iter().map(row).collect());
    let options = answers.iter().take(MOST_ATTRIBUTIONS_DRAWN).enumerate();
    let options = options.map(|(place, verdict)| {
        (
            report.subject_of(verdict).to_owned(),
            evidence(report, label, attribution, place, verdict),
        )
    });
    page.choice("Evidence for", options.collect(), 0);
    if report.has_texts() && attribution.found.wholes.is_empty() {
        page.offer(
            "To see which candidate each stretch of a text is nearest to:",
            &[Remedy::Parts],
        );
    }
}

pub fn describe(study: &KnownLabels, report: &Results, paragraph: &mut Paragraph) {
    let Some((attribution, answers)) = study.answers() else { return };
    let (measure, has_style) = match attribution.judged_by {
        JudgedBy::DistanceInUse if !report.is_of_texts() => ("nearness", false),
        JudgedBy::DistanceInUse => (words_for(report.distance).in_sentence, false),
        JudgedBy::CompressionAndStyle => ("likeness by compression", true),
        JudgedBy::WordsAndStyle => ("likeness by TF-IDF", true),
        JudgedBy::Subject => ("likeness by TF-IDF of words and runs of characters", false),
    };
    let mut measure = measure.to_owned();
    if has_style {
        measure += &format!(
            " and by Cosine Delta ({}) on runs of characters, on runs of masked words and on words and marks, weighted equally",
            paragraph.cite(references::DELTA)
        );
    }
    paragraph.say(format!(
        "Separately, for {} with no known “{}” we ranked the candidates by kernel ridge regression on {measure}. {}",
        counted(answers.len(), if attribution.found.wholes.is_empty() { report.noun() } else { "document" }),
        study.labels[0].column,
        if !attribution.record_of(answers[0]).calibrated {
            "The known texts were too few to give probabilities."
        } else if report.settings.closed {
            "Probabilities came from a conditional logit fitted to trials that hid each known document, and assume \
             that the right candidate is among those given."
        } else {
            "Probabilities, that of none of the candidates included, came from a conditional logit fitted to trials that \
             hid each known document and each whole candidate."
        }
    ));
}

pub fn to_json(
    report: &Results,
    label: &KnownLabel,
    Attribution { found, nearest, .. }: &Attribution,
) -> Value {
    let verdict = |verdict: &Verdict| {
        json!({
            "class": verdict.candidates.first().map(|best| &label.classes[best.class]),
            "candidates": list(&verdict.candidates, |candidate| {
                json!({ "class": label.classes[candidate.class], "probability": candidate.probability, "score": candidate.score })
            }),
            "none_of_these": verdict.none_of_these,
            "margin": verdict.margin,
            "delta": verdict.delta_choice.map(|class| &label.classes[class]),
        })
    };
    let unlabelled = list(found.items.iter().zip(nearest), |(item, nearest)| {
        let mut entry = verdict(item);
        (entry["document"], entry["nearest"]) =
            (json!(item.items[0]), neighbours(nearest.iter().copied()));
        entry
    });
    let wholes = list(&found.wholes, |whole| {
        let mut entry = verdict(whole);
        (entry["name"], entry["parts"]) = (json!(report.subject_of(whole)), json!(whole.items));
        entry
    });
    let trials = list(label.classes.iter().enumerate(), |(class, name)| {
        let members = || found.item_trials.texts.iter().filter(|text| text.class == class);
        let attributed = found.item_trials.texts.iter().filter(|text| text.choice == class).count();
        let right = members().filter(|text| text.choice == class).count();
        json!({ "class": name, "members": members().count(), "attributed": attributed, "right": right })
    });
    json!({ "unlabelled": unlabelled, "wholes": wholes, "trials": trials })
}
