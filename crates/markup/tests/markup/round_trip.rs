//! Tree -> Markdown -> tree.

use proptest::prelude::*;
use tp_markup::markdown::normalise;
use tp_tree::{Block, Document};

use crate::support::{read, seeded, write};
use crate::{render, trees};

/// The letters and digits of a tree's nodes, in any order.
fn letters(document: &Document) -> Vec<char> {
    let html = render::document(document);
    let outside_tags = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    let mut letters: Vec<_> =
        outside_tags.flat_map(str::chars).filter(|c| "éw漢".contains(*c)).collect();
    letters.sort_unstable();
    letters
}

/// A tree that was not normalised may be written with more blank lines than it needs.
fn tight(mut document: Document) -> Document {
    document.for_each_block_mut(|block| {
        if let Block::List(list) = block {
            list.loose = false;
        }
    });
    document
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_normalised_tree_comes_back_the_same(mut document in trees::document()) {
        let (before, as_given) = (letters(&document), write(&document));
        normalise(&mut document);
        prop_assert_eq!(letters(&document), before);
        let markdown = write(&document);
        prop_assert_eq!(&read(&markdown), &document, "\n{}", markdown);
        prop_assert_eq!(tight(read(&as_given)), tight(document), "\n{}", as_given);
    }
}
