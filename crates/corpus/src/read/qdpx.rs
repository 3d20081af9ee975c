//! A REFI-QDA project (standard 1.5), in which NVivo, ATLAS.ti, MAXQDA and others exchange their
//! work. Each source is a document, and its variables, case and set are its labels.

use std::collections::HashMap;

use super::context::{Context, Extract, check_count};
use super::package::{Package, is_zip};
use super::xml::Element;
use super::{docx, pdf, rtf};
use crate::item::{Outcome, damaged};
use crate::omissions::Omitted;
use crate::{Format, Item, Piece, Skipped, encoding};

const OUTSIDE: &str = "The project only links to this source. Export it with its files included, or add the file itself.";
const NO_TEXT: &str = "It is a picture or a recording without a transcript. Transcribe it first.";

/// The name of the part that describes the project, if the package is one.
pub(super) fn main_part(package: &Package) -> Option<String> {
    let is_project =
        |name: &&str| !name.contains('/') && name.to_ascii_lowercase().ends_with(".qde");
    package.zip.file_names().find(is_project).map(String::from)
}

struct Sources<'p, 'a> {
    package: &'p mut Package<'a>,
    /// Under their names in lower case, since programs differ on `Sources` and `sources`.
    parts: HashMap<String, String>,
}

impl Sources<'_, '_> {
    fn bytes(&mut self, path: &str) -> Outcome<Vec<u8>> {
        let name = path.strip_prefix("internal://").ok_or(OUTSIDE)?.trim_start_matches('/');
        self.package
            .bytes(self.parts.get(&format!("sources/{}", name.to_lowercase())).ok_or(OUTSIDE)?)
    }

    fn file(&mut self, path: &str) -> Outcome<Extract> {
        let bytes = self.bytes(path)?;
        if is_zip(&bytes) {
            let mut inner = self.package.open_within(&bytes)?;
            let part = docx::main_part(&mut inner).ok_or_else(|| damaged("source"))?;
            let extract = docx::read(&mut inner, &part);
            self.package.charge_for(&inner);
            extract
        } else if bytes.starts_with(b"%PDF-") {
            pdf::read(&bytes)
        } else if rtf::has_signature(&bytes) {
            rtf::read(&bytes)
        } else {
            let text = encoding::decode_part(&bytes, None);
            encoding::check_is_text(&text).map(|()| text.into_owned().into())
        }
    }

    /// The plain text is what was coded, so it comes before the file that it was made from.
    fn text(&mut self, holder: &Element) -> Outcome<Extract> {
        if let Some(content) = holder.named("PlainTextContent").next() {
            return Ok(content.text().into());
        }
        let paths = ["plainTextPath", "richTextPath"].map(|name| holder.attribute(name));
        self.file(paths.into_iter().find(|path| !path.is_empty()).unwrap_or_default())
    }

    fn source(&mut self, source: &Element) -> Outcome<Extract> {
        let inner =
            source.children.iter().find(|it| matches!(&*it.name, "Representation" | "Transcript"));
        match (&*source.name, inner) {
            ("TextSource", _) => self.text(source),
            (_, Some(inner)) => self.text(inner),
            ("PDFSource", None) => self.file(source.attribute("path")),
            _ => Err(NO_TEXT.into()),
        }
    }
}

/// Each source's labels, under its GUID.
fn labels(project: &Element) -> HashMap<&str, Vec<(&str, String)>> {
    let variables = project.named("Variables").flat_map(|it| it.named("Variable"));
    let names: HashMap<&str, &str> =
        variables.map(|it| (it.attribute("guid"), it.attribute("name"))).collect();
    let mut labels: HashMap<&str, Vec<_>> = HashMap::new();
    for (group, noun, link) in
        [("Sources", "", ""), ("Cases", "case", "SourceRef"), ("Sets", "set", "MemberSource")]
    {
        for holder in
            project.named(group).flat_map(|it| &it.children).filter(|it| !it.name.is_empty())
        {
            let values = holder.named("VariableValue").filter_map(|value| {
                let name = names.get(value.named("VariableRef").next()?.attribute("targetGUID"))?;
                Some((*name, value.text()))
            });
            let own_name = (!noun.is_empty()).then(|| (noun, holder.attribute("name").to_owned()));
            let values: Vec<_> = values.chain(own_name).collect();
            let linked =
                holder.named(link).map(|it| it.attribute("targetGUID")).filter(|it| !it.is_empty());
            for source in linked.chain([holder.attribute("guid")]) {
                labels.entry(source).or_default().extend(values.iter().cloned());
            }
        }
    }
    labels
}

pub(super) fn read(
    context: &mut Context,
    package: &mut Package,
    main_part: &str,
) -> Outcome<Vec<Item>> {
    let project = Element::parse(&package.part(main_part)?)?;
    let parts = package
        .zip
        .file_names()
        .map(|name| (name.replace('\\', "/").to_lowercase(), name.to_owned()))
        .collect();
    let (mut sources, labels) = (Sources { package, parts }, labels(&project));
    let (mut texts, mut skipped) = (Vec::new(), Vec::new());
    for source in
        project.named("Sources").flat_map(|it| &it.children).filter(|it| !it.name.is_empty())
    {
        let name = source.attribute("name");
        match sources.source(source) {
            Ok(mut text) => {
                text.id = name.to_owned();
                labels
                    .get(source.attribute("guid"))
                    .into_iter()
                    .flatten()
                    .for_each(|(name, value)| text.label(name, value));
                texts.push(text);
            }
            Err(reason) => skipped.push(Item::Skipped(
                Skipped::new(context.name_of_part(name), reason).being(Piece::Document),
            )),
        }
        check_count(texts.len() + skipped.len(), "source")?;
    }
    let memos = project.named("Notes").flat_map(|it| it.named("Note")).count();
    context.choices.omissions.add(Omitted::Memos, memos);
    if texts.is_empty() && !skipped.is_empty() {
        return Ok(skipped);
    }
    Ok(context.parts(texts, "source", Format::Qdpx)?.into_iter().chain(skipped).collect())
}
