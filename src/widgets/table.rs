//! Tables. Each row's first cell is its heading.

use textkin_pipeline::words::number;
use yew::prelude::*;

const FIRST_ROWS: usize = 30;
const MORE_ROWS: usize = 200;

pub fn small_table(
    title: &str,
    head: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<Html>>,
) -> Html {
    let row = |cells: Vec<Html>| {
        let mut cells = cells.into_iter();
        html! { <tr><th scope="row">{ for cells.next() }</th>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
    };
    // It takes the focus so that a wide table can be scrolled by keyboard.
    html! {
        <div class="table" role="group" aria-label={title.to_owned()} tabindex="0">
            <table>
                <thead><tr>{ for head.iter().map(|heading| html! { <th scope="col">{ heading.as_ref() }</th> }) }</tr></thead>
                <tbody>{ for rows.map(row) }</tbody>
            </table>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub title: AttrValue,
    pub head: Vec<String>,
    pub count: usize,
    pub row: Callback<usize, Vec<Html>>,
    #[prop_or(FIRST_ROWS)]
    pub first: usize,
}

/// A table of any length, which builds only the rows that have been asked for.
#[component]
pub fn Table(props: &TableProps) -> Html {
    let wanted = use_state(|| props.first);
    let shown = props.count.min(*wanted);
    let onclick = move |_| wanted.set(shown + MORE_ROWS);
    html! {
        <div class="stack">
            { small_table(&props.title, &props.head, (0..shown).map(|row| props.row.emit(row))) }
            if shown < props.count {
                <p class="muted">
                    { format!("{} of {}. ", number(shown), number(props.count)) }
                    <button type="button" class="link" {onclick}>{ "Show more" }</button>
                </p>
            }
        </div>
    }
}
