//! From the inputs to the named things that are clustered, and the space that they lie in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_cluster::Points;
use textkin_corpus::{Aspect, NumericTable, Piece, ReadyMatrix, Skipped};

use super::{Goal, Halt, Session, Stage};
use crate::distances::Basis;
use crate::problem::check_k;
use crate::report::{Items, Subject};
use crate::sizes::{Matrix, Shard};
use crate::space::{Space, in_triangle};
use crate::tasks::{Collection, Compared, Label, MeasureWords, Prepare, wholes};
use crate::voice::remarks;
use crate::words::{counted, listed};
use crate::{Distance, Fingerprint, Problem, Remedy, check_limits};

fn too_few_left() -> Problem {
    Problem::new("So much is excluded that fewer than two are left.").with(Remedy::IncludeAll)
}

impl Session {
    /// The places of those that play a part, and the names of the others.
    fn without_excluded(&self, names: &[String]) -> Result<(Vec<usize>, Vec<String>), Problem> {
        let unwanted: HashSet<&String> = self.settings.excluded.iter().collect();
        let (excluded, kept): (Vec<usize>, Vec<usize>) =
            (0..names.len()).partition(|&at| unwanted.contains(&names[at]));
        if kept.len() < 2 && !excluded.is_empty() {
            return Err(too_few_left());
        }
        Ok((kept, excluded.into_iter().map(|at| names[at].clone()).collect()))
    }

    pub(super) fn items(&mut self) -> Result<Items, Halt> {
        match (self.inputs.table.clone(), self.inputs.matrix.clone()) {
            (Some(table), _) => self.rows_of_table(&table),
            (_, Some(matrix)) => self.items_of_matrix(&matrix),
            _ => self.texts_to_compare(),
        }
    }

    /// For the documents, if there are any, and as yet for no text.
    pub(super) fn label_task(&self) -> Label {
        let documents = &self.inputs.documents;
        Label {
            names: documents.iter().map(|entry| entry.name.clone()).collect(),
            own: documents.iter().map(|entry| entry.labels.clone()).collect(),
            sheets: self.inputs.named_sheets(),
            unknown: self.settings.unknown.iter().map(|value| value.to_lowercase()).collect(),
            ..Label::default()
        }
    }

    fn labelled(
        &mut self,
        subject: Subject,
        names: Vec<String>,
        label: Label,
    ) -> Result<Items, Halt> {
        let origins = label.origins.clone();
        let labels = self.scheduler.ask(label).ok_or(Stage::Preparing)?;
        self.labels = Some(labels.clone());
        let (skipped, replaced) = (self.skipped(), self.inputs.replaced.clone());
        let mut remarks = remarks::on_reading(&self.inputs);
        if let Some(cleaned) = self.cleaned.as_ref().filter(|_| !self.inputs.documents.is_empty()) {
            remarks.extend(remarks::on_speakers(cleaned));
        }
        let (outsiders, rows) = (Vec::new(), Vec::new());
        Ok(Items {
            subject,
            names,
            origins,
            labels,
            skipped,
            replaced,
            outsiders,
            rows,
            remarks,
            has_network: false,
            excluded: Vec::new(),
        })
    }

    fn clean_up(&mut self) -> Result<Arc<Collection>, Halt> {
        if let Some(restored) = &self.inputs.restored {
            self.collection = Some(restored.clone());
            if restored.preparation != self.settings.preparation {
                let message = "This analysis was saved without its texts, so their clean-up cannot \
                               be changed. Add the original files too.";
                return Err(Problem::new(message).into());
            }
            return Ok(restored.clone());
        }
        let documents =
            self.inputs.documents.iter().map(|entry| (entry.name.clone(), entry.id)).collect();
        let preparation = self.settings.preparation.clone();
        let cleaned =
            self.scheduler.ask(Prepare { documents, preparation }).ok_or(Stage::Preparing)?;
        self.texts.extend(cleaned.new_texts.iter().cloned());
        self.cleaned = Some(cleaned.clone());
        let absent =
            cleaned.absent_speakers.iter().filter(|name| !self.saved_speakers.contains(name));
        remarks::check_speakers(absent, &cleaned.speakers)?;
        Ok(cleaned.collection.clone())
    }

