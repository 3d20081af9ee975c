//! A result: the finding, its warnings, k, and the view that is chosen.

use std::sync::Arc;

use textkin_export::{OwnSheet, own_sheets};
use textkin_session::saved::Contents;
use textkin_telling::words::counted;
use textkin_telling::{Evidence, Findings, Report, Section, StudyKind, Trust, Warning};
use yew::prelude::*;

use super::blocks::SectionView;
use super::navigation::{navigation, way_to};
use super::{
    Screen, comparison, documents, export, progress, reading, remedy_button, settings, studies,
};
use crate::state::{Dialog, Message, View};
use crate::widgets::{Entry, Fold, Shared, notice, prose};

/// With more notes than this, they are folded away so that the cards stay in sight.
const NOTES_IN_THE_OPEN: usize = 1;
/// In pixels. A narrower window has no room for any.
const PHONE_WIDTH: i32 = 576;

pub fn result(screen: &Screen, report: &Arc<Report>) -> Html {
    let state = screen.state;
    let outdated = state.is_outdated().then_some("outdated");
    let (visible, shared) = (state.visible_view(), Shared(report.clone()));
    let view = match visible {
        View::Section(section) => html! {
            <SectionView key={visible.id()} {section} report={shared}
                settings={state.session.settings().clone()} controls={studies::controls(screen, report, section)} />
        },
        View::Export => {
            let holds = [Contents::Sizes, Contents::Texts]
                .map(|contents| state.session.disclosure(contents));
            let sheets = own_sheets(state.session.inputs()).filter(|_| OwnSheet::suits(report));
            let sheets = Vec::from_iter(sheets.map(|(file, _)| file.place.name.clone()));
            html! { <export::Exports report={shared} {holds} {sheets} with_texts={state.includes_texts} is_finished={!state.session.is_working()} /> }
        }
        View::Comparison => comparison::view(screen, report),
        View::Documents => documents::view(screen),
    };
    html! {
        <div class="result">
            <div class="stack summary">
                <div class={classes!("stack", "finding", outdated)}>
                    { finding(&report.findings) }
                    <>{ comparison::what_moved(screen, report) }</>
                    { warnings(screen, report) }
                    <>{ suggestion(screen, report) }</>
                    if let Some(sample) = state.sample() {
                        <p class="muted">{ format!("Sample: {}", sample.about().credit) }</p>
                    } else {
                        { reading::in_brief(screen) }
                    }
                </div>
                <div class="row controls">
                    { number_of_clusters(screen, report) }
                    <Fold summary="Settings">
                        <div class="stack">{ settings::focus(screen, report) }{ settings::panel(screen) }</div>
                    </Fold>
                    <span class="muted">{ settings::in_effect(report) }</span>
                    { progress::in_brief(screen) }
                </div>
            </div>
            <div class="stack">
                { navigation(screen, report) }
                <div class={classes!("stack", "view", outdated)}>{ view }</div>
            </div>
        </div>
    }
}

/// One sentence, the kappas, and the other reasons for the verdict folded away.
fn finding(findings @ Findings { headline, details, trust, kappas, .. }: &Findings) -> Html {
    let (details, verdict) = details.split_at(trust.map_or(details.len(), |(_, start)| start));
    let class = match trust {
        Some((Trust::Sound, _)) => Some("sound"),
        Some((Trust::Unsound | Trust::WithCare, _)) => Some("doubtful"),
        _ => None,
    };
    let sentence = findings.in_one_sentence();
    let (verdict, kappas) = verdict.split_at(verdict.len() - kappas);
    // The verdict's fold takes all but the answers, and the sentence on the clusters that it judges.
    let in_sight = findings.answers + usize::from(findings.answered.is_some());
    let (details, remarks) = details.split_at(trust.map_or(details.len(), |_| in_sight));
    html! {
        <>
            <h1 aria-live="polite">{ prose(sentence.as_ref().unwrap_or(headline)) }</h1>
            if !details.is_empty() { <p>{ prose(&details.join(" ")) }</p> }
            if let [verdict, reasons @ ..] = verdict {
                <div class={classes!("verdict", class)}>
                    if sentence.is_none() || matches!(trust, Some((Trust::Edited, _))) { <p><strong>{ verdict }</strong></p> }
                    <>{ for kappas.iter().map(|kappa| html! { <p>{ prose(kappa) }</p> }) }</>
                    if reasons.len() + remarks.len() > 0 {
                        <details>
                            <summary>{ if matches!(trust, Some((Trust::Edited, _))) { "What was edited, and what else was found" } else { "Why, and what else was found" } }</summary>
                            <ul>{ for reasons.iter().chain(remarks).map(|reason| html! { <li>{ prose(reason) }</li> }) }</ul>
                        </details>
                    }
                </div>
            }
        </>
    }
}

