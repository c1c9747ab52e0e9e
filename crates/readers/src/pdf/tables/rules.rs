//! A page's straight lines, as the borders of cells.

use pdfboss_text::Ruling;

/// A map has thousands of lines in any stretch, and a table has a few.
const SEARCHED: usize = 512;
/// Borders are drawn cell by cell, with gaps of up to this many points.
const SLACK: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Rule {
    /// Its height if it is level, and else its distance from the left.
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

pub struct Rules {
    level: Vec<Rule>,
    upright: Vec<Rule>,
}

impl Rules {
    pub fn new(rulings: &[Ruling]) -> Self {
        let (mut level, mut upright) = (Vec::new(), Vec::new());
        for Ruling { start, end, .. } in rulings {
            match start.y == end.y {
                true => level.push(Rule { at: start.y, from: start.x, to: end.x }),
                false => upright.push(Rule { at: start.x, from: start.y, to: end.y }),
            }
        }
        Self { level: joined(level), upright: joined(upright) }
    }

    /// The level rules that pass `x` between two heights.
    pub fn across(&self, x: f32, low: f32, high: f32) -> impl Iterator<Item = &Rule> {
        passing(&self.level, x, low, high)
    }

    /// The upright rules that pass the height `y` between `left` and `right`, from the left.
    pub fn walls(&self, y: f32, left: f32, right: f32) -> impl DoubleEndedIterator<Item = &Rule> {
        passing(&self.upright, y, left, right)
    }
}

fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.iter_mut().for_each(|rule| rule.at = (rule.at * 2.0).round() / 2.0);
    rules.sort_unstable_by(|a, b| a.at.total_cmp(&b.at).then(a.from.total_cmp(&b.from)));
    rules.dedup_by(|next, rule| {
        let continues = next.at == rule.at && next.from < rule.to + SLACK;
        rule.to = if continues { rule.to.max(next.to) } else { rule.to };
        continues
    });
    rules
}

fn passing(rules: &[Rule], at: f32, low: f32, high: f32) -> impl DoubleEndedIterator<Item = &Rule> {
    let rules = &rules[rules.partition_point(|rule| rule.at < low)..];
    let count = rules.partition_point(|rule| rule.at <= high).min(SEARCHED);
    rules[..count].iter().filter(move |rule| rule.from - SLACK <= at && at <= rule.to + SLACK)
}