    fn need_two_documents(&self, count: usize) -> Result<(), Problem> {
        let there_is = match count {
            0 => "there is none",
            1 => "there is only one",
            _ => return Ok(()),
        };
        let mut problem = Problem::new(format!(
            "At least two usable documents are needed, and {there_is}. Add more."
        ));
        let has_speakers = self.cleaned.as_ref().is_some_and(|cleaned| cleaned.speakers.len() > 1);
        if count == 0 && !self.inputs.sheets.is_empty() {
            problem.message += &format!(
                " {} is read as labels for other files. If it holds the texts, choose their column.",
                self.inputs.sheets[0].sheet.name
            );
            problem.aspect = Some(Aspect::TextColumn);
        } else if count == 1 && has_speakers && !self.settings.preparation.by_speaker {
            problem.remedy = Some(Remedy::BySpeaker);
        }
        Err(problem)
    }

    fn texts_to_compare(&mut self) -> Result<Items, Halt> {
        let collection = self.clean_up()?;
        self.collection = Some(collection.clone());
        self.need_two_documents(collection.texts.len())?;
        check_limits(collection.texts.len(), 0)?;
        let has_texts = self.inputs.has_texts();
        let selected = self.select(&collection)?;
        let (texts, outsiders) = (selected.texts.clone(), selected.outsiders.clone());
        if texts.len() < 2 {
            return Err(too_few_left().into());
        }
        let different = texts.iter().map(|text| text.id).collect::<HashSet<_>>().len();
        // Before the long wait, and only where there will be something to cluster.
        if let Some(k) = self.settings.k.filter(|_| self.goal == Goal::Report && different > 2) {
            check_k(k, different, "document")?;
        }
        self.lay_out_matrix(&selected.in_matrix);

        let documents = &self.inputs.documents;
        let place_of: HashMap<&str, usize> =
            documents.iter().map(|entry| entry.name.as_str()).zip(0..).collect();
        let origins = |texts: &[Compared]| {
            texts.iter().map(|text| place_of[text.document.as_str()]).collect()
        };
        let all = || texts.iter().chain(&outsiders);
        let mut speakers: Vec<_> = all().map(|text| text.speaker.clone()).collect();
        let mut rows: Vec<_> =
            all().map(|text| documents[place_of[text.document.as_str()]].row).collect();
        if speakers.iter().all(Option::is_none) {
            speakers.clear();
        }
        if rows.iter().all(Option::is_none) {
            rows.clear();
        }
        let label = Label {
            speakers,
            origins: origins(&texts),
            outside_origins: origins(&outsiders),
            ..self.label_task()
        };
        let names = texts.iter().map(|text| text.name.clone()).collect();
        let origins = wholes(texts.iter());
        let subject = Subject::Texts { texts, traits: collection.traits.clone(), has_texts };
        Ok(Items {
            outsiders,
            origins,
            rows,
            has_network: selected.has_network,
            excluded: selected.excluded.clone(),
            ..self.labelled(subject, names, label)?
        })
    }

    fn lay_out_matrix(&mut self, texts: &[Compared]) {
        let compressor = self.settings.compressor;
        if self.matrix.as_ref().is_none_or(|matrix| matrix.id != Matrix::id_of(texts, compressor)) {
            let shard = if let Goal::Sizes(shard) = self.goal { shard } else { Shard::WHOLE };
            // The old space goes first, since it may be large.
            (self.matrix, self.space) = (None, None);
            self.matrix =
                Some(Matrix::new(texts, compressor, self.stores.of_mut(compressor), shard));
        }
    }

    /// The space of the items. For texts, it is there once every pair is compressed.
    pub(super) fn space(&mut self, texts: &[Compared]) -> Result<Arc<Space>, Halt> {
        if let Some(matrix) = self.matrix.as_mut().filter(|_| !self.inputs.documents.is_empty()) {
            if matrix.missing.is_empty() && matches!(self.goal, Goal::Sizes(_)) {
                return Err(Halt::Reached);
            }
            if !matrix.missing.is_empty() && !self.inputs.has_texts() {
                let message = "This analysis lacks some of its compressed sizes, and it was saved \
                               without its texts. Add the original files to finish it.";
                return Err(Problem::new(message).into());
            }
            if let Some(task) = self
                .first_look_task
                .clone()
                .filter(|_| matrix.work_left() * 2 > matrix.whole_work())
            {
                self.first_look = self.scheduler.ask(task);
            }
            self.scheduler.wanted.extend(matrix.missing.iter().map(|(ticket, _)| ticket.clone()));
            let (sizes, different) = matrix
                .space(texts, self.stores.of_mut(matrix.compressor))
                .ok_or(Stage::Compressing)?;
            self.space = Some(self.with_word_distances(sizes, different)?);
        }
        Ok(self.space.clone().ok_or(Stage::Compressing)?)
    }

