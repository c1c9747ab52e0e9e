//! `fixtures/` keeps a small database of each schema version, which every later version must open whole.

use std::path::{Path, PathBuf};

use tp_store::{Store, sql};

use super::sample::Sample;
use super::site::Site;
use crate::support::Folder;

const WRITE: &str = "TP_WRITE_FIXTURE";
const HOW: &str = "Add a migration if that version is released. Then run: \
    TP_WRITE_FIXTURE=1 cargo test --workspace --test tp the_current_schema";

#[derive(serde::Serialize, serde::Deserialize)]
struct Description {
    sample: Sample,
    /// How many each table held.
    rows: Vec<(String, i64)>,
}

fn fixture(version: i64, extension: &str) -> PathBuf {
    let name = format!("tests/tp/operating/fixtures/schema-{version}.{extension}");
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

async fn current_version(fresh: &Store) -> i64 {
    sql("SELECT MAX(version) FROM schema_versions").scalar(fresh).await.unwrap()
}

async fn texts(store: &Store, query: &'static str) -> Vec<String> {
    sql(query).all(store).await.unwrap().iter().map(|row| row.get(0).unwrap()).collect()
}

async fn rows_in(store: &Store, table: &str) -> i64 {
    sql(format!("SELECT COUNT(*) FROM {table}")).scalar(store).await.unwrap()
}

async fn write_fixture(version: i64) {
    let site = Site::on_sqlite();
    let (serving, visitor) = site.serve("");
    let (sample, _) = Sample::make(&site, &visitor).await;
    drop(serving);
    let store = Store::sqlite(&site.data()).await.unwrap();
    let tables = "SELECT name FROM pragma_table_list WHERE type = 'table' \
        AND name NOT GLOB 'sqlite_*' AND name <> 'schema_versions' ORDER BY name";
    let mut rows = Vec::new();
    for table in texts(&store, tables).await {
        rows.push((table.clone(), rows_in(&store, &table).await));
    }
    rows.retain(|(_, count)| *count > 0);
    store.snapshot(&fixture(version, "db")).await.unwrap();
    let description = serde_json::to_string(&Description { sample, rows }).unwrap();
    std::fs::write(fixture(version, "json"), description + "\n").unwrap();
}

#[tokio::test]
async fn the_current_schema_has_its_fixture() {
    let folders = [Folder::with(&[]), Folder::with(&[])];
    let fresh = Store::sqlite(folders[0].path()).await.unwrap();
    let version = current_version(&fresh).await;
    if std::env::var_os(WRITE).is_some() {
        write_fixture(version).await;
    }
    let kept = Store::from_snapshot(&fixture(version, "db"), folders[1].path()).await;
    let kept = kept.unwrap_or_else(|_| panic!("Version {version} has no fixture. {HOW}"));
    let schema = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name";
    let is_current = texts(&kept, schema).await == texts(&fresh, schema).await;
    assert!(is_current, "The fixture of version {version} is out of date. {HOW}");
}

#[tokio::test]
async fn the_database_of_every_version_opens_whole() {
    let folder = Folder::with(&[]);
    for version in 1..=current_version(&Store::sqlite(folder.path()).await.unwrap()).await {
        let description = std::fs::read(fixture(version, "json")).expect(HOW);
        let Description { sample, rows } = serde_json::from_slice(&description).unwrap();
        let site = Site::on_sqlite();
        std::fs::create_dir(site.data()).unwrap();
        std::fs::copy(fixture(version, "db"), site.data().join("textport.db")).unwrap();
        // Before a server runs, because that removes what has expired.
        let store = Store::sqlite(&site.data()).await.unwrap();
        for (table, count) in rows {
            assert_eq!(rows_in(&store, &table).await, count, "{table} of version {version}");
        }
        let (_serving, visitor) = site.serve("");
        sample.check(&visitor).await;
    }
}
