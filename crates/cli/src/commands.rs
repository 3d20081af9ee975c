//! What each command does, step by step. Files are written before standard output, whose reader
//! may leave early.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use textkin_analysis::internal::words::{counted, some_of};
use textkin_analysis::results::{Coded, Warning};
use textkin_analysis::{Analysis, Error, Export, Goal, Options, Report};

use crate::arguments::{
    Analyze, Apply, Distances, Merge, Printed, Running, Saving, Sources, Text, cores,
};
use crate::input::Input;
use crate::{output, run, summary, terminal};

/// Everything that can be refused is, before any work. Also says whether to save the texts.
fn start(
    (sources, saving, running): (&Sources, &Saving, &Running),
    out: Option<&Path>,
    goal: Goal,
    apply_flags: impl FnOnce(Options) -> Options,
) -> Result<(Analysis, bool)> {
    let files: Vec<&Path> =
        [&saving.save, &running.checkpoint].into_iter().filter_map(Option::as_deref).collect();
    files.iter().try_for_each(|path| output::check_save_path(path))?;
    let mut input = Input::of_sources(sources, &[&files[..], out.as_slice()].concat())?;
    input.keeps_sheets = out.is_some();
    if let Some(folder) = out {
        output::check_folder(folder, &input, &files)?;
    }
    let mut with_texts = saving.with_texts;
    if let Some(path) = &saving.save {
        with_texts |= output::replaces_texts(path, &input)?;
    }
    let collection = input.read(running.threads())?;
    let options = sources.options_for(&collection);
    let mut analysis = Analysis::new(collection, &apply_flags(options), goal)?;
    if out.is_some() {
        analysis = analysis.for_export();
    } else if saving.save.is_some() && !with_texts {
        analysis = analysis.for_saving();
    }
    out.map(output::prepare_folder).transpose()?;
    Ok((analysis.threads(running.threads()), with_texts))
}

/// With the flags that bear on it.
pub fn spell_out(remark: &Warning) -> String {
    if remark.flags_undo_it {
        format!("{} Undo this with {}.", remark.text, remark.flags.join(" "))
    } else {
        terminal::with_flags(&remark.text, &remark.flags)
    }
}

fn warn(remarks: &[Warning]) {
    for remark in remarks {
        terminal::say(if remark.is_caution { "Warning" } else { "Note" }, &spell_out(remark));
    }
}

fn print_matrix(analysis: &Analysis, format: Option<Export>) -> Result<()> {
    terminal::print_data(analysis.report()?.export(format.unwrap_or(Export::MatrixCsv)))
}

fn print_rows(report: &Report) -> Result<()> {
    let sheet = String::from_iter(report.export(Export::Assignments));
    if sheet.is_empty() {
        let cause =
            "Two have a distance, but no clusters to list. Add more, or use “textkin distances”.";
        return Err(Error::new(cause).into());
    }
    // The rows alone do not say how far to trust them.
    terminal::say("Finding", &report.finding());
    terminal::print_data([for_pipe(&sheet)])
}

/// Only Excel needs the byte-order mark, and R takes it for part of the first heading.
fn for_pipe(sheet: &str) -> String {
    sheet.trim_start_matches('\u{feff}').to_owned()
}

pub fn analyze(command: &Analyze) -> Result<()> {
    let Analyze {
        sources,
        json,
        format,
        pair,
        out,
        saving,
        clustering,
        studies,
        measuring,
        running,
    } = command;
    let apply_flags = |options| studies.apply(clustering.apply(measuring.apply(options)));
    let (mut analysis, with_texts) =
        start((sources, saving, running), out.as_deref(), Goal::Report, apply_flags)?;
    let checkpoint = run::to_end(&mut analysis, running)?;
    let report = analysis.report()?;
    if let Some(path) = &saving.save {
        output::save(&analysis, path, with_texts)?;
    }
    if let Some(folder) = out {
        output::write_folder(&analysis, &report, folder)?;
    }
    let printed = if let Some([a, b]) = pair.as_deref() {
        terminal::print_data([analysis.pair_as_html([a, b])?])
    } else {
        match format.unwrap_or(if *json { Printed::Json } else { Printed::Summary }) {
            Printed::Summary => terminal::print([summary::of(&report)]),
            Printed::Json => terminal::print_data([report.to_json()]),
            Printed::Csv => print_rows(&report),
        }
    };
    // Last, so that they are what a terminal still shows.
    warn(&analysis.remarks());
    printed.inspect(|()| checkpoint.discard())
}

fn refuse_saved(input: &Input) -> Result<(), Error> {
    input.saved.first().map_or(Ok(()), |path| {
        let path = path.display();
        Err(Error::new(format!("{path}: It is a saved analysis. Open it with “textkin analyze”.")))
    })
}