/// The study that these documents seem to call for, if any.
fn suggestion(Screen { state, around, .. }: &Screen, report: &Report) -> Option<Html> {
    let unlabelled = report
        .known_labels()
        .first()
        .map_or(0, |known| known.class_of.iter().filter(|class| class.is_none()).count());
    let are_transcripts = state.session.cleaned().is_some_and(|cleaned| cleaned.speakers.len() > 1);
    let pairs = report.answers.pairs.ready().and_then(|study| study.found());
    let (cause, title, view) = if let Some(section) = report.findings.answered {
        (String::new(), "See the evidence", View::Section(section))
    } else if unlabelled > 0 {
        (
            format!("No label is known for {}. ", counted(unlabelled, report.noun())),
            "See where they belong",
            View::Section(Section::Study(StudyKind::KnownLabels)),
        )
    } else if are_transcripts && report.settings.series.is_none() {
        (
            "These look like transcripts. ".to_owned(),
            "Choose speakers and look for phases",
            View::Section(Section::Study(StudyKind::Series)),
        )
    } else if !report.is_of_short_texts()
        && pairs.is_some_and(|found| found.pairs.iter().any(|pair| pair.stands_out))
    {
        (
            "Some texts share passages. ".to_owned(),
            "Read the shared passages",
            View::Section(Section::Study(StudyKind::Pairs)),
        )
    } else {
        return None;
    };
    let is_of_use = view.suits(report) && view != state.visible_view();
    is_of_use.then(|| html! { <p class="muted">{ cause }{ way_to(around, title, view) }</p> })
}

fn warning(Screen { state, around, .. }: &Screen, warning: &Warning) -> Html {
    let has_texts = state.session.inputs().has_texts();
    let remedies = (warning.remedies.iter())
        .filter(|remedy| has_texts || !remedy.needs_texts())
        .map(|&remedy| remedy_button(around, state.session.settings(), remedy));
    let to =
        |title, view| html! { if view != state.visible_view() { { way_to(around, title, view) } } };
    let evidence = warning.evidence.map(|evidence| match evidence {
        Evidence::LeftOut => html! {
            <>
                { to("See why", View::Documents) }
                if !state.session.inputs().skipped.is_empty() { { around.button("link", "Clear", || Message::ClearLeftOut) } }
            </>
        },
        Evidence::Speakers => to("Choose speakers", View::Documents),
        Evidence::Reading(place, _) => around
            .button("link", "Check or change", move || Message::Open(Some(Dialog::Reading(place)))),
        Evidence::Section(pairs @ Section::Study(StudyKind::Pairs)) => {
            to("See the pairs", View::Section(pairs))
        }
        Evidence::Section(section) => to("See the evidence", View::Section(section)),
    });
    notice(warning.is_caution, &warning.text, html! { <>{ for remedies }{ evidence }</> })
}

fn warnings(screen: &Screen, report: &Report) -> Html {
    let is_urgent =
        |warning: &&Warning| warning.is_caution || warning.evidence == Some(Evidence::LeftOut);
    let (mut open, mut folded): (Vec<_>, Vec<_>) =
        report.findings.warnings.iter().partition(is_urgent);
    let room = if screen.around.window_width < PHONE_WIDTH { 0 } else { NOTES_IN_THE_OPEN };
    open.extend(folded.extract_if(.., |it| !it.is_technical).take(room));
    let draw =
        |warnings: &[&Warning]| warnings.iter().map(|one| warning(screen, one)).collect::<Html>();
    html! {
        <>
            { draw(&open) }
            if !folded.is_empty() {
                <details><summary>{ counted(folded.len(), if open.is_empty() { "note" } else { "more note" }) }</summary><div class="stack">{ draw(&folded) }</div></details>
            }
        </>
    }
}

fn number_of_clusters(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let is_open = !state.session.inputs().scheme.is_reshaped();
    let Some(solution) = report.solution.ready().filter(|_| is_open) else {
        return Html::default();
    };
    let chosen = state.session.settings().k;
    let k = if solution.edited.is_some() { solution.count() } else { chosen.unwrap_or(solution.k) };
    let set = |to: usize| around.on(move |_| Message::TypeK(to.to_string()));
    let step = |title: &'static str, sign: &str, to: usize| {
        html! { <button type="button" aria-label={title} onclick={set(to)}>{ sign }</button> }
    };
    let level = |&(level, _): &(usize, _)| {
        html! {
            <button type="button" aria-label={format!("Level of {level} clusters")} aria-pressed={(level == solution.k).to_string()} onclick={set(level)}>{ level }</button>
        }
    };
    html! {
        <details>
            <summary>{ "Fewer or more clusters" }</summary>
            <div class="stack">
                <div class="row stepper">
                    <span>{ "Clusters (k)" }</span>
                    { step("One cluster fewer", "−", k.saturating_sub(1)) }
                    <Entry kind="number" label="Number of clusters" value={k.to_string()} set={around.on(Message::TypeK)} />
                    { step("One cluster more", "+", k + 1) }
                    if chosen.is_some() { { around.button("", "Automatic", || Message::TypeK(String::new())) } }
                </div>
                if report.choice.levels.len() > 1 {
                    <div class="row stepper"><span>{ "Levels" }</span><>{ for report.choice.levels.iter().map(level) }</></div>
                }
            </div>
        </details>
    }
}
