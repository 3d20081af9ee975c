//! Notices when a result may be an artefact, and says so.

use textkin_corpus::Length;

use super::{Report, Subject};
use crate::tasks::{Compared, Traits};
use crate::words::{bytes, counted, number, percent, score, some_of};
use crate::{Arrange, DistanceKind, Remedy, Topic, Warning};

/// Clusters that follow language or author explain under 0.1 of log length; length's own, over 0.6.
const FOLLOWS_LENGTH: f64 = 0.5;
/// Lengths are much alike if those at the 10th and the 90th percentile are within this ratio.
const ALIKE: f64 = 1.5;
/// A text this many times the median length is far from all others for that reason alone.
const OUTSIZED: usize = 50;
/// Below this, the compressor has learnt too little of one text to help with another.
const SHORT_BYTES: usize = 300;
/// A column whose range is this many times another's decides the distance alone.
const DOMINANT_RANGE: f64 = 20.0;

#[derive(Default)]
struct Warnings(Vec<Warning>);

impl Warnings {
    fn caution(&mut self, topic: Topic, text: String, remedies: &[Remedy]) {
        self.0.push(Warning { topic, is_caution: true, text, remedies: remedies.to_vec() });
    }

    fn note(&mut self, topic: Topic, text: String, remedies: &[Remedy]) {
        self.0.push(Warning { topic, is_caution: false, text, remedies: remedies.to_vec() });
    }
}

impl Report {
    pub(crate) fn find_warnings(&self) -> Vec<Warning> {
        let mut warnings = Warnings::default();
        match &self.subject {
            Subject::Texts { texts, traits, .. } => {
                self.on_traits(traits, &mut warnings);
                self.on_length(texts, &mut warnings);
                self.on_copies(&mut warnings);
            }
            Subject::Table { name, notes, .. } | Subject::Matrix { name, notes } => {
                self.on_scales(&mut warnings);
                notes
                    .iter()
                    .for_each(|note| warnings.note(Topic::Table, format!("{name}: {note}"), &[]));
            }
        }
        // After the faults of the input, which may be its cause.
        self.on_structure(&mut warnings);
        self.on_methods(&mut warnings);
        self.on_groups(&mut warnings);
        self.labels.notes.iter().for_each(|note| warnings.note(Topic::Labels, note.clone(), &[]));
        if !self.skipped.is_empty() {
            let noun = if self.space.points().is_some() { "row" } else { "file" };
            let names = some_of(self.skipped.iter().map(|skipped| skipped.name.as_str()));
            warnings.note(
                Topic::Skipped,
                format!("Left out {}: {names}.", counted(self.skipped.len(), noun)),
                &[],
            );
        }
        let mut warnings = warnings.0;
        warnings.arrange_by_key(|warning| !warning.is_caution);
        warnings
    }

    fn on_structure(&self, warnings: &mut Warnings) {
        let noun = self.noun();
        if let Some(rest) = &self.rest {
            let text = format!(
                "This result is approximate. A random sample of {} was clustered, and the figures describe it; \
                 the other {} {}.",
                counted(self.names.len(), noun),
                number(rest.texts.len()),
                match self.subject {
                    Subject::Texts { has_texts: false, .. } =>
                        "need the original files to be placed",
                    _ => "went to their nearest exemplar",
                }
            );
            warnings.caution(Topic::Sample, text, &[]);
        }
        let Some(solution) = self.solution.as_ref().filter(|_| self.choice.is_settled) else {
            return;
        };
        let text = match self.choice.recommended {
            Some(1) if solution.k > 1 => format!(
                "These {noun}s show no clear structure. Any method returns the clusters it is asked for, \
                 even from noise, so do not report these as real."
            ),
            None if solution.k > 1 => format!(
                "There are too few different {noun}s to tell whether these clusters are real."
            ),
            _ if self.choice.is_doubtful && self.choice.excess.is_some() => format!(
                "These {noun}s have structure, but no well-separated groups. Trust nearest \
                 neighbours and the tree more than the clusters."
            ),
            _ if self.choice.is_doubtful => {
                "The criteria for the number of clusters conflict, as they do when clusters are \
                 long or curved. Look at the map, and try the Gaussian mixture or kernel k-means."
                    .to_owned()
            }
            _ => return,
        };
        warnings.caution(Topic::Structure, text, &[]);
    }

    fn on_length(&self, texts: &[Compared], warnings: &mut Warnings) {
        let mut lengths: Vec<usize> = texts.iter().map(|text| text.bytes).collect();
        lengths.arrange();
        let (tenth, median) = (lengths.len() / 10, lengths[(lengths.len() - 1) / 2]);
        let are_alike = lengths[lengths.len() - 1 - tenth] as f64 <= ALIKE * lengths[tenth] as f64;
        let mut remedies = Vec::new();
        remedies.extend(
            (self.settings.distance == DistanceKind::Ncd).then_some(Remedy::CorrectedDistance),
        );
        remedies.extend(
            (self.settings.preparation.length == Length::Whole).then_some(Remedy::EqualSamples),
        );

        let is_strong = |effect: &f64| *effect >= FOLLOWS_LENGTH && !are_alike;
        let following = match self.solution.as_ref().and_then(|solution| solution.description.length_effect) {
            Some(effect) => Some(effect).filter(is_strong).map(|effect| {
                format!(
                    "The clusters follow length: they explain {} of the variation in it, so they may be no more than short texts and long ones.",
                    percent(effect)
                )
            }),
            None => self.overview.length_correlation.filter(is_strong).map(|correlation| {
                format!("The distances follow length: texts of unlike length come out far apart (Spearman’s ρ {}).", score(correlation))
            }),
        };
        let outsized: Vec<&str> = texts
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
            warnings.caution(Topic::Length, sentences.join(" "), &remedies);
        }

