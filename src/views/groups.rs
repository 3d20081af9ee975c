//! Do the clusters repeat from one group of texts to another?

use textkin_charts::Figure;
use textkin_cluster::Method;
use textkin_pipeline::words::{counted, number};
use textkin_pipeline::{Across, Group};
use yew::prelude::*;

use super::{
    KAPPA_HEADINGS, ViewProps, cells, cluster_number, headings, kappa_cells, not_yet, section,
    setter, text,
};
use crate::state::{Message, View};
use crate::widgets::{Fold, Table, choice, notice, number_field, small_table, use_surroundings};

fn within(props: &ViewProps, groups: &[Group], chosen: &UseStateHandle<usize>) -> Html {
    let place = (**chosen).min(groups.len() - 1);
    let options = groups.iter().map(|group| group.name.clone()).enumerate().collect();
    let rows = groups.iter().map(|group| {
        cells(
            text(&group.name),
            [text(number(group.members.len()))]
                .into_iter()
                .chain(kappa_cells(&group.agreement.fleiss)),
        )
    });
    let head = headings("Group", ["Members"].into_iter().chain(KAPPA_HEADINGS));
    let (chosen, group) = (chosen.clone(), groups[place].clone());
    let count = group.members.len();
    let row = props.rows(move |props, member| {
        cells(
            props.name(group.members[member]),
            group.agreement.matched.iter().map(|labels| cluster_number(labels[member])),
        )
    });
    let methods =
        headings(props.heading(), props.report.settings.methods().into_iter().map(Method::title));
    html! {
        <>
            { choice("Group", options, &place, Callback::from(move |place| chosen.set(place))) }
            { props.chart(Figure::WithinGroup(place)) }
            { small_table("Fleiss’ kappa among the methods in each group", &head, rows) }
            <Fold summary="This group’s clusters as a table"><Table title="Clusters in the group" head={methods} {count} {row} /></Fold>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct AcrossProps {
    view: ViewProps,
    whole: bool,
}

#[component]
fn AcrossGroups(&AcrossProps { ref view, whole }: &AcrossProps) -> Html {
    let chosen = use_state(|| Method::AffinityPropagation);
    let Some(Ok(groups)) = &view.report.groups else { return Html::default() };
    let across: &[Across] = if whole { &groups.whole } else { &groups.within };
    let Some(shown) = across.iter().find(|across| across.method == *chosen).or(across.first())
    else {
        return Html::default();
    };
    let options =
        across.iter().map(|across| (across.method, across.method.title().to_owned())).collect();
    let rows = across.iter().zip(&groups.strays).map(|(across, &strays)| {
        cells(
            text(across.method.title()),
            kappa_cells(&across.agreement.fleiss)
                .into_iter()
                .chain(whole.then(|| text(number(strays)))),
        )
    });
    let head = headings(
        "Method",
        KAPPA_HEADINGS.into_iter().chain(whole.then_some("In another group’s cluster")),
    );
    let (names, agreement) = (groups.shared_names.clone(), shown.agreement.clone());
    let row = Callback::from(move |name: usize| {
        cells(
            text(&names[name]),
            agreement.matched.iter().map(|labels| cluster_number(labels[name])),
        )
    });
    let group_names = headings("File", groups.groups.iter().map(|group| &group.name));
    html! {
        <>
            { choice("Method", options, &shown.method, Callback::from(move |method| chosen.set(method))) }
            { view.chart(Figure::AcrossGroups { method: shown.method, whole }) }
            { small_table("Fleiss’ kappa across the groups", &head, rows) }
            <Fold summary="These strips as a table"><Table title="Clusters across groups" head={group_names} count={groups.shared_names.len()} {row} /></Fold>
        </>
    }
}

fn study(
    props: &ViewProps,
    groups: &textkin_pipeline::Groups,
    chosen: &UseStateHandle<usize>,
    split: Html,
) -> Html {
    let across = format!(
        "Every group has the same {}, matched by name. Each strip is one group, clustered on its own; Fleiss’ κ says how far they agree.",
        counted(groups.shared_names.len(), "file")
    );
    html! {
        <>
            { section("Within each group", "Each group is clustered on its own. Fleiss’ κ says how far the methods agree there.", within(props, &groups.groups, chosen)) }
            if groups.shared_names.is_empty() {
                { section("Across the groups", "", html! { <p>{ "Groups can be compared only if they hold the same documents under the same file names, as translations do." }</p> }) }
            } else {
                { section("Across the groups", &across, html! { <AcrossGroups view={props.clone()} whole=false /> }) }
                { section(
                    "When the whole set is clustered",
                    "With more clusters than groups, a clustering of everything splits some groups. Does it split them alike?",
                    if groups.whole.is_empty() { split } else { html! { <AcrossGroups view={props.clone()} whole=true /> } },
                ) }
            }
        </>
    }
}

#[component]
pub fn Groups(props: &ViewProps) -> Html {
    let (around, chosen) = (use_surroundings(), use_state(|| 0));
    let (report, settings) = (&props.report, &props.settings);
    let columns =
        report.labels.columns.iter().map(|column| (Some(column.name.clone()), column.name.clone()));
    let columns = std::iter::once((None, "nothing".to_owned())).chain(columns).collect();
    let groups = report.groups.as_ref().and_then(|groups| groups.as_ref().ok());
    let set_k = setter(&around, settings, |settings, k: Option<usize>| {
        settings.group_k = k.map(|k| k.max(2))
    });
    let controls = html! {
        if report.labels.columns.is_empty() {
            <p>{ "Groups are the values of a label, and there is none yet. " }{ around.button("link", "Add labels", || Message::Show(View::Labels)) }</p>
        } else {
            <div class="row controls">
                { choice("Group by", columns, &settings.group_by, setter(&around, settings, |settings, column| settings.group_by = column)) }
                if settings.group_by.is_some() { { number_field("Clusters in each group", settings.group_k.or(groups.map(|groups| groups.k)), set_k) } }
            </div>
        }
    };
    let results = match &report.groups {
        Some(Ok(groups)) => {
            let (k, within) = ((2 * groups.groups.len()).min(report.overview.different), groups.k);
            let onclick = setter(&around, settings, move |settings, _| {
                (settings.k, settings.group_k) = (Some(k), Some(within))
            });
            study(
                props,
                groups,
                &chosen,
                html! { <p><button type="button" {onclick}>{ format!("Cluster the whole set with k = {k}") }</button></p> },
            )
        }
        Some(Err(message)) => notice(false, message, Html::default()),
        None if settings.group_by.is_some() => not_yet(),
        None => Html::default(),
    };
    html! {
        <>
            { section("Do the clusters repeat from group to group?", "Cluster within each value of a label, such as each language, and compare the outcomes.", controls) }
            { results }
        </>
    }
}
