//! What an element's name says about the words in it.

use quick_xml::events::BytesStart;

use super::attribute;
use crate::omissions::Omitted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// It has a line of its own, and all within it runs on.
    Paragraph,
    Inline,
    /// Inline, but set off from the one before even where the file has no space.
    Word,
    /// Inline where words stand beside it, and otherwise a line of its own.
    Other,
    /// A text within the text, such as a letter in a novel.
    Inset,
    Note,
    Speech,
    Speaker,
    /// A stage direction, or a heading in a play.
    Aside,
    /// Of its children only one is read.
    Choice,
    /// An article's title or abstract, which stands in its front matter.
    Lead,
    /// It is in the front matter, and its words are the label of this name.
    Label(&'static str),
    LeftOut(Omitted),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scheme {
    Tei,
    Jats,
    FictionBook,
    Unknown,
}

/// What is known of a file before its elements are read.
pub(super) struct Dialect {
    pub scheme: Scheme,
    pub is_play: bool,
    /// Whether the spaces between words stand inside their elements, so that none is to be added.
    pub spells_out_spaces: bool,
    has_body: bool,
}

impl Dialect {
    pub fn of(xml: &str, root: &str) -> Self {
        let has = |tags: &[&str]| tags.iter().any(|tag| xml.contains(tag));
        let scheme = match root {
            "pmc-articleset" => Scheme::Jats,
            "article" if has(&["<front>", "<front "]) => Scheme::Jats,
            "FictionBook" => Scheme::FictionBook,
            _ if has(&[
                "<TEI",
                "tei-c.org",
                "<teiHeader",
                "<rdg",
                "<sic>",
                "<expan>",
                "<u who",
            ]) =>
            {
                Scheme::Tei
            }
            _ => Scheme::Unknown,
        };
        Self {
            scheme,
            is_play: has(&["<sp>", "<sp ", "<SPEECH>", "<u who", "<u xml:id", "<annotationBlock"]),
            spells_out_spaces: xml.matches(" </w>").count() * 2 > xml.matches("</w>").count(),
            has_body: has(&["<body", ":body"]),
        }
    }

    /// `is_second` is for a child of the root.
    pub fn kind(&self, name: &str, tag: &BytesStart, parent: &str, is_second: bool) -> Kind {
        let own = match self.scheme {
            Scheme::Tei => self.in_tei(name, tag, parent),
            Scheme::Jats => in_jats(name, tag, parent),
            Scheme::FictionBook => match name {
                "description" => Some(Kind::LeftOut(Omitted::FrontAndBack)),
                "body" => attribute(tag, "name").filter(|it| it == "notes").map(|_| Kind::Note),
                _ => None,
            },
            Scheme::Unknown => (name == "head" && is_second && self.has_body)
                .then_some(Kind::LeftOut(Omitted::FrontAndBack)),
        };
        own.unwrap_or(match name {
            "teiHeader" | "header" | "Header" | "HEADER" | "metadata" | "meta" => {
                Kind::LeftOut(Omitted::FrontAndBack)
            }
            "info" if is_second => Kind::LeftOut(Omitted::FrontAndBack),
            "del" => Kind::LeftOut(Omitted::Deleted),
            "rt" => Kind::LeftOut(Omitted::Annotations),
            "math" => Kind::LeftOut(Omitted::Formulas),
            "p" | "P" | "l" | "ab" | "head" | "item" | "cell" | "para" | "title" | "trailer"
            | "td" | "th" | "salute" | "signed" | "dateline" | "castItem" | "v" | "line"
            | "sentence" | "addrLine" | "byline" | "verse-line" | "list-item" => Kind::Paragraph,
            "hi" | "emph" | "em" | "i" | "b" | "c" | "pc" | "add" | "supplied" | "unclear"
            | "corr" | "reg" | "expan" | "ex" | "sic" | "orig" | "abbr" | "lem" | "rdg" | "seg"
            | "g" | "pb" | "lb" | "cb" | "milestone" | "anchor" | "pause" | "space" | "ref"
            | "foreign" => Kind::Inline,
            "w" | "s" | "label" | "forename" | "surname" | "given-names" | "roleName"
            | "addName" => Kind::Word,
            "floatingText" => Kind::Inset,
            "note" | "footnote" | "endnote" | "fn" => Kind::Note,
            "sp" | "u" | "SPEECH" => Kind::Speech,
            "speaker" | "SPEAKER" => Kind::Speaker,
            "stage" | "STAGEDIR" => Kind::Aside,
            _ => Kind::Other,
        })
    }

    fn in_tei(&self, name: &str, tag: &BytesStart, parent: &str) -> Option<Kind> {
        Some(Kind::LeftOut(match name {
            "front" | "back" if parent == "text" && self.has_body => Omitted::FrontAndBack,
            "sourceDoc" if self.has_body => Omitted::Variants,
            "fw" => Omitted::Margins,
            "surplus" => Omitted::Deleted,
            "listApp" | "wit" | "witDetail" => Omitted::Variants,
            // It points to words that stand elsewhere in the text.
            "app" if attribute(tag, "from").is_some() => Omitted::Variants,
            "formula" => Omitted::Formulas,
            "facsimile" | "standOff" | "figDesc" | "index" | "interpGrp" | "spanGrp"
            | "timeline" | "vocal" | "kinesic" | "incident" | "gap" | "fs" => Omitted::Annotations,
            "choice" | "app" | "rdgGrp" | "subst" => return Some(Kind::Choice),
            _ => return None,
        }))
    }
}

fn in_jats(name: &str, tag: &BytesStart, parent: &str) -> Option<Kind> {
    Some(match (name, parent) {
        ("article-title" | "subtitle", "title-group") | ("abstract", "article-meta") => Kind::Lead,
        ("journal-title", _) => Kind::Label("journal"),
        ("year", "pub-date") => Kind::Label("year"),
        (
            "front" | "front-stub" | "back" | "ref-list" | "sub-article" | "object-id"
            | "processing-meta",
            _,
        ) => Kind::LeftOut(Omitted::FrontAndBack),
        ("inline-formula" | "disp-formula", _) => Kind::LeftOut(Omitted::Formulas),
        ("alt-text" | "long-desc", _) => Kind::LeftOut(Omitted::Annotations),
        ("xref", _)
            if matches!(
                attribute(tag, "ref-type").as_deref(),
                Some("bibr" | "fn" | "table-fn")
            ) =>
        {
            Kind::LeftOut(Omitted::Citations)
        }
        ("label", "fn") => Kind::LeftOut(Omitted::Annotations),
        ("speech", _) => Kind::Speech,
        ("term", _) => Kind::Paragraph,
        _ => return None,
    })
}
