//! Lists, each with real numbering and a counter of its own.

use tp_tree::{Item, List};
use unicode_width::UnicodeWidthStr;

use super::labels;
use super::numbering::{Counting, LEVELS, Scheme};
use super::paragraph::{Number, STEP, Scope};
use super::styles::Style;
use super::writer::Writer;

impl<'a> Writer<'a> {
    pub fn list(&mut self, list: &'a List, outer: Scope) {
        self.flush_marker(outer);
        let level = outer.lists.min(LEVELS - 1);
        if outer.lists == LEVELS {
            self.losses.approximated("lists nested more than nine deep");
        }
        let style = if outer.style == Style::Body { Style::List } else { outer.style };
        let lists = outer.lists.saturating_add(1);
        let hanging = hanging(list);
        let scope = Scope { style, lists, is_tight: !list.loose, ..outer }.indented(hanging);
        let mut done = 0;
        while done < list.items.len() {
            let (scheme, first, count) = stretch(list, done);
            let id = self.numbering.start(scheme, level, first, outer.tables);
            for item in &list.items[done..done + count] {
                self.marker.number = Some(Number { id, level, hanging });
                self.marker.checked = item.checked;
                self.blocks(&item.blocks, scope);
                self.flush_marker(scope);
            }
            done += count;
        }
    }
}

/// The scheme and number of the item at `from`, and how many items from there on count with it.
fn stretch(list: &List, from: usize) -> (Scheme, u32, usize) {
    let items = &list.items[from..];
    if items[0].label.is_some() {
        return labels::recognise(items.iter().map_while(|item| item.label.as_deref()));
    }
    let unlabelled = items.iter().take_while(|item| item.label.is_none());
    match list.start.map(|start| u64::from(start) + from as u64) {
        Some(number) if number > Scheme::MAX_START.into() => {
            (Scheme::new(Counting::None, &format!("{number}."), ""), 1, 1)
        }
        Some(number) => {
            (Scheme::new(Counting::Decimal, "", "."), number as u32, unlabelled.count())
        }
        None => {
            let is_task = items[0].checked.is_some();
            let alike = unlabelled.take_while(|item| item.checked.is_some() == is_task);
            let counting = if is_task { Counting::Task } else { Counting::Bullet };
            (Scheme::new(counting, "", ""), 1, alike.count())
        }
    }
}

/// Room for the widest marker.
fn hanging(list: &List) -> u32 {
    let last = list.start.map_or(0, |start| u64::from(start) + list.items.len() as u64);
    let label = |item: &Item| item.label.as_ref().map_or(0, |label| label.width());
    let widest = list.items.iter().map(label).fold(last.to_string().len() + 1, usize::max);
    STEP + 110 * (widest.clamp(3, 16) as u32 - 3)
}
