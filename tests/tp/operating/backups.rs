//! `tp admin backup`, `restore` and `move-to-postgres`.

use std::os::unix::fs::MetadataExt as _;

use super::http::{Tokens, works};
use super::postgres::Postgres;
use super::sample::Sample;
use super::site::{EMAIL, Site, until};
use super::stories::Stories;

async fn check_site(
    site: &Site,
    (sample, tokens): &(Sample, Tokens),
    stories: &Stories,
    key: &str,
) {
    let (_serving, visitor) = site.serve("");
    sample.check(&visitor).await;
    assert!(works(&visitor, &tokens.access).await);
    assert!(works(&visitor, &Tokens::from(&tokens.refresh(&visitor).await).access).await);
    stories.check(&visitor.bearer(key)).await;
}

async fn back_up_under_load(source: &Site, targets: &[Site]) {
    let (_serving, visitor) = source.serve("");
    let sample = Sample::make(source, &visitor).await;
    let key = source.account("busy@example.com");
    let (busy, stories) = (visitor.bearer(&key), Stories::default());
    let backing_up = async {
        stories.wait_for(12).await;
        let before = stories.so_far();
        let mut backup = source.command("admin backup saved.db").spawn().unwrap();
        until(async || backup.try_wait().unwrap().is_some()).await;
        assert!(backup.wait().unwrap().success());
        before
    };
    let before = tokio::select! {
        failures = stories.write_until_failure(&busy) => panic!("writes failed: {failures:?}"),
        before = backing_up => before,
    };
    let file = source.folder.path().join("saved.db");
    assert_eq!(file.metadata().unwrap().mode() & 0o077, 0);
    for target in targets {
        target.admin_succeeds(&format!("restore {}", file.display()));
        check_site(target, &sample, &stories.expecting_only(&before), &key).await;
    }
}

#[tokio::test]
async fn a_backup_under_load_restores_with_history_pictures_links_and_connections() {
    back_up_under_load(&Site::on_sqlite(), &[Site::on_sqlite()]).await;
}

#[tokio::test]
#[ignore = "needs root and PostgreSQL"]
async fn a_backup_of_postgres_under_load_restores_to_either_database() {
    let postgres = Postgres::create();
    let second = tp_store::scratch::postgres_url(&postgres.url).await.unwrap();
    back_up_under_load(&Site::on(&postgres.url), &[Site::on_sqlite(), Site::on(&second)]).await;
}

#[tokio::test]
#[ignore = "needs root and PostgreSQL"]
async fn an_installation_moves_to_postgres_once_its_server_has_stopped() {
    let (postgres, site) = (Postgres::create(), Site::on_sqlite());
    let (serving, visitor) = site.serve("");
    let sample = Sample::make(&site, &visitor).await;
    let (key, stories) = (site.account("busy@example.com"), Stories::default());
    stories.write_one(&visitor.bearer(&key)).await.unwrap();

    let moving = format!("move-to-postgres --database {}", postgres.url);
    assert!(site.admin(&moving).stderr.contains("stop the server first"));
    drop(serving);
    assert_eq!(site.admin_succeeds(&moving).stderr, "Copied 2 accounts and 11 documents.\n");
    assert!(site.admin(&moving).stderr.contains("has accounts already"));
    check_site(&Site::on(&postgres.url), &sample, &stories, &key).await;
}

#[test]
fn backup_and_restore_overwrite_nothing_and_refuse_what_is_no_backup() {
    let site = Site::on_sqlite();
    let refused = |arguments: &str, reason: &str| {
        let finished = site.admin(arguments);
        assert!(
            finished.code != Some(0) && finished.stderr.contains(reason),
            "{}",
            finished.stderr
        );
    };
    refused("backup saved.db", "no accounts");
    site.account(EMAIL);
    site.admin_succeeds("backup saved.db");
    refused("backup saved.db", "exists already");
    refused("backup missing/saved.db", "cannot be written");
    refused("restore saved.db", "has accounts already");
    refused("move-to-postgres", "--database");

    let whole = std::fs::read(site.folder.path().join("saved.db")).unwrap();
    for (name, bytes) in
        [("cut", &whole[..whole.len() / 2]), ("text", b"No database"), ("empty", b"")]
    {
        std::fs::write(site.folder.path().join(name), bytes).unwrap();
        let reason = if bytes.is_empty() { "no accounts" } else { "as a backup" };
        refused(&format!("restore {name} --data other"), reason);
    }
    refused("restore missing --data other", "as a backup");
    let restored = site.admin_succeeds("restore saved.db --data other");
    assert_eq!(restored.stderr, "Restored 1 account and 0 documents.\n");
    assert_eq!(std::fs::read(site.folder.path().join("saved.db")).unwrap(), whole);
}
