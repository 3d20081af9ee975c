//! Holds a result against what was asked for. The page shows a study that cannot be made in its
//! view; a script needs an exit status.

use textkin_pipeline::words::listed;
use textkin_pipeline::{Problem, Report, Session, Settings, Topic};

use crate::terminal::{say, with_flags};

pub fn require_what_was_asked(report: &Report) -> Result<(), Problem> {
    let settings = &report.settings;
    if report.solution.is_none() {
        if let Some(k) = settings.k.filter(|k| !(1..=report.names.len()).contains(k)) {
            report.check_k(k)?;
        }
        if settings.label.is_some() || settings.group_by.is_some() || settings.series.is_some() {
            let message = format!(
                "Labels, groups and series cannot be studied on two {}s. Add more.",
                report.noun()
            );
            return Err(Problem::new(message));
        }
    }
    if let Some(name) = &settings.label {
        let column = &report.labels.columns[report.labels.find(name).map_err(Problem::new)?];
        if report.known.first().is_none_or(|known| known.column != column.name) {
            return Err(Problem::new(format!(
                "The label “{name}” has no known value, or too many different ones to be classes. Choose another label."
            )));
        }
    }
    match (&report.groups, &report.series) {
        (Some(Err(message)), _) | (_, Some(Err(message))) => Err(Problem::new(message)),
        _ => Ok(()),
    }
}

/// The report's warnings, each with its flag, and the flags that did nothing.
pub fn warn(session: &Session) {
    let warnings = session.report().into_iter().flat_map(|report| &report.warnings);
    // What was skipped has been listed in full.
    for warning in warnings.filter(|warning| warning.topic != Topic::Skipped) {
        say(
            if warning.is_caution { "Warning" } else { "Note" },
            &with_flags(&warning.text, &warning.remedies),
        );
    }
    for flag in idle_flags(session) {
        say("Note", &format!("{flag} has no effect on this input."));
    }
    let Some(cleaned) = session.cleaned() else { return };
    let speakers: Vec<&str> =
        cleaned.speakers.iter().map(|speaker| speaker.name.as_str()).collect();
    for name in &session.settings().preparation.dropped_speakers {
        let bare = name.trim().trim_end_matches(':').to_lowercase();
        if !speakers.iter().any(|speaker| speaker.to_lowercase() == bare) {
            let found = if speakers.is_empty() {
                "No speakers were found".to_owned()
            } else {
                format!("The speakers are {}", listed(speakers.iter().take(10), "and"))
            };
            say("Warning", &format!("“{name}” does not speak in these texts. {found}."));
        }
    }
}

fn idle_flags(session: &Session) -> impl Iterator<Item = &'static str> {
    let (settings, usual, inputs) = (session.settings(), Settings::default(), session.inputs());
    let (no_texts, no_table) = (inputs.documents.is_empty(), inputs.table.is_none());
    let is_uncorrected =
        session.report().is_some_and(|report| report.settings.distance != settings.distance);
    let flags = [
        ("--distance corrected", is_uncorrected),
        ("--compressor", no_texts && settings.compressor != usual.compressor),
        ("--sample", no_texts && settings.sample.is_some()),
        ("The clean-up of texts", no_texts && settings.preparation != usual.preparation),
        ("--columns", no_table && settings.columns.is_some()),
        ("--standardise", no_table && settings.standardise),
        (
            "Without --group-by, --group-k",
            settings.group_by.is_none() && settings.group_k.is_some(),
        ),
    ];
    flags.into_iter().filter_map(|(flag, is_idle)| is_idle.then_some(flag))
}
