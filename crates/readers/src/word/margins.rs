//! Page headers and footers. What they say stands once, below a rule at the end.

use rustc_hash::FxHashSet;
use tp_office::docx::{PAGE_NUMBER, drop_page_numbers, lines};
use tp_tree::{Block, Inline, plain_text};

#[derive(Default)]
pub struct Margins {
    blocks: Vec<Block>,
    seen: FxHashSet<String>,
}

impl Margins {
    pub fn add(&mut self, mut blocks: Vec<Block>) {
        for line in lines(&mut blocks) {
            if !is_page_number(&line) && self.seen.insert(format!("{line:?}")) {
                self.blocks.push(Block::Paragraph(line));
            }
        }
    }

    pub fn append_to(self, body: &mut Vec<Block>) {
        body.extend((!self.blocks.is_empty()).then_some(Block::Rule));
        body.extend(self.blocks);
    }
}

fn is_page_number(line: &[Inline]) -> bool {
    let mut rest =
        vec![Inline::text(plain_text(line).replace(|c: char| c.is_ascii_digit(), PAGE_NUMBER))];
    drop_page_numbers(&mut rest);
    matches!(plain_text(&rest).trim().to_lowercase().as_str(), "" | "page")
        && !line.iter().any(|inline| matches!(inline, Inline::Image(_)))
}
