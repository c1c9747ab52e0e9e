//! Takes html5ever's instructions for building a tree.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ExpandedName, LocalName, Namespace, QualName, local_name, ns};

use super::{Data, Entry, Id, NONE};

/// Carries the name, which the parser asks for far more often than anything else.
#[derive(Clone)]
pub struct Handle {
    id: Id,
    ns: Namespace,
    local: LocalName,
}

pub(super) struct Sink {
    pub entries: RefCell<Vec<Entry>>,
    pub root: Id,
    /// How deep the node added last lies.
    pub depth: Cell<u32>,
}

impl Sink {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        let root = add(&mut entries, local_name!(""), Data::Other);
        Self { entries: RefCell::new(entries), root, depth: Cell::new(0) }
    }

    fn nameless(id: Id) -> Handle {
        Handle { id, ns: ns!(), local: local_name!("") }
    }

    fn insert(&self, parent: Id, next: Id, child: NodeOrText<Handle>) {
        let entries = &mut *self.entries.borrow_mut();
        if let NodeOrText::AppendNode(node) = &child {
            detach(entries, node.id);
        }
        let previous = before(entries, parent, next);
        self.depth.set(entries[parent as usize].depth + 1);
        let id = match (child, entries.get_mut(previous as usize)) {
            (NodeOrText::AppendNode(node), _) => node.id,
            (NodeOrText::AppendText(text), Some(Entry { data: Data::Text(before), .. })) => {
                return before.push_tendril(&text);
            }
            (NodeOrText::AppendText(text), _) => add(entries, local_name!(""), Data::Text(text)),
        };
        attach(entries, id, parent, next);
    }
}

fn before(entries: &[Entry], parent: Id, next: Id) -> Id {
    match next {
        NONE => entries[parent as usize].last,
        next => entries[next as usize].previous,
    }
}

/// Puts a loose node into `parent` before `next`, or last where that is `NONE`.
pub(super) fn attach(entries: &mut [Entry], id: Id, parent: Id, next: Id) {
    let (previous, depth) = (before(entries, parent, next), entries[parent as usize].depth + 1);
    let entry = &mut entries[id as usize];
    (entry.parent, entry.depth) = (parent, depth);
    link(entries, parent, previous, id);
    link(entries, parent, id, next);
}

pub(super) fn add(entries: &mut Vec<Entry>, name: LocalName, data: Data) -> Id {
    let (parent, first, last, previous, next) = (NONE, NONE, NONE, NONE, NONE);
    entries.push(Entry { parent, first, last, previous, next, depth: 0, name, data });
    (entries.len() - 1) as Id
}

/// Makes two children of `parent` neighbours. `NONE` stands for an end of the row.
fn link(entries: &mut [Entry], parent: Id, left: Id, right: Id) {
    match left {
        NONE => entries[parent as usize].first = right,
        left => entries[left as usize].next = right,
    }
    match right {
        NONE => entries[parent as usize].last = left,
        right => entries[right as usize].previous = left,
    }
}

fn detach(entries: &mut [Entry], id: Id) {
    let Entry { parent, previous, next, .. } = entries[id as usize];
    if parent != NONE {
        link(entries, parent, previous, next);
        let entry = &mut entries[id as usize];
        (entry.parent, entry.previous, entry.next) = (NONE, NONE, NONE);
    }
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = Self;
    type ElemName<'a> = ExpandedName<'a>;

    fn finish(self) -> Self {
        self
    }

    fn parse_error(&self, _message: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _mode: QuirksMode) {}

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_document(&self) -> Handle {
        Self::nameless(self.root)
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> ExpandedName<'a> {
        ExpandedName { ns: &target.ns, local: &target.local }
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        _: ElementFlags,
    ) -> Handle {
        let id = add(&mut self.entries.borrow_mut(), name.local.clone(), Data::Element(attributes));
        Handle { id, ns: name.ns, local: name.local }
    }

    fn create_comment(&self, _text: StrTendril) -> Handle {
        Self::nameless(add(&mut self.entries.borrow_mut(), local_name!(""), Data::Other))
    }

    fn create_pi(&self, _target: StrTendril, data: StrTendril) -> Handle {
        self.create_comment(data)
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(parent.id, NONE, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append_based_on_parent_node(sibling, &self.get_document(), child);
    }

    fn append_based_on_parent_node(
        &self,
        next: &Handle,
        fallback: &Handle,
        child: NodeOrText<Handle>,
    ) {
        let parent = self.entries.borrow()[next.id as usize].parent;
        match parent {
            NONE => self.append(fallback, child),
            parent => self.insert(parent, next.id, child),
        }
    }

    fn get_template_contents(&self, target: &Handle) -> Handle {
        target.clone()
    }

    fn allow_declarative_shadow_roots(&self, _parent: &Handle) -> bool {
        false
    }

    fn same_node(&self, one: &Handle, other: &Handle) -> bool {
        one.id == other.id
    }

    /// Look-ups take the first of a name, so a repeated one does no harm.
    fn add_attrs_if_missing(&self, target: &Handle, more: Vec<Attribute>) {
        if let Data::Element(attributes) = &mut self.entries.borrow_mut()[target.id as usize].data {
            attributes.extend(more);
        }
    }

    fn remove_from_parent(&self, target: &Handle) {
        detach(&mut self.entries.borrow_mut(), target.id);
    }

    fn reparent_children(&self, from: &Handle, to: &Handle) {
        let first = || Some(self.entries.borrow()[from.id as usize].first).filter(|&id| id != NONE);
        while let Some(child) = first() {
            self.insert(to.id, NONE, NodeOrText::AppendNode(Self::nameless(child)));
        }
    }
}
