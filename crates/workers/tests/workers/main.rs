//! Tests of the pool, with shell commands in the place of workers that misbehave.
#![cfg(target_os = "linux")]

mod sandbox;

use std::time::Duration;

use tp_convert::Request;
use tp_workers::{Converter, Error, Load, PoolOptions};

fn pool_of(script: &str) -> PoolOptions {
    PoolOptions::new("sh".into(), vec!["-c".into(), script.into()])
}

async fn failure(converter: &Converter, lane: &str) -> Error {
    converter.convert(lane, b"text".to_vec(), Request::default()).await.expect_err("no result")
}

#[tokio::test]
async fn a_crash_costs_one_request_each_time() {
    let converter = Converter::pooled(PoolOptions { workers: 1, ..pool_of("kill -KILL $$") });
    for _ in 0..3 {
        let message = failure(&converter, "a").await.to_string();
        assert_eq!(message, "This cannot be converted: the converter crashed on this file.");
    }
}

#[tokio::test]
async fn a_stall_ends_at_the_deadline() {
    let converter = Converter::pooled(PoolOptions {
        deadline: Duration::from_millis(100),
        ..pool_of("sleep 600")
    });
    let message = failure(&converter, "a").await.to_string();
    assert_eq!(message, "The document is over a limit: converting it takes more than 100ms.");
}

#[tokio::test]
async fn growth_ends_at_the_memory_cap() {
    let hoard = pool_of("hoard=$(head -c 40000000 /dev/zero | tr '\\0' x); sleep 600; echo $hoard");
    let message = failure(&Converter::pooled(PoolOptions { memory_bytes: 20 << 20, ..hoard }), "a")
        .await
        .to_string();
    assert_eq!(
        message,
        "The document is over a limit: converting it needs more than 20 MB of memory."
    );
}

#[tokio::test]
async fn one_accounts_backlog_is_bounded_and_holds_no_other_account_up() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("first");
    // The first worker stalls, and every later one ends at once.
    let script = format!("mkdir '{}' && sleep 600", marker.display());
    let converter = Converter::pooled(PoolOptions { workers: 2, ..pool_of(&script) });
    let mut backlog = tokio::task::JoinSet::new();
    for converter in std::iter::repeat_n(converter.clone(), 129) {
        backlog.spawn(async move { failure(&converter, "greedy").await });
    }
    assert!(matches!(backlog.join_next().await, Some(Ok(Error::Busy))));
    while !marker.exists() {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    assert!(failure(&converter, "other").await.to_string().contains("crashed"));
    assert!(backlog.try_join_next().is_none());
    assert_eq!(converter.load(), Load { running: 1, waiting: 127 });
}
