//! How each file was read, and the controls that change it.

use std::sync::Arc;

use textkin_collection::ReadFile;
use textkin_corpus::{Hints, Join, Layout, Role};
use textkin_telling::words::counted;
use yew::prelude::*;

use super::{Screen, headings, section, text};
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Message};
use crate::widgets::{Modal, Surroundings, Table, choice, notice, number_field, small_table, tick};

const ADD_AGAIN: &str = "The file itself is not kept. To read it in another way, add it again; what you chose and typed will stay.";
const ROLES: [(Role, &str); 4] = [
    (Role::Texts, "texts"),
    (Role::Labels, "labels for other files"),
    (Role::Table, "a table of numbers"),
    (Role::Matrix, "a distance matrix"),
];
const ENCODINGS: [(&str, &str); 17] = [
    ("UTF-8", "Unicode"),
    ("windows-1252", "Western"),
    ("macintosh", "Western, old Mac"),
    ("cp850", "Western, DOS"),
    ("ISO-8859-15", "Western, Unix"),
    ("windows-1250", "Central European"),
    ("ISO-8859-2", "Central European, Unix"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-R", "Cyrillic, Unix"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Chinese, simplified"),
    ("Big5", "Chinese, traditional"),
    ("EUC-KR", "Korean"),
];

fn summary(file: &ReadFile) -> String {
    let layout = file.choices.layout.iter().map(|layout| match &*layout.summary {
        "" => "nothing usable".to_owned(),
        summary => summary.to_owned(),
    });
    let encoding = file.choices.encoding.iter().map(|encoding| {
        format!(
            "text in {encoding}{}",
            if file.choices.is_encoding_guessed { ", by a guess" } else { "" }
        )
    });
    layout.chain(encoding).collect::<Vec<_>>().join("; ")
}

fn change_button(around: &Surroundings, place: usize, file: &ReadFile) -> Html {
    let onclick = around.on(move |_| Message::Open(Some(Dialog::Reading(place))));
    let label = format!("Change how {} is read", file.place.name);
    html! { <button type="button" class="link" aria-label={label} {onclick}>{ "Change" }</button> }
}

/// The guess, for the sheets that the data come from.
pub fn in_brief(Screen { state, around, .. }: &Screen) -> Html {
    let holds_data = |(_, file): &(usize, &Arc<ReadFile>)| {
        file.choices.layout.as_ref().is_some_and(|layout| layout.taken.role != Some(Role::Labels))
    };
    let line = |(place, file): (usize, &Arc<ReadFile>)| {
        html! {
            <p class="muted"><bdi>{ &file.place.name }</bdi>{ format!(" is read as {}. ", summary(file)) }{ change_button(around, place, file) }</p>
        }
    };
    state.session.inputs().files.iter().enumerate().filter(holds_data).take(2).map(line).collect()
}

/// Reads each of the files again, with one change to what was said of it.
fn again<T: Clone>(
    around: &Surroundings,
    files: Vec<Arc<ReadFile>>,
    change: impl Fn(&mut Hints, T) + 'static,
) -> Callback<T> {
    around.on(move |value: T| {
        if files.iter().any(|file| file.source.is_none()) {
            return Message::Refuse(Some(ADD_AGAIN.to_owned())).into();
        }
        let changed = |file: &Arc<ReadFile>| {
            let mut hints = Hints::clone(&file.hints);
            change(&mut hints, value.clone());
            (file.clone(), hints)
        };
        Request::Deliver(Delivery::Again(files.iter().map(changed).collect()))
    })
}

pub fn list(Screen { state, around, .. }: &Screen) -> Html {
    let files = &state.session.inputs().files;
    let with_notes: Vec<_> =
        files.iter().filter(|file| file.choices.has_footnotes).cloned().collect();
    let has_notes = !with_notes.is_empty();
    let footnotes = with_notes.first().map(|first| first.hints.footnotes).map(|are_kept| {
        let hint = format!("Found in {}.", counted(with_notes.len(), "file"));
        tick(
            "Keep footnotes and endnotes",
            &hint,
            are_kept,
            again(around, with_notes, |hints, keep| hints.footnotes = keep),
        )
    });
    let is_told = |file: &ReadFile| !summary(file).is_empty() || !file.choices.omissions.is_empty();
    let listed: Vec<_> =
        files.iter().cloned().enumerate().filter(|(_, file)| is_told(file)).collect();
    let (count, in_rows) = (listed.len(), Surroundings::clone(around));
    let row = Callback::from(move |row: usize| {
        let (place, file) = &listed[row];
        let name = html! { <bdi>{ &file.place.name }</bdi> };
        let read_as = html! {
            <>
                if !summary(file).is_empty() { { summary(file) }{ ". " }{ change_button(&in_rows, *place, file) }{ " " } }
                { file.choices.omissions.sentence() }
            </>
        };
        vec![name, read_as]
    });
    let body = html! {
        <>
            if count > 0 { <Table title="How the files were read" head={headings("File", ["Read as"])} {count} {row} /> }
            { footnotes }
        </>
    };
    html! { if count > 0 || has_notes { { section("How the files were read", "", body) } } }
}

