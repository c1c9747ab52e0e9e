//! The nested records of a presentation, and of the drawings in a Word file ([MS-ODRAW] 2.2).

use super::number;

pub const GROUP: usize = 0xF003;
pub const SHAPE: usize = 0xF004;
pub const OPTIONS: usize = 0xF00B;

const PICTURE_OPTION: usize = 0x104;
const HEADER_BYTES: usize = 8;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Record<'a> {
    pub kind: usize,
    pub instance: usize,
    is_container: bool,
    pub body: &'a [u8],
    /// With its header.
    pub whole: &'a [u8],
}

pub fn records(mut rest: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let record = Record::at(rest, 0)?;
        rest = &rest[record.whole.len()..];
        Some(record)
    })
}

impl<'a> Record<'a> {
    pub fn at(bytes: &'a [u8], offset: usize) -> Option<Self> {
        let bytes = bytes.get(offset..)?;
        let whole = bytes.get(..number::<4>(bytes, 4)?.checked_add(HEADER_BYTES)?)?;
        Some(Self {
            kind: number::<2>(whole, 2)?,
            instance: number::<2>(whole, 0)? >> 4,
            is_container: whole[0] & 0xF == 0xF,
            body: &whole[HEADER_BYTES..],
            whole,
        })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        records(self.body)
    }

    pub fn child(self, kind: usize) -> Option<Self> {
        self.children().find(|child| child.kind == kind)
    }

    /// Follows a path of kinds.
    pub fn below(self, path: &[usize]) -> Option<Self> {
        path.iter().try_fold(self, |record, kind| record.child(*kind))
    }

    /// Visits this record if it is a container, and the containers in it, in the file's order.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        self.walk_to(MAX_DEPTH, visit);
    }

    fn walk_to(self, depth_left: usize, visit: &mut impl FnMut(Self)) {
        if self.is_container && depth_left > 0 {
            visit(self);
            if self.kind != SHAPE {
                self.children().for_each(|child| child.walk_to(depth_left - 1, visit));
            }
        }
    }

    /// The index in the file's store of the picture that a shape shows.
    pub fn picture(self) -> Option<usize> {
        self.option(OPTIONS, PICTURE_OPTION)?.checked_sub(1)
    }

    /// The value that a shape's table of options of kind `table` gives to `wanted`.
    pub fn option(self, table: usize, wanted: usize) -> Option<usize> {
        let table = self.child(table)?;
        let mut options = table.body.chunks_exact(6).take(table.instance);
        let is_wanted =
            |option: &&[u8]| number::<2>(option, 0).is_some_and(|id| id & 0x3FFF == wanted);
        number::<4>(options.find(is_wanted)?, 2)
    }
}
