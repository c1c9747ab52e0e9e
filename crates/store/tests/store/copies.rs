//! Migrations, snapshots and copies.

use tp_store::{Error, Result, Store, scratch, sql};

async fn with_a_row(folder: &std::path::Path) -> Result<Store> {
    let store = Store::sqlite(folder).await?;
    sql("INSERT INTO throttles (key_hash, attempts, resets_at) VALUES ('kept', 1, 2)")
        .run(&store)
        .await?;
    Ok(store)
}

async fn throttles(store: &Store) -> Result<i64> {
    sql("SELECT COUNT(*) FROM throttles").scalar(store).await
}

#[tokio::test]
async fn a_migration_leaves_a_snapshot_that_the_older_program_opens() -> Result<()> {
    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let store = with_a_row(folder.path()).await?;
    let version: i64 = sql("SELECT MAX(version) FROM schema_versions").scalar(&store).await?;
    store.close().await;
    let upgraded = scratch::upgraded(folder.path(), "DELETE FROM throttles").await?;
    assert_eq!(throttles(&upgraded).await?, 0);
    assert!(matches!(Store::sqlite(folder.path()).await, Err(Error::Newer { .. })));

    let snapshot = folder.path().join(format!("textport.v{version}.db"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&snapshot.metadata().unwrap()) & 0o077, 0);
    assert_eq!(throttles(&Store::from_snapshot(&snapshot, other.path()).await?).await?, 1);
    Ok(())
}

#[tokio::test]
async fn a_migration_that_fails_changes_nothing() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    with_a_row(folder.path()).await?.close().await;
    let script = "DELETE FROM throttles; DROP TABLE missing";
    assert!(scratch::upgraded(folder.path(), script).await.is_err());
    assert_eq!(throttles(&Store::sqlite(folder.path()).await?).await?, 1);
    Ok(())
}

#[tokio::test]
async fn a_copy_finds_new_tables_and_keeps_every_value() -> Result<()> {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let first = Store::sqlite(folders[0].path()).await?;
    let middle = scratch::store(folders[1].path()).await?;
    let last = Store::sqlite(folders[2].path()).await?;
    for store in [&first, &middle, &last] {
        sql("CREATE TABLE zoos (id BIGINT PRIMARY KEY)").run(store).await?;
        sql("CREATE TABLE apes (zoo BIGINT REFERENCES zoos, name TEXT, face BYTEA)")
            .run(store)
            .await?;
    }
    sql("INSERT INTO zoos (id) VALUES (7)").run(&middle).await?;
    let faces = [None, Some(vec![]), Some(b"12".to_vec()), Some(vec![0, 255])];
    let ape = |zoo: i64| (zoo, (zoo % 3 > 0).then(|| format!("0{zoo}")), &faces[zoo as usize % 4]);
    let mut filling = first.begin().await?;
    for (zoo, name, face) in (0..450).map(ape) {
        sql("INSERT INTO zoos (id) VALUES ($1)").bind(zoo).run(&mut filling).await?;
        let insert = sql("INSERT INTO apes (zoo, name, face) VALUES ($1, $2, $3)");
        insert.bind(zoo).bind(name).bind(face.clone()).run(&mut filling).await?;
    }
    filling.commit().await?;

    for (source, target) in [(&first, &middle), (&middle, &last)] {
        let mut transaction = target.begin().await?;
        source.copy_into(&mut transaction).await?;
        transaction.commit().await?;
    }
    let rows = sql("SELECT zoo, name, face FROM apes ORDER BY zoo").all(&last).await?;
    assert_eq!(rows.len(), 450);
    for (row, expected) in rows.iter().zip((0..).map(ape)) {
        assert_eq!((row.get(0)?, row.optional(1)?, &row.optional(2)?), expected);
    }
    Ok(())
}
