//! Lays out a section of the report.

use std::rc::Rc;
use std::sync::Arc;

use textkin_collection::DocId;
use textkin_studies::Settings;
use textkin_telling::words::number;
use textkin_telling::{Block, Blocks, Card, Cell, Choice, Figure, Report, Section};
use yew::prelude::*;

use super::{cluster_tag, not_yet, remedy_button, scheme, text, word};
use crate::state::{Action, Dialog, Message};
use crate::widgets::{
    AwaitingNcd, Chart, Fold, HeatmapChart, MapChart, Name, Shared, Surroundings, Swatch, Table,
    bring_into_sight, choice, find, leaves_under, notice, prose, use_surroundings,
};

const MEMBERS_SHOWN: usize = 12;
const MORE_MEMBERS: usize = 300;
const CARDS_AT_A_TIME: usize = 60;

#[derive(PartialEq, Properties)]
pub struct SectionProps {
    pub section: Section,
    pub report: Shared<Report>,
    /// The session's, which run ahead of the report's while a change is worked out.
    pub settings: Settings,
    pub controls: Html,
}

#[component]
pub fn SectionView(props: &SectionProps) -> Html {
    let blocks =
        use_memo((props.section, props.report.clone()), |(section, report)| section.blocks(report));
    let layout = Layout {
        report: props.report.clone(),
        settings: props.settings.clone().into(),
        around: use_surroundings(),
    };
    let about = props.section.about();
    html! {
        <section class="stack">
            <h2 class={(props.section == Section::default()).then_some("unseen")}>{ about.heading }</h2>
            if !about.explanation.is_empty() { <p class="muted">{ about.explanation }</p> }
            { props.controls.clone() }
            { layout.all(&blocks) }
        </section>
    }
}

#[derive(Clone, PartialEq)]
pub struct Layout {
    pub report: Shared<Report>,
    pub settings: Rc<Settings>,
    pub around: Surroundings,
}

