//! From the input to the distances.

use textkin_collection::{Arrange, Subject};
use textkin_corpus::{Length, Preparation, ReadyMatrix};
use textkin_likeness::Distance;
use textkin_studies::Results;

use super::Paragraph;
use crate::words::{counted, listed, number, quoted_list};
use crate::{VERSION, cleanups, distances};

const MOST_NAMED: usize = 12;

pub(super) fn describe(paragraph: &mut Paragraph, report: &Results) {
    let settings = &report.settings;
    let mut all = counted(report.len(), report.noun());
    let mut documents: Vec<_> = report.texts().iter().map(|text| &text.document).collect();
    if report.texts().iter().any(|text| text.name != text.document) {
        if report.noun() == "document" {
            all = counted(documents.len(), "text");
        }
        documents.arrange();
        documents.dedup();
        all += &format!(" of {}", counted(documents.len(), "document"));
    }
    let left_out = match report.skipped.len() {
        0 => String::new(),
        count => format!(", after leaving out {} that could not be used", number(count)),
    };
    paragraph.say(format!(
        "We analysed {all} with textkin {VERSION} (seed {}){left_out}.",
        settings.seed
    ));
    match report.excluded.len() {
        0 => {}
        count @ ..=MOST_NAMED => paragraph.say(format!(
            "We excluded {} by choice: {}.",
            number(count),
            listed(&report.excluded, "and")
        )),
        count => paragraph.say(format!(
            "We excluded {} more by choice; the saved analysis names them.",
            number(count)
        )),
    }
    match &report.subject {
        Subject::Texts { .. } => {
            clean_up(paragraph, report);
            compression(paragraph, report);
        }
        Subject::Table { columns, .. } => paragraph.say(format!(
            "Distances were Euclidean, on {}{}, {}.",
            counted(columns.len(), "column"),
            if columns.len() <= 10 { format!(" ({})", columns.join(", ")) } else { String::new() },
            if report.is_standardised() {
                "standardised to unit variance"
            } else {
                "not standardised"
            }
        )),
        Subject::Matrix { notes, .. } => paragraph.say(format!(
            "The distances were given as a matrix{}.",
            if !notes.iter().any(|note| ReadyMatrix::is_about_mending(note)) {
                ""
            } else {
                ", which was made symmetric with a diagonal of zeros"
            }
        )),
    }
}

fn clean_up(paragraph: &mut Paragraph, report: &Results) {
    // Taken apart, so that a new setting cannot go unmentioned.
    let Preparation {
        ignore_case,
        ignore_punctuation,
        ignore_digits,
        ignore_layout,
        strip_timestamps,
        ref dropped_speakers,
        ref kept_speakers,
        by_speaker,
        drop_speaker_tags,
        drop_boilerplate,
        length,
        switched_off: _,
    } = report.settings.preparation;
    let speakers = dropped_speakers.iter().map(|speaker| format!("“{speaker}”"));
    let turns = format!("the turns of {}", listed(speakers, "and"));
    let chosen = |steps: &[(bool, &str)]| {
        listed(steps.iter().filter(|(is_on, _)| *is_on).map(|(_, step)| step), "and")
    };
    let removed = chosen(&[
        (!dropped_speakers.is_empty(), &turns),
        (drop_speaker_tags, "the speakers’ names"),
        (strip_timestamps, "time stamps"),
        (
            drop_boilerplate,
            "boilerplate (lines that most documents share, and any header and licence of Project Gutenberg)",
        ),
        (ignore_punctuation, "punctuation"),
        (ignore_digits, "digits"),
    ]);
    let cut = match length {
        Length::Whole => String::new(),
        Length::EqualSamples => format!(
            "cut the texts to an equal length of about {} bytes",
            number(report.texts().iter().map(|text| text.bytes).max().unwrap_or(0))
        ),
        Length::Parts { bytes } => {
            format!("split each text into equal parts of about {} bytes", number(bytes))
        }
    };
    let steps = chosen(&[
        (
            !kept_speakers.is_empty(),
            &format!("kept only the turns of {}", quoted_list(kept_speakers, "and")),
        ),
        (by_speaker, "made each speaker’s words in a transcript a text of their own"),
        (!removed.is_empty(), &format!("removed {removed}")),
        (ignore_case, "put the texts in lower case"),
        (ignore_layout, "reduced each run of white space to one space"),
        (!cut.is_empty(), &cut),
    ]);
    let deeds = Vec::from_iter(report.subject.cleanups().iter().map(cleanups::deed));
    if !deeds.is_empty() {
        paragraph.say(format!("The automatic clean-up {}.", deeds.join("; it ")));
    } else if steps.is_empty() {
        paragraph.say("The texts were compared whole, without clean-up.".to_owned());
    }
    if !steps.is_empty() {
        paragraph.say(format!("Beforehand we {steps}."));
    }
}

fn compression(paragraph: &mut Paragraph, report: &Results) {
    let compressor = report.settings.compressor.in_methods();
    let distance = distances::describe(report.distance, report, paragraph);
    if !matches!(report.distance, Distance::Delta | Distance::Tfidf) {
        paragraph.say(format!(
            "Each pair was compressed in both orders with {compressor}, as UTF-8, and the two sizes were averaged."
        ));
    }
    paragraph.say(format!("The distance was {distance}."));
}
