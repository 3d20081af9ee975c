//! The user's own sheet, with each row's code beside it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rust_xlsxwriter::{Format as CellFormat, Workbook, XlsxError};
use serde::{Deserialize, Serialize};
use textkin_collection::{Coder, Inputs, Noun, ReadFile};
use textkin_corpus::{Cell, Format, Hints, Join, Source, Value, cells_of, split_extension};
use textkin_telling::Report;

use crate::names::for_spreadsheet;
use crate::sheets::{BYTE_ORDER_MARK, csv_row};

const HEADINGS: [&str; 4] = ["code", "confidence", "set_by_person", "predicted"];
const SOURCE_IS_GONE: &str = "The sheet itself is not kept in a saved analysis. Add that file again: every row keeps its code.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SheetKind {
    Csv,
    Xlsx,
}

/// What is written beside a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RowCode {
    pub code: String,
    pub confidence: Option<f64>,
    pub coder: Option<Coder>,
}

/// A sheet with a text in each row, ready to be written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnSheet {
    name: String,
    source: Option<Arc<Source>>,
    is_workbook: bool,
    hints: Hints,
    codes: BTreeMap<u64, RowCode>,
}

/// The loaded sheets that have a text in each row, each with whether it is a workbook.
pub fn own_sheets(inputs: &Inputs) -> impl Iterator<Item = (&ReadFile, bool)> {
    inputs.files.iter().filter_map(|file| {
        let taken = &file.choices.layout.as_ref()?.taken;
        taken.text_column.as_ref().filter(|_| matches!(taken.join, None | Some(Join::Nothing)))?;
        let first = inputs.documents.iter().find(|entry| entry.is_from(&file.place))?;
        let is_sheet =
            first.row.is_some() && matches!(first.format, Format::Csv | Format::Spreadsheet);
        is_sheet.then_some((&**file, first.format == Format::Spreadsheet))
    })
}

impl OwnSheet {
    /// Whether the report has one code for each row.
    pub fn suits(report: &Report) -> bool {
        report.kind == Noun::Document && report.solution.is_ready()
    }

    pub fn all_of_report(inputs: &Inputs, report: &Report) -> Vec<Self> {
        let Some(solution) = report.solution.ready().filter(|_| Self::suits(report)) else {
            return Vec::new();
        };
        let codes = Vec::from_iter((0..solution.count()).map(|cluster| report.code_of(cluster)));
        let coded = report.names.iter().enumerate().map(|(place, name)| {
            let (confidence, coder) = (solution.confidence_of(place), solution.coder_of(place));
            (&**name, RowCode { code: codes[solution.clusters[place]].clone(), confidence, coder })
        });
        Self::all(inputs, &coded.collect())
    }

    /// `coded` goes by the documents' names.
    pub fn all(inputs: &Inputs, coded: &HashMap<&str, RowCode>) -> Vec<Self> {
        let mut stems: Vec<String> = Vec::new();
        let sheet = |(file, is_workbook): (&ReadFile, bool)| {
            let rows = inputs.documents.iter().filter(|entry| entry.is_from(&file.place));
            let taken = file.choices.layout.as_ref().map(|it| it.taken.clone()).unwrap_or_default();
            let stem =
                split_extension(file.place.name.rsplit(['/', '\\']).next().unwrap_or_default()).0;
            Self {
                name: unlike(stem, &mut stems),
                source: file.source.clone(),
                is_workbook,
                hints: Hints { encodings: file.hints.encodings.clone(), ..taken },
                codes: rows
                    .filter_map(|it| Some((it.row?, coded.get(&*it.name)?.clone())))
                    .collect(),
            }
        };
        own_sheets(inputs).map(sheet).collect()
    }

    pub fn is_at_hand(&self) -> bool {
        self.source.is_some()
    }

    pub fn file_name(&self, kind: SheetKind) -> String {
        format!("{}{}", self.name, kind.ending())
    }

