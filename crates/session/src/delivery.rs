//! Files that come together, of which some may be a saved analysis.

use textkin_collection::{File, Intake};
use textkin_corpus::{Length, VectorSheet};
use textkin_studies::Settings;
use textkin_telling::Problem;

use crate::saved::Opening;
use crate::{Goal, Session, follow_renames};

#[derive(Clone, Debug, Default)]
pub struct Delivery {
    pub intake: Intake,
    pub saved: Option<Opening>,
    pub vectors: Option<VectorSheet>,
}

impl Delivery {
    pub fn add(&mut self, file: File) -> Result<(), Problem> {
        if let (true, Ok(bytes)) = (file.is_to_be_opened(), &file.bytes) {
            let opening = self.open_saved(&file.place.name);
            return bytes.split(|&byte| byte == b'\n').try_for_each(|line| opening.add_line(line));
        }
        Ok(self.intake.add(file)?)
    }

    /// For a saved analysis that is too large to be added in one piece: give it the lines.
    pub fn open_saved(&mut self, name: &str) -> &mut Opening {
        self.saved.get_or_insert_default().start_file(name)
    }

    /// A new analysis of these files, or the saved one that came with the other files added.
    pub fn into_session(mut self, goal: Goal, settings: Settings) -> Result<Session, Problem> {
        let mut session = self.saved.map(Opening::into_session).transpose()?.unwrap_or_default();
        self.intake.is_one_text_enough |=
            matches!(settings.preparation.length, Length::Parts { .. });
        let before = session.inputs.documents.clone();
        self.intake.deliver(&mut session.inputs)?;
        self.vectors.iter().try_for_each(|sheet| session.inputs.set_vectors(sheet))?;
        session.take_settings(settings);
        follow_renames(&mut session.settings, &before, &session.inputs.documents);
        session.set_goal(goal);
        Ok(session)
    }
}
