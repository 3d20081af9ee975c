//! What to tell someone who sets options without seeing the texts.

use textkin_corpus::Preparation;
use textkin_studies::Settings;
use textkin_studies::tags::cluster_meant;
use textkin_telling::Evidence;

use crate::Analysis;
use crate::results::Warning;

pub(crate) fn on_omissions(inputs: &textkin_collection::Inputs) -> Option<Warning> {
    let text = textkin_telling::remarks::on_omissions(inputs)?;
    Some(Warning { is_caution: false, text, flags: Vec::new(), flags_undo_it: false })
}

impl Analysis {
    /// The report's warnings, less the one on what was [skipped](Self::skipped); the options that
    /// did nothing; which column of a sheet was taken for the texts; and what the readers left out.
    pub fn remarks(&self) -> Vec<Warning> {
        let warnings =
            self.session.report().into_iter().flat_map(|report| &report.findings.warnings);
        let warnings = warnings.filter(|warning| {
            warning.evidence != Some(Evidence::LeftOut) || !warning.remedies.is_empty()
        });
        let mut remarks: Vec<Warning> = warnings.map(Warning::new).collect();
        let mut add = |is_caution, text| {
            remarks.push(Warning { is_caution, text, flags: Vec::new(), flags_undo_it: false })
        };
        for flag in self.idle_flags() {
            add(false, format!("{flag} has no effect on this input."));
        }
        if let Some(report) = self.session.report() {
            let (settings, texts) = (self.session.settings(), self.session.segments());
            let is_known = |name: &&String| {
                report.excluded.contains(name) || texts.iter().any(|text| text.document == **name)
            };
            for name in settings.excluded.iter().filter(|name| !is_known(name)) {
                add(
                    true,
                    format!(
                        "Nothing is called “{name}”, so it is not excluded. Give its name as the results show it."
                    ),
                );
            }
            for (key, name) in settings.cluster_names.iter().filter(|(key, _)| {
                report
                    .solution
                    .ready()
                    .and_then(|it| cluster_meant(report, it, &report.tags, key))
                    .is_none()
            }) {
                add(
                    true,
                    format!(
                        "“{key}” is neither a cluster’s number nor a member, so the name “{name}” is not used."
                    ),
                );
            }
        }
        for file in self
            .session
            .inputs()
            .files
            .iter()
            .filter(|file| file.hints.text_column.is_none())
            .take(3)
        {
            if let Some(layout) =
                file.choices.layout.as_ref().filter(|layout| layout.taken.text_column.is_some())
            {
                add(false, format!("{} is read as {}.", file.place.name, layout.summary));
            }
        }
        remarks.extend(on_omissions(self.session.inputs()));
        remarks
    }

    fn idle_flags(&self) -> Vec<String> {
        let (settings, usual, inputs) =
            (self.session.settings(), Settings::default(), self.session.inputs());
        let (no_texts, no_table) = (inputs.documents.is_empty(), inputs.table.is_none());
        let is_other_distance = self.session.report().is_some_and(|report| {
            report.distance != settings.distance && settings.distance != usual.distance
        });
        // Files of earlier releases have the automatic clean-ups off, whatever they hold.
        let switched_off = settings.preparation.switched_off.clone();
        let as_usual = Preparation { switched_off, ..usual.preparation };
        let flags = [
            (&*format!("--distance {}", settings.distance.id()), is_other_distance),
            ("--compressor", no_texts && settings.compressor != usual.compressor),
            ("--sample", no_texts && settings.sample.is_some()),
            ("The clean-up of texts", no_texts && settings.preparation != as_usual),
            ("--columns", no_table && settings.columns.is_some()),
            ("--standardise", no_table && settings.standardise == Some(true)),
            (
                "Without --group-by, --group-k",
                settings.group_by.is_none() && settings.group_k.is_some(),
            ),
        ]
        .map(|(flag, is_idle)| is_idle.then(|| flag.to_owned()));
        flags.into_iter().flatten().collect()
    }
}