pub fn dialog(Screen { state, around, .. }: &Screen, place: usize) -> Html {
    let inputs = state.session.inputs();
    let Some(file) = inputs.files.get(place) else { return Html::default() };
    let is_from_it = |name: &String| *name == file.place.name;
    let first = inputs
        .documents
        .iter()
        .find(|entry| is_from_it(entry.file.as_ref().unwrap_or(&entry.place.name)));
    let skipped =
        inputs.skipped.iter().map(|left| &left.skipped).find(|skipped| is_from_it(&skipped.name));
    let trouble = skipped.map(|skipped| &skipped.reason).filter(|_| state.refusal.is_none());
    html! {
        <Modal title={html! { <>{ "How " }<bdi>{ &file.place.name }</bdi>{ " is read" }</> }}>
            <p role="status">{ format!("It is read as {}.", summary(file)) }</p>
            if let Some(trouble) = trouble { <div role="alert">{ notice(true, trouble, Html::default()) }</div> }
            if file.source.is_none() { <p>{ ADD_AGAIN }</p> }
            <fieldset class="row controls" disabled={file.source.is_none()}>
                if let Some(layout) = &file.choices.layout { { sheet_controls(around, file, layout) } }
                if let Some(encoding) = &file.choices.encoding { { encoding_controls(around, file, encoding, &inputs.files) } }
            </fieldset>
            if let Some(layout) = file.choices.layout.as_ref().filter(|it| !it.preview.is_empty()) { { preview(layout) } }
            if let Some(whole) = first.and_then(|entry| entry.text.as_deref()) {
                <h3>{ "Its first text" }</h3>
                <div class="text" dir="auto" role="region" aria-label="Its first text" tabindex="0">{ &whole[..whole.floor_char_boundary(3_000)] }</div>
            }
        </Modal>
    }
}

fn preview(layout: &Layout) -> Html {
    let width = layout.preview.iter().map(Vec::len).max().unwrap_or(1);
    let head = headings("Row", ('A'..='Z').take(width - 1));
    let rows = layout.preview.iter().enumerate().map(|(at, row)| {
        let is_header = layout.taken.header_rows.is_some_and(|count| at < count);
        let cell = |cell: &String| {
            if is_header {
                html! { <strong>{ cell }</strong> }
            } else {
                text(cell)
            }
        };
        row.iter().map(cell).collect()
    });
    html! { <div class="preview">{ small_table("Its first rows", &head, rows) }</div> }
}

fn sheet_controls(around: &Surroundings, file: &Arc<ReadFile>, layout: &Layout) -> Html {
    let (taken, this) = (&layout.taken, || vec![file.clone()]);
    let named = |names: &[String]| {
        names.iter().map(|name| (name.clone(), name.clone())).collect::<Vec<_>>()
    };
    let column =
        |title, none: Option<&str>, current: &Option<String>, set: fn(&mut Hints, String)| {
            let mut options = Vec::from_iter(none.map(|none| (String::new(), none.to_owned())));
            options.extend(named(&layout.columns));
            choice(title, options, &current.clone().unwrap_or_default(), again(around, this(), set))
        };
    // What was said of one sheet, or of one role, does not hold for another.
    let set_worksheet = again(around, this(), |hints, name| {
        *hints = Hints { worksheet: Some(name), ..Hints::default() }
    });
    let set_role = again(around, this(), |hints, role| {
        (hints.role, hints.text_column, hints.join) = (Some(role), None, None)
    });
    let roles = ROLES.map(|(role, title)| (role, title.to_owned())).to_vec();
    let mut joins = vec![(Join::Nothing, "row".to_owned()), (Join::All, "whole sheet".to_owned())];
    joins.extend(
        layout.columns.iter().map(|name| (Join::By(name.clone()), format!("value of “{name}”"))),
    );
    let join = taken.join.clone().unwrap_or_default();
    html! {
        <>
            if layout.worksheets.len() > 1 {
                { choice("Worksheet", named(&layout.worksheets), &taken.worksheet.clone().unwrap_or_default(), set_worksheet) }
            }
            { choice("It holds", roles, &taken.role.unwrap_or(Role::Labels), set_role) }
            if taken.role != Some(Role::Matrix) {
                { number_field(around, "Header rows", 0..=100, taken.header_rows, again(around, this(), |hints, count| hints.header_rows = count)) }
            }
            if taken.role == Some(Role::Texts) {
                { column("Texts", None, &taken.text_column, |hints, name| hints.text_column = Some(name)) }
                { choice("One document for each", joins, &join, again(around, this(), |hints, join| hints.join = Some(join))) }
                if join == Join::Nothing {
                    { column("Names", Some("the rows’ numbers"), &taken.name_column, |hints, name| hints.name_column = Some(name)) }
                } else {
                    { column("Speakers", Some("none"), &taken.speaker_column, |hints, name| hints.speaker_column = Some(name)) }
                }
            }
        </>
    }
}

fn encoding_controls(
    around: &Surroundings,
    file: &Arc<ReadFile>,
    current: &str,
    all: &[Arc<ReadFile>],
) -> Html {
    let mut options =
        ENCODINGS.map(|(id, title)| (id.to_owned(), format!("{title} ({id})"))).to_vec();
    if options.iter().all(|(id, _)| id != current) {
        options.push((current.to_owned(), current.to_owned()));
    }
    let set = |hints: &mut Hints, name: String| hints.encodings = vec![(String::new(), name)];
    let guessed: Vec<_> =
        all.iter().filter(|file| file.choices.is_encoding_guessed).cloned().collect();
    let (count, current) = (guessed.len(), current.to_owned());
    let for_all = again(around, guessed, set).reform({
        let current = current.clone();
        move |_| current.clone()
    });
    html! {
        <>
            { choice("Encoding", options, &current, again(around, vec![file.clone()], set)) }
            if count > 0 {
                <button type="button" onclick={for_all}>{ format!("Use it in place of the guess for {}", counted(count, "file")) }</button>
            }
        </>
    }
}
