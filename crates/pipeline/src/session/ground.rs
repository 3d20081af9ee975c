//! From the inputs to named things in a space: the ground that every study stands on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use textkin_cluster::{Points, sample_indices};
use textkin_corpus::{NumericTable, ReadyMatrix, Skipped};

use super::matrix::Matrix;
use super::{Goal, Halt, Session, Stage};
use crate::problem::check_k;
use crate::report::Subject;
use crate::sizes::Shard;
use crate::tasks::{Collection, Compared, Label, Prepare};
use crate::words::{counted, listed, number};
use crate::{
    DEFAULT_SAMPLE, MAX_EXACT_DOCUMENTS, Problem, Space, USUAL_EXACT_DOCUMENTS, check_limits,
};

pub struct Ground {
    pub subject: Subject,
    pub names: Vec<String>,
    pub skipped: Vec<Skipped>,
    pub space: Arc<Space>,
    pub labelling: Label,
    /// The texts outside the sample.
    pub rest: Vec<Compared>,
}

fn need_two(count: usize, noun: &str) -> Result<(), Problem> {
    let there_is = match count {
        0 => "there is none",
        1 => "there is only one",
        _ => return Ok(()),
    };
    Err(Problem::new(format!("At least two usable {noun}s are needed, and {there_is}. Add more.")))
}

impl Session {
    pub(super) fn ground(&mut self) -> Result<Ground, Halt> {
        match (self.inputs.table.clone(), self.inputs.matrix.clone()) {
            (Some(table), _) => Ok(self.ground_of_table(&table)?),
            (_, Some(matrix)) => Ok(self.ground_of_matrix(&matrix)),
            _ => self.ground_of_texts(),
        }
    }

    fn clean_up(&mut self) -> Result<Arc<Collection>, Halt> {
        if let Some(restored) = &self.inputs.restored {
            self.settings.preparation = restored.preparation.clone();
            return Ok(restored.clone());
        }
        let documents =
            self.inputs.documents.iter().map(|entry| (entry.name.clone(), entry.id)).collect();
        let preparation = self.settings.preparation.clone();
        let cleaned =
            self.planner.ask(Prepare { documents, preparation }).ok_or(Stage::Preparing)?;
        self.texts.extend(cleaned.new_texts.iter().cloned());
        self.cleaned = Some(cleaned.clone());
        Ok(cleaned.collection.clone())
    }

    /// The texts that are compared pair by pair, and the rest.
    fn draw_sample(&self, texts: &[Compared]) -> Result<(Vec<Compared>, Vec<Compared>), Problem> {
        let count = match (self.goal, self.settings.sample) {
            (Goal::Report, Some(count)) => count.max(3).min(texts.len()),
            (Goal::Report, None) if texts.len() > USUAL_EXACT_DOCUMENTS => DEFAULT_SAMPLE,
            _ => texts.len(),
        };
        if count > MAX_EXACT_DOCUMENTS {
            let (limit, count) = (number(MAX_EXACT_DOCUMENTS), number(count));
            return Err(Problem::new(format!(
                "At most {limit} documents can be compared pair by pair, and there are {count}. Cluster a smaller sample."
            )));
        }
        let mut chosen =
            sample_indices(texts.len(), count, self.settings.seed.into()).into_iter().peekable();
        let mut places = 0..;
        Ok(texts
            .iter()
            .cloned()
            .partition(|_| chosen.next_if_eq(&places.next().unwrap_or(0)).is_some()))
    }

