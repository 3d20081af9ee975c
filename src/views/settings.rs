//! The settings that are folded away.

use textkin_cluster::{Graph, Method, Starts};
use textkin_collection::{Arrange, Cleaned, MAX_DOCUMENTS};
use textkin_corpus::{Cleanup, Length, NumericTable, Preparation};
use textkin_likeness::{Distance, Focus, USUAL_EXACT_DOCUMENTS};
use textkin_ncd::Compressor;
use textkin_studies::Settings;
use textkin_telling::{Report, USUAL_PART_BYTES, words_for, words_for_cleanup};
use yew::prelude::*;

use super::{Screen, setter, speakers};
use crate::widgets::{Fold, Surroundings, choice, number_field, tick};

struct Form<'a> {
    around: &'a Surroundings,
    settings: &'a Settings,
}

fn group(title: &str, is_disabled: bool, body: Html) -> Html {
    html! { <fieldset disabled={is_disabled}><legend>{ title }</legend><div class="stack">{ body }</div></fieldset> }
}

fn titled<T, const N: usize>(options: [(T, &str); N]) -> Vec<(T, String)> {
    options.into_iter().map(|(value, title)| (value, title.to_owned())).collect()
}

pub fn panel(Screen { state, around, .. }: &Screen) -> Html {
    let (inputs, form) =
        (state.session.inputs(), Form { around, settings: state.session.settings() });
    let lacks_texts = !inputs.has_texts();
    html! {
        <div class="settings">
            if !inputs.documents.is_empty() {
                { group("Comparison", false, form.distance(lacks_texts)) }
                { group("Automatic clean-up", lacks_texts, form.automatic_clean_up()) }
                { group("Further clean-up", lacks_texts, form.clean_up(state.session.cleaned().map(|cleaned| &**cleaned))) }
            }
            if let Some(table) = &inputs.table { { group("Columns", false, form.columns(table)) } }
            { group("Further methods", false, form.methods()) }
            { group("For specialists", false, form.tuning(!lacks_texts)) }
        </div>
    }
}

pub fn focus(Screen { state, around, .. }: &Screen, report: &Report) -> Html {
    let settings = state.session.settings();
    let options = titled([
        (Focus::Both, "style and subject"),
        (Focus::Style, "who wrote them"),
        (Focus::Subject, "what they are about"),
    ]);
    let set = setter(around, settings, |settings, focus| settings.focus = focus);
    html! {
        if report.has_texts() && report.solution.is_ready() && settings.distance == Distance::Auto {
            { choice("Group by", options, &settings.focus, set) }
        }
    }
}

/// The settings that change what is compared, in a few words, so that none is forgotten.
pub fn in_effect(report: &Report) -> String {
    let (settings, preparation) = (&report.settings, &report.settings.preparation);
    let without_speakers = format!("without {}", preparation.dropped_speakers.join(", "));
    let only_speakers = format!("only {}", preparation.kept_speakers.join(", "));
    let compressor = format!("{} compressor", settings.compressor.id());
    let effects = [
        (
            report.is_of_texts() && report.distance != Distance::Auto,
            words_for(report.distance).title,
        ),
        (settings.recipe().focus == Focus::Style, "by who wrote them"),
        (settings.recipe().focus == Focus::Subject, "by subject"),
        (report.is_standardised(), "standardised"),
        (preparation.length == Length::EqualSamples, "equal-length samples"),
        (matches!(preparation.length, Length::Parts { .. }), "in parts"),
        (preparation.ignore_case, "case ignored"),
        (preparation.ignore_punctuation, "no punctuation"),
        (preparation.ignore_digits, "no digits"),
        (preparation.ignore_layout, "layout ignored"),
        (preparation.strip_timestamps, "no time stamps"),
        (preparation.drop_boilerplate, "no boilerplate"),
        (preparation.by_speaker, "by speaker"),
        (!preparation.kept_speakers.is_empty(), &only_speakers),
        (!preparation.dropped_speakers.is_empty(), &without_speakers),
        (settings.compressor != Compressor::default(), &compressor),
    ];
    effects.iter().filter(|effect| effect.0).map(|effect| effect.1).collect::<Vec<_>>().join(" · ")
}

