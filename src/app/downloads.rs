//! Carries out the user's requests for files, pictures and links.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gloo::file::Blob;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::Array;
use textkin_charts::Style;
use textkin_collection::SAVED_EXTENSION;
use textkin_export::{Export, OwnSheet};
use textkin_session::NcdWanted;
use textkin_session::saved::{Contents, Journal, MAX_LINK_CHARACTERS, link_contents, link_of};
use textkin_telling::words::number;
use textkin_telling::{Figure, Report};
use textkin_workers::{Wanted, Written};
use wasm_bindgen::JsValue;
use yew::Callback;

use crate::browser::Pacer;
use crate::browser::output::{copy, deflated, download, order, png_of, written};
use crate::requests::Output;
use crate::state::{Dialog, Message, Origin, Route, State, View};

const WAITING: &str = "Waiting for the result. It will follow at once.";
const UNFINISHED: &str =
    "There is no whole result to give yet. Press Resume, or mend what stands in its way.";
const UNWRITTEN: &str = "The browser could not make that file, most likely for lack of memory. Close other tabs and try again.";

/// Joins the pieces outside the page's own memory, pausing between them.
async fn blob_of(pieces: impl Iterator<Item = String>, media_type: &str) -> Result<Blob, JsValue> {
    let (parts, mut pacer) = (Array::new(), Pacer::start());
    for piece in pieces {
        parts.push(Blob::new(piece.as_str()).as_ref());
        pacer.pause_if_due().await;
    }
    let options = web_sys::BlobPropertyBag::new();
    options.set_type(media_type);
    Ok(web_sys::Blob::new_with_blob_sequence_and_options(&parts, &options)?.into())
}

async fn save(state: &Rc<RefCell<State>>, contents: Contents) -> Result<(), JsValue> {
    let (mut journal, session_number) = (Journal::new(contents), state.borrow().session_number);
    let batches = std::iter::from_fn(|| {
        let state = state.borrow();
        if state.session_number == session_number {
            journal.next_lines(&state.session)
        } else {
            None
        }
    });
    let name =
        state.borrow().own.as_ref().map_or("analysis".to_owned(), |own| own.listing.name.clone());
    download(
        &format!("{name}.{SAVED_EXTENSION}"),
        blob_of(batches, "application/octet-stream").await?,
    )
}

async fn write(export: Export, report: Arc<Report>) -> Result<(), JsValue> {
    let text = written(export.into(), &report).await.ok_or("no text")?;
    download(export.file_name(), Blob::new_with_options(text.as_str(), Some(export.media_type())))
}

async fn picture(
    report: &Report,
    figure: Figure,
    style: Style,
    as_png: bool,
) -> Result<(), JsValue> {
    let svg = written(Wanted::Figure(figure, style), report).await.ok_or("no figure")?;
    let (extension, blob) = if as_png {
        ("png", png_of(&svg).await?)
    } else {
        ("svg", Blob::new_with_options(svg.as_str(), Some("image/svg+xml")))
    };
    download(&format!("{}.{extension}", figure.file_stem(report)), blob)
}

/// `None` if it is too large.
async fn link(state: &RefCell<State>, view: View) -> Option<Route> {
    let contents = {
        let state = state.borrow();
        if let Origin::Sample(_) = state.origin {
            return Some(state.route(view));
        }
        link_contents(&state.session)?
    };
    let mut route = Route::to(Origin::Link(link_of(&deflated(&contents).await.ok()?)?.into()));
    (route.view, route.choices) = (Some(view), state.borrow().choices.clone());
    Some(route)
}

async fn copy_link(state: &RefCell<State>, view: View) -> Message {
    let Some(route) = link(state, view).await else {
        return Message::Refuse(Some(format!(
            "This analysis is too large for a link, which holds at most {} characters. \
             Send the saved file instead: it is under Export.",
            number(MAX_LINK_CHARACTERS)
        )));
    };
    let here = window().location().href().unwrap_or_default();
    let address =
        format!("{}{}", here.split('#').next().unwrap_or_default(), route.fragment_to_pass_on());
    copy_or_show(&address, "The link is copied.".to_owned()).await
}