    fn ground_of_texts(&mut self) -> Result<Ground, Halt> {
        let collection = self.clean_up()?;
        self.collection = Some(collection.clone());
        need_two(collection.texts.len(), "document")?;
        check_limits(collection.texts.len(), 0)?;
        let (texts, rest) = self.draw_sample(&collection.texts)?;
        let different = texts.iter().map(|text| text.id).collect::<HashSet<_>>().len();
        // Before the long wait, and only where there will be something to cluster.
        if let Some(k) = self.settings.k.filter(|_| self.goal == Goal::Report && different > 2) {
            check_k(k, different, "document")?;
        }
        let has_texts = self.inputs.has_texts();
        let space = self.fill_matrix(&texts, has_texts)?;

        let documents = &self.inputs.documents;
        let place_of: HashMap<&str, usize> =
            documents.iter().map(|entry| entry.name.as_str()).zip(0..).collect();
        let origins = |texts: &[Compared]| {
            texts.iter().map(|text| place_of[text.document.as_str()]).collect()
        };
        let labelling = Label {
            names: documents.iter().map(|entry| entry.name.clone()).collect(),
            own: documents.iter().map(|entry| entry.labels.clone()).collect(),
            sheets: self.inputs.named_sheets(),
            origins: origins(&texts),
            outside_origins: origins(&rest),
        };
        Ok(Ground {
            names: texts.iter().map(|text| text.name.clone()).collect(),
            subject: Subject::Texts { texts, traits: collection.traits.clone(), has_texts },
            skipped: self.skipped(),
            space,
            labelling,
            rest,
        })
    }

    fn fill_matrix(&mut self, texts: &[Compared], has_texts: bool) -> Result<Arc<Space>, Halt> {
        let compressor = self.settings.compressor;
        let shard = if let Goal::Sizes(shard) = self.goal { shard } else { Shard::WHOLE };
        let store = &mut self.stores[compressor as usize];
        self.matrix.take_if(|matrix| matrix.id != Matrix::id_of(texts, compressor));
        let matrix =
            self.matrix.get_or_insert_with(|| Matrix::new(texts, compressor, store, shard));
        if matrix.missing.is_empty() && matches!(self.goal, Goal::Sizes(_)) {
            return Err(Halt::Reached);
        }
        if !matrix.missing.is_empty() && !has_texts {
            return Err(Problem::new(
                "This analysis lacks some of its compressed sizes, and it was saved without its texts. \
                 Add the original files to finish it.",
            )
            .into());
        }
        Ok(matrix.space(store).ok_or(Stage::Compressing)?)
    }

    fn ground_of_table(&self, table: &NumericTable) -> Result<Ground, Problem> {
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
            )));
        }
        let (mut origins, mut values, mut skipped) = (Vec::new(), Vec::new(), self.skipped());
        for (row, cells) in table.cells.iter().enumerate() {
            match columns.iter().find(|&&column| cells[column].is_none()) {
                Some(&column) => skipped.push(Skipped::new(
                    &table.row_names[row],
                    format!(
                        "It has no number for “{}”. Fill that in, or leave the column out.",
                        table.columns[column]
                    ),
                )),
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
            )));
        }
        let points = Points::new(columns.len(), values)?;
        let own_labels = |row: usize| {
            table
                .labels
                .iter()
                .filter_map(|label| Some((label.name.clone(), label.values[row].clone()?)))
                .collect()
        };
        Ok(Ground {
            subject: Subject::Table {
                name: table.name.clone(),
                columns: columns.iter().map(|&column| table.columns[column].clone()).collect(),
                notes: table.notes.clone(),
            },
            names: origins.iter().map(|&row| table.row_names[row].clone()).collect(),
            skipped,
            space: Arc::new(Space::of_table(if self.settings.standardise {
                points.standardised()
            } else {
                points
            })),
            labelling: Label {
                names: table.row_names.clone(),
                own: (0..table.cells.len()).map(own_labels).collect(),
                sheets: self.inputs.named_sheets(),
                origins,
                outside_origins: Vec::new(),
            },
            rest: Vec::new(),
        })
    }

    fn ground_of_matrix(&mut self, matrix: &ReadyMatrix) -> Ground {
        let names = matrix.names.clone();
        let space = self
            .ready_space
            .get_or_insert_with(|| Arc::new(Space::of_matrix(names.len(), matrix.lower.clone())));
        Ground {
            subject: Subject::Matrix { name: matrix.name.clone(), notes: matrix.notes.clone() },
            space: space.clone(),
            skipped: self.skipped(),
            labelling: Label {
                names: names.clone(),
                own: Vec::new(),
                sheets: self.inputs.named_sheets(),
                origins: (0..names.len()).collect(),
                outside_origins: Vec::new(),
            },
            names,
            rest: Vec::new(),
        }
    }
}
