//! Turns what the user brings (files, pasted text, a sample or a link) into messages.

use std::pin::pin;
use std::sync::Arc;

use futures::future::{Either, select};
use futures::{StreamExt, stream};
use gloo::net::http::Request;
use gloo::timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use textkin_collection::{Fault, File, Intake, ReadFile, SAVED_EXTENSION, check_limits};
use textkin_corpus::{Contents, check_size};
use textkin_session::saved::open_link;
use textkin_session::{Goal, Session};
use textkin_telling::Problem;
use wasm_bindgen_futures::JsFuture;
use yew::Callback;

use crate::browser::files::{ChosenFile, Dropped};
use crate::browser::remote::Remote;
use crate::browser::{Pacer, asset_address};
use crate::requests::Delivery;
use crate::state::{Message, Origin, Reading, Sample};

/// A reader gets this long for a file, and a second more for each megabyte.
const READING_MILLISECONDS: u32 = 30_000;
const FILES_LOADED_AHEAD: usize = 8;
pub const NOT_LOADED: &str =
    "A part of textkin could not be loaded. Check your connection, then reload the page.";

/// Does an intake's readings one by one in a worker, which it replaces if a file brings it down.
struct Reader {
    delivery: textkin_session::Delivery,
    remote: Option<Remote>,
    done: usize,
    files_to_come: usize,
    send: Callback<Message>,
}

impl Reader {
    fn new(files: usize, earlier: Vec<Arc<ReadFile>>, send: &Callback<Message>) -> Self {
        Self {
            delivery: textkin_session::Delivery {
                vectors: None,
                intake: Intake::keeping_sources(earlier),
                saved: None,
            },
            remote: None,
            done: 0,
            files_to_come: files,
            send: send.clone(),
        }
    }

    async fn add(&mut self, file: File) -> Result<(), Problem> {
        self.files_to_come -= 1;
        match &file.bytes {
            // Line by line, so that the page stays alive.
            Ok(bytes) if file.is_to_be_opened() => {
                let (opening, mut pacer) =
                    (self.delivery.open_saved(&file.place.name), Pacer::start());
                for line in bytes.split(|&byte| byte == b'\n') {
                    opening.add_line(line)?;
                    pacer.pause_if_due().await;
                }
            }
            _ => self.delivery.add(file)?,
        }
        self.read().await
    }

    async fn read(&mut self) -> Result<(), Problem> {
        while let Some((from, reading)) = self.delivery.intake.next_reading() {
            let mut remote = match self.remote.take() {
                Some(remote) => remote,
                None => Remote::start("reader").await.map_err(|_| Problem::new(NOT_LOADED))?,
            };
            let deadline =
                TimeoutFuture::new(READING_MILLISECONDS + (reading.bytes() / 1_000) as u32);
            let contents: Result<Contents, Fault> =
                match select(pin!(remote.call(&reading)), deadline).await {
                    Either::Left((answer, _)) => answer.map_err(|_| Fault::Crashed),
                    Either::Right(_) => Err(Fault::Overdue),
                };
            if contents.is_ok() {
                self.remote = Some(remote);
            }
            self.delivery.intake.finish_reading(&from, contents)?;
            self.done += 1;
            let total = self.done + self.delivery.intake.readings_left() + self.files_to_come;
            self.send.emit(Message::Reading(Some(Reading { done: self.done, total })));
        }
        Ok(())
    }
}

async fn load(ChosenFile { place, file }: ChosenFile) -> File {
    const UNREADABLE: &str =
        "It could not be opened. Check that it is on this device and that you may read it.";
    let bytes = async {
        let file = file.ok_or(UNREADABLE)?;
        // A saved analysis of thousands of documents is larger than any text.
        let allowance = if place.name.ends_with(SAVED_EXTENSION) { 4 } else { 1 };
        check_size(&place.name, file.size() as u64 / allowance)
            .map_err(|skipped| skipped.reason)?;
        let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| UNREADABLE)?;
        Ok(Uint8Array::new(&buffer).to_vec())
    };
    let bytes = bytes.await;
    File { place, hints: Default::default(), bytes }
}

async fn take_files(
    dropped: Dropped,
    earlier: Vec<Arc<ReadFile>>,
    send: &Callback<Message>,
) -> Result<(), Problem> {
    let files = dropped.walk().await;
    check_limits(files.len(), 0)?;
    let mut reader = Reader::new(files.len(), earlier, send);
    let saved = files
        .iter()
        .find_map(|file| file.place.name.strip_suffix(SAVED_EXTENSION)?.strip_suffix('.'));
    let name = saved.unwrap_or_default().to_owned();
    let mut loaded = stream::iter(files).map(load).buffered(FILES_LOADED_AHEAD);
    while let Some(file) = loaded.next().await {
        reader.add(file).await?;
    }
    let delivery = reader.delivery;
    send.emit(match delivery.saved.as_ref().map(|saved| saved.settings().unwrap_or_default()) {
        Some(settings) => {
            Message::Adopt(Box::new(delivery.into_session(Goal::Report, settings)?), name)
        }
        None => Message::Add(Box::new(delivery.intake)),
    });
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
        Some(File::on_its_own("sample.zip", response.binary().await.ok()?))
    };
    let file = match sample.generated() {
        Some(file) => file,
        None => fetch().await.ok_or_else(|| Problem::new(NOT_LOADED))?,
    };
    let mut reader = Reader::new(1, Vec::new(), send);
    reader.add(file).await?;
    reader.delivery.into_session(Goal::Report, sample.settings())
}

/// `earlier` says how the files that are loaded were read.
pub async fn take(
    delivery: Delivery,
    earlier: Vec<Arc<ReadFile>>,
    send: &Callback<Message>,
) -> Result<(), Problem> {
    match delivery {
        Delivery::Files(dropped) => take_files(dropped, earlier, send).await?,
        Delivery::Again(files) => {
            let mut reader = Reader::new(0, Vec::new(), send);
            files
                .into_iter()
                .for_each(|(file, hints)| reader.delivery.intake.add_again(&file, hints));
            reader.read().await?;
            send.emit(Message::Add(Box::new(reader.delivery.intake)));
        }
        Delivery::Pasted { name, text } => {
            let mut reader = Reader::new(0, Vec::new(), send);
            reader.delivery.intake.add_text(format!("{name}.txt"), text);
            reader.read().await?;
            send.emit(Message::Add(Box::new(reader.delivery.intake)));
        }
        Delivery::Address(mut route) => {
            send.emit(match &route.origin {
                Origin::Nowhere => Message::Close,
                Origin::Own(id) => super::memory::recall(id).await?,
                Origin::Sample(sample) => Message::Visit(
                    Box::new(sample_session(*sample, send).await?),
                    route.origin.clone(),
                ),
                Origin::Link(data) => {
                    Message::Visit(Box::new(open_link(data)?), route.origin.clone())
                }
            });
            route.is_revisited = false;
            send.emit(Message::Follow(route));
        }
    }
    Ok(())
}
