//! The tree that html5ever builds, with no more in it than the text needs.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::{Attribute, ParseOpts, QualName, local_name, ns, parse_document};

use super::{Visible, hides};
use crate::item::Outcome;
use crate::limits::MAX_NESTING;

/// The limits are checked after each piece of this size.
const PIECE: usize = 4096;

struct Element {
    name: QualName,
    is_hidden: bool,
    depth: usize,
    parent: Option<usize>,
    children: Vec<NodeOrText<usize>>,
}

#[derive(Default)]
struct Tree {
    /// The first is the document.
    elements: RefCell<Vec<Element>>,
    deepest: Cell<usize>,
}

pub(super) fn parse(html: &str, page: &mut Visible) -> Outcome<()> {
    let tree = Tree::default();
    tree.add_nameless(false);
    let mut parser = parse_document(&tree, ParseOpts::default());
    let mut rest = html;
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(PIECE));
        parser.process(piece.into());
        // Tags that are never closed are opened again in each paragraph, so they can outgrow the file.
        if tree.deepest.get() > MAX_NESTING || tree.elements.borrow().len() > html.len() / 2 + PIECE
        {
            return Err(format!(
                "Its elements lie more than {MAX_NESTING} deep, or too many are never closed. \
                 Open it in a browser and save its text."
            ));
        }
    }
    parser.finish();

    let elements = tree.elements.borrow();
    let mut open = vec![(&elements[0], elements[0].children.iter())];
    page.open("", false);
    while let Some((element, children)) = open.last_mut() {
        match children.next() {
            Some(NodeOrText::AppendText(text)) => page.push(text),
            Some(&NodeOrText::AppendNode(child)) => {
                let child = &elements[child];
                page.open(&child.name.local, child.is_hidden);
                open.push((child, child.children.iter()));
            }
            None => {
                page.close(&element.name.local);
                open.pop();
            }
        }
    }
    Ok(())
}

impl Tree {
    fn add(&self, name: QualName, is_hidden: bool) -> usize {
        let mut elements = self.elements.borrow_mut();
        elements.push(Element { name, is_hidden, depth: 0, parent: None, children: Vec::new() });
        elements.len() - 1
    }

    fn add_nameless(&self, is_hidden: bool) -> usize {
        self.add(QualName::new(None, ns!(), local_name!("")), is_hidden)
    }

    fn insert(&self, parent: usize, before: Option<usize>, child: NodeOrText<usize>) {
        if let NodeOrText::AppendNode(node) = child {
            TreeSink::remove_from_parent(&self, &node);
            let mut elements = self.elements.borrow_mut();
            let depth = elements[parent].depth + 1;
            (elements[node].parent, elements[node].depth) = (Some(parent), depth);
            self.deepest.set(self.deepest.get().max(depth));
        }
        let children = &mut self.elements.borrow_mut()[parent].children;
        let place = before.and_then(|sibling| place_of(children, sibling));
        children.insert(place.unwrap_or(children.len()), child);
    }
}

fn place_of(children: &[NodeOrText<usize>], node: usize) -> Option<usize> {
    children.iter().rposition(|child| matches!(child, NodeOrText::AppendNode(it) if *it == node))
}

impl TreeSink for &Tree {
    type Handle = usize;
    type Output = ();
    type ElemName<'a>
        = Ref<'a, QualName>
    where
        Self: 'a;

    fn finish(self) {}

    fn get_document(&self) -> usize {
        0
    }

    fn elem_name<'a>(&'a self, element: &'a usize) -> Ref<'a, QualName> {
        Ref::map(self.elements.borrow(), |elements| &elements[*element].name)
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> usize {
        let value = |name: &str| {
            attributes.iter().find(|it| &*it.name.local == name).map(|it| it.value.to_string())
        };
        self.add(name, hides(value))
    }

    fn create_comment(&self, _: StrTendril) -> usize {
        self.add_nameless(true)
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> usize {
        self.add_nameless(true)
    }

    fn append(&self, parent: &usize, child: NodeOrText<usize>) {
        self.insert(*parent, None, child);
    }

    fn append_before_sibling(&self, sibling: &usize, child: NodeOrText<usize>) {
        let parent = self.elements.borrow()[*sibling].parent;
        self.insert(parent.unwrap_or_default(), Some(*sibling), child);
    }

    fn append_based_on_parent_node(&self, table: &usize, other: &usize, child: NodeOrText<usize>) {
        if self.elements.borrow()[*table].parent.is_some() {
            self.append_before_sibling(table, child);
        } else {
            self.append(other, child);
        }
    }

    fn remove_from_parent(&self, node: &usize) {
        let mut elements = self.elements.borrow_mut();
        if let Some(parent) = elements[*node].parent.take()
            && let Some(place) = place_of(&elements[parent].children, *node)
        {
            elements[parent].children.remove(place);
        }
    }

    fn reparent_children(&self, node: &usize, new_parent: &usize) {
        let mut elements = self.elements.borrow_mut();
        for child in std::mem::take(&mut elements[*node].children) {
            if let NodeOrText::AppendNode(child) = child {
                elements[child].parent = Some(*new_parent);
            }
            elements[*new_parent].children.push(child);
        }
    }

    fn get_template_contents(&self, template: &usize) -> usize {
        *template
    }

    fn same_node(&self, a: &usize, b: &usize) -> bool {
        a == b
    }

    fn parse_error(&self, _: Cow<'static, str>) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn add_attrs_if_missing(&self, _: &usize, _: Vec<Attribute>) {}
}
