//! What to tell someone who sets options without seeing the texts.

use textkin_pipeline::Settings;
use textkin_pipeline::voice::Evidence;
use textkin_pipeline::words::listed;

use crate::Analysis;
use crate::results::Warning;

impl Analysis {
    /// The report's warnings, less the one on what was [skipped](Self::skipped), and the options
    /// that did nothing.
    pub fn remarks(&self) -> Vec<Warning> {
        let warnings =
            self.session.report().into_iter().flat_map(|report| &report.findings.warnings);
        let warnings = warnings.filter(|warning| warning.evidence != Some(Evidence::LeftOut));
        let mut remarks: Vec<Warning> = warnings.map(Warning::new).collect();
        let mut add =
            |is_caution, text| remarks.push(Warning { is_caution, text, flags: Vec::new() });
        for flag in self.idle_flags() {
            add(false, format!("{flag} has no effect on this input."));
        }
        for text in self.absent_speakers() {
            add(true, text);
        }
        remarks
    }

    fn absent_speakers(&self) -> Vec<String> {
        let Some(cleaned) = self.session.cleaned() else { return Vec::new() };
        let speakers: Vec<&str> =
            cleaned.speakers.iter().map(|speaker| speaker.name.as_str()).collect();
        let found = if speakers.is_empty() {
            "No speakers were found".to_owned()
        } else {
            format!("The speakers are {}", listed(speakers.iter().take(10), "and"))
        };
        let is_absent = |name: &&String| {
            let bare = name.trim().trim_end_matches(':').to_lowercase();
            !speakers.iter().any(|speaker| speaker.to_lowercase() == bare)
        };
        let absent = self.session.settings().preparation.dropped_speakers.iter().filter(is_absent);
        absent.map(|name| format!("“{name}” does not speak in these texts. {found}.")).collect()
    }

    fn idle_flags(&self) -> Vec<String> {
        let (settings, usual, inputs) =
            (self.session.settings(), Settings::default(), self.session.inputs());
        let (no_texts, no_table) = (inputs.documents.is_empty(), inputs.table.is_none());
        let is_other_distance =
            self.session.report().is_some_and(|report| report.distance != settings.distance);
        let flags = [
            (&*format!("--distance {}", settings.distance.id()), is_other_distance),
            ("--compressor", no_texts && settings.compressor != usual.compressor),
            ("--sample", no_texts && settings.sample.is_some()),
            ("The clean-up of texts", no_texts && settings.preparation != usual.preparation),
            ("--columns", no_table && settings.columns.is_some()),
            ("--standardise", no_table && settings.standardise),
            (
                "Without --group-by, --group-k",
                settings.group_by.is_none() && settings.group_k.is_some(),
            ),
        ]
        .map(|(flag, is_idle)| is_idle.then(|| flag.to_owned()));
        flags.into_iter().flatten().collect()
    }
}
