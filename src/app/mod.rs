//! Joins the state and its views to the workers, the store and the address bar.

mod downloads;
mod estimate;
mod intake;
mod listeners;
mod memory;
mod pool;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document_element, history, window};
use textkin_charts::Theme;
use textkin_studies::Stage;
use textkin_telling::Problem;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::{mark, now, random_id, store};
use crate::requests::{Delivery, Request};
use crate::state::{Dialog, Loss, Message, Origin, Reading, State};
use crate::views::{self, Screen};
use crate::widgets::Surroundings;
use estimate::Estimate;
use pool::{Pool, Reply};

const NEWS_MILLISECONDS: u32 = 8_000;

pub enum Event {
    Request(Request),
    Delivered(Result<(), Problem>),
    /// What earlier visits have left is listed.
    Started,
    StoreChanged,
    /// The address has changed.
    Navigate,
    Reply(Reply),
    Redraw,
    Tick,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub welcome: Option<web_sys::Node>,
}

pub struct App {
    state: Rc<RefCell<State>>,
    events: Callback<Event>,
    requests: Callback<Request>,
    pool: Pool,
    estimate: Estimate,
    seconds_left: Option<f64>,
    marked_stage: Option<Stage>,
    /// Taken one at a time, and none before the page has started.
    deliveries: VecDeque<Delivery>,
    intake: Option<AbortHandle>,
    has_started: bool,
    /// The fragment that was last followed or written here.
    address: String,
    /// News from the workers is drawn in batches.
    tick: Option<Timeout>,
    news_timer: Option<Timeout>,
    _listeners: Vec<EventListener>,
}

impl App {
    fn send(&self) -> Callback<Message> {
        self.requests.reform(Request::Message)
    }

    /// Applies a message, and says whether to draw at once.
    fn apply(&mut self, message: Message) -> bool {
        let mut state = self.state.borrow_mut();
        let is_progress = matches!(message, Message::Reading(Some(_)));
        match &message {
            // From an intake that has been cancelled since.
            Message::Reading(_) if self.intake.is_none() => return false,
            Message::Cancel | Message::ForgetAll => {
                self.deliveries.clear();
                if let Some(intake) = self.intake.take() {
                    intake.abort();
                }
                state.update(Message::Reading(None));
            }
            _ => {}
        }
        let may_replace = matches!(
            message,
            Message::Visit(..)
                | Message::Adopt(..)
                | Message::Recall(..)
                | Message::Reopen(_)
                | Message::Close
                | Message::ForgetAll
        );
        if may_replace {
            // The workers hold the texts of the analysis that is going.
            self.pool.stop_all(&mut state.session);
            self.pool = Pool::default();
        }
        let (before, news) = ((state.origin.clone(), state.view()), state.news.clone());
        // An address that is being followed has its entry in the history already.
        let is_step = matches!(message, Message::Adopt(..) | Message::Add(_))
            || (matches!(message, Message::Show(_) | Message::Close) && self.intake.is_none());
        let is_show = matches!(message, Message::Show(_));
        state.update(message);
        if is_step && (before.0 != state.origin || (is_show && before.1 != state.view())) {
            history()
                .push_state_with_url(
                    &JsValue::TRUE,
                    "",
                    Some(&state.route(state.view()).fragment()),
                )
                .ok();
            self.address = listeners::fragment();
        }
        if state.news.is_some() && state.news != news {
            let send = self.send();
            self.news_timer =
                Some(Timeout::new(NEWS_MILLISECONDS, move || send.emit(Message::Tell(None))));
        }
        !is_progress
    }

    fn take_next_delivery(&mut self) {
        if self.intake.is_some() || !self.has_started {
            return;
        }
        let Some(mut delivery) = self.deliveries.pop_front() else { return };
        // Only now is it known which names the deliveries before it have taken.
        if let Delivery::Pasted { name, .. } = &mut delivery
            && name.is_empty()
        {
            *name = self.state.borrow().name_for_pasted();
        }
        if matches!(delivery, Delivery::Files(_)) {
            self.pool.expect_work();
        }
        self.state.borrow_mut().update(Message::Reading(Some(Reading::default())));
        let (send, events) = (self.send(), self.events.clone());
        let earlier = self.state.borrow().session.inputs().files.clone();
        let (work, handle) = abortable(async move {
            events.emit(Event::Delivered(intake::take(delivery, earlier, &send).await))
        });
        self.intake = Some(handle);
        spawn_local(async { work.await.unwrap_or_default() });
    }

    fn navigate(&mut self) {
        self.address = listeners::fragment();
        let route = Box::new(listeners::address());
        match &route.origin {
            _ if self.intake.is_some() => {
                return self.deliveries.push_back(Delivery::Address(route));
            }
            origin if *origin == self.state.borrow().origin => {}
            Origin::Own(id) if self.state.borrow().is_closed_here(id) => {
                _ = self.apply(Message::Reopen(id.clone()))
            }
            _ => return self.deliveries.push_back(Delivery::Address(route)),
        }
        self.apply(Message::Follow(route));
    }

    fn switch_memory(&mut self, on: bool) {
        let open = self.state.borrow().own.as_ref().map(|own| own.listing.id.clone());
        if !on && store::listings().iter().any(|listing| Some(&listing.id) != open.as_ref()) {
            self.apply(Message::Open(Some(Dialog::Confirm(Loss::Memory))));
        } else if on {
            store::switch(true);
            self.apply(Message::Remember(true));
        } else {
            self.lose(Loss::Memory);
        }
    }

