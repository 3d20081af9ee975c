//! Lays out a section of the report.

use std::sync::Arc;

use textkin_pipeline::voice::{self, Block, Blocks, Card, Cell, Choice, Figure, Section};
use textkin_pipeline::words::number;
use textkin_pipeline::{Report, Settings};
use yew::prelude::*;

use super::{cluster_number, not_yet, remedy_button, text};
use crate::state::{Dialog, Message};
use crate::widgets::{
    Chart, Fold, HeatmapChart, Name, Shared, Surroundings, Swatch, Table, ZoomableChart, choice,
    notice, use_surroundings,
};

const MEMBERS_SHOWN: usize = 12;
const MORE_MEMBERS: usize = 300;
const CARDS_SHOWN: usize = 60;

#[derive(PartialEq, Properties)]
pub struct SectionProps {
    pub section: Section,
    pub report: Shared<Report>,
    pub selected: Option<usize>,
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
        selected: props.selected,
        settings: props.settings.clone(),
        around: use_surroundings(),
    };
    let about = props.section.about();
    html! {
        <section class="stack">
            <h2>{ about.heading }</h2>
            if !about.explanation.is_empty() { <p class="muted">{ about.explanation }</p> }
            { props.controls.clone() }
            { layout.all(&blocks) }
        </section>
    }
}

#[derive(Clone, PartialEq)]
struct Layout {
    report: Shared<Report>,
    selected: Option<usize>,
    settings: Settings,
    around: Surroundings,
}

impl Layout {
    fn all(&self, blocks: &Blocks) -> Html {
        blocks.0.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> Html {
        match block {
            Block::Heading(title) => html! { <h3>{ title }</h3> },
            Block::Explanation(words) => html! { <p class="muted">{ words }</p> },
            Block::Claim(words) => html! { <p class="claim">{ words }</p> },
            Block::Paragraph(words) => html! { <p>{ words }</p> },
            Block::Obstacle(words) => notice(false, words, Html::default()),
            Block::Working => not_yet(),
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
            Block::Cards(cards) => html! {
                <>
                    <div class="clusters">{ for cards.iter().take(CARDS_SHOWN).map(|card| self.card(card)) }</div>
                    if cards.len() > CARDS_SHOWN { <p>{ format!("The other {} are in the table below.", number(cards.len() - CARDS_SHOWN)) }</p> }
                </>
            },
            Block::Columns(columns) => html! {
                <div class="columns curves">{ for columns.iter().map(|blocks| html! { <div class="stack curve">{ self.all(blocks) }</div> }) }</div>
            },
        }
    }

    /// By its title, since the options change with the report.
    fn choice(&self, &Choice { title, ref options, usual }: &Choice) -> Html {
        let titles = options.iter().map(|(title, _)| (title.clone(), title.clone()));
        let found =
            options.iter().find(|(option, _)| Some(option) == self.around.choices.get(title));
        let (chosen, blocks) = found.unwrap_or(&options[usual]);
        let set = self.around.on(move |option| Message::Choose(title.to_owned(), option));
        html! { <>{ choice(title, titles.collect(), chosen, set) }{ self.all(blocks) }</> }
    }

    fn figure(&self, figure: Figure) -> Html {
        let (report, selected) = (self.report.clone(), self.selected);
        match figure {
            Figure::Heatmap(_) | Figure::OtherHeatmap(_) => {
                html! { <HeatmapChart {report} {figure} {selected} /> }
            }
            Figure::Map(_) => html! { <ZoomableChart {report} {figure} {selected} /> },
            _ => html! { <Chart {report} {figure} {selected} /> },
        }
    }

    fn table(&self, table: Arc<voice::Table>) -> Html {
        let (title, head, count, layout) =
            (table.title.clone(), table.head.clone(), table.rows.len(), self.clone());
        let row = Callback::from(move |row: usize| {
            table.rows[row].iter().map(|cell| layout.cell(cell)).collect()
        });
        html! { <Table {title} {head} {count} {row} /> }
    }

    fn card(&self, Card { cluster, title, facts, details }: &Card) -> Html {
        let detail = |(term, cell): &(&str, Cell)| html! { <div><span class="muted">{ *term }{ ": " }</span>{ self.cell(cell) }</div> };
        html! {
            <div class="stack cluster">
                <h3><Swatch cluster={*cluster} />{ title }</h3>
                <p class="muted">{ facts }</p>
                { for details.iter().map(detail) }
            </div>
        }
    }

    fn name(&self, document: usize) -> Html {
        html! { <Name {document} name={self.report.name(document).to_owned()} is_selected={self.selected == Some(document)} /> }
    }

    fn cell(&self, cell: &Cell) -> Html {
        match *cell {
            Cell::Text(ref words) => html! { <bdi>{ words }</bdi> },
            Cell::Count(0) => html! { <span class="muted">{ "0" }</span> },
            Cell::Matched(count) => html! { <strong>{ number(count) }</strong> },
            Cell::Count(_) | Cell::Distance(_) => text(cell.to_text(&self.report, 0)),
            Cell::Cluster(cluster) => cluster_number(cluster),
            Cell::Document(document) => self.name(document),
            Cell::Documents(ref members) => {
                html! { <Members layout={self.clone()} members={members.clone()} /> }
            }
            Cell::Pair([a, b]) => {
                let onclick = self.around.on(move |_| Message::Open(Some(Dialog::Pair([a, b]))));
                html! { <button type="button" class="link" {onclick}><bdi>{ self.report.name(a) }</bdi>{ " and " }<bdi>{ self.report.name(b) }</bdi></button> }
            }
        }
    }
}

#[derive(PartialEq, Properties)]
struct MembersProps {
    layout: Layout,
    members: Vec<usize>,
}

#[component]
fn Members(MembersProps { layout, members }: &MembersProps) -> Html {
    let wanted = use_state(|| MEMBERS_SHOWN);
    let (shown, hidden) = members.split_at(members.len().min(*wanted));
    let selected = hidden.iter().filter(|&&member| layout.selected == Some(member));
    let onclick = move |_| wanted.set(*wanted + MORE_MEMBERS);
    html! {
        <ul class="plain members">
            { for shown.iter().chain(selected).map(|&member| html! { <li>{ layout.name(member) }</li> }) }
            if !hidden.is_empty() { <li><button type="button" class="link" {onclick}>{ format!("{} more", number(hidden.len())) }</button></li> }
        </ul>
    }
}
