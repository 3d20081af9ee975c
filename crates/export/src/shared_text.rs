//! The texts that share passages, side by side, as one page to print.

use textkin_charts::escape;
use textkin_corpus::shared_text::Kind;
use textkin_studies::questions::pairs::Excerpt;
use textkin_telling::Report;
use textkin_telling::Section;
use textkin_telling::StudyKind;
use textkin_telling::questions::pairs::{class_of_kind, name_of_kind};

use crate::html::{element, page};

fn mark(kind: Kind, html: &str) -> String {
    match class_of_kind(kind) {
        Some(class) => format!("<mark class=\"{class}\">{html}</mark>"),
        None => format!("<mark>{html}</mark>"),
    }
}

pub fn excerpts(report: &Report) -> &[Excerpt] {
    report
        .answers
        .pairs
        .ready()
        .and_then(|study| study.shared.ready())
        .map_or(&[], |shared| &shared.quotes.excerpts[..])
}

/// The pair that the user is looking into.
pub fn inspected(report: &Report) -> Option<&Excerpt> {
    Some(&report.inspection.as_ref()?.passages.ready()?.excerpt)
}

pub fn of(report: &Report, excerpts: &[Excerpt]) -> String {
    let about = Section::Study(StudyKind::Pairs).about();
    let mut body = element("h1", about.heading) + &element("p", about.explanation);
    let kinds = [Kind::Verbatim, Kind::Reworded, Kind::Quotation, Kind::Reference];
    body += &format!("<p>{}</p>\n", kinds.map(|kind| mark(kind, name_of_kind(kind))).join(" "));
    for Excerpt { documents, pieces } in excerpts {
        let names = documents.map(|document| &*report.names[document]);
        body += &element("h2", &format!("{} and {}", names[0], names[1]));
        body += "<div class=\"side-by-side\">\n";
        for (name, pieces) in names.into_iter().zip(pieces) {
            // Escaping would make spaces of the line ends.
            let lines = |text: &str| text.split('\n').map(escape).collect::<Vec<_>>().join("<br>");
            let marked = pieces.iter().map(|(text, passage)| match passage {
                Some((number, kind)) => mark(*kind, &format!("<sup>{number}</sup>{}", lines(text))),
                None => lines(text),
            });
            body += &format!(
                "<div>{}<p dir=\"auto\">{}</p></div>\n",
                element("h3", name),
                marked.collect::<String>()
            );
        }
        body += "</div>\n";
    }
    page(about.heading, &body)
}
