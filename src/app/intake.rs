//! Turns what the user brings (files, pasted text, a sample or a link) into messages.

use std::collections::VecDeque;
use std::pin::pin;

use futures::future::{Either, select};
use futures::{StreamExt, stream};
use gloo::net::http::Request;
use gloo::timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use textkin_corpus::{Item, Skipped, Source, check_size};
use textkin_pipeline::{
    EXTENSION, Found, Opening, Place, Problem, Session, check_limits, is_saved_analysis, open_link,
};
use wasm_bindgen_futures::JsFuture;
use yew::Callback;

use crate::browser::files::{ChosenFile, Dropped};
use crate::browser::remote::Remote;
use crate::browser::{Pacer, asset_address};
use crate::state::{Message, Origin, Reading, Route, Sample};

/// A reader gets this long for a file, and a second more for each megabyte.
const READING_MILLISECONDS: u32 = 30_000;
const FILES_LOADED_AHEAD: usize = 8;
pub const NOT_LOADED: &str =
    "A part of textkin could not be loaded. Check your connection, then reload the page.";

pub enum Delivery {
    Files(Dropped),
    Pasted(Source),
    Address(Box<Route>),
}

/// Reads files one by one in a worker, which it replaces if a file brings it down.
struct Reader {
    remote: Option<Remote>,
    found: Vec<Found>,
    documents: usize,
    text_bytes: usize,
    progress: Reading,
    send: Callback<Message>,
}

impl Reader {
    fn new(files: usize, send: &Callback<Message>) -> Self {
        let progress = Reading { done: 0, total: files };
        Self {
            remote: None,
            found: Vec::new(),
            documents: 0,
            text_bytes: 0,
            progress,
            send: send.clone(),
        }
    }

    async fn items_of(&mut self, source: Source) -> Result<Vec<Item>, Problem> {
        let mut remote = match self.remote.take() {
            Some(remote) => remote,
            None => Remote::start("reader").await.map_err(|_| Problem::new(NOT_LOADED))?,
        };
        let deadline =
            TimeoutFuture::new(READING_MILLISECONDS + (source.bytes.len() / 1_000) as u32);
        let answer = match select(pin!(remote.call(&source)), deadline).await {
            Either::Left((answer, _)) => answer.map_err(|_| "The reader broke down on it"),
            Either::Right(_) => Err("Reading it took too long"),
        };
        self.remote = answer.is_ok().then_some(remote);
        let skipped = |cause| {
            Skipped::new(
                source.name,
                format!("{cause}. Save it as plain text or .docx, and add that."),
            )
        };
        Ok(answer.unwrap_or_else(|cause| vec![Item::Skipped(skipped(cause))]))
    }

    async fn read(&mut self, folder: Option<String>, source: Source) -> Result<(), Problem> {
        let mut queue = VecDeque::from([source]);
        while let Some(source) = queue.pop_front() {
            for item in self.items_of(source).await? {
                match item {
                    Item::Entry(entry) => {
                        self.progress.total += 1;
                        queue.push_back(entry);
                    }
                    item => self.keep(folder.clone(), item)?,
                }
            }
            self.progress.done += 1;
            self.send.emit(Message::Reading(Some(self.progress)));
        }
        Ok(())
    }

    fn keep(&mut self, folder: Option<String>, item: Item) -> Result<(), Problem> {
        if let Item::Document(document) = &item {
            self.documents += 1;
            self.text_bytes += document.text.len();
        }
        self.found.push(Found { folder, item });
        check_limits(self.documents, self.text_bytes)
    }
}

async fn load(ChosenFile { place, file }: ChosenFile) -> (Place, Result<Vec<u8>, Skipped>) {
    let unreadable = || {
        Skipped::new(
            &place.name,
            "It could not be opened. Check that it is on this device and that you may read it.",
        )
    };
    let bytes = async {
        let file = file.ok_or_else(unreadable)?;
        // A saved analysis of thousands of documents is larger than any text.
        let allowance = if place.name.ends_with(EXTENSION) { 4 } else { 1 };
        check_size(&place.name, file.size() as u64 / allowance)?;
        let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| unreadable())?;
        Ok(Uint8Array::new(&buffer).to_vec())
    };
    let bytes = bytes.await;
    (place, bytes)
}

async fn open_saved(opening: &mut Opening, name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let mut pacer = Pacer::start();
    for line in bytes.split(|&byte| byte == b'\n') {
        opening
            .add_line(&String::from_utf8_lossy(line))
            .map_err(|problem| Problem::new(format!("{name}: {problem}")))?;
        pacer.pause_if_due().await;
    }
    Ok(())
}

async fn take_files(dropped: Dropped, send: &Callback<Message>) -> Result<(), Problem> {
    let files = dropped.walk().await;
    check_limits(files.len(), 0)?;
    let mut reader = Reader::new(files.len(), send);
    let mut saved: Option<Opening> = None;
    let mut loaded = stream::iter(files).map(load).buffered(FILES_LOADED_AHEAD);
    while let Some((place, bytes)) = loaded.next().await {
        match bytes {
            Err(skipped) => reader.keep(place.folder, Item::Skipped(skipped))?,
            Ok(bytes) if !is_saved_analysis(&place.name, &bytes) => {
                reader.read(place.folder_of_contents(), Source::new(place.name, bytes)).await?;
            }
            Ok(bytes) if place.folder.is_none() => {
                open_saved(saved.get_or_insert_default(), &place.name, &bytes).await?
            }
            Ok(_) => {
                let skipped = Skipped::new(
                    place.name,
                    "It is a saved analysis. Add it on its own to open it.",
                );
                reader.keep(place.folder, Item::Skipped(skipped))?;
            }
        }
    }
    let only_saved = saved.is_some() && reader.found.is_empty();
    if let Some(saved) = saved {
        send.emit(Message::Replace(Box::new(saved.finish()?), Origin::Own));
    }
    if !only_saved {
        send.emit(Message::Add(reader.found));
    }
    Ok(())
}

async fn sample_session(sample: Sample, send: &Callback<Message>) -> Result<Session, Problem> {
    let fetch = async || {
        let name = format!("samples/{}.zip", sample.about().id);
        let response = Request::get(&asset_address(&name))
            .send()
            .await
            .ok()
            .filter(|response| response.ok())?;
        Some(Source::new("sample.zip", response.binary().await.ok()?))
    };
    let source = match sample.generated() {
        Some(source) => source,
        None => fetch().await.ok_or_else(|| Problem::new(NOT_LOADED))?,
    };
    let mut reader = Reader::new(1, send);
    reader.read(None, source).await?;
    let mut session = Session::default();
    session.change_settings(|settings| *settings = sample.settings());
    session.change_inputs(|inputs| inputs.add(reader.found))?;
    Ok(session)
}

pub async fn take(delivery: Delivery, send: &Callback<Message>) -> Result<(), Problem> {
    match delivery {
        Delivery::Files(dropped) => take_files(dropped, send).await?,
        Delivery::Pasted(source) => {
            let mut reader = Reader::new(1, send);
            reader.read(None, source).await?;
            send.emit(Message::Add(reader.found));
        }
        Delivery::Address(route) => {
            send.emit(match &route.origin {
                Origin::Own => Message::Leave,
                Origin::Sample(sample) => Message::Replace(
                    Box::new(sample_session(*sample, send).await?),
                    route.origin.clone(),
                ),
                Origin::Link(data) => {
                    Message::Replace(Box::new(open_link(data)?), route.origin.clone())
                }
            });
            send.emit(Message::Follow(route));
        }
    }
    Ok(())
}
