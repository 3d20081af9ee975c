//! Marking the sources and the archives, and saying whose text each is.

use textkin_studies::Settings;
use textkin_studies::questions::pairs::folders;
use textkin_telling::Report;
use yew::prelude::*;

use super::label_options;
use crate::views::{Screen, setter};
use crate::widgets::{choice, tick};

const MOST_OFFERED: usize = 2_000;

/// A list that offers the `names` that are not yet marked, and a tick for each that is.
fn marking(
    Screen { state, around, .. }: &Screen,
    [offer, noun]: [&str; 2],
    names: Vec<&str>,
    field: fn(&mut Settings) -> &mut Vec<String>,
) -> [Html; 2] {
    let settings = state.session.settings();
    let marked = std::mem::take(field(&mut settings.clone()));
    let unmarked = names.into_iter().filter(|name| !marked.iter().any(|it| it == name));
    let mut options = vec![(None, "choose…".to_owned())];
    options
        .extend(unmarked.take(MOST_OFFERED).map(|name| (Some(name.to_owned()), name.to_owned())));
    let add = setter(around, settings, move |settings, name: Option<String>| {
        field(settings).extend(name)
    });
    let ticks = marked.into_iter().map(|name| {
        let (key, title) = (format!("{noun}: {name}"), format!("{noun}: {name}"));
        let remove =
            setter(around, settings, move |settings, _| field(settings).retain(|it| *it != name));
        html! { <span {key}>{ tick(&title, "", true, remove) }</span> }
    });
    [html! { if options.len() > 1 { { choice(offer, options, &None, add) } } }, ticks.collect()]
}

pub fn controls(screen @ Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    if !report.has_texts() {
        return Html::default();
    }
    let settings = state.session.settings();
    let mut documents = Vec::from_iter(report.texts().iter().map(|text| &*text.document));
    documents.dedup();
    let [add_source, sources] =
        marking(screen, ["Mark as a source", "Source"], documents, |it| &mut it.sources);
    let [add_archive, archives] =
        marking(screen, ["Mark as an archive", "Archive"], folders(report), |it| &mut it.archives);
    let forget_templates = setter(around, settings, |settings, _| settings.templates.clear());
    html! {
        <>
            <div class="row controls">
                { add_source }
                { add_archive }
                if !report.labels.columns.is_empty() {
                    { choice("Whose text it is", label_options(report, Some("not known")), &settings.owner, setter(around, settings, |settings, owner| settings.owner = owner)) }
                }
            </div>
            if settings.sources.is_empty() && settings.archives.is_empty() && settings.templates.is_empty() {
                <p class="muted">{ "A source is what everyone was free to quote, such as the task sheet. An archive is a folder of earlier texts, whose pairs with each other are left out." }</p>
            } else {
                <div class="row controls">
                    { sources }
                    { archives }
                    if !settings.templates.is_empty() { { tick("Common passages marked as templates", "", true, forget_templates) } }
                </div>
            }
        </>
    }
}
