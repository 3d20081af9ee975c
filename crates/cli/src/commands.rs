//! What each command does, step by step. Files are written before standard output, whose reader
//! may leave early.

use std::sync::Arc;

use anyhow::{Context, Result};
use textkin_corpus::{Document, Item, Preparation, prepare};
use textkin_export::Export;
use textkin_pipeline::words::{counted, some_of};
use textkin_pipeline::{Goal, Inputs, Problem, Report, Session, Settings, Shard};

use crate::arguments::{Analyze, Distances, Merge, Saving, Text, cores};
use crate::{checks, input, output, run, summary, terminal};

fn report_of(session: &Session) -> Result<&Arc<Report>> {
    session.report().context("There is no report, which is a fault in textkin")
}

fn save(session: &Session, saving: &Saving) -> Result<()> {
    saving.save.iter().try_for_each(|path| output::save(session, path, saving.with_texts))
}

fn print_matrix(report: &Report, format: Option<Export>) -> Result<()> {
    terminal::print_data(format.unwrap_or(Export::MatrixCsv).pieces(report))
}

pub fn analyze(command: &Analyze) -> Result<()> {
    let Analyze { sources, json, out, saving, clustering, studies, measuring, running } = command;
    saving.save.as_deref().map(output::check_save_path).transpose()?;
    let outputs = [out, &saving.save, &running.checkpoint];
    let mut session =
        input::open(sources, &outputs, running.threads(), Goal::Report, |settings| {
            measuring.apply(settings);
            clustering.apply(settings);
            studies.apply(settings);
        })?;
    out.as_deref().map(output::prepare_folder).transpose()?;
    let checkpoint = run::to_end(&mut session, Goal::Report, running)?;
    let report = report_of(&session)?;
    checks::require_what_was_asked(report)?;
    save(&session, saving)?;
    out.iter().try_for_each(|folder| output::write_folder(report, folder))?;
    let printed = match json {
        true => terminal::print_data(Export::Json.pieces(report)),
        false => terminal::print([summary::of(report)]),
    };
    // Last, so that they are what a terminal still shows.
    checks::warn(&session);
    printed.inspect(|()| checkpoint.discard())
}

pub fn distances(command: &Distances) -> Result<()> {
    let Distances { sources, format, shard, saving, measuring, running } = command;
    saving.save.as_deref().map(output::check_save_path).transpose()?;
    let goal = shard.map_or(Goal::Distances, Goal::Sizes);
    let outputs = [&saving.save, &running.checkpoint];
    let mut session = input::open(sources, &outputs, running.threads(), goal, |settings| {
        measuring.apply(settings)
    })?;
    if shard.is_some() && (session.inputs().table.is_some() || session.inputs().matrix.is_some()) {
        return Err(Problem::new(
            "Only texts are compressed, so a table or a matrix needs no --shard.",
        )
        .into());
    }
    let checkpoint = run::to_end(&mut session, goal, running)?;
    checks::warn(&session);
    save(&session, saving)?;
    match (shard, &saving.save) {
        (Some(_), Some(_)) => {}
        (Some(_), None) => terminal::print_data(output::saved_lines(&session, false))?,
        (None, _) => print_matrix(report_of(&session)?, *format)?,
    }
    checkpoint.discard();
    Ok(())
}

pub fn merge(Merge { shards, distance, format, save }: &Merge) -> Result<()> {
    save.as_deref().map(output::check_save_path).transpose()?;
    let goal = if save.is_some() { Goal::Sizes(Shard::WHOLE) } else { Goal::Distances };
    let set_distance =
        |settings: &mut Settings| settings.distance = distance.unwrap_or(settings.distance);
    let mut session = input::saved::open(shards)?.finish_for(goal, set_distance)?;
    run::drive(&mut session, cores(), |session| Ok(require_every_row(session)?))?;
    run::outcome(&session)?;
    checks::warn(&session);
    match save {
        Some(path) => output::save(&session, path, session.inputs().has_texts()),
        None => print_matrix(report_of(&session)?, *format),
    }
}

fn require_every_row(session: &Session) -> Result<(), Problem> {
    let rows: Vec<String> =
        session.missing_rows().iter().map(|(row, name)| format!("{} ({name})", row + 1)).collect();
    if rows.is_empty() {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The shards lack {} of the matrix: {}. Shard I/N holds the rows I, I + N, I + 2N and so on. \
         Add the shards that are missing, or run them again.",
        counted(rows.len(), "row"),
        some_of(rows.iter().map(String::as_str))
    )))
}

pub fn text(Text { paths, clean_up }: &Text) -> Result<()> {
    let mut found = input::read_paths(paths, &[], cores())?;
    let has_sheets = found
        .iter()
        .any(|found| matches!(found.item, Item::Labels(_) | Item::Table(_) | Item::Matrix(_)));
    found.retain(|found| matches!(found.item, Item::Document(_) | Item::Skipped(_)));
    let mut inputs = Inputs::default();
    inputs.add(found)?;
    let documents = inputs.documents.into_iter().filter_map(|entry| {
        Some(Document {
            name: entry.name,
            text: entry.text?,
            format: entry.format,
            encoding: None,
            labels: Vec::new(),
        })
    });
    let mut preparation = Preparation::default();
    clean_up.apply(&mut preparation);
    let prepared = prepare(&documents.collect::<Vec<_>>(), &preparation);

    let skipped = [inputs.skipped, prepared.skipped].concat();
    if let ([], [only]) = (&prepared.texts[..], &skipped[..]) {
        return Err(Problem::new(only.to_string()).into());
    }
    skipped.iter().for_each(|skipped| terminal::say("Skipped", &skipped.to_string()));
    if prepared.texts.is_empty() {
        let hint = match has_sheets {
            true => {
                "A sheet is read as labels or numbers unless a column holds prose; the heading “text” makes sure of that."
            }
            false => "Hidden files and programs' leftovers are ignored.",
        };
        return Err(Problem::new(format!("There is no text to compare. {hint}")).into());
    }
    let are_several = prepared.texts.len() > 1;
    terminal::print_data(prepared.texts.iter().map(|text| match are_several {
        true => format!("==> {} <==\n{}\n", terminal::safe(&text.name), text.text),
        false => text.text.to_string(),
    }))
}
