//! A worker that writes exports, which are large to make and need not be in the first download.

use std::sync::Arc;

use textkin_export::Export;
use textkin_pipeline::Report;

fn main() {
    textkin_workers::serve(|(file_name, report): (String, Arc<Report>)| {
        Export::ALL
            .iter()
            .find(|export| export.file_name() == file_name)
            .map(|export| export.to_text(&report))
    });
}
