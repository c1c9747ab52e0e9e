//! The names of elements and attributes, as html5ever holds them.

use html5ever::LocalName;
use rustc_hash::FxHashMap;
use tp_tree::Text;

/// A name this short is held in place, without a look-up.
const SHORT: usize = 7;

/// Asking the parser's own table for each long name would take a third of the time.
#[derive(Default)]
pub struct Names(FxHashMap<Text, LocalName>);

impl Names {
    pub fn get(&mut self, name: &str) -> LocalName {
        if name.len() <= SHORT {
            return name.into();
        }
        if let Some(known) = self.0.get(name) {
            return known.clone();
        }
        self.0.entry(name.into()).or_insert_with(|| name.into()).clone()
    }
}
