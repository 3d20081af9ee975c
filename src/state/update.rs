//! What each message does.

use std::sync::Arc;

use textkin_collection::{Inputs, Intake, KnownCluster, Tag};
use textkin_session::{NcdWanted, Status};
use textkin_studies::{Settings, Stage};
use textkin_telling::Problem;
use textkin_telling::words::some_of;

use super::history::Extent;
use super::{Dialog, Direction, Hold, Message, Origin, Own, Route, State};

impl State {
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Show(view) => self.view = Some(view),
            Message::Contrast(numbers) => {
                self.carry_on();
                self.session.contrast(numbers);
            }
            Message::Choose(title, value) => drop(self.choices.insert(title, value)),
            Message::Select(document) => self.selection.select(document),
            Message::Act(action) => self.act(action),
            Message::Restyle(style) => (self.style, self.refusal) = (style, None),
            Message::Open(dialog) => self.open(dialog),
            Message::Seek(words) => self.seek(words),
            Message::Change(settings) => self.change(*settings),
            Message::TypeK(typed) => self.type_k(typed.trim()),
            Message::Add(intake) => self.add(*intake),
            Message::Remove(name) => self.remove(&name),
            Message::ClearLeftOut => {
                self.edit("clearing what was left out".into(), |inputs| inputs.skipped.clear())
            }
            Message::IncludeTexts(includes) => self.includes_texts = includes,
            Message::Go(direction) => self.go(direction),
            Message::Draft(name, text) => self.draft = (name, text),
            Message::SetLabel { document, column, value } => {
                self.edit(format!("the label of {document}"), |inputs| {
                    inputs.set_label(&[document], &column, &value)
                });
                (self.previous, self.column_typed_in) = (None, Some(column));
            }
            Message::WantNcd(wanted) => {
                self.carry_on();
                self.session.want_ncd(wanted);
            }
            Message::Search(words) => self.search = words,
            Message::Visit(session, origin) => self.replace(*session, origin, None),
            Message::Adopt(session, name) => {
                self.replace(*session, Origin::Nowhere, None);
                self.make_own(Some(name));
            }
            Message::Recall(session, listing) => {
                self.open_own(Own::recalled(listing, &session), *session)
            }
            Message::Reopen(id) => self
                .take_closed(&id)
                .into_iter()
                .for_each(|(own, session)| self.open_own(own, session)),
            Message::Follow(route) => self.follow(*route),
            Message::Close => self.close(),
            Message::Rename(name) => {
                self.before_change("renaming the analysis".into(), Extent::Scheme);
                self.make_own(Some(name.trim().to_owned()).filter(|name| !name.is_empty()))
            }
            Message::Delete(id) => {
                self.take_closed(&id);
                self.stored.retain(|listing| listing.id != id);
                self.dialog = None;
            }
            Message::Stored(listings) => self.stored = listings,
            Message::ForgetAll => {
                self.close();
                (self.closed, self.stored, self.last_own, self.draft) = Default::default();
                self.tell(Some("Everything has been removed from this browser.".to_owned()));
            }
            Message::Remember(remembers) => self.remember(remembers),
            Message::NoPromise => self.lacks_promise = true,
            Message::Reading(reading) => self.reading = reading,
            Message::Cancel => {
                if self.stage().is_some() {
                    self.hold = Hold::Everything;
                }
                self.reading = None;
            }
            Message::Resume => {
                (self.hold, self.refusal) = (Hold::Nothing, None);
                self.session.start_over();
            }
            Message::Tell(news) => self.tell(news),
            Message::Refuse(refusal) => self.refusal = refusal,
        }
        self.refresh();
    }

    fn tell(&mut self, news: Option<String>) {
        (self.news, self.is_news_of_change) = (news, false);
    }

    pub(super) fn tell_of_change(&mut self, news: String) {
        (self.news, self.is_news_of_change) = (Some(news), true);
    }

    fn remember(&mut self, remembers: bool) {
        if self.remembers && !remembers {
            self.stored.clear();
            self.own
                .iter_mut()
                .chain(self.closed.iter_mut().map(|(own, _)| own))
                .for_each(Own::start_afresh);
        }
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Confirm(_)));
        self.remembers = remembers;
    }

    /// What the user asks for next is worked on, but a long run that was cancelled stays so.
    fn carry_on(&mut self) {
        if self.hold == Hold::Everything {
            self.hold =
                if self.session.report().is_some() { Hold::Nothing } else { Hold::Compressing };
        }
        self.refusal = None;
    }

    /// So that the next clusters keep their numbers, and what moves can be told.
    fn note_clusters(&mut self, extent: Extent) {
        self.session.remember_clusters();
        if let Some(report) = self.session.report() {
            self.previous = (report.tags.len() > 1 && extent == Extent::Anything)
                .then(|| report.clusters_as_known().into());
        }
    }

    pub(super) fn before_change(&mut self, title: String, extent: Extent) {
        self.carry_on();
        if self.is_news_of_change {
            self.tell(None);
        }
        self.note_clusters(extent);
        self.session.want_ncd(NcdWanted::No);
        if !self.is_blank() {
            self.history.record(title, extent, &self.session, self.own.as_ref());
        }
        self.touch();
    }

    fn go(&mut self, direction: Direction) {
        self.carry_on();
        self.session.remember_clusters();
        let Some(title) = self.history.go(direction, &mut self.session, self.own.as_mut()) else {
            return;
        };
        (self.dialog, self.previous) = (None, None);
        if self.own.is_some() {
            self.make_own(None);
        }
        self.tell(Some(format!(
            "{}: {title}.",
            if direction == Direction::Undo { "Undone" } else { "Redone" }
        )));
    }

    fn follow(&mut self, route: Route) {
        self.view = match self.origin {
            Origin::Sample(sample) => route.view.or(Some(sample.about().first_view)),
            _ => route.view,
        };
        self.dialog = None;
        self.seek(None);
        // Back and Forward go between views. Undo is for settings.
        if !route.is_revisited {
            if matches!(self.origin, Origin::Sample(_) | Origin::Link(_)) {
                let settings = route.apply(&self.original_settings);
                if settings != *self.session.settings() {
                    self.session.change_settings(|current| *current = settings);
                }
                self.number_clusters(route.numbers);
            }
            self.choices = route.choices;
        }
        if route.fault.is_some() {
            self.refusal = route.fault;
        }
    }

    fn number_clusters(&mut self, numbers: Vec<(usize, String)>) {
        let identities = self.session.inputs().identities(&[]);
        let known = |(number, member): (usize, String)| KnownCluster {
            tag: Tag::numbered(number),
            members: identities.iter().filter(|it| it.0 == member).map(|it| it.1).collect(),
        };
        // A link that holds names holds its numbers with them.
        if !numbers.is_empty() && !self.session.inputs().scheme.is_users() {
            let clusters = Vec::from_iter(numbers.into_iter().map(known));
            self.session.change_scheme(Arc::new(clusters.into()));
        }
    }

    pub(super) fn open(&mut self, dialog: Option<Dialog>) {
        self.refusal = None;
        self.session.try_split(if let Some(Dialog::Split(asked)) = dialog {
            Some(asked)
        } else {
            None
        });
        match dialog {
            Some(Dialog::Document(document)) => self.selection.select(Some(document)),
            Some(Dialog::Figure(_)) => self.style.title = None,
            Some(Dialog::Split(_)) => self.carry_on(),
            Some(Dialog::Pair(pair)) => {
                self.carry_on();
                self.session.inspect(Some(pair));
            }
            _ => {}
        }
        self.dialog = dialog;
    }

    fn seek(&mut self, words: Option<String>) {
        if words.is_some() {
            self.carry_on();
            self.dialog = None;
        }
        if words != self.sought {
            self.session.seek(words.clone());
        }
        self.sought = words;
    }

    fn change(&mut self, settings: Settings) {
        let title = if settings.k == self.session.settings().k {
            "the change of settings"
        } else {
            "the change of k"
        };
        self.change_as(title.into(), settings);
    }

    pub(super) fn change_as(&mut self, title: String, mut settings: Settings) {
        if settings != *self.session.settings() {
            self.before_change(title, Extent::Anything);
            // The view in which a setting was changed stays, whatever is answered then.
            self.view = self.view.or(self.shown.is_some().then(|| self.view()));
            // With all included again, no selection is analysed alone any more.
            while settings.excluded.is_empty() && !self.session.inputs().outer.is_empty() {
                settings.k =
                    self.session.change_inputs(Inputs::go_outside).and_then(|outer| outer.k);
            }
            self.session.change_settings(|current| *current = settings);
        }
    }

    fn type_k(&mut self, typed: &str) {
        let Some(report) = self.shown.clone() else { return };
        let k = match typed.parse() {
            _ if typed.is_empty() => Ok(None),
            Ok(k) => report.check_k(k).map(|()| Some(k)).map_err(|why| Problem::from(&why).message),
            Err(_) => Err(format!("k must be a whole number from 1 to {}.", report.different)),
        };
        self.refusal = k.as_ref().err().cloned();
        if let Ok(k) = k {
            self.change(Settings { k, ..self.session.settings().clone() });
        }
    }

    fn add(&mut self, intake: Intake) {
        if intake.is_empty() {
            self.refusal = Some(
                "No usable file was found, and at least two are needed. Hidden files are left out."
                    .to_owned(),
            );
            return;
        }
        let is_again = intake.is_again();
        self.column_typed_in.take_if(|_| !is_again);
        self.session.remember_clusters();
        let leaves_sample = self.sample().is_some() && intake.brings_data() && !is_again;
        let mut inputs =
            if leaves_sample { Inputs::default() } else { self.session.inputs().clone() };
        if let Err(refusal) = intake.deliver(&mut inputs) {
            self.refusal = Some(refusal.0);
            return;
        }
        if leaves_sample {
            self.close();
        }
        let [replaced, set_apart] = [&inputs.replaced, &inputs.set_apart].map(some_of);
        self.edit(
            if is_again { "reading a file anew" } else { "adding files" }.into(),
            |current| *current = inputs,
        );
        let news = [
            (!replaced.is_empty()).then(|| format!("Replaced {replaced} with the new version.")),
            (!set_apart.is_empty()).then(|| {
                format!("Added {set_apart}, since another file has that name. Both are kept.")
            }),
        ];
        if news.iter().any(Option::is_some) {
            self.tell_of_change(Vec::from_iter(news.into_iter().flatten()).join(" "));
        }
    }

    fn remove(&mut self, name: &str) {
        let had_documents = !self.session.inputs().documents.is_empty();
        self.edit(format!("removing {name}"), |inputs| inputs.remove(name));
        if self.session.settings().excluded.iter().any(|other| other == name) {
            self.session
                .change_settings(|settings| settings.excluded.retain(|other| other != name));
        }
        // Nothing that was chosen for these documents must silently apply to the next.
        if had_documents && self.session.inputs().documents.is_empty() {
            self.session.change_all(Inputs::default(), Settings::default());
            self.start_view_afresh();
            self.hold = Hold::Nothing;
            if let Some(Own { listing, .. }) = &mut self.own {
                (listing.name, listing.sample) = Default::default();
            }
        }
        self.tell_of_change(format!("Removed {name}."));
    }

    /// A sample or a link that is edited becomes an analysis of the user's own.
    pub(super) fn edit(&mut self, title: String, change: impl FnOnce(&mut Inputs)) {
        self.before_change(title, Extent::Anything);
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Extracted(_)));
        self.session.change_inputs(change);
        self.make_own(None);
    }

    /// Whether the checks that follow the first result were cancelled.
    pub fn has_cancelled_checks(&self) -> bool {
        self.is_cancelled() && *self.session.status() == Status::Working(Stage::LookingCloser)
    }
}
