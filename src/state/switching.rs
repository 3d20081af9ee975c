//! Going from one analysis to another. None of the user's own is ever lost by it.

use std::mem;

use textkin_collection::Arrange;
use textkin_session::{Session, Status};

use super::own::name_for;
use super::{History, Hold, Listing, Origin, Own, State, contents_of, new_session};

const UNNAMED: &str = "Analysis";

impl State {
    /// The user's analyses, the last changed first, each with whether the store has all of it.
    pub fn analyses(&self) -> Vec<(Listing, bool)> {
        let is_closed =
            |listing: &&Listing| self.closed.iter().any(|(own, _)| own.listing.id == listing.id);
        let mut stored: Vec<_> =
            self.stored.iter().filter(|it| !is_closed(it)).map(|it| (it.clone(), true)).collect();
        stored.arrange_by(|a, b| b.0.changed.total_cmp(&a.0.changed));
        let closed = self
            .closed
            .iter()
            .rev()
            .map(|(own, _)| (own.listing.clone(), self.remembers && !own.is_refused));
        closed.chain(stored).collect()
    }

    pub(super) fn new_id(&mut self) -> String {
        self.ids_given += 1;
        format!("{}{}", self.tab, self.ids_given)
    }

    /// Numbered if another analysis has it.
    pub(super) fn free_name(&self, wanted: &str) -> String {
        let wanted = if wanted.is_empty() { UNNAMED } else { wanted };
        let open = self.own.as_ref().map(|own| &own.listing.id);
        let others: Vec<_> =
            self.analyses().into_iter().filter(|(other, _)| Some(&other.id) != open).collect();
        let mut names = [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{wanted} ({number})")));
        names.find(|name| others.iter().all(|(other, _)| other.name != *name)).unwrap_or_default()
    }

    /// What is open becomes the user's own, if it is not yet. Call it after a change.
    pub(super) fn make_own(&mut self, name: Option<String>) {
        if self.own.is_none() {
            let sample = self.sample().map(|sample| sample.about().id.to_owned());
            let mut own = Own::new(self.new_id(), String::new());
            own.listing.sample = sample;
            self.origin = Origin::Own(own.listing.id.clone());
            self.own = Some(own);
        }
        let inputs = self.session.inputs();
        let usual = || {
            self.sample()
                .map_or_else(|| name_for(inputs), |sample| sample.about().id.replace('-', " "))
        };
        let is_unnamed =
            self.own.as_ref().is_some_and(|own| ["", UNNAMED].contains(&&*own.listing.name));
        let name = name.or_else(|| is_unnamed.then(usual)).map(|name| self.free_name(&name));
        let holds = contents_of(inputs);
        if let Some(Own { listing, .. }) = &mut self.own {
            (listing.name, listing.holds) = (name.unwrap_or(mem::take(&mut listing.name)), holds);
        }
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        if let Some(own) = &mut self.own {
            (own.is_touched, own.is_refused) = (true, false);
        }
    }

    pub(super) fn replace(&mut self, mut session: Session, origin: Origin, own: Option<Own>) {
        session.offer_first_looks();
        let is_held = self.is_held();
        let previous = mem::replace(&mut self.session, session);
        if let Some(mut closing) = mem::replace(&mut self.own, own) {
            closing.listing.is_cancelled = is_held;
            self.last_own =
                Some(closing.listing.id.clone()).filter(|_| *previous.status() != Status::Empty);
            if self.last_own.is_some() {
                self.closed.push((closing, previous));
            }
        }
        let was_cancelled = self.own.as_ref().is_some_and(|own| own.listing.is_cancelled);
        self.hold = if was_cancelled { Hold::Compressing } else { Hold::Nothing };
        (self.origin, self.history, self.refusal) = (origin, History::default(), None);
        self.session_number += 1;
        self.original_settings = self.session.settings().clone();
        self.start_view_afresh();
    }

    pub(super) fn start_view_afresh(&mut self) {
        (self.shown, self.selection, self.dialog, self.view) = Default::default();
        (self.previous, self.kept) = (None, None);
        (self.is_news_of_change, self.includes_texts) = Default::default();
        (self.sought, self.column_typed_in) = (None, None);
        self.search.clear();
        self.choices.clear();
    }

    pub(super) fn close(&mut self) {
        self.replace(new_session(), Origin::Nowhere, None);
    }

    pub(super) fn open_own(&mut self, own: Own, session: Session) {
        self.replace(session, Origin::Own(own.listing.id.clone()), Some(own));
    }

    pub fn is_closed_here(&self, id: &str) -> bool {
        self.closed.iter().any(|(own, _)| own.listing.id == id)
    }

    pub(super) fn take_closed(&mut self, id: &str) -> Option<(Own, Session)> {
        self.closed.extract_if(.., |(own, _)| own.listing.id == id).next()
    }

    pub fn own_with(&mut self, id: &str) -> Option<&mut Own> {
        self.own
            .iter_mut()
            .chain(self.closed.iter_mut().map(|(own, _)| own))
            .find(|own| own.listing.id == id)
    }

    /// Another tab has changed or deleted the stored copy. This tab's work becomes an analysis of its own.
    pub fn fork(&mut self, id: &str, is_deleted: bool) {
        let new_id = self.new_id();
        let Some(own) = self.own_with(id) else { return };
        own.start_afresh();
        own.listing.id.clone_from(&new_id);
        let old_name = own.listing.name.clone();
        if !is_deleted {
            own.listing.name += " (this tab)";
        }
        let what = if is_deleted { "deleted" } else { "changed" };
        let notice = format!(
            "“{old_name}” was {what} in another tab. The work in this tab is kept apart, as “{}”.",
            own.listing.name
        );
        self.refusal = Some(notice);
        if self.origin == Origin::Own(id.to_owned()) {
            self.origin = Origin::Own(new_id);
        }
    }
}
