//! What views and widgets can ask of the app.

use std::sync::Arc;

use textkin_charts::Style;
use textkin_collection::ReadFile;
use textkin_corpus::Hints;
use textkin_export::{Export, SheetKind};
use textkin_session::saved::Contents;
use textkin_telling::Figure;

use crate::browser::files::Dropped;
use crate::state::{Action, Loss, Message, Route, View};

pub enum Request {
    Message(Message),
    Deliver(Delivery),
    Output(Output),
    SwitchMemory(bool),
    /// The user has confirmed it.
    Lose(Loss),
}

impl From<Message> for Request {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Message::Act(action).into()
    }
}

pub enum Delivery {
    Files(Dropped),
    /// Files that are loaded, each to be read in another way.
    Again(Vec<(Arc<ReadFile>, Hints)>),
    Pasted {
        /// Empty if the user gave none.
        name: String,
        text: String,
    },
    Address(Box<Route>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    File(Export),
    /// One of the user's own sheets, by its place among those.
    Sheet(usize, SheetKind),
    Svg(Figure, Style),
    Png(Figure, Style),
    Saved(Contents),
    CopyMethods,
    CopyLink(View),
}
