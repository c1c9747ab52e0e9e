//! Tests of `tp-office`.
mod ooxml;
mod sheets;

use tp_tree::ReadOptions;

const PLAIN: ReadOptions = ReadOptions {
    hidden: false,
    review: false,
    article: false,
    omit_pictures: false,
    no_deadline: false,
};
const HIDDEN: ReadOptions = ReadOptions { hidden: true, ..PLAIN };
const REVIEW: ReadOptions = ReadOptions { review: true, ..PLAIN };
