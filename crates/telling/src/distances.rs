//! What is said of each distance.

use textkin_collection::Subject;
use textkin_likeness::{Distance, Focus, Fusion};
use textkin_studies::Results;

use crate::words::{listed, number, percent, score};
use crate::{Paragraph, references};

pub struct DistanceWords {
    pub title: &'static str,
    pub in_sentence: &'static str,
    /// The words on a button that chooses it.
    pub offer: &'static str,
    pub explanation: &'static str,
}

pub fn words_for(distance: Distance) -> DistanceWords {
    let [title, in_sentence, offer, explanation] = match distance {
        Distance::Corrected => [
            "Length-corrected distance",
            "the length-corrected distance",
            "Correct for length",
            "The length-corrected distance is 0 for the pair that shares most beyond what its two texts usually share \
             with others, and grows as a pair shares less.",
        ],
        Distance::Auto => [
            "Auto distance",
            "the auto distance",
            "Use the auto distance",
            "The auto distance says how much less alike a pair is than the likest pair, by words, runs of characters \
             and compression. It allows for each text’s length and for how much it shares with all.",
        ],
        Distance::Delta => [
            "Cosine Delta",
            "Cosine Delta",
            "Use Cosine Delta",
            "Cosine Delta compares how much each text over- and underuses the commonest words. It is 0 for the same \
             habits, and about 1 for unrelated ones.",
        ],
        Distance::Tfidf => [
            "TF-IDF",
            "TF-IDF",
            "Use TF-IDF",
            "TF-IDF compares the words that the texts use, the rare ones counting most. It is 0 for the same words, and \
             1 for none in common.",
        ],
        _ => [
            "NCD",
            "NCD",
            "Use NCD",
            "The normalised compression distance (NCD) is 0 if one text tells a compressor everything about the other, \
             and about 1 if it tells nothing.",
        ],
    };
    DistanceWords { title, in_sentence, offer, explanation }
}

/// Of the distance in use.
pub fn distance_title(report: &Results) -> &'static str {
    match report.subject {
        Subject::Texts { .. } => words_for(report.distance).title,
        Subject::Table { .. } => "Euclidean distance",
        Subject::Matrix { .. } => "Distance",
    }
}

/// Each signal's key in the JSON, its name in a sentence, and its weight.
pub(crate) fn signals(fusion: &Fusion) -> [(&'static str, &'static str, f64); 6] {
    let weights = fusion.weights;
    [
        ("words", "words, by their first six letters", weights.words),
        ("runs", "runs of four characters", weights.runs),
        ("wording", "words and marks as written, alone and in pairs", weights.wording),
        ("compression", "the bytes saved by compressing the two together", weights.compression),
        ("style", "style", weights.style),
        ("vectors", "the vectors supplied for them", weights.vectors),
    ]
}

/// How the likeness behind the auto distance and the graph of neighbours was made.
pub(crate) fn describe_likeness(report: &Results, paragraph: &mut Paragraph) -> String {
    let Some(fusion) = &report.overview.fusion else {
        return "A pair’s likeness was the logarithm of the bytes saved by compressing it together, less the two \
                texts’ own means and the effect of length"
            .to_owned();
    };
    if fusion.weights.style > 0.0 {
        return format!(
            "With the focus on style, a pair’s likeness was a sum of Cosine Delta ({}) on the commonest runs of characters \
             (up to twice in short texts), runs of masked words, and words and marks, each freed of the two texts’ own means",
            paragraph.cite(references::DELTA)
        );
    }
    let supplied = fusion.trial.map(|trial| {
        let found = if trial.agrees() { "agreed" } else { "did not clearly agree" };
        format!(
            "The vectors supplied for the texts had {} dimensions, and were centred and compared by their cosine; they \
             {found} with the words (z = {}){}. ",
            number(trial.dimensions),
            score(trial.agreement),
            if fusion.weights.vectors > 0.0 { "" } else { ", and were given no weight" }
        )
    });
    let supplied = supplied.unwrap_or_default();
    if fusion.weights.vectors == 1.0 {
        return format!(
            "{supplied}As the words showed no groups, a pair’s likeness was that cosine alone, freed of the two texts’ own \
             means and of the effect of length"
        );
    }
    let weighed = match report.settings.recipe().focus {
        Focus::Subject => "focus was on the subject",
        _ => "weights followed from how well the texts’ halves agree",
    };
    let used = signals(fusion).into_iter().filter(|signal| signal.2 > 0.0);
    format!(
        "{supplied}A pair’s likeness was a weighted sum of what they share in {}. Terms were compared by the cosine of their \
         TF-IDF vectors ({}), each signal was freed of the two texts’ own means and of the effect of length, and the \
         {weighed}",
        listed(used.map(|(_, name, weight)| format!("{name} ({})", percent(weight))), "and"),
        paragraph.cite(references::TFIDF)
    )
}

/// Completes "The distance was" in the methods paragraph.
pub(crate) fn describe(distance: Distance, report: &Results, paragraph: &mut Paragraph) -> String {
    match distance {
        Distance::Corrected => format!(
            "textkin’s length-corrected alternative to the normalised compression distance ({}): \
             m(x) + m(y) − L(x, y), shifted to a least value of 0, where L is the logarithm of the bytes \
             saved by compressing x and y together and m is a text’s mean L",
            paragraph.cite(references::NCD)
        ),
        Distance::Auto => {
            format!("textkin’s auto distance. {}", describe_likeness(report, paragraph))
        }
        Distance::Delta => format!(
            "Cosine Delta ({}) on the {} commonest words",
            paragraph.cite(references::DELTA),
            number(report.settings.words_for_delta())
        ),
        Distance::Tfidf => format!(
            "the cosine distance between sublinear TF-IDF vectors ({}) of the words that two or more texts use",
            paragraph.cite(references::TFIDF)
        ),
        _ => format!(
            "the normalised compression distance (NCD; {})",
            paragraph.cite(references::NCD)
        ),
    }
}
