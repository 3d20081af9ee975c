//! An EPUB's chapters, in reading order.

use std::collections::HashMap;

use super::context::Extract;
use super::html;
use super::package::{Package, resolve};
use super::xml::{Node, attribute, walk};
use crate::item::{Outcome, damaged};
use crate::text::check_length;

pub(super) const CONTAINER: &str = "META-INF/container.xml";

pub(super) fn read(package: &mut Package) -> Outcome<Extract> {
    let mut contents = None;
    walk(&package.part(CONTAINER)?, &[], |node| {
        if let Node::Open("rootfile", tag) = node {
            contents = contents.take().or_else(|| attribute(tag, "full-path"));
        }
    })?;
    let contents = contents.ok_or_else(|| damaged("e-book"))?;

    let (mut pages, mut spine) = (HashMap::new(), Vec::new());
    walk(&package.part(&contents)?, &[], |node| match node {
        Node::Open("item", tag)
            if attribute(tag, "media-type").is_some_and(|kind| kind.contains("html")) =>
        {
            pages.extend(attribute(tag, "id").zip(attribute(tag, "href")));
        }
        Node::Open("itemref", tag) => spine.extend(attribute(tag, "idref")),
        _ => {}
    })?;

    let mut book = Extract::default();
    for link in spine.iter().filter_map(|id| pages.remove(id)) {
        book.append(&html::read_xhtml(&package.part(&resolve(&contents, &link))?)?);
        check_length(&book.body)?;
    }
    Ok(book)
}
