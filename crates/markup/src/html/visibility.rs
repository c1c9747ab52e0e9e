//! Which elements a reader of the page does not see, or would rather not.

use html5ever::local_name as name;
use tp_tree::NoteKind;

use super::dom::Node;
use super::reader::{Common, Reader, Source};
use super::{HELD, maths};

impl Reader<'_, '_> {
    pub fn is_left_out(&mut self, node: Node, common: &Common) -> bool {
        match *node.name() {
            name!("script") | name!("style") => {
                if self.source == Source::Markdown {
                    self.note(NoteKind::Dropped, "scripts and style sheets");
                }
                return true;
            }
            name!("head") | name!("title") | name!("rp") | name!("datalist") | name!("noembed") => {
                return true;
            }
            name!("template") => return node.attribute("shadowrootmode").is_none(),
            name!("noscript") if !stands_in_for_content(node) => return true,
            name!("button") if common.class.contains("copy") => return true,
            _ => {}
        }
        if self.left_out.contains(&node.id) || self.targets.is_moved(node, self.note) {
            return true;
        }
        if is_hidden(node, common) && !self.options.hidden && self.note != Some(node.id) {
            let mut has_content = node.has_text() || node.is("img");
            let numbers =
                node.descendants().filter_map(|inner| inner.attribute(HELD)?.parse::<usize>().ok());
            if !self.held.is_empty() {
                for number in numbers {
                    has_content |= self.held.get_mut(number).and_then(Option::take).is_some();
                }
            }
            if has_content {
                self.note(NoteKind::Hidden, "parts of the page");
            }
            return true;
        }
        if self.source == Source::Page && is_consent_banner(node, common) {
            self.note(NoteKind::Dropped, "consent banners");
            return true;
        }
        maths::is_rendering(common.class)
    }
}

fn is_hidden(node: Node, common: &Common) -> bool {
    // Pages hide their whole body until a script has run.
    if matches!(*node.name(), name!("body") | name!("html")) {
        return false;
    }
    common.hidden
        || common.style.hides
        || common.style.hides_own_text && node.elements().next().is_none()
        || *node.name() == name!("dialog") && node.attribute("open").is_none()
}

/// Most `noscript`s only ask for scripts, or repeat the picture before them.
fn stands_in_for_content(node: Node) -> bool {
    const LONGEST_PLEA: usize = 300;
    let before = node.earlier_siblings().find(|sibling| sibling.is_element());
    let follows_picture = before.is_some_and(|before| before.is("img") || before.is("picture"));
    node.is_longer_than(LONGEST_PLEA) || node.find("img").is_some() && !follows_picture
}

fn is_consent_banner(node: Node, common: &Common) -> bool {
    const LONGEST_BANNER: usize = 6000;
    const SUBJECTS: [&str; 3] = ["cookie", "consent", "gdpr"];
    const SHAPES: [&str; 8] =
        ["banner", "bar", "notice", "popup", "modal", "dialog", "overlay", "wall"];
    const PRODUCTS: [&str; 9] = [
        "onetrust-",
        "cybotcookiebot",
        "didomi-",
        "usercentrics",
        "qc-cmp2",
        "cc-window",
        "cookieconsent",
        "cookie-consent",
        "cookie-law-info",
    ];
    let is_box =
        matches!(*node.name(), name!("div") | name!("aside") | name!("section") | name!("dialog"));
    let names_one = |name: &str| {
        let name = tp_tree::Text::from(name).to_ascii_lowercase();
        PRODUCTS.iter().any(|product| name.starts_with(product))
            || SUBJECTS.iter().any(|subject| name.contains(subject))
                && SHAPES.iter().any(|shape| name.contains(shape))
    };
    let has_control =
        || node.descendants().any(|inner| inner.is("button") || inner.is("a") || inner.is("input"));
    is_box
        && common.class.split_ascii_whitespace().chain([common.id]).any(names_one)
        && !node.is_longer_than(LONGEST_BANNER)
        && node.find("h1").is_none()
        && (has_control() || !node.is_longer_than(LONGEST_BANNER / 10))
}
