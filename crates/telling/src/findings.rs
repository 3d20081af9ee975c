//! What a report comes to, and what casts doubt on that.

use serde::{Deserialize, Serialize};

use textkin_collection::Arrange;
use textkin_corpus::Aspect;
use textkin_studies::Results;

use crate::{Remedy, Section, Trust, clusters, questions, warnings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub headline: String,
    pub details: Vec<String>,
    /// Cautions come first.
    pub warnings: Vec<Warning>,
    /// The section on the question that the user has asked, if the headline answers one.
    pub answered: Option<Section>,
    /// The verdict on the clusters. Its sentence and its reasons end the `details`, from this place on.
    pub trust: Option<(Trust, usize)>,
    /// How many of the reasons, counted from the last, give a kappa. They stay in sight.
    pub kappas: usize,
    /// How many of `details`, counted from the first, belong to answers.
    pub answers: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    /// Whether it puts the finding in doubt, rather than being worth knowing.
    pub is_caution: bool,
    /// Whether it is only on the methods that check the clusters, and so can be folded away.
    pub is_technical: bool,
    pub text: String,
    pub remedies: Vec<Remedy>,
    pub evidence: Option<Evidence>,
}

/// Where to look for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evidence {
    Section(Section),
    /// The list of what was left out.
    LeftOut,
    /// How the file at this place among the inputs' files was read.
    Reading(usize, Aspect),
    /// The list of speakers.
    Speakers,
}

impl Warning {
    pub(crate) fn shown_in(&mut self, section: Section) {
        self.evidence = Some(Evidence::Section(section));
    }
}

impl Findings {
    pub(crate) fn of(report: &Results, remarks: &[Warning]) -> Self {
        let mut findings = Self { warnings: remarks.to_vec(), ..Self::default() };
        // The faults of the input come first, since they may cause the rest.
        warnings::of_input(report, &mut findings);
        clusters::finding::tell(report, &mut findings);
        questions::tell(report, &mut findings);
        warnings::of_leftovers(report, &mut findings);
        clusters::trust::tell(report, &mut findings);
        findings.warnings.arrange_by_key(|warning| !warning.is_caution);
        findings
    }

    pub fn in_full(&self) -> String {
        format!("{} {}", self.headline, self.details.join(" "))
    }

    /// The headline, with the verdict if that is on what the headline says.
    pub fn in_one_sentence(&self) -> Option<String> {
        let clause = self.trust.filter(|_| self.answered.is_none())?.0.clause();
        Some(format!("{}{clause}.", self.headline.strip_suffix('.')?))
    }

    /// For a question that the user has asked. The first answer is the headline, and the clusters
    /// come after the last.
    pub(crate) fn answer(&mut self, section: Section, sentence: String, details: Vec<String>) {
        let mut sentences: Vec<String> = [sentence].into_iter().chain(details).collect();
        if self.answered.is_none() {
            self.answered = Some(section);
            self.details.insert(0, std::mem::replace(&mut self.headline, sentences.remove(0)));
        }
        let place = self.answers;
        self.answers += sentences.len();
        self.details.splice(place..place, sentences);
    }

    pub(crate) fn judge(&mut self, trust: Trust, reasons: Vec<String>, kappas: Vec<String>) {
        (self.trust, self.kappas) = (Some((trust, self.details.len())), kappas.len());
        self.details.extend([trust.sentence().to_owned()].into_iter().chain(reasons).chain(kappas));
    }

    pub(crate) fn caution(&mut self, text: String) -> &mut Warning {
        let warning = self.note(text);
        warning.is_caution = true;
        warning
    }

    pub(crate) fn note(&mut self, text: String) -> &mut Warning {
        self.warnings.push_mut(Warning {
            is_caution: false,
            is_technical: false,
            text,
            remedies: Vec::new(),
            evidence: None,
        })
    }
}
