//! `peers PEER FILE...` prints the CPU milliseconds of each file as JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use cpu_time::ProcessTime;

const MOST_RUNS: usize = 9;
const ENOUGH: Duration = Duration::from_secs(3);

fn htmd(bytes: Vec<u8>) -> Result<String> {
    let converter = htmd::HtmlToMarkdown::builder().skip_tags(vec!["script", "style"]).build();
    Ok(converter.convert(String::from_utf8_lossy(&bytes))?)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (peer, files) = arguments.split_first().context("usage: peers PEER FILE...")?;
    let convert = match peer.as_str() {
        "htmd" => htmd,
        _ => bail!("no peer is called {peer}"),
    };
    let mut best = BTreeMap::new();
    let began = ProcessTime::now();
    for _ in (0..MOST_RUNS).take_while(|_| began.elapsed() < ENOUGH) {
        for file in files {
            let start = ProcessTime::now();
            if convert(std::fs::read(file)?).is_ok() {
                let time = start.elapsed().as_secs_f64() * 1000.0;
                best.entry(file).and_modify(|least| *least = time.min(*least)).or_insert(time);
            }
        }
    }
    println!("{}", serde_json::to_string(&best)?);
    Ok(())
}
