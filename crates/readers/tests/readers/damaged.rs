//! No damage to a file may panic a reader.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tp_readers::{doc, eml, ipynb, json, pdf, ppt, rtf, txt};
use tp_tree::{Error, ReadOptions, Receipt};

use crate::support::{Read, Reader, legacy_file};

/// What a reader answers when it has caught a panic.
const CAUGHT: &str = "its structure could not be followed";

/// Where to write, where to copy from, how much, and a byte.
type Edit = (Index, Index, usize, u8);

/// Overwrites bytes, copies stretches over others and cuts the end off. `PROPTEST_CASES` raises the count.
fn survives(reader: Reader, sample: &[u8]) {
    let cases =
        std::env::var("PROPTEST_CASES").map_or(150, |count| count.parse().expect("a number"));
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    };
    // The old formats are mostly padding, where damage does nothing.
    let places: Vec<usize> =
        (0..sample.len()).filter(|at| !matches!(sample[*at], 0 | 0xFF)).collect();
    let edits =
        prop::collection::vec((any::<Index>(), any::<Index>(), 0..12usize, any::<u8>()), 1..6);
    let converted = Cell::new(0);
    let check = |(edits, cut, shows_all): (Vec<Edit>, Option<Index>, bool)| {
        let mut bytes = sample.to_vec();
        for (to, from, length, byte) in edits {
            let (to, from) = (*to.get(&places), *from.get(&places));
            bytes[to] = byte;
            bytes.copy_within(
                from..from + length.saturating_sub(4).min(sample.len() - to.max(from)),
                to,
            );
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(sample.len())));
        let (options, mut receipt) = (
            ReadOptions { hidden: shows_all, review: shows_all, ..ReadOptions::default() },
            Receipt::default(),
        );
        match reader(&bytes, &options, &mut receipt) {
            Ok(document) => converted
                .set(converted.get() + usize::from(!Read::of(document, receipt).text.is_empty())),
            Err(error) => prop_assert_ne!(error, Error::damaged(CAUGHT)),
        }
        Ok(())
    };
    TestRunner::new(config)
        .run(&(edits, prop::option::weighted(0.1, any::<Index>()), any::<bool>()), check)
        .expect("no panic");
    assert!(converted.get() > 0, "every file was refused, so little was tested");
}

#[test]
fn text_and_data() {
    survives(txt::read, "Grüße\r\n\x1B[1mone   two\n\tthree\x0Cfour".as_bytes());
    survives(
        json::read,
        br#"{"rows":[{"name":"a long \"name\"","n":[1,{"b":2}]},{"name":"another long name"}]}"#,
    );
    survives(ipynb::read, crate::data::notebook().as_bytes());
}

#[test]
fn mail() {
    survives(eml::read, crate::mail::message().as_bytes());
}

#[test]
fn word() {
    survives(rtf::read, crate::word::REPORT);
    survives(doc::read, &legacy_file("report.doc"));
    survives(doc::read, &legacy_file("paper.doc"));
}

#[test]
fn slides() {
    survives(ppt::read, &legacy_file("talk.ppt"));
}

#[test]
fn pdf() {
    survives(pdf::read, &crate::pdf::sample());
}
