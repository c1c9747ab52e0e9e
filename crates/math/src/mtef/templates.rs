//! What a template's selector and variation mean. The two versions of MTEF number them differently.

use crate::node::Effect;

const FENCES: [(char, char); 9] = [
    ('⟨', '⟩'),
    ('(', ')'),
    ('{', '}'),
    ('[', ']'),
    ('|', '|'),
    ('‖', '‖'),
    ('⌊', '⌋'),
    ('⌈', '⌉'),
    ('⟦', '⟧'),
];
const LARGE: [char; 5] = ['∑', '∏', '∐', '⋃', '⋂'];
const INTEGRALS: [[char; 3]; 2] = [['∫', '∬', '∭'], ['∮', '∯', '∰']];

/// Each says which slots follow it.
#[derive(Clone, Copy)]
pub enum Template {
    /// The content.
    Fence(Option<char>, Option<char>),
    /// The content, the degree.
    Root,
    /// The numerator, the denominator.
    Fraction,
    /// Below, above. They belong to what stands before them.
    Scripts,
    /// Below, above. They belong to what follows.
    ScriptsBefore,
    /// The operand, below, above, and the operator if it is not given here.
    Operator(Option<char>),
    /// The name, below, above.
    Limit,
    /// The content, and a label where the mark is a brace.
    Marked { mark: &'static str, above: bool },
    /// The label above, and the one below unless the only one is below.
    Arrow { sign: char, is_only_below: bool },
    /// The content.
    Wrapped(Effect),
}

impl Template {
    pub fn of_equation_editor(selector: u8, variation: u8) -> Option<Self> {
        let index = usize::from(selector);
        Some(match selector {
            0..=7 => Self::fence(index, variation != 2, variation != 1),
            8..=12 => {
                let (open, close) =
                    [('[', '['), (']', ']'), (']', '['), ('[', ')'), ('(', ']')][index - 8];
                Self::Fence(Some(open), Some(close))
            }
            13 => Self::Root,
            14 => Self::Fraction,
            15 => Self::Scripts,
            16 | 17 if variation == 0 => Self::Marked { mark: "‾", above: selector == 17 },
            18..=20 => Self::Arrow {
                sign: ['←', '→', '↔'][index - 18],
                is_only_below: variation == 1,
            },
            21..=26 => {
                let is_closed =
                    matches!((selector, variation), (21, 3..) | (22..=24, 2..) | (25 | 26, 0));
                Self::Operator(Some(INTEGRALS[usize::from(is_closed)][(index - 21) % 3]))
            }
            27 | 28 => Self::brace(selector == 27),
            29..=38 => Self::Operator(Some(LARGE[(index - 29) / 2])),
            39 => Self::Limit,
            41 => Self::Fraction,
            42 | 43 => Self::Operator(None),
            44 => Self::ScriptsBefore,
            47 => Self::Marked {
                mark: ["←", "→", "↔"].get(usize::from(variation))?, above: true
            },
            48 => Self::Marked { mark: "⏜", above: true },
            _ => return None,
        })
    }

    pub fn of_mathtype(selector: u8, variation: u8) -> Option<Self> {
        let has = |bit: u8| variation & bit != 0;
        let side = |bits: u8| Some(['(', ')', '[', ']'][usize::from(bits & 3)]);
        Some(match selector {
            0..=8 => Self::fence(selector.into(), has(1), has(2)),
            9 => Self::Fence(side(variation), side(variation >> 4)),
            10 => Self::Root,
            11 => Self::Fraction,
            12 | 13 if !has(1) => Self::Marked { mark: "‾", above: selector == 13 },
            14 => {
                let sign = match variation & 0x33 {
                    0x10 => '←',
                    0x20 => '→',
                    _ if has(1) => '⇄',
                    _ if has(2) => '⇌',
                    _ => '↔',
                };
                Self::Arrow { sign, is_only_below: false }
            }
            15 => {
                let signs = INTEGRALS[usize::from(has(0xC))];
                Self::Operator(Some(signs[usize::from(variation & 3).saturating_sub(1)]))
            }
            16..=20 => Self::Operator(Some(LARGE[usize::from(selector - 16)])),
            21 | 22 => Self::Operator(None),
            23 => Self::Limit,
            24 => Self::brace(has(1)),
            25 => Self::Marked { mark: if has(1) { "⎴" } else { "⎵" }, above: has(1) },
            27..=29 if has(1) => Self::ScriptsBefore,
            27..=29 => Self::Scripts,
            31 => Self::Marked {
                mark: ["→", "←", "→", "↔"][usize::from(variation & 3)],
                above: !has(4),
            },
            32..=34 => {
                Self::Marked { mark: ["~", "^", "⏜"][usize::from(selector - 32)], above: true }
            }
            36 => Self::Wrapped(Effect::Cancelled),
            37 if variation & 0x1E == 0x1E => Self::Wrapped(Effect::Boxed),
            _ => return None,
        })
    }

    fn fence(kind: usize, has_left: bool, has_right: bool) -> Self {
        let (open, close) = FENCES[kind];
        Self::Fence(has_left.then_some(open), has_right.then_some(close))
    }

    fn brace(above: bool) -> Self {
        Self::Marked { mark: if above { "⏞" } else { "⏟" }, above }
    }
}
