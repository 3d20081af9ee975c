//! The texts that share passages, side by side, as one page to print.

use textkin_charts::escape;
use textkin_studies::questions::pairs::Excerpt;
use textkin_telling::Report;
use textkin_telling::Section;
use textkin_telling::StudyKind;

use crate::html::{element, page};

pub fn excerpts(report: &Report) -> &[Excerpt] {
    report
        .answers
        .pairs
        .ready()
        .and_then(|study| study.shared.ready())
        .map_or(&[], |shared| &shared.excerpts[..])
}

pub fn of(report: &Report) -> String {
    let about = Section::Study(StudyKind::Pairs).about();
    let mut body = element("h1", about.heading) + &element("p", about.explanation);
    for Excerpt { documents, pieces } in excerpts(report) {
        let names = documents.map(|document| &*report.names[document]);
        body += &element("h2", &format!("{} and {}", names[0], names[1]));
        body += "<div class=\"side-by-side\">\n";
        for (name, pieces) in names.into_iter().zip(pieces) {
            // Escaping would make spaces of the line ends.
            let lines = |text: &str| text.split('\n').map(escape).collect::<Vec<_>>().join("<br>");
            let marked = pieces.iter().map(|(text, passage)| match passage {
                Some(number) => format!("<mark><sup>{number}</sup>{}</mark>", lines(text)),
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
