//! A worker that writes exports, which are large to make and need not be in the first download.

use std::sync::Arc;

use textkin_charts::{Look, draw};
use textkin_export::Export;
use textkin_telling::Report;
use textkin_workers::{Wanted, Written};

fn main() {
    textkin_workers::serve(|(wanted, report): (Wanted, Option<Arc<Report>>)| match wanted {
        Wanted::File(name) => {
            let export = Export::ALL.iter().find(|export| export.file_name() == name)?;
            Some(Written::Text(export.to_text(&*report?)))
        }
        Wanted::Figure(figure, style) => {
            Some(Written::Text(draw(figure, &*report?, &Look::styled(style))?.svg))
        }
        Wanted::Sheet(sheet, kind) => Some(Written::Sheet(sheet.write(kind))),
    });
}
