//! Tables. Each row's first cell is its heading.

use textkin_telling::words::number;
use yew::prelude::*;

use super::marks::{bring_into_sight, find, use_located};
use super::prose;

const FIRST_ROWS: usize = 30;
const MORE_ROWS: usize = 60;
/// On a phone, the rows of a table with more columns wrap, each cell after its column's heading.
const COLUMNS_ON_A_PHONE: usize = 3;

/// Makes the first `columns` headings sort the table.
#[derive(Clone, PartialEq)]
pub struct Sorting {
    pub columns: usize,
    /// The column, and whether it falls.
    pub by: Option<(usize, bool)>,
    pub set: Callback<(usize, bool)>,
}

fn heading(column: usize, title: &str, sorting: Option<&Sorting>) -> Html {
    let Some(Sorting { by, set, .. }) = sorting.filter(|it| column < it.columns) else {
        return html! { <th scope="col">{ prose(title) }</th> };
    };
    let falls = by.filter(|by| by.0 == column).map(|by| by.1);
    let onclick = set.reform(move |_| (column, falls == Some(false)));
    let order = falls.map(|falls| if falls { "descending" } else { "ascending" });
    html! { <th scope="col" class="sorts" aria-sort={order}><button type="button" class="link" {onclick}>{ prose(title) }</button></th> }
}

fn table(
    title: &str,
    head: &[&str],
    rows: impl Iterator<Item = Vec<Html>>,
    is_grid: bool,
    sorting: Option<&Sorting>,
) -> Html {
    let wraps = !is_grid && head.len() > COLUMNS_ON_A_PHONE;
    let row = |cells: Vec<Html>| {
        let mut cells = cells.into_iter();
        let cell = |(cell, heading): (Html, &&str)| html! { <td data-heading={wraps.then(|| (*heading).to_owned())}>{ cell }</td> };
        html! { <tr><th scope="row">{ for cells.next() }</th>{ for cells.zip(&head[1..]).map(cell) }</tr> }
    };
    // It takes the focus so that a wide table can be scrolled by keyboard.
    html! {
        <div class={classes!("table", wraps.then_some("wraps"))} role="group" aria-label={title.to_owned()} tabindex="0">
            <table>
                <thead><tr>{ for head.iter().enumerate().map(|(column, title)| heading(column, title, sorting)) }</tr></thead>
                <tbody>{ for rows.map(row) }</tbody>
            </table>
        </div>
    }
}

pub fn small_table(
    title: &str,
    head: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<Html>>,
) -> Html {
    table(title, &Vec::from_iter(head.iter().map(AsRef::as_ref)), rows, true, None)
}

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub title: AttrValue,
    pub head: Vec<String>,
    pub count: usize,
    pub row: Callback<usize, Vec<Html>>,
    #[prop_or(FIRST_ROWS)]
    pub first: usize,
    /// Its columns must stay in line at any width.
    #[prop_or_default]
    pub is_grid: bool,
    #[prop_or_default]
    pub sorting: Option<Sorting>,
    /// A row that is shown even if it is not among those asked for.
    #[prop_or_default]
    pub marked: Option<usize>,
}

/// A table of any length, which builds only the rows that have been asked for.
#[component]
pub fn Table(props: &TableProps) -> Html {
    let wanted = use_state(|| props.first);
    let shown = props.count.min(*wanted);
    let onclick = move |_| wanted.set(shown + MORE_ROWS);
    use_located(props.marked.is_some(), |_| {
        find("tbody [aria-current]").into_iter().for_each(|name| bring_into_sight(&name))
    });
    let rows =
        (0..shown).chain(props.marked.filter(|&row| row >= shown)).map(|row| props.row.emit(row));
    let head: Vec<&str> = props.head.iter().map(String::as_str).collect();
    html! {
        <div class="stack">
            { table(&props.title, &head, rows, props.is_grid, props.sorting.as_ref()) }
            if props.first < props.count {
                <p class="muted">
                    { format!("{} of {}. ", number(shown), number(props.count)) }
                    if shown < props.count { <button type="button" class="link" {onclick}>{ "Show more" }</button> }
                </p>
            }
        </div>
    }
}