    fn with_word_distances(
        &mut self,
        sizes: Arc<Space>,
        texts: Vec<Fingerprint>,
    ) -> Result<Arc<Space>, Halt> {
        let (earlier, about) =
            (self.space.take(), self.settings.distance.usable_on(&sizes, texts.len()).about());
        if about.basis != Basis::Words {
            return Ok(sizes);
        }
        let task = MeasureWords::new(texts, &self.settings);
        let id = Fingerprint::of(&(sizes.id(), &task));
        match (self.scheduler.ask(task), earlier) {
            (Some(_), Some(earlier)) if earlier.id() == id => Ok(earlier),
            (Some(words), _) => Ok(Arc::new(sizes.with_words(id, words))),
            (None, _) if self.inputs.has_texts() => Err(Stage::CountingWords.into()),
            (None, _) => {
                let message = format!(
                    "{} counts words, and this analysis was saved without its texts. Add the original files.",
                    about.title
                );
                Err(Problem::new(message).with(Remedy::Distance(Distance::Auto)).into())
            }
        }
    }

    fn rows_of_table(&mut self, table: &NumericTable) -> Result<Items, Halt> {
        let place_of = |name: &String| {
            table
                .columns
                .iter()
                .position(|column| column.to_lowercase() == name.to_lowercase())
                .ok_or_else(|| {
                    let columns =
                        listed(table.columns.iter().map(|column| format!("“{column}”")), "and");
                    Problem::new(format!(
                        "{} has no column of numbers called “{name}”. It has {columns}.",
                        table.name
                    ))
                })
        };
        let columns: Vec<usize> = match &self.settings.columns {
            Some(names) => names.iter().map(place_of).collect::<Result<_, _>>()?,
            None => table.default_columns.clone(),
        };
        if columns.is_empty() {
            return Err(Problem::new(format!(
                "No column of {} is chosen. Choose at least one.",
                table.name
            ))
            .into());
        }
        let (mut origins, mut values, mut skipped) = (Vec::new(), Vec::new(), self.skipped());
        let (kept, excluded) = self.without_excluded(&table.row_names)?;
        for (row, cells) in kept.into_iter().map(|row| (row, &table.cells[row])) {
            match columns.iter().find(|&&column| cells[column].is_none()) {
                Some(&column) => skipped.push(
                    Skipped::new(
                        &table.row_names[row],
                        format!(
                            "It has no number for “{}”. Fill that in, or leave the column out.",
                            table.columns[column]
                        ),
                    )
                    .being(Piece::Row),
                ),
                None => {
                    origins.push(row);
                    values.extend(columns.iter().filter_map(|&column| cells[column]));
                }
            }
        }
        if origins.len() < 2 {
            return Err(Problem::new(format!(
                "{} has {} with a number in every chosen column, and at least two are needed. Leave out the columns with gaps.",
                table.name,
                counted(origins.len(), "row")
            )).into());
        }
        let values = Arc::new(Points::new(columns.len(), values).map_err(Problem::from)?);
        let points =
            if self.settings.standardise { values.standardised() } else { Points::clone(&values) };
        self.space = Some(Arc::new(Space::of_table(points)));
        let own_labels = |row: usize| {
            table
                .labels
                .iter()
                .filter_map(|label| Some((label.name.clone(), label.values[row].clone()?)))
                .collect()
        };
        let subject = Subject::Table {
            name: table.name.clone(),
            columns: columns.iter().map(|&column| table.columns[column].clone()).collect(),
            values,
            notes: table.notes.clone(),
        };
        let names = origins.iter().map(|&row| table.row_names[row].clone()).collect();
        let own = (0..table.cells.len()).map(own_labels).collect();
        let label = Label { names: table.row_names.clone(), own, origins, ..self.label_task() };
        Ok(Items { skipped, excluded, ..self.labelled(subject, names, label)? })
    }

    fn items_of_matrix(&mut self, matrix: &ReadyMatrix) -> Result<Items, Halt> {
        let (origins, excluded) = self.without_excluded(&matrix.names)?;
        let id = Fingerprint::of(&origins);
        if self.space.is_none() || self.rows_of_space != Some(id) {
            let pairs = origins.iter().enumerate().flat_map(|(at, &row)| {
                origins[..at].iter().map(move |&column| in_triangle(row, column))
            });
            self.space = Some(Arc::new(Space::of_matrix(
                origins.len(),
                pairs.map(|at| matrix.lower[at]).collect(),
            )));
            self.rows_of_space = Some(id);
        }
        let subject = Subject::Matrix { name: matrix.name.clone(), notes: matrix.notes.clone() };
        let names = origins.iter().map(|&at| matrix.names[at].clone()).collect();
        let label = Label { names: matrix.names.clone(), origins, ..self.label_task() };
        Ok(Items { excluded, ..self.labelled(subject, names, label)? })
    }
}
