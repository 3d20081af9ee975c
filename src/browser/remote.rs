//! The page's end of the line to a web worker.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use serde::Serialize;
use serde::de::DeserializeOwned;
use textkin_workers::{decode, encode};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::asset_address;

/// The worker did not load, crashed or ran out of memory. It takes no further request.
#[derive(Debug)]
pub struct Died;

/// A running worker. Dropping it ends the worker, even in the middle of a request.
pub struct Remote {
    worker: Worker,
    inbox: UnboundedReceiver<Result<JsValue, Died>>,
    is_ready: bool,
    _listeners: [EventListener; 2],
    _script: ObjectUrl,
}

impl Remote {
    /// Starts the binary of that name.
    pub async fn start(binary: &str) -> Result<Self, Died> {
        Self::launch(binary)?.ready().await
    }

    /// The same without waiting. It takes no request until it is [`Self::ready`].
    pub fn launch(binary: &str) -> Result<Self, Died> {
        // A worker made from a blob is bound by the page's content security policy.
        let module = asset_address(&format!("{binary}.js"));
        let source = format!("import start from {module:?}; start().catch(reportError);");
        let script =
            ObjectUrl::from(Blob::new_with_options(source.as_str(), Some("text/javascript")));
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(binary);
        let worker = Worker::new_with_options(&script, &options).map_err(|_| Died)?;

        let (replies, inbox) = unbounded();
        let errors = replies.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                replies.unbounded_send(Ok(event.unchecked_ref::<MessageEvent>().data())).ok();
            }),
            EventListener::new(&worker, "error", move |_| {
                errors.unbounded_send(Err(Died)).ok();
            }),
        ];
        Ok(Self { worker, inbox, is_ready: false, _listeners: listeners, _script: script })
    }

    /// Whatever is sent before the worker says that it is ready gets lost.
    pub async fn ready(mut self) -> Result<Self, Died> {
        if !std::mem::replace(&mut self.is_ready, true) {
            self.next_message().await?;
        }
        Ok(self)
    }

    async fn next_message(&mut self) -> Result<JsValue, Died> {
        self.inbox.next().await.ok_or(Died)?
    }

    pub async fn call<Reply: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
    ) -> Result<Reply, Died> {
        let (message, transfer) = encode(request);
        self.worker.post_message_with_transfer(&message, &transfer).map_err(|_| Died)?;
        decode(self.next_message().await?).map_err(|_| Died)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
