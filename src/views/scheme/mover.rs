//! A list of the places where something can go, and the button that sends it there.

use textkin_collection::{Edit, Target};
use textkin_telling::Report;
use yew::prelude::*;

use crate::state::Action;
use crate::widgets::{Surroundings, choice};

#[derive(PartialEq, Properties)]
struct MoverProps {
    title: &'static str,
    deed: &'static str,
    options: Vec<(Option<Target>, String)>,
    send: Callback<Target>,
}

/// Choosing does nothing by itself, since the arrow keys choose each option that they pass.
#[component]
fn Mover(MoverProps { title, deed, options, send }: &MoverProps) -> Html {
    let chosen = use_state_eq(|| None::<Target>);
    let target =
        (*chosen).clone().filter(|it| options.iter().any(|option| option.0.as_ref() == Some(it)));
    let (send, set, goal) = (send.clone(), chosen.setter(), target.clone());
    let onclick = move |_| {
        goal.iter().for_each(|goal| send.emit(goal.clone()));
        set.set(None);
    };
    html! {
        <span class="mover">
            { choice(title, options.clone(), &target, Callback::from(move |target| chosen.set(target))) }
            <button type="button" aria-disabled={target.is_none().to_string()} {onclick}>{ *deed }</button>
        </span>
    }
}

/// `leaving` is the cluster that is not offered. Only documents can found a new one.
pub fn mover(
    around: &Surroundings,
    report: &Report,
    [title, deed]: [&'static str; 2],
    leaving: Option<usize>,
    edit: impl Fn(Target) -> Edit + 'static,
) -> Html {
    let is_merger = matches!(edit(Target::Other), Edit::Merge { .. });
    let others = report.clusters_in_order().into_iter().filter(|&it| Some(it) != leaving);
    let others = others.filter(|&it| !report.tags[it].is_other);
    let mut options = vec![(None, "choose…".to_owned())];
    options.extend(
        others.map(|it| (Some(Target::Cluster(report.tags[it].number)), report.title_of(it))),
    );
    if !is_merger {
        options.push((Some(Target::New(String::new())), "a new cluster".to_owned()));
    }
    if leaving.is_none_or(|it| !report.tags[it].is_other) {
        options.push((Some(Target::Other), "Other (set aside)".to_owned()));
    }
    html! { <Mover {title} {deed} {options} send={around.on(move |target| Action::Edit(edit(target)))} /> }
}