        let short: Vec<&str> = texts
            .iter()
            .filter(|text| text.bytes < SHORT_BYTES)
            .map(|text| text.name.as_str())
            .collect();
        if !short.is_empty() {
            let are_many = short.len() * 4 >= texts.len();
            let text =
                format!("Texts as short as a few lines give noisy distances: {}.", some_of(short));
            if are_many {
                warnings.caution(Topic::ShortTexts, text, &[])
            } else {
                warnings.note(Topic::ShortTexts, text, &[])
            }
        }
    }

    fn on_traits(&self, traits: &Traits, warnings: &mut Warnings) {
        let preparation = &self.settings.preparation;
        if !traits.in_capitals.is_empty() && !preparation.ignore_case {
            let count = traits.in_capitals.len();
            let text = format!(
                "{} {} mostly in capitals, which a compressor takes for another language.",
                counted(count, "document"),
                if count == 1 {
                    format!("({}) is", traits.in_capitals[0])
                } else {
                    "are".to_owned()
                }
            );
            warnings.caution(Topic::Capitals, text, &[Remedy::IgnoreCase]);
        }
        if let Some((lines, share)) = traits.boilerplate.filter(|_| !preparation.drop_boilerplate) {
            let text = format!(
                "Most documents share {} of boilerplate, {} of the average document, which makes them look alike.",
                counted(lines, "line"),
                percent(share)
            );
            warnings.caution(Topic::Boilerplate, text, &[Remedy::DropBoilerplate]);
        }
        if traits.has_timestamps && !preparation.strip_timestamps && !preparation.ignore_digits {
            let text =
                "The texts have time stamps, which are being compared as if they were words.";
            warnings.caution(Topic::Transcripts, text.to_owned(), &[Remedy::StripTimestamps]);
        }
    }

    fn on_copies(&self, warnings: &mut Warnings) {
        let overview = &self.overview;
        let names = |documents: &[usize]| {
            some_of(documents.iter().map(|&document| self.names[document].as_str()))
        };
        if let Some(first) = overview.duplicates.first() {
            let others = match overview.duplicates.len() - 1 {
                0 => String::new(),
                more => format!(", and {}", counted(more, "more such set")),
            };
            let text =
                format!("Exact duplicates, kept and placed together: {}{others}.", names(first));
            warnings.note(Topic::Copies, text, &[]);
        }
        if let Some(closest) = overview.close_pairs.first().filter(|pair| pair.is_near_duplicate())
        {
            let pair = names(&[closest.a, closest.b]);
            let text = match overview.near_duplicates {
                1 => format!("Near-duplicates: {pair} share half or more of the shorter text."),
                count => format!(
                    "Near-duplicates: {} share half or more of the shorter text, led by {pair}.",
                    counted(count, "pair")
                ),
            };
            warnings.note(Topic::Copies, text, &[]);
        }
    }

    fn on_scales(&self, warnings: &mut Warnings) {
        let (Subject::Table { columns, .. }, Some(points)) = (&self.subject, self.space.points())
        else {
            return;
        };
        let range = |column: usize| {
            let values = || points.rows().map(|row| row[column]);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let mut ranges: Vec<(f64, &String)> =
            (0..columns.len()).map(range).zip(columns).filter(|range| range.0 > 0.0).collect();
        ranges.arrange_by(|a, b| a.0.total_cmp(&b.0));
        if let [narrowest, .., widest] = ranges[..]
            && widest.0 > DOMINANT_RANGE * narrowest.0
            && !self.settings.standardise
        {
            let text = format!(
                "The columns are on very different scales, so “{}” drowns out “{}”.",
                widest.1, narrowest.1
            );
            warnings.caution(Topic::Table, text, &[Remedy::Standardise]);
        }
    }

    fn on_methods(&self, warnings: &mut Warnings) {
        let Some(solution) = &self.solution else { return };
        for clustering in &solution.clusterings {
            if let Some(note) = &clustering.note {
                warnings.note(Topic::Method, format!("{}: {note}", clustering.method.title()), &[]);
            }
        }
    }

    fn on_groups(&self, warnings: &mut Warnings) {
        if let Some(Ok(groups)) = &self.groups
            && !groups.too_small.is_empty()
        {
            let names = some_of(groups.too_small.iter().map(String::as_str));
            let text = format!(
                "Too small for {} clusters, and so left out of the groups: {names}.",
                groups.k
            );
            warnings.note(Topic::Labels, text, &[]);
        }
    }
}