    /// # Errors
    ///
    /// A message for the user.
    pub fn write(&self, kind: SheetKind) -> Result<Vec<u8>, String> {
        let written = self.rows().and_then(|rows| match kind {
            SheetKind::Csv => Ok(csv(&rows)),
            SheetKind::Xlsx => xlsx(&rows).map_err(|error| {
                format!("Excel cannot hold it: {error} Take the CSV file instead.")
            }),
        });
        written.map_err(|cause| format!("{}: {cause}", self.file_name(kind)))
    }

    fn rows(&self) -> Result<BTreeMap<u64, Vec<Cell>>, String> {
        let source = self.source.as_ref().ok_or(SOURCE_IS_GONE)?;
        let (mut rows, header) = cells_of(source, &self.hints, self.is_workbook)?;
        let width = rows.values().map(Vec::len).max().unwrap_or(0);
        rows.values_mut().for_each(|cells| cells.resize(width, Cell::default()));
        if let Some(cells) = header.and_then(|row| rows.get_mut(&row)) {
            let mut taken = Vec::from_iter(cells.iter().map(|cell| cell.text.trim().to_owned()));
            cells.extend(HEADINGS.map(|heading| Cell::text(unlike(heading, &mut taken))));
        }
        for (row, RowCode { code, confidence, coder }) in &self.codes {
            let confidence = confidence.map(|it| (it * 1e3).round() / 1e3);
            let truth = |holds: bool| Cell {
                text: holds.to_string().to_uppercase(),
                value: Value::Truth(holds),
            };
            rows.entry(*row).or_default().extend([
                Cell::text(code.clone()),
                confidence
                    .map(|it| Cell { text: it.to_string(), value: Value::Number(it) })
                    .unwrap_or_default(),
                truth(*coder == Some(Coder::Person)),
                truth(matches!(coder, Some(Coder::Prediction(_)))),
            ]);
        }
        rows.values_mut().for_each(|cells| cells.resize(width + HEADINGS.len(), Cell::default()));
        Ok(rows)
    }
}

impl SheetKind {
    pub const ALL: [Self; 2] = [Self::Csv, Self::Xlsx];

    /// What follows the name of the user's own file.
    pub fn ending(self) -> &'static str {
        if self == Self::Csv { "-coded.csv" } else { "-coded.xlsx" }
    }
}

/// Numbered if it is among those taken, which it then joins.
fn unlike(wanted: &str, taken: &mut Vec<String>) -> String {
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|it| format!("{wanted}_{it}")));
    let is_free = |name: &String| taken.iter().all(|it| it.to_lowercase() != name.to_lowercase());
    let name = names.find(is_free).unwrap_or_default();
    taken.push_mut(name).clone()
}

fn csv(rows: &BTreeMap<u64, Vec<Cell>>) -> Vec<u8> {
    let (mut text, mut last) = (BYTE_ORDER_MARK.to_owned(), 0);
    for (&row, cells) in rows {
        (last + 1..row).for_each(|_| text += &csv_row(cells.iter().map(|_| "")));
        text += &csv_row(cells.iter().map(|cell| for_spreadsheet(&cell.text)));
        last = row;
    }
    text.into_bytes()
}

fn xlsx(rows: &BTreeMap<u64, Vec<Cell>>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (&row, cells) in rows {
        let row = u32::try_from(row - 1).unwrap_or(u32::MAX);
        for (column, Cell { text, value }) in cells.iter().enumerate() {
            let column = u16::try_from(column).unwrap_or(u16::MAX);
            match *value {
                Value::Text => sheet.write_string(row, column, text),
                Value::Number(number) => sheet.write_number(row, column, number),
                Value::Truth(holds) => sheet.write_boolean(row, column, holds),
                Value::Days(days) => {
                    let shown = match (text.contains('-'), text.contains(':')) {
                        (true, true) => "yyyy-mm-dd hh:mm:ss",
                        (true, false) => "yyyy-mm-dd",
                        (false, _) => "[hh]:mm:ss",
                    };
                    sheet.set_column_width(column, shown.len() as f64 + 1.0)?;
                    sheet.write_number_with_format(
                        row,
                        column,
                        days,
                        &CellFormat::new().set_num_format(shown),
                    )
                }
            }?;
        }
    }
    workbook.save_to_buffer()
}
