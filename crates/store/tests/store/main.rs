//! Tests of `tp-store`. With `TP_TEST_POSTGRES` set they run on PostgreSQL.

mod copies;

use tp_store::{Error, Result, Store, scratch, sql};

async fn with_table() -> Result<(Store, tempfile::TempDir)> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let store = scratch::store(folder.path()).await?;
    sql("CREATE TABLE things (name TEXT PRIMARY KEY, size BIGINT, body BYTEA)").run(&store).await?;
    Ok((store, folder))
}

#[tokio::test]
async fn values_and_nulls_come_back_as_they_went_in() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let insert = || sql("INSERT INTO things (name, size, body) VALUES ($1, $2, $3)");
    insert().bind("a\0b").bind(i64::MAX).bind(&b"12\0"[..]).run(&store).await?;
    insert().bind("null").bind(None::<i64>).bind(None::<&[u8]>).run(&store).await?;
    let rows = sql("SELECT name, size, body, size IS NULL, 7 FROM things ORDER BY name")
        .all(&store)
        .await?;
    assert_eq!(rows[0].get::<String>("name")?, "a\u{FFFD}b");
    assert_eq!(
        (rows[0].get::<i64>("size")?, rows[0].get::<Vec<u8>>("body")?),
        (i64::MAX, b"12\0".to_vec())
    );
    assert_eq!(
        (rows[1].optional::<i64>("size")?, rows[1].get::<bool>(3)?, rows[1].get::<i64>(4)?),
        (None, true, 7)
    );
    assert!(rows[1].get::<Vec<u8>>("body").is_err());
    assert!(
        insert().bind("null").bind(1).bind(vec![]).run(&store).await.unwrap_err().is_duplicate()
    );
    Ok(())
}

#[tokio::test]
async fn only_a_committed_transaction_counts() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let work = tokio::spawn(async move {
        for (name, commit) in [("kept", true), ("dropped", false)] {
            let mut transaction = store.begin().await?;
            sql("INSERT INTO things (name) VALUES ($1)").bind(name).run(&mut transaction).await?;
            if commit {
                transaction.commit().await?;
            }
        }
        sql("SELECT MIN(name) FROM things").scalar::<String>(&store).await
    });
    assert_eq!(work.await.unwrap()?, "kept");
    Ok(())
}

#[tokio::test]
async fn the_databases_clock_counts_milliseconds() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let system = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    assert!((store.now().await? - system).abs() < 600_000);
    Ok(())
}

#[tokio::test]
async fn a_newer_database_is_refused() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::sqlite(folder.path()).await?;
    sql("INSERT INTO schema_versions (version) VALUES (999)").run(&store).await?;
    store.close().await;
    assert!(matches!(Store::sqlite(folder.path()).await, Err(Error::Newer { found: 999, .. })));
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn the_data_folder_is_private() -> Result<()> {
    use std::os::unix::fs::PermissionsExt as _;
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("data");
    let _store = Store::sqlite(&folder).await?;
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([folder.clone()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    Ok(())
}
