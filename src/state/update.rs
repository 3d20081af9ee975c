//! What each message does.

use std::mem;

use textkin_pipeline::{Inputs, Intake, Session, Settings, Stage, Status};

use super::{Dialog, Message, Origin, State, new_session};

impl State {
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Show(view) => self.view = Some(view),
            Message::Select(document) => self.selected = document,
            Message::Open(dialog) => self.open(dialog),
            Message::Change(settings) => self.change(*settings),
            Message::TypeK(typed) => self.type_k(typed.trim()),
            Message::Add(intake) => self.add(*intake),
            Message::Remove(name) => self.edit(|inputs| inputs.remove(&name)),
            Message::SetLabel { document, column, value } => {
                self.edit(|inputs| inputs.set_label(&document, &column, &value))
            }
            Message::Search(words) => self.search = words,
            Message::Replace(session, origin) => self.replace(*session, origin),
            Message::Follow(route) => {
                self.view = match self.origin {
                    Origin::Sample(sample) => route.view.or(Some(sample.about().first_view)),
                    _ => route.view,
                };
                if self.origin != Origin::Own {
                    self.change(route.apply(&self.original_settings));
                }
                if route.fault.is_some() {
                    self.refusal = route.fault;
                }
            }
            Message::Close if self.origin == Origin::Own => {
                self.replace(new_session(), Origin::Own)
            }
            Message::Leave if self.origin == Origin::Own => {}
            Message::Close | Message::Leave | Message::BringBack => {
                let session = self.set_aside.take().unwrap_or_else(new_session);
                self.replace(session, Origin::Own);
            }
            Message::ForgetAll => {
                self.replace(new_session(), Origin::Own);
                self.set_aside = None;
                self.news = Some("Everything has been removed from this browser.".to_owned());
            }
            Message::Remember(remembers) => self.remembers = remembers,
            Message::Reading(reading) => self.reading = reading,
            Message::Cancel => (self.is_cancelled, self.reading) = (self.stage().is_some(), None),
            Message::Resume => {
                self.is_cancelled = false;
                self.session.start_over();
            }
            Message::Tell(news) => self.news = news,
            Message::Refuse(refusal) => self.refusal = refusal,
        }
        self.refresh();
    }

    /// Whatever the user asks for next is worked on, even after Cancel.
    fn carry_on(&mut self) {
        (self.is_cancelled, self.refusal) = (false, None);
    }

    fn open(&mut self, dialog: Option<Dialog>) {
        self.dialog = dialog;
        match dialog {
            Some(Dialog::Document(document)) => self.selected = Some(document),
            Some(Dialog::Pair(pair)) => {
                self.is_cancelled = false;
                self.session.inspect(Some(pair));
            }
            _ => {}
        }
    }

    fn change(&mut self, settings: Settings) {
        if settings != *self.session.settings() {
            self.carry_on();
            // The view in which a setting was changed stays, whatever is answered then.
            self.view = self.view.or(self.shown.is_some().then(|| self.view()));
            self.session.change_settings(|current| *current = settings);
        }
    }

    fn type_k(&mut self, typed: &str) {
        let Some(report) = self.shown.clone() else { return };
        let k = match typed.parse() {
            _ if typed.is_empty() => Ok(None),
            Ok(k) => report.check_k(k).map(|()| Some(k)).map_err(|problem| problem.message),
            Err(_) => {
                Err(format!("k must be a whole number from 1 to {}.", report.overview.different))
            }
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
        let brings_data = intake.brings_data() && !intake.is_again();
        let mut inputs = match self.origin {
            Origin::Sample(_) if brings_data => Inputs::default(),
            _ => self.session.inputs().clone(),
        };
        if let Err(problem) = intake.deliver(&mut inputs) {
            self.refusal = Some(problem.message);
            return;
        }
        if matches!(self.origin, Origin::Sample(_)) && brings_data {
            self.replace(new_session(), Origin::Own);
        }
        self.edit(|current| *current = inputs);
    }

    /// A sample or a link that is edited becomes the user's own work.
    fn edit(&mut self, change: impl FnOnce(&mut Inputs)) {
        self.carry_on();
        self.origin = Origin::Own;
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Extracted(_)));
        self.session.change_inputs(change);
    }

    fn replace(&mut self, session: Session, origin: Origin) {
        let previous = mem::replace(&mut self.session, session);
        if mem::replace(&mut self.origin, origin) == Origin::Own
            && *previous.status() != Status::Empty
        {
            self.set_aside = Some(previous);
        }
        self.carry_on();
        self.session_number += 1;
        self.original_settings = self.session.settings().clone();
        (self.shown, self.selected, self.dialog, self.view) = (None, None, None, None);
        self.search.clear();
    }

    /// Whether the checks that follow the first result were cancelled.
    pub fn has_cancelled_checks(&self) -> bool {
        self.is_cancelled && *self.session.status() == Status::Working(Stage::LookingCloser)
    }
}
