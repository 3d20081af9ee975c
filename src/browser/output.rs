//! Hands results to the user: downloads, pictures and the clipboard.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::{Array, Promise, Uint8Array};
use textkin_telling::Report;
use textkin_workers::{Wanted, Written};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

/// Three device pixels to one gives about 300 dots per inch at the figure's own size.
const PRINT_SCALE: f64 = 3.125;
/// Browsers refuse larger canvases; Safari's limit is the lowest.
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16e3;

pub fn download(name: &str, contents: impl Into<Blob>) -> Result<(), JsValue> {
    let address = ObjectUrl::from(contents.into());
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    Timeout::new(60_000, move || drop(address)).forget();
    Ok(())
}

pub fn context_of(canvas: &HtmlCanvasElement) -> Result<CanvasRenderingContext2d, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into())
}

pub async fn png_of(svg: &str) -> Result<Blob, JsValue> {
    let address = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let image = HtmlImageElement::new()?;
    image.set_src(&address);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let scale = PRINT_SCALE
        .min((MOST_PIXELS / (width * height)).sqrt())
        .min(LONGEST_SIDE / width.max(height));
    let (width, height) = ((width * scale).round(), (height * scale).round());

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    context_of(&canvas)?
        .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            reject.call1(&JsValue::NULL, &error).ok();
        }
    });
    with_density(JsFuture::from(encoded).await?.dyn_into()?, scale)
}

/// A canvas writes no dots per inch, without which programs print the picture thrice too large.
fn with_density(png: web_sys::Blob, scale: f64) -> Result<Blob, JsValue> {
    const END_OF_HEADER: i32 = 33;
    const CSS_PIXELS_PER_METRE: f64 = 96.0 / 0.0254;
    let density = ((scale * CSS_PIXELS_PER_METRE).round() as u32).to_be_bytes();
    let body = [&b"pHYs"[..], &density, &density, &[1]].concat();
    let check = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&body);
    let chunk = [&9_u32.to_be_bytes()[..], &body, &check.to_be_bytes()].concat();
    let (header, rest) =
        (png.slice_with_i32_and_i32(0, END_OF_HEADER)?, png.slice_with_i32(END_OF_HEADER)?);
    let parts = Array::of3(&header, &Uint8Array::from(&chunk[..]), &rest);
    Ok(web_sys::Blob::new_with_blob_sequence(&parts)?.into())
}

pub async fn copy(text: &str) -> Result<(), JsValue> {
    let clipboard = window().navigator().clipboard();
    // Pages served without HTTPS have none.
    if clipboard.is_undefined() {
        return Err("no clipboard".into());
    }
    JsFuture::from(clipboard.write_text(text)).await.map(drop)
}

/// `None` if the worker that writes exports dies.
pub async fn order(wanted: Wanted, report: Option<&Report>) -> Option<Written> {
    let mut writer = super::remote::Remote::start("writer").await.ok()?;
    writer.call(&(wanted, report)).await.ok()?
}

pub async fn written(wanted: Wanted, report: &Report) -> Option<String> {
    if let Written::Text(text) = order(wanted, Some(report)).await? { Some(text) } else { None }
}

// web-sys has these only among its unstable interfaces.
#[wasm_bindgen]
extern "C" {
    type Response;
    type Stream;
    type CompressionStream;

    #[wasm_bindgen(constructor)]
    fn new(body: &JsValue) -> Response;
    #[wasm_bindgen(method, getter)]
    fn body(this: &Response) -> Stream;
    #[wasm_bindgen(method, js_name = arrayBuffer)]
    fn array_buffer(this: &Response) -> Promise;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &Stream, step: &CompressionStream) -> Stream;
    #[wasm_bindgen(constructor, catch)]
    fn new(format: &str) -> Result<CompressionStream, JsValue>;
}

/// In the zlib format.
pub async fn deflated(text: &str) -> Result<Vec<u8>, JsValue> {
    let stream =
        Response::new(&text.into()).body().pipe_through(&CompressionStream::new("deflate")?);
    Ok(Uint8Array::new(&JsFuture::from(Response::new(&stream).array_buffer()).await?).to_vec())
}
