//! Tests of `tp-store`. With `TP_TEST_POSTGRES` set they run on PostgreSQL.

mod copies;

use futures_util::FutureExt as _;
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
async fn parameters_go_by_their_number() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let joined = sql("SELECT CAST($2 AS TEXT) || CAST($1 AS TEXT) || $2").bind("a").bind("$1");
    assert_eq!(joined.scalar::<String>(&store).await?, "$1a$1");
    Ok(())
}

#[tokio::test]
async fn long_and_large_reads_come_whole_between_short_ones() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let large = vec![7; 1 << 20];
    sql("INSERT INTO things (name, body) VALUES ('large', $1)")
        .bind(&large[..])
        .run(&store)
        .await?;
    let count = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000) \
        SELECT i FROM n";
    for _ in 0..3 {
        assert_eq!(sql("SELECT name FROM things").scalar::<String>(&store).await?, "large");
        assert_eq!(sql("SELECT body FROM things").scalar::<Vec<u8>>(&store).await?, large);
        assert_eq!(sql(count).all(&store).await?.len(), 50_000);
    }
    Ok(())
}

#[tokio::test]
async fn a_transaction_given_up_in_a_statement_leaves_nothing() -> Result<()> {
    let (store, _folder) = with_table().await?;
    let insert = |name| sql("INSERT INTO things (name) VALUES ($1)").bind(name);
    let mut transaction = store.begin().await?;
    insert("first").run(&mut transaction).await?;
    let _unfinished = insert("second").run(&mut transaction).now_or_never();
    drop(transaction);
    insert("third").run(&store).await?;
    assert_eq!(sql("SELECT MIN(name) FROM things").scalar::<String>(&store).await?, "third");
    Ok(())
}

#[tokio::test]
async fn nothing_is_written_after_sqlite_has_rolled_back_by_itself() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::sqlite(folder.path()).await?;
    let insert = |version| sql("INSERT OR ROLLBACK INTO schema_versions VALUES ($1)").bind(version);
    let mut transaction = store.begin().await?;
    assert!(insert(1).run(&mut transaction).await.unwrap_err().is_duplicate());
    assert!(insert(-1).run(&mut transaction).await.is_err());
    assert!(transaction.commit().await.is_err());
    assert_eq!(sql("SELECT MIN(version) FROM schema_versions").scalar::<i64>(&store).await?, 1);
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
