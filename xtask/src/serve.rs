//! A static file server for this computer alone.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::archive::files_below;

pub fn serve(site: &Path, port: u16, open_browser: bool) -> Result<()> {
    let files: HashMap<String, Vec<u8>> = files_below(site)?.into_iter().collect();
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("Port {port} cannot be used ({error}). Choose another with --port.")
    })?;
    let address = format!("http://127.0.0.1:{port}/");
    println!("textkin is at {address}  (Ctrl-C stops it)");
    if open_browser && open::that_detached(&address).is_err() {
        println!("Open that address in your browser.");
    }
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if path.is_empty() { "index.html" } else { path };
        let response = match files.get(name) {
            Some(bytes) => {
                let kind = mime_guess::from_path(name).first_or_octet_stream();
                let header = Header::from_bytes("Content-Type", kind.as_ref())
                    .map_err(|()| anyhow!("{kind} is no media type"))?;
                Response::from_data(bytes.clone()).with_header(header)
            }
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that hangs up is no reason to stop serving.
        request.respond(response).ok();
    }
    Ok(())
}
