//! What views and widgets can ask of the app.

use textkin_export::Export;
use textkin_pipeline::saved::Contents;
use textkin_pipeline::voice::Figure;

use crate::browser::files::Dropped;
use crate::state::{Message, Route, View};

pub enum Request {
    Message(Message),
    Deliver(Delivery),
    Output(Output),
    SwitchMemory(bool),
}

impl From<Message> for Request {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

pub enum Delivery {
    Files(Dropped),
    Pasted { name: String, text: String },
    Address(Box<Route>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    File(Export),
    Svg(Figure),
    Png(Figure),
    Saved(Contents),
    CopyMethods(String),
    CopyLink(View),
}