    fn lose(&mut self, loss: Loss) {
        let message = match loss {
            Loss::Analysis(id) => {
                store::delete(&id);
                Message::Delete(id)
            }
            Loss::Everything => {
                store::announce_forgetting(&random_id());
                store::delete_all();
                Message::ForgetAll
            }
            Loss::Memory => {
                store::switch(false);
                store::delete_all();
                Message::Remember(false)
            }
        };
        self.apply(message);
    }

    /// Keeps the workers and the address in step with the state.
    fn keep_pace(&mut self) {
        self.take_next_delivery();
        let mut state = self.state.borrow_mut();
        let stage = state.stage();
        if std::mem::replace(&mut self.marked_stage, stage) != stage {
            mark(&stage.map_or_else(|| "Idle".to_owned(), |stage| format!("{stage:?}")));
        }
        match stage {
            Some(_) => self.pool.dispatch(&mut state.session, &self.events.reform(Event::Reply)),
            None if state.is_cancelled() => self.pool.stop_all(&mut state.session),
            None => {}
        }
        self.seconds_left =
            self.estimate.seconds_left(now(), state.session.progress().filter(|_| stage.is_some()));
        if (stage.is_some() || state.reading.is_some()) && self.tick.is_none() {
            let events = self.events.clone();
            let wait = if stage == Some(Stage::Compressing) { 250 } else { 120 };
            self.tick = Some(Timeout::new(wait, move || events.emit(Event::Tick)));
        }
        // The browser tells of a new address only later, and it must still be there then.
        if self.has_started && self.intake.is_none() && self.address == listeners::fragment() {
            let fragment = state.route(state.view()).fragment();
            let is_marked = history().state().is_ok_and(|mark| mark.is_truthy());
            if !is_marked || self.address != fragment.trim_end_matches('#') {
                let address = if fragment == "#" {
                    window().location().pathname().unwrap_or_default()
                } else {
                    fragment
                };
                history().replace_state_with_url(&JsValue::TRUE, "", Some(&address)).ok();
                self.address = listeners::fragment();
            }
        }
    }
}

impl Component for App {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let events = context.link().callback(|event| event);
        let mut state = State::new(random_id());
        state.update(Message::Remember(store::is_switched_on()));
        context.link().send_future(async {
            store::list_first().await.ok();
            Event::Started
        });
        Self {
            state: Rc::new(RefCell::new(state)),
            pool: Pool::default(),
            estimate: Estimate::default(),
            seconds_left: None,
            marked_stage: None,
            deliveries: VecDeque::new(),
            intake: None,
            has_started: false,
            address: String::new(),
            tick: None,
            news_timer: None,
            _listeners: listeners::listen(&events),
            requests: events.reform(Event::Request),
            events,
        }
    }

    fn update(&mut self, _: &Context<Self>, event: Event) -> bool {
        let mut draws = true;
        match event {
            Event::Request(Request::Message(message)) => draws = self.apply(message),
            Event::Request(Request::Deliver(delivery)) => {
                self.deliveries.push_back(delivery);
            }
            Event::Delivered(result) => {
                self.apply(Message::Reading(None));
                self.intake = None;
                if let Err(problem) = result {
                    self.apply(Message::Refuse(Some(problem.message)));
                }
            }
            Event::Started => {
                self.has_started = true;
                self.apply(Message::Stored(store::listings()));
                spawn_local(memory::keep_up(self.state.clone(), self.events.clone()));
                self.navigate();
            }
            Event::StoreChanged => {
                self.apply(Message::Stored(store::listings()));
                // A run draws often enough.
                draws = self.state.borrow().stage().is_none();
            }
            Event::Navigate => self.navigate(),
            Event::Request(Request::Output(output)) => {
                spawn_local(downloads::deliver(output, self.state.clone(), self.send()))
            }
            Event::Request(Request::SwitchMemory(on)) => self.switch_memory(on),
            Event::Request(Request::Lose(loss)) => self.lose(loss),
            Event::Reply(reply) => {
                let can_start = self.pool.receive(&mut self.state.borrow_mut().session, reply);
                if !can_start {
                    self.apply(Message::Cancel);
                    self.apply(Message::Refuse(Some(intake::NOT_LOADED.to_owned())));
                }
                let mut state = self.state.borrow_mut();
                let was_outdated = state.is_outdated();
                state.refresh();
                draws = state.stage().is_none() || (was_outdated && !state.is_outdated());
            }
            Event::Redraw => {}
            Event::Tick => self.tick = None,
        }
        self.keep_pace();
        draws
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let is_dark = listeners::dark_scheme().is_some_and(|query| query.matches());
        let surroundings = Surroundings {
            theme: if is_dark { Theme::Dark } else { Theme::Light },
            window_width: document_element().client_width(),
            window_height: document_element().client_height(),
            selection: self.state.borrow().selection.clone(),
            requests: self.requests.clone(),
            refusal: self.state.borrow().refusal.clone(),
            choices: Rc::new(self.state.borrow().choices.clone()),
        };
        let state = self.state.borrow();
        let screen = Screen {
            state: &state,
            around: &surroundings,
            seconds_left: self.seconds_left,
            is_starting: !self.has_started,
            welcome: context.props().welcome.as_ref(),
        };
        html! {
            <ContextProvider<Surroundings> context={surroundings.clone()}>
                { views::page(&screen) }
            </ContextProvider<Surroundings>>
        }
    }
}