async fn copy_or_show(text: &str, news: String) -> Message {
    match copy(text).await {
        Ok(()) => Message::Tell(Some(news)),
        Err(_) => Message::Open(Some(Dialog::Copy(text.into()))),
    }
}

/// Waits until the work is over. `None` if it ends without a whole result for this analysis.
async fn finished_report(state: &RefCell<State>, send: &Callback<Message>) -> Option<Arc<Report>> {
    let (session_number, mut has_waited) = (state.borrow().session_number, false);
    while state.borrow().stage().is_some() && state.borrow().session_number == session_number {
        if state.borrow().news.as_deref() != Some(WAITING) {
            send.emit(Message::Tell(Some(WAITING.to_owned())));
        }
        has_waited = true;
        TimeoutFuture::new(50).await;
    }
    if has_waited {
        send.emit(Message::Tell(None));
    }
    let state = state.borrow();
    state
        .session
        .report()
        .filter(|_| state.session_number == session_number && !state.session.is_working())
        .cloned()
}

/// What it needs of NCD that may not have been worked out.
fn ncd_for(output: &Output, report: &Report, origin: &Origin) -> Option<NcdWanted> {
    match output {
        Output::File(export) => export.awaits_ncd(report).then_some(NcdWanted::Yes),
        Output::Svg(figure, _) | Output::Png(figure, _) => {
            figure.awaits_ncd(report).then_some(NcdWanted::Yes)
        }
        Output::CopyLink(_) if matches!(origin, Origin::Sample(_)) => None,
        Output::Saved(Contents::Sizes) | Output::CopyLink(_) => {
            report.ncd().is_none().then_some(NcdWanted::ForSaving)
        }
        Output::Saved(_) | Output::Sheet(..) | Output::CopyMethods => None,
    }
}

pub async fn deliver(output: Output, state: Rc<RefCell<State>>, send: Callback<Message>) {
    let refuse = |why: &str| send.emit(Message::Refuse(Some(why.to_owned())));
    let mut report = finished_report(&state, &send).await;
    let wanted =
        report.as_ref().and_then(|report| ncd_for(&output, report, &state.borrow().origin));
    if let Some(wanted) = wanted {
        // Not by a message, which would arrive only after the wait has ended.
        state.borrow_mut().update(Message::WantNcd(wanted));
        report = finished_report(&state, &send).await;
    }
    let outcome = match (output, report) {
        // An unfinished analysis is worth saving too.
        (Output::Saved(contents), _) => save(&state, contents).await,
        (_, None) => return refuse(UNFINISHED),
        (Output::Svg(figure, style), Some(report)) => picture(&report, figure, style, false).await,
        (Output::Png(figure, style), Some(report)) => picture(&report, figure, style, true).await,
        (Output::File(export), Some(report)) => write(export, report).await,
        (Output::Sheet(place, kind), Some(report)) => {
            let sheets = OwnSheet::all_of_report(state.borrow().session.inputs(), &report);
            let Some(sheet) = sheets.into_iter().nth(place) else { return refuse(UNFINISHED) };
            let name = sheet.file_name(kind);
            match order(Wanted::Sheet(Box::new(sheet), kind), None).await {
                Some(Written::Sheet(Ok(bytes))) => download(
                    &name,
                    Blob::new_with_options(&bytes[..], Some("application/octet-stream")),
                ),
                Some(Written::Sheet(Err(why))) => return refuse(&why),
                _ => Err(JsValue::NULL),
            }
        }
        (Output::CopyMethods, Some(report)) => {
            match written(Export::Methods.into(), &report.without_distances()).await {
                Some(text) => {
                    return send.emit(
                        copy_or_show(
                            text.trim_end(),
                            "The methods paragraph is copied.".to_owned(),
                        )
                        .await,
                    );
                }
                None => Err(JsValue::NULL),
            }
        }
        (Output::CopyLink(view), Some(_)) => return send.emit(copy_link(&state, view).await),
    };
    if outcome.is_err() {
        refuse(UNWRITTEN);
    }
}
