//! What a paragraph's properties and its style say together.

use tp_office::docx::Role;

use super::numbering::INDENT;
use super::properties::property;
use super::styles::Styles;

const IN_TABLE: usize = 0x2416;
const ROW_ENDS: [usize; 2] = [0x2417, 0x244C];
const INNER_CELL_END: usize = 0x244B;
const LIST_LEVEL: usize = 0x260A;
const LIST: usize = 0x460B;

#[derive(Clone, Copy)]
pub struct Setting {
    pub role: Role,
    pub list: usize,
    pub level: u8,
    pub own_indent: Option<i32>,
    pub style_indent: Option<i32>,
    pub in_table: bool,
    pub ends_inner_cell: bool,
    pub ends_row: bool,
}

impl Setting {
    pub fn of(properties: &[u8], styles: &Styles) -> Self {
        let get = |code| styles.property(properties, code);
        // Only a paragraph itself can say that it is in a table.
        let own = |code| property(properties.get(2..)?, code);
        let has = |code| own(code) == Some(1);
        let signed = |indent: usize| i32::from(indent as i16);
        Self {
            role: styles.role(properties),
            list: get(LIST).unwrap_or(0),
            level: get(LIST_LEVEL).unwrap_or(0) as u8,
            own_indent: INDENT.into_iter().find_map(own).map(signed),
            style_indent: INDENT.into_iter().find_map(get).map(signed),
            in_table: has(IN_TABLE),
            ends_inner_cell: has(INNER_CELL_END),
            ends_row: ROW_ENDS.into_iter().any(has),
        }
    }
}
