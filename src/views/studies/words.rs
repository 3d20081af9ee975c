//! Choosing two clusters to contrast, and words to ignore.

use textkin_telling::Report;
use yew::prelude::*;

use crate::state::Message;
use crate::views::{Screen, setter};
use crate::widgets::{Entry, choice, tick};

pub fn controls(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let settings = state.session.settings();
    let clusters = report.clusters_in_order().into_iter();
    let clusters = Vec::from_iter(clusters.map(|it| (report.tags[it].number, report.title_of(it))));
    let is_there = |number: &usize| report.cluster_numbered(*number).is_some();
    let pair = state.session.contrasted().filter(|pair| pair.iter().all(is_there));
    let side = |title: &str, side: usize, pair: [usize; 2]| {
        let set = around.on(move |number| {
            let mut pair = if number == pair[1 - side] { [pair[1], pair[0]] } else { pair };
            pair[side] = number;
            Message::Contrast(Some(pair))
        });
        choice(title, clusters.clone(), &pair[side], set)
    };
    let ignore = setter(around, settings, |settings, typed: String| settings.ignore_words(&typed));
    html! {
        if report.has_texts() {
            <label class="field wide">{ "Words to ignore" }<Entry label="Words to ignore" hint="please, thank*" value={settings.ignored_words.join(", ")} set={ignore} /></label>
            if let [(first, _), (second, _), ..] = clusters[..] {
                <div class="row choices">
                    { tick("Contrast two clusters", "", pair.is_some(), around.on(move |on: bool| Message::Contrast(on.then_some([first, second])))) }
                    if let Some(pair) = pair { { side("This one", 0, pair) }{ side("Against", 1, pair) } }
                </div>
            }
        }
    }
}
