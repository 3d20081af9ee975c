//! Lists of references. Each is a document of its title and abstract.

pub(super) mod bibtex;
pub(super) mod tagged;

use super::context::{Context, Extract};
use super::xml::Element;
use crate::item::Outcome;
use crate::names::single_spaced;
use crate::omissions::Omitted;
use crate::{Format, Item};

/// What a field is for.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Id,
    Title,
    Abstract,
    /// It holds a year somewhere.
    Date,
    Label(&'static str),
    Other,
}

#[derive(Default)]
struct Reference {
    extract: Extract,
    title: String,
}

impl Reference {
    fn add(&mut self, field: Field, value: &str) {
        let (extract, value) = (&mut self.extract, single_spaced(value));
        let is_year = |digits: &&str| digits.len() == 4;
        match field {
            Field::Id if extract.id.is_empty() => extract.id = value,
            Field::Title if self.title.is_empty() => self.title = value,
            // Some programs write it under two tags.
            Field::Abstract if !extract.body.starts_with(&value) => {
                extract.body.extend([&value, "\n"])
            }
            Field::Date => extract.label(
                "year",
                value.split(|c: char| !c.is_ascii_digit()).find(is_year).unwrap_or_default(),
            ),
            Field::Label(name) if extract.labels.iter().all(|label| label.0 != name) => {
                extract.label(name, &value)
            }
            _ => extract.omissions.add(Omitted::OtherFields, crate::count_words(&value)),
        }
    }
}

fn into_items(
    context: &mut Context,
    references: Vec<Reference>,
    format: Format,
) -> Outcome<Vec<Item>> {
    if references.is_empty() {
        return Err(format!(
            "It has no references in the form of {format}. Export them again, or rename it to end in .txt."
        ));
    }
    let whole = |Reference { extract, title }| Extract {
        body: format!("{title}\n{}", extract.body),
        ..extract
    };
    context.parts(references.into_iter().map(whole).collect(), "record", format)
}

pub(super) fn read_pubmed_xml(context: &mut Context, root: &Element) -> Outcome<Vec<Item>> {
    let reference = |article: &Element| {
        let mut reference = Reference::default();
        for element in article.all() {
            let field = match &*element.name {
                "PMID" => Field::Id,
                "ArticleTitle" => Field::Title,
                "AbstractText" => Field::Abstract,
                "PubDate" => Field::Date,
                "LastName" => Field::Label("author"),
                "Title" => Field::Label("journal"),
                "Language" => Field::Label("language"),
                "PublicationType" => Field::Label("type"),
                "Keyword"
                | "DescriptorName"
                | "Affiliation"
                | "Citation"
                | "CopyrightInformation" => Field::Other,
                _ => continue,
            };
            let parts = || element.children.iter().map(Element::text);
            let value = Vec::from_iter(parts()).join(if field == Field::Date { " " } else { "" });
            reference.add(field, &value);
        }
        reference
    };
    let articles = root
        .children
        .iter()
        .filter(|it| matches!(&*it.name, "PubmedArticle" | "PubmedBookArticle"));
    into_items(context, articles.map(reference).collect(), Format::PubMed)
}