pub fn apply(Apply { scheme, paths, label, json, out, reading }: &Apply) -> Result<()> {
    let mut input = Input::of_paths(paths, out.as_deref().as_slice(), reading)?;
    refuse_saved(&input)?;
    input.keeps_sheets = out.is_some();
    let saved = Input::of_saved(std::slice::from_ref(scheme));
    if let Some(folder) = out {
        [&input, &saved].iter().try_for_each(|it| output::check_folder(folder, it, &[]))?;
    }
    let saved = saved.read(1)?;
    let options = saved.options();
    let mut analysis = Analysis::new(saved, &options, Goal::Report)?.threads(cores());
    out.as_deref().map(output::prepare_folder).transpose()?;
    let new = input.read(cores())?;
    let coded = analysis.apply(&new, label.as_deref())?;
    let sheet = Coded::sheet(&coded);
    if let Some(folder) = out {
        output::write_file(&folder.join(output::CODES), [&sheet])?;
        output::write_sheets(new.coded_sheets(&coded)?, folder)?;
    }
    let entry = |it: &Coded| json!({ "name": it.name, "code": it.code, "confidence": it.confidence, "fits": it.fits });
    let printed = match json {
        true => format!("{:#}\n", json!({ "documents": Vec::from_iter(coded.iter().map(entry)) })),
        false => for_pipe(&sheet),
    };
    let printed = terminal::print_data([printed]);
    let unused = Vec::from_iter(coded.iter().filter(|it| it.code.is_none()).map(|it| &*it.name));
    if !unused.is_empty() {
        let text = format!("No code for {}. “textkin text” says why.", some_of(unused));
        terminal::say("Note", &text);
    }
    printed
}

pub fn distances(command: &Distances) -> Result<()> {
    let Distances { sources, format, shard, saving, measuring, running } = command;
    let goal = shard.unwrap_or(Goal::Distances);
    let (mut analysis, with_texts) =
        start((sources, saving, running), None, goal, |options| measuring.apply(options))?;
    if shard.is_some() && !analysis.is_of_texts() {
        return Err(Error::new(
            "Only texts are compressed, so a table or a matrix needs no --shard.",
        )
        .into());
    }
    let checkpoint = run::to_end(&mut analysis, running)?;
    warn(&analysis.remarks());
    if let Some(path) = &saving.save {
        output::save(&analysis, path, with_texts)?;
    }
    if shard.is_none() {
        print_matrix(&analysis, *format)?;
    } else if saving.save.is_none() {
        terminal::print_data(analysis.save(false))?;
    }
    checkpoint.discard();
    Ok(())
}

pub fn merge(Merge { shards, distance, format, save }: &Merge) -> Result<()> {
    save.as_deref().map(output::check_save_path).transpose()?;
    let goal = if save.is_some() { Goal::Shard { number: 1, count: 1 } } else { Goal::Distances };
    let collection = Input::of_saved(shards).read(1)?;
    let as_saved = collection.options();
    let options = as_saved.clone().distance(distance.unwrap_or(as_saved.distance_for_clusters()));
    let mut analysis = Analysis::new(collection, &options, goal)?.threads(cores());
    loop {
        let progress = analysis.step();
        require_every_row(&analysis)?;
        if progress?.is_none() {
            break;
        }
    }
    terminal::list_skipped(&analysis.skipped());
    warn(&analysis.remarks());
    match save {
        Some(path) => output::save(&analysis, path, analysis.has_texts()),
        None => print_matrix(&analysis, *format),
    }
}

fn require_every_row(analysis: &Analysis) -> Result<(), Error> {
    let rows: Vec<String> =
        analysis.missing_rows().iter().map(|(row, name)| format!("{} ({name})", row + 1)).collect();
    if rows.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "The shards lack {} of the matrix: {}. Shard I/N holds the rows I, I + N, I + 2N and so on. \
         Add the shards that are missing, or run them again.",
        counted(rows.len(), "row"),
        some_of(rows)
    )))
}

pub fn text(Text { paths, reading, clean_up }: &Text) -> Result<()> {
    let input = Input::of_paths(paths, &[], reading)?;
    refuse_saved(&input)?;
    let found = input.read(cores())?.texts(&clean_up.apply(Options::new()))?;
    if let ([], [(name, reason)]) = (&found.texts[..], &found.skipped[..]) {
        return Err(Error::new(format!("{name}: {reason}")).into());
    }
    terminal::list_skipped(&found.skipped);
    warn(&found.warnings);
    if found.texts.is_empty() {
        let hint = if found.has_sheets {
            "A sheet is read as labels or numbers unless a column holds prose; --text-column chooses one."
        } else {
            "Hidden files and programs' leftovers are ignored."
        };
        return Err(Error::new(format!("There is no text to compare. {hint}")).into());
    }
    let are_several = found.texts.len() > 1;
    terminal::print_data(found.texts.iter().map(|(name, text)| {
        if are_several {
            format!("==> {} <==\n{text}\n", terminal::safe(name))
        } else {
            text.to_string()
        }
    }))
}
