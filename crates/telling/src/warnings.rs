//! Notices what in the input may make a result an artefact, and says so.

use std::collections::HashSet;

use textkin_collection::{Arrange, Segment, Subject, Traits};
use textkin_corpus::{Cleanup, Length, Piece};
use textkin_likeness::{Distance, Fitted};
use textkin_studies::Results;

use crate::words::{bytes, counted, listed, percent, score, some_of};
use crate::{Evidence, Findings, Remedy, on_cleanup};

/// Clusters that follow language or author explain under 0.1 of log length; length's own, over 0.6.
const FOLLOWS_LENGTH: f64 = 0.5;
/// If length went with this much of the variation, taking it out may have taken groups with it.
const MUCH_LENGTH: f64 = 0.5;
/// Lengths are much alike if those at the 10th and the 90th percentile are within this ratio.
const ALIKE: f64 = 1.5;
/// A text this many times the median length is far from all others for that reason alone.
const OUTSIZED: usize = 50;
/// Below this, the compressor has learnt too little of one text to help with another.
const SHORT_BYTES: usize = 300;
const ENOUGH_SHORT_TEXTS: usize = 50;

pub fn of_input(report: &Results, findings: &mut Findings) {
    match &report.subject {
        Subject::Texts { texts, traits, .. } => {
            findings.warnings.extend(traits.cleanups.iter().map(on_cleanup));
            on_traits(report, traits, findings);
            on_length(report, texts, findings);
            on_vectors(report, findings);
        }
        Subject::Table { name, notes, .. } | Subject::Matrix { name, notes, .. } => {
            on_scales(report, findings);
            for note in notes {
                findings.note(format!("{name}: {note}"));
            }
        }
    }
    for conflict in &report.labels.conflicts {
        findings.caution(conflict.clone());
    }
    if !report.excluded.is_empty() {
        let names = some_of(&report.excluded);
        findings.note(format!("Excluded by choice: {names}.")).remedies.push(Remedy::IncludeAll);
    }
    if !report.unplaced.is_empty() {
        findings.caution(format!(
                "This analysis was saved with the sizes of a sample only, so {} more are in no cluster. Add the original files.",
                crate::words::number(report.unplaced.len())
            ));
    }
    if let Fitted::Auto { length_share: share @ MUCH_LENGTH.., .. } = *report.overview.fitted {
        let text = format!(
            "Length went with {} of the variation in likeness, and was taken out. Groups that differ in length may be harder to see.",
            percent(share)
        );
        findings.caution(text).remedies.push(Remedy::EqualSamples);
    }
    if !report.replaced.is_empty() {
        let names = some_of(&report.replaced);
        findings.note(format!("Replaced by the new version: {names}."));
    }
}

pub fn of_leftovers(report: &Results, findings: &mut Findings) {
    for note in &report.labels.notes {
        findings.note(note.clone());
    }
    // The non-answers have a note of their own.
    let told = report.subject.cleanups().iter().filter(|done| done.cleanup == Cleanup::NonAnswers);
    let told: HashSet<&String> = told.flat_map(|done| &done.documents).collect();
    let skipped = Vec::from_iter(report.skipped.iter().filter(|it| !told.contains(&it.name)));
    if !skipped.is_empty() {
        let count = |piece| skipped.iter().filter(|skipped| skipped.piece == piece).count();
        let counts = Piece::NOUNS.into_iter().filter(|&(_, piece)| count(piece) > 0);
        let names = some_of(skipped.iter().map(|skipped| skipped.name.as_str()));
        let text = format!(
            "Left out {}: {names}.",
            listed(counts.map(|(noun, piece)| counted(count(piece), noun)), "and")
        );
        findings.note(text).evidence = Some(Evidence::LeftOut);
    }
}

fn on_vectors(report: &Results, findings: &mut Findings) {
    let Some(fusion) = report.overview.fusion else { return };
    if fusion.trial.is_some_and(|trial| !trial.agrees()) {
        let outcome = if fusion.weights.vectors > 0.0 {
            "The words show no groups, so the result rests on the vectors alone"
        } else {
            "So they are given no weight"
        };
        findings.caution(format!(
            "The vectors agree with the texts’ words no better than chance might. {outcome}. Check that they are of these texts, and in their order."
        ));
    }
}