impl Layout {
    pub fn all(&self, blocks: &Blocks) -> Html {
        blocks.0.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> Html {
        match block {
            Block::Heading(title) => html! { <h3>{ prose(title) }</h3> },
            Block::Explanation(words) => html! { <p class="muted">{ prose(words) }</p> },
            Block::Claim(words) => html! { <p class="claim">{ prose(words) }</p> },
            Block::Paragraph(words) => html! { <p>{ prose(words) }</p> },
            Block::Obstacle(words) => notice(false, words, Html::default()),
            Block::Working => not_yet(),
            &Block::AwaitingNcd(figure) => {
                html! { <AwaitingNcd report={self.report.clone()} {figure} /> }
            }
            Block::Offers(lead, remedies) => html! {
                <div class="row">
                    if !lead.is_empty() { <span>{ lead }</span> }
                    <>{ for remedies.iter().map(|&remedy| remedy_button(&self.around, &self.settings, remedy)) }</>
                </div>
            },
            Block::Figure(figure) => self.figure(*figure),
            Block::Table(table) => self.table(table.clone()),
            Block::Fold(summary, blocks) => {
                html! { <Fold summary={summary.clone()}>{ self.all(blocks) }</Fold> }
            }
            Block::Choice(options) => self.choice(options),
            Block::OnScreen(blocks) => self.all(blocks),
            Block::Cards(cards) => html! { <Cards layout={self.clone()} cards={cards.clone()} /> },
            Block::Columns(columns) => html! {
                <div class="columns curves">{ for columns.iter().map(|blocks| html! { <div class="stack curve">{ self.all(blocks) }</div> }) }</div>
            },
        }
    }

    /// By its title, since the options change with the report. Choices within choices share a row.
    fn choice(&self, first: &Choice) -> Html {
        let (mut lists, mut below, mut next) = (Vec::new(), Vec::new(), Some(first));
        while let Some(&Choice { title, ref options, usual }) = next.take() {
            let titles = options.iter().map(|(title, _)| (title.clone(), title.clone()));
            let found =
                options.iter().find(|(option, _)| Some(option) == self.around.choices.get(title));
            let (chosen, blocks) = found.unwrap_or(&options[usual]);
            let set = self.around.on(move |option| Message::Choose(title.to_owned(), option));
            lists.push(choice(title, titles.collect(), chosen, set));
            let mut blocks: Vec<&Block> = blocks.0.iter().collect();
            let lead =
                blocks.iter().take_while(|block| matches!(block, Block::Explanation(_))).count();
            if let Some(Block::Choice(inner)) = blocks.get(lead).copied() {
                next = Some(inner);
                blocks.remove(lead);
            }
            below.splice(..0, blocks.into_iter().map(|block| self.block(block)));
        }
        html! { <><div class="row choices">{ for lists }</div>{ for below }</> }
    }

    fn figure(&self, figure: Figure) -> Html {
        let report = self.report.clone();
        match figure {
            Figure::Heatmap(_) | Figure::OtherHeatmap(_) => {
                html! { <HeatmapChart {report} {figure} /> }
            }
            Figure::Map(_) | Figure::ScaledMap(_) => html! { <MapChart {report} {figure} /> },
            _ => html! { <Chart {report} {figure} /> },
        }
    }

    fn table(&self, table: Arc<textkin_telling::Table>) -> Html {
        let (title, head, count, layout) =
            (table.title.clone(), table.head.clone(), table.rows.len(), self.clone());
        let is_grid =
            table.rows.iter().take(1).flatten().any(|cell| matches!(cell, Cell::Selection(..)));
        let row = Callback::from(move |row: usize| {
            table.rows[row].iter().map(|cell| layout.cell(cell)).collect()
        });
        html! { <Table {title} {head} {count} {row} {is_grid} /> }
    }

    fn name(&self, document: DocId) -> Html {
        html! { <Name {document} name={self.report.name(document).to_owned()} /> }
    }

    pub fn cell(&self, cell: &Cell) -> Html {
        let (around, in_words) = (&self.around, || cell.to_text(&self.report, 0));
        match *cell {
            Cell::Text(ref words) => prose(words),
            Cell::Count(0) => html! { <span class="muted">{ "0" }</span> },
            Cell::Selection(ref documents, _) if documents.is_empty() => self.cell(&Cell::Count(0)),
            Cell::Selection(ref documents, is_matched) => {
                let (label, documents) = (format!("{}: select them", in_words()), documents.clone());
                let onclick = around.on(move |_| Action::Pick(documents.clone()));
                html! { <button type="button" class={classes!("link", is_matched.then_some("matched"))} aria-label={label} {onclick}>{ in_words() }</button> }
            }
            Cell::Branch { is_joined, number } => {
                let report = self.report.clone();
                around.button("link", &format!("Select join {number}"), move || Action::Pick(leaves_under(&report, is_joined, number)))
            }
            Cell::Words(ref words) => words.iter().enumerate().map(|(place, words)| html! { <>if place > 0 { { ", " } }{ word(around, words) }</> }).collect(),
            Cell::Option(title, ref option) => {
                let option = option.clone();
                around.button("link", &in_words(), move || {
                    if let Some(list) = find(&format!("select[aria-label='{title}']")) {
                        list.focus().ok();
                        bring_into_sight(&list);
                    }
                    Message::Choose(title.to_owned(), option.clone())
                })
            }
            Cell::TitledCluster(cluster) => html! { <><Swatch number={self.report.tag(cluster).number} /><bdi>{ in_words() }</bdi></> },
            Cell::Count(_) | Cell::Distance(_) | Cell::ClusterOfGroup(_) => text(in_words()),
            Cell::Cluster(cluster) => cluster_tag(&self.report, cluster),
            Cell::Document(document) => self.name(document),
            Cell::Documents(ref members) => {
                html! { <Members layout={self.clone()} members={members.clone()} /> }
            }
            Cell::Pair([a, b]) => {
                let onclick = around.on(move |_| Message::Open(Some(Dialog::Pair([a, b]))));
                html! { <button type="button" class="link" {onclick}><bdi>{ self.report.name(a) }</bdi>{ " and " }<bdi>{ self.report.name(b) }</bdi></button> }
            }
        }
    }
}

#[derive(PartialEq, Properties)]
struct MembersProps {
    layout: Layout,
    members: Vec<DocId>,
}

#[component]
fn Members(MembersProps { layout, members }: &MembersProps) -> Html {
    let wanted = use_state(|| MEMBERS_SHOWN);
    let (shown, hidden) = members.split_at(members.len().min(*wanted));
    let selected =
        hidden.iter().filter(|&&member| layout.around.selection.document == Some(member));
    let onclick = move |_| wanted.set(*wanted + MORE_MEMBERS);
    html! {
        <ul class="plain members">
            { for shown.iter().chain(selected).map(|&member| html! { <li>{ layout.name(member) }</li> }) }
            if !hidden.is_empty() { <li><button type="button" class="link" {onclick}>{ format!("{} more", number(hidden.len())) }</button></li> }
        </ul>
    }
}

#[derive(PartialEq, Properties)]
struct CardsProps {
    layout: Layout,
    cards: Arc<[Card]>,
}

#[component]
fn Cards(CardsProps { layout, cards }: &CardsProps) -> Html {
    let wanted = use_state(|| CARDS_AT_A_TIME);
    let edited = layout.report.solution.ready().and_then(|it| it.edited.as_ref());
    let is_new =
        |number| edited.is_some_and(|it| it.done.from_label.is_none() && number >= it.computed);
    // What the user has just made is last, and must not be the part that is hidden.
    let is_shown = |(at, card): &(usize, &Card)| {
        *at < *wanted || is_new(layout.report.tags[card.cluster].number)
    };
    let shown = Vec::from_iter(cards.iter().enumerate().filter(is_shown));
    let (hidden, more) = (cards.len() - shown.len(), wanted.clone());
    html! {
        <>
            <div class="clusters">{ for shown.iter().map(|(_, card)| scheme::card(&layout.around, &layout.report, card)) }</div>
            if hidden > 0 { <p><button type="button" onclick={move |_| more.set(*more + CARDS_AT_A_TIME)}>{ format!("Show more clusters ({} left)", number(hidden)) }</button></p> }
        </>
    }
}
