//! Lists, which come out as all tasks or none.

use tp_tree::{Block, Inline, Item, List, Text};

use super::{Kind, Numbering, Reducer, prefix};

pub fn is_task_list(list: &List) -> bool {
    list.items.first().is_some_and(|item| item.checked.is_some())
}

pub fn tick(checked: bool) -> &'static str {
    if checked { "☑ " } else { "☐ " }
}

/// The label or number of the item at `index`, unless it has a bullet.
pub fn marker(list: &List, index: usize) -> Option<Text> {
    let number = || Some(format!("{}.", u64::from(list.start?) + index as u64).into());
    list.items[index].label.clone().or_else(number)
}

impl Reducer<'_> {
    pub(super) fn list(&mut self, list: &List, out: &mut Vec<Block>) {
        let has_tasks = self.holds(Kind::Tasks);
        let is_task = |item: &Item| has_tasks && item.checked.is_some();
        let mut first = 0;
        for run in list.items.chunk_by(|one, next| is_task(one) == is_task(next)) {
            let kind = if is_task(&run[0]) { Kind::Tasks } else { Kind::List };
            if self.holds(kind) {
                let run = self.run(list, first, run, kind);
                out.push(Block::List(Box::new(run)));
            } else {
                self.losses.approximated("nested lists, shown as lines");
                (first..first + run.len()).for_each(|index| self.item_as_lines(list, index, out));
            }
            first += run.len();
        }
    }

    /// The neighbouring items `run` of `list`, which begin at its item `first`.
    fn run(&mut self, list: &List, first: usize, run: &[Item], kind: Kind) -> List {
        let start = list.start.map(|start| start.saturating_add(first as u32));
        let start = start.filter(|start| {
            kind == Kind::List
                && run.iter().all(|item| item.label.is_none())
                && (*start == 1 || self.can.numbering != Numbering::FromOne)
        });
        let mut items = Vec::with_capacity(run.len());
        for (index, item) in (first..).zip(run) {
            let mut blocks = self.within(kind, &item.blocks);
            if let (Some(checked), Kind::List) = (item.checked, kind) {
                prefix(&mut blocks, Inline::text(tick(checked)));
            }
            let mut label = start.is_none().then(|| marker(list, index)).flatten();
            if let Some(label) = label.take_if(|_| self.can.numbering != Numbering::Labels) {
                self.losses.approximated("list numbers, written into their items");
                prefix(&mut blocks, Inline::text(format!("{} ", self.printable(&label))));
            }
            let checked = item.checked.filter(|_| kind == Kind::Tasks);
            items.push(Item { label, checked, blocks });
        }
        List { start, loose: list.loose, items }
    }

    fn item_as_lines(&mut self, list: &List, index: usize, out: &mut Vec<Block>) {
        let item = &list.items[index];
        let mut blocks = Vec::new();
        self.blocks(&item.blocks, &mut blocks);
        let lead = match (marker(list, index), item.checked.map(tick)) {
            (Some(marker), tick) => format!("{marker} {}", tick.unwrap_or_default()),
            (None, tick) => tick.unwrap_or("• ").into(),
        };
        prefix(&mut blocks, Inline::text(self.printable(&lead)));
        out.append(&mut blocks);
    }
}