fn on_length(report: &Results, texts: &[Segment], findings: &mut Findings) {
    let mut lengths: Vec<usize> = texts.iter().map(|text| text.bytes).collect();
    lengths.arrange();
    let (tenth, median) = (lengths.len() / 10, lengths[(lengths.len() - 1) / 2]);
    let are_alike = lengths[lengths.len() - 1 - tenth] as f64 <= ALIKE * lengths[tenth] as f64;
    let mut remedies = Vec::new();
    if report.settings.distance == Distance::Ncd {
        remedies.extend([Distance::Auto, Distance::Corrected].map(Remedy::Distance));
    }
    if report.settings.preparation.length == Length::Whole {
        remedies.push(Remedy::EqualSamples);
    }

    let is_strong = |effect: &f64| *effect >= FOLLOWS_LENGTH && !are_alike;
    let following = match report.solution.ready().and_then(|solution| solution.length_effect) {
            Some(effect) => Some(effect).filter(is_strong).map(|effect| {
                format!(
                    "The clusters follow length: they explain {} of the variation in it, so they may be no more than short texts and long ones.",
                    percent(effect)
                )
            }),
            None => report.overview.length_correlation.filter(is_strong).map(|correlation| {
                format!("The distances follow length: texts of unlike length come out far apart (Spearman’s ρ {}).", score(correlation))
            }),
        };
    // The auto distance takes length out, and makes up for short texts by their number.
    let is_auto = report.distance == Distance::Auto;
    let at_risk = if is_auto { &[] } else { texts };
    let outsized: Vec<&str> = at_risk
        .iter()
        .filter(|text| text.bytes / OUTSIZED >= median)
        .map(|text| text.name.as_str())
        .collect();
    let outlying = (!outsized.is_empty()).then(|| {
        format!(
            "At {OUTSIZED} or more times the usual length of {}, length alone sets apart {}.",
            bytes(median),
            some_of(outsized)
        )
    });
    let sentences: Vec<String> = following.into_iter().chain(outlying).collect();
    if !sentences.is_empty() {
        findings.caution(sentences.join(" ")).remedies = remedies;
    }

    let at_risk = if texts.len() < ENOUGH_SHORT_TEXTS { texts } else { at_risk };
    let short: Vec<&str> = at_risk
        .iter()
        .filter(|text| text.bytes < SHORT_BYTES)
        .map(|text| text.name.as_str())
        .collect();
    if !short.is_empty() {
        let are_many = short.len() * 4 >= texts.len();
        let text =
            format!("Texts as short as a few lines give noisy distances: {}.", some_of(short));
        let warning = if are_many { findings.caution(text) } else { findings.note(text) };
        warning.remedies.extend((!is_auto).then_some(Remedy::Distance(Distance::Auto)));
    }
}

fn on_traits(report: &Results, traits: &Traits, findings: &mut Findings) {
    let preparation = &report.settings.preparation;
    if !traits.in_capitals.is_empty() && !preparation.ignore_case {
        let count = traits.in_capitals.len();
        let text = format!(
            "{} {} mostly in capitals, which a compressor takes for another language.",
            counted(count, "document"),
            if count == 1 { format!("({}) is", traits.in_capitals[0]) } else { "are".to_owned() }
        );
        findings.caution(text).remedies.push(Remedy::IgnoreCase);
    }
    if let Some((lines, share)) = traits.boilerplate.filter(|_| !preparation.drop_boilerplate) {
        let text = format!(
            "Most documents share {} of boilerplate, {} of the average document, which makes them look alike.",
            counted(lines, "line"),
            percent(share)
        );
        findings.caution(text).remedies.push(Remedy::DropBoilerplate);
    }
    if !traits.from_gutenberg.is_empty() {
        let text = format!(
            "Project Gutenberg’s header and licence are being compared as if they were part of {}.",
            some_of(&traits.from_gutenberg)
        );
        if preparation.drop_boilerplate || !preparation.switched_off.contains(&Cleanup::Gutenberg) {
            findings.caution(format!("{text} Their ends are not marked, so remove them by hand."));
        } else {
            findings.caution(text).remedies.push(Remedy::DropBoilerplate);
        }
    }
    if !traits.mostly_markup.is_empty() {
        findings.caution(format!(
                "Mostly markup or code, so the clusters may follow the format: {}. Save the text alone, or give the file its usual extension.",
                some_of(&traits.mostly_markup)
            ));
    }
    if traits.has_timestamps && !preparation.strip_timestamps && !preparation.ignore_digits {
        let text = "The texts have time stamps, which are being compared as if they were words.";
        findings.caution(text.to_owned()).remedies.push(Remedy::StripTimestamps);
    }
}

fn on_scales(report: &Results, findings: &mut Findings) {
    let Subject::Table { columns, values, has_unequal_scales: true, .. } = &report.subject else {
        return;
    };
    let mut spreads = Vec::from_iter(
        values.spreads().zip(columns).filter_map(|(spread, name)| Some((spread?, name))),
    );
    spreads.arrange_by(|a, b| a.0.total_cmp(&b.0));
    let [(_, narrowest), .., (_, widest)] = spreads[..] else { return };
    let cause = "The columns are on very different scales, so";
    match report.settings.standardise {
        None => {
            let text = format!(
                "{cause} they were standardised. Otherwise “{widest}” would drown out “{narrowest}”."
            );
            findings.note(text).remedies.push(Remedy::KeepScales);
        }
        Some(false) => {
            let text = format!("{cause} “{widest}” drowns out “{narrowest}”.");
            findings.caution(text).remedies.push(Remedy::Standardise);
        }
        Some(true) => {}
    }
}
