//! The part of a style sheet that says something about text: rules for one class, as editors export them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::Text;

use super::dom::Node;
use super::style::Style;

#[derive(Default)]
pub struct StyleSheet {
    /// By class: the element that the rule is limited to, if any, and what it says.
    rules: FxHashMap<Text, Vec<(Text, Style)>>,
    /// The classes that some rule shows, whatever its condition.
    shown: FxHashSet<Text>,
}

impl StyleSheet {
    pub fn parse(source: &str) -> Self {
        let mut sheet = Self::default();
        let mut pieces = source.split("/*");
        let first = pieces.next().unwrap_or_default();
        let after_comments = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
        let source: String = [first].into_iter().chain(after_comments).collect();
        let mut depth = 0usize;
        for piece in source.split('}') {
            let Some((before, declarations)) = piece.rsplit_once('{') else {
                depth = depth.saturating_sub(1);
                continue;
            };
            depth += before.matches('{').count();
            let selectors = before.rsplit(['{', ';']).next().unwrap_or_default();
            sheet.add(selectors.trim().trim_start_matches("<!--"), declarations, depth > 0);
        }
        sheet
    }

    fn add(&mut self, selectors: &str, declarations: &str, is_conditional: bool) {
        const MOST_ELEMENTS: usize = 16;
        let is_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        // A floating first letter is a block too, so that is not taken from a class.
        let style = Style { is_block: false, ..Style::parse(declarations) };
        if style.shows {
            let classes = selectors.split('.').skip(1);
            self.shown.extend(
                classes.filter_map(|rest| rest.split(|c| !is_name(c)).next()).map(Text::from),
            );
        }
        if is_conditional || style == Style::default() {
            return;
        }
        for (element, class) in selectors.split(',').filter_map(|one| one.trim().split_once('.')) {
            let is_crowded = self.rules.get(class).is_some_and(|rules| rules.len() > MOST_ELEMENTS);
            if element.chars().chain(class.chars()).all(is_name) && !is_crowded {
                let rules = self.rules.entry(class.into()).or_default();
                match rules.iter_mut().find(|(known, _)| *known == element) {
                    Some((_, earlier)) => *earlier = style.over(*earlier),
                    None => rules.push((element.into(), style)),
                }
            }
        }
    }
}

/// The style sheets of one page, in order.
#[derive(Default)]
pub struct Cascade {
    sheets: Vec<Rc<StyleSheet>>,
    /// Whether a sheet that we do not have could show what ours hide.
    is_partial: bool,
}

impl Cascade {
    const MOST_SHEETS: usize = 16;

    /// `linked` gives the sheet at an address, where it is at hand.
    pub fn of(root: Node, linked: impl Fn(&str) -> Option<Rc<StyleSheet>>) -> Self {
        let mut cascade = Self::default();
        for node in super::head::elements(root).filter(|node| node.value("media") != "print") {
            let sheet = match &**node.name() {
                "style" => Some(Rc::new(StyleSheet::parse(&node.texts().collect::<String>()))),
                "link" if node.value("rel").eq_ignore_ascii_case("stylesheet") => {
                    linked(node.value("href"))
                }
                _ => continue,
            };
            match sheet.filter(|_| cascade.sheets.len() < Self::MOST_SHEETS) {
                Some(sheet) => cascade.sheets.push(sheet),
                None => cascade.is_partial = true,
            }
        }
        cascade
    }

    pub fn style(&self, node: Node, class: &str) -> Style {
        let classes = class.split_ascii_whitespace();
        let mut style = Style::default();
        for sheet in self.sheets.iter().filter(|sheet| !sheet.rules.is_empty()) {
            let rules = classes.clone().filter_map(|class| sheet.rules.get(class)).flatten();
            for (_, rule) in rules.filter(|(element, _)| element.is_empty() || node.is(element)) {
                style = rule.over(style);
            }
        }
        if style.hides {
            // "md:block" is shown by a rule for "md\:block".
            let is_shown = |class: &str| {
                let class = class.split(':').next().unwrap_or(class);
                self.sheets.iter().any(|sheet| sheet.shown.contains(class))
            };
            style.hides = !self.is_partial && !classes.clone().any(is_shown);
        }
        // Text that is faint at first is usually about to fade in.
        Style { hides_own_text: false, ..style }
    }
}
