//! Markdown without its marks, link addresses, pictures and front matter.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::context::Extract;
use super::html;
use crate::item::Outcome;
use crate::text::end_line;

pub(super) fn read(markdown: &str) -> Outcome<Extract> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut text, mut html_block) = (String::new(), String::new());
    let (mut notes, mut hidden) = (String::new(), 0_usize);
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_)) => hidden += 1,
            Event::End(TagEnd::Image | TagEnd::MetadataBlock(_)) => hidden -= 1,
            Event::Start(Tag::FootnoteDefinition(_)) | Event::End(TagEnd::FootnoteDefinition) => {
                std::mem::swap(&mut text, &mut notes);
            }
            _ if hidden > 0 => {}
            Event::Text(piece) | Event::Code(piece) => text.push_str(&piece),
            // Line breaks are kept, because a transcript's turns start at them.
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push('\n'),
            Event::Html(piece) => html_block.push_str(&piece),
            Event::End(TagEnd::HtmlBlock) => {
                text.push_str(&html::read(&std::mem::take(&mut html_block))?);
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
    Ok(Extract { body: text, notes })
}
