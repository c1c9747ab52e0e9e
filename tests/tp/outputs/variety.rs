//! Picks the few ZIP files that between them hold every XML structure of many.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use roxmltree::Node;

/// A schema judges an element's attributes and the order of its children. So a file is left out
/// only if a smaller one has each of its pairs of neighbours and each of its kinds of value.
pub fn representatives(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut files: Vec<_> = files.iter().map(|file| (structures(file), file.clone())).collect();
    files.sort_by_key(|((elements, _), _)| *elements);
    let mut seen = HashSet::new();
    let with_news = files.into_iter().filter_map(|((_, structures), file)| {
        let known = seen.len();
        seen.extend(structures);
        (seen.len() > known).then_some(file)
    });
    with_news.collect()
}

/// With the number of elements. Each XML part must be well-formed.
fn structures(file: &Path) -> (usize, HashSet<String>) {
    let mut archive = zip::ZipArchive::new(File::open(file).expect("a file")).expect("a ZIP file");
    let (mut elements, mut found) = (0, HashSet::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).expect("a part");
        if !part.name_raw().ends_with(b".xml") && !part.name_raw().ends_with(b".rels") {
            continue;
        }
        let xml = std::io::read_to_string(part).expect("text");
        let tree = roxmltree::Document::parse(&xml)
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        for element in tree.descendants().filter(Node::is_element) {
            elements += 1;
            let name = name_of(Some(element));
            let parent = name_of(element.parent_element());
            let (before, after) = (element.prev_sibling_element(), element.next_sibling_element());
            let attributes: Vec<_> = element.attributes().map(|at| at.name()).collect();
            found.insert(format!("{parent}: {} {name}", name_of(before)));
            found.insert(format!("{parent}: {name} {}", name_of(after)));
            found.insert(format!("{name} {attributes:?} {}", element.has_children()));
            for attribute in element.attributes() {
                let kind = kind_of(attribute.name(), attribute.value());
                found.insert(format!("{name} {}={kind}", attribute.name()));
            }
        }
    }
    (elements, found)
}

fn name_of<'i>(element: Option<Node<'_, 'i>>) -> &'i str {
    element.map_or("", |element| element.tag_name().name())
}

/// A keyword is itself, a number its sign and digits, and free text its rough length.
fn kind_of(name: &str, value: &str) -> String {
    let is_free = matches!(name, "descr" | "title" | "tooltip" | "name" | "anchor");
    if value.parse::<f64>().is_ok() && value != "0" {
        value.replace(|c: char| c.is_ascii_digit(), "9")
    } else if !is_free && value.chars().all(|c| c.is_ascii_alphabetic() || c == '0') {
        value.into()
    } else {
        format!("<{:?}>", value.len().checked_ilog2())
    }
}