impl Form<'_> {
    fn set<T>(&self, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T> {
        setter(self.around, self.settings, change)
    }

    fn switch(&self, title: &str, hint: &str, field: fn(&mut Preparation) -> &mut bool) -> Html {
        let is_on = *field(&mut self.settings.preparation.clone());
        tick(
            title,
            hint,
            is_on,
            self.set(move |settings, on| *field(&mut settings.preparation) = on),
        )
    }

    fn distance(&self, lacks_texts: bool) -> Html {
        let length = self.settings.preparation.length;
        let part_bytes = if let Length::Parts { bytes } = length { Some(bytes) } else { None };
        let lengths = titled([
            (Length::Whole, "whole texts"),
            (Length::EqualSamples, "equal-length samples"),
            (Length::Parts { bytes: part_bytes.unwrap_or(USUAL_PART_BYTES) }, "parts of each text"),
        ]);
        let distances =
            Distance::ALL.iter().map(|&distance| (distance, words_for(distance).title.to_owned()));
        let set_bytes = self.set(|settings, bytes: Option<usize>| {
            settings.preparation.length =
                Length::Parts { bytes: bytes.unwrap_or(USUAL_PART_BYTES) };
        });
        html! {
            <>
                { choice("Distance", distances.collect(), &self.settings.distance, self.set(|settings, distance| settings.distance = distance)) }
                <p class="muted">{ words_for(self.settings.distance).explanation }</p>
                if self.settings.distance == Distance::Delta && !lacks_texts {
                    { number_field(self.around, "Commonest words", 2..=100_000, Some(self.settings.words_for_delta()), self.set(|settings, words| settings.delta_words = words)) }
                }
                if lacks_texts {
                    <p class="muted">{ "This analysis was saved without its texts. Add the original files to change the clean-up." }</p>
                } else {
                    { choice("Compare", lengths, &length, self.set(|settings, length| settings.preparation.length = length)) }
                    if part_bytes.is_some() { { number_field(self.around, "Bytes in a part", 100..=10_000_000, part_bytes, set_bytes) } }
                }
            </>
        }
    }

    fn automatic_clean_up(&self) -> Html {
        let switch = |cleanup: Cleanup| {
            let set = self.set(move |settings, on: bool| {
                settings.preparation.switched_off.remove(&cleanup);
                settings.preparation.switched_off.extend((!on).then_some(cleanup));
            });
            let is_on = !self.settings.preparation.switched_off.contains(&cleanup);
            tick(words_for_cleanup(cleanup).title, "", is_on, set)
        };
        html! {
            <>
                <p class="muted">{ "Only where the texts call for it. The finding says what was done." }</p>
                { for Cleanup::ALL.map(switch) }
            </>
        }
    }

    fn clean_up(&self, cleaned: Option<&Cleaned>) -> Html {
        html! {
            <>
                { self.switch("Ignore case", "", |preparation| &mut preparation.ignore_case) }
                { self.switch("Ignore punctuation", "", |preparation| &mut preparation.ignore_punctuation) }
                { self.switch("Ignore digits", "", |preparation| &mut preparation.ignore_digits) }
                { self.switch("Ignore layout", "Line breaks and runs of spaces.", |preparation| &mut preparation.ignore_layout) }
                { self.switch("Strip time stamps", "From every text, however few it has.", |preparation| &mut preparation.strip_timestamps) }
                { self.switch("Leave out boilerplate", "Lines that most documents share, and Project Gutenberg’s header and licence.", |preparation| &mut preparation.drop_boilerplate) }
                if let Some(cleaned) = cleaned.filter(|cleaned| !cleaned.shared_lines.is_empty()) {
                    <Fold summary="The shared lines">
                        <ul class="muted">{ for cleaned.shared_lines.iter().map(|line| html! { <li dir="auto">{ line.chars().take(200).collect::<String>() }</li> }) }</ul>
                    </Fold>
                }
                if let Some(cleaned) = cleaned.filter(|cleaned| !cleaned.speakers.is_empty()) {
                    { speakers::list(self.around, self.settings, cleaned) }
                    { self.switch("Leave out speakers’ names", "", |preparation| &mut preparation.drop_speaker_tags) }
                }
            </>
        }
    }

    fn columns(&self, table: &NumericTable) -> Html {
        let usual =
            || table.default_columns.iter().map(|&column| table.columns[column].clone()).collect();
        let chosen: Vec<String> = self.settings.columns.clone().unwrap_or_else(usual);
        let when = titled([
            (None, "if the scales are very unequal"),
            (Some(true), "always"),
            (Some(false), "never"),
        ]);
        let column = |place: usize| {
            let (all, chosen_before) = (table.columns.clone(), chosen.clone());
            let set = self.set(move |settings, on| {
                let is_chosen = |&(other, name): &(usize, &String)| {
                    if other == place { on } else { chosen_before.contains(name) }
                };
                settings.columns = Some(
                    all.iter()
                        .enumerate()
                        .filter(is_chosen)
                        .map(|(_, name)| name.clone())
                        .collect(),
                );
            });
            tick(&table.columns[place], "", chosen.contains(&table.columns[place]), set)
        };
        html! {
            <>
                { choice("Standardise", when, &self.settings.standardise, self.set(|settings, when| settings.standardise = when)) }
                <p class="muted">{ "Gives every column the same spread, whatever its unit." }</p>
                <div class="stack scrolling">{ for (0..table.columns.len().min(500)).map(column) }</div>
            </>
        }
    }

    fn methods(&self) -> Html {
        let method = |method: Method| {
            let set = self.set(move |settings, on: bool| {
                settings.extra_methods.retain(|&other| other != method);
                settings.extra_methods.extend(on.then_some(method));
                settings.extra_methods.arrange();
            });
            tick(method.title(), method.explanation(), self.settings.uses(method), set)
        };
        Method::ALL
            .into_iter()
            .filter(|method| !Method::DEFAULT.contains(method))
            .map(method)
            .collect()
    }

    fn tuning(&self, has_texts: bool) -> Html {
        let (tuning, usual) = (self.settings.tuning, Settings::default());
        let starts = titled([(Starts::Greedy, "greedy"), (Starts::Random, "random")]);
        let graphs =
            titled([(Graph::Neighbours, "nearest neighbours"), (Graph::Full, "all pairs")]);
        let compressors =
            Compressor::ALL.iter().map(|&one| (one, one.title().to_owned())).collect();
        let set_sample = self.set(|settings, count| settings.sample = count);
        html! {
            <>
                { number_field(self.around, "Random seed", 0..=u32::MAX, Some(self.settings.seed), self.set(move |settings, seed: Option<u32>| settings.seed = seed.unwrap_or(usual.seed))) }
                { choice("Starts", starts, &tuning.starts, self.set(|settings, starts| settings.tuning.starts = starts)) }
                { number_field(self.around, "Neural gas λ", 0.0..=1_000.0, Some(tuning.lambda), self.set(move |settings, lambda: Option<f64>| settings.tuning.lambda = lambda.unwrap_or(usual.tuning.lambda))) }
                { choice("Spectral graph", graphs, &tuning.graph, self.set(|settings, graph| settings.tuning.graph = graph)) }
                if has_texts {
                    { choice("Compressor", compressors, &self.settings.compressor, self.set(|settings, compressor| settings.compressor = compressor)) }
                    { number_field(self.around, "Cluster only a sample of", 3..=USUAL_EXACT_DOCUMENTS, self.settings.sample.filter(|&size| size < MAX_DOCUMENTS), set_sample) }
                    { tick("Compare every pair", "However many documents there are. Thousands take minutes.", self.settings.sample == Some(MAX_DOCUMENTS), self.set(|settings, on: bool| settings.sample = on.then_some(MAX_DOCUMENTS))) }
                }
            </>
        }
    }
}
