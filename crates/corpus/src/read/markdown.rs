//! Markdown without its marks, link addresses, pictures and front matter.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::context::Extract;
use super::html;
use crate::item::Outcome;
use crate::omissions::{Omissions, Omitted};
use crate::text::end_line;

pub(super) fn read(markdown: &str) -> Outcome<Extract> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut text, mut html_block) = (String::new(), String::new());
    let (mut notes, mut omissions) = (String::new(), Omissions::default());
    // The open pictures and blocks of front matter.
    let mut hidden = Vec::new();
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(Tag::Image { .. }) => hidden.push(Omitted::Annotations),
            Event::Start(Tag::MetadataBlock(_)) => hidden.push(Omitted::FrontAndBack),
            Event::End(TagEnd::Image | TagEnd::MetadataBlock(_)) => drop(hidden.pop()),
            Event::Start(Tag::FootnoteDefinition(_)) | Event::End(TagEnd::FootnoteDefinition) => {
                std::mem::swap(&mut text, &mut notes);
            }
            Event::Text(piece) if !hidden.is_empty() => omissions.add_words(hidden[0], &piece),
            _ if !hidden.is_empty() => {}
            Event::Text(piece) | Event::Code(piece) => text.push_str(&piece),
            // Line breaks are kept, because a transcript's turns start at them.
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push('\n'),
            Event::Html(piece) => html_block.push_str(&piece),
            Event::End(TagEnd::HtmlBlock) => {
                let block = html::read(&std::mem::take(&mut html_block))?;
                omissions.merge(&block.omissions);
                text.push_str(&block.body);
                end_line(&mut text);
            }
            Event::Start(Tag::List(_) | Tag::CodeBlock(_))
            | Event::End(
                TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::Item
                | TagEnd::TableCell
                | TagEnd::CodeBlock,
            ) => {
                end_line(&mut text);
            }
            _ => {}
        }
    }
    Ok(Extract { body: text, notes, omissions, ..Extract::default() })
}
