//! Kills, stops, a full disk and a database that goes away.

use std::process::Command;
use std::time::Duration;

use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tokio::net::TcpStream;
use tp_store::{Store, sql};

use super::postgres::Postgres;
use super::site::{EMAIL, Site, start, terminate, until};
use super::stories::{Stories, WRITERS};
use crate::support::PROGRAM;

#[tokio::test]
#[ignore = "needs half a minute"]
async fn two_hundred_hard_kills_lose_no_acknowledged_write_and_leave_no_half_of_one() {
    let (site, stories) = (Site::on_sqlite(), Stories::default());
    let key = site.account(EMAIL);
    for round in 0..200 {
        let (serving, visitor) = site.serve("");
        let killing = async {
            stories.wait_for(1 + round % 9).await;
            tokio::time::sleep(Duration::from_millis(round as u64 % 7)).await;
            drop(serving);
        };
        let owner = visitor.bearer(&key);
        let (failures, ()) = tokio::join!(stories.write_until_failure(&owner), killing);
        assert_eq!(failures, [0; WRITERS], "only the kill ends a writer");
    }
    let (_serving, visitor) = site.serve("");
    stories.check(&visitor.bearer(&key)).await;
    let store = Store::sqlite(&site.data()).await.unwrap();
    assert_eq!(sql("PRAGMA integrity_check").scalar::<String>(&store).await.unwrap(), "ok");
    assert!(sql("PRAGMA foreign_key_check").all(&store).await.unwrap().is_empty());
    println!("{} writes were acknowledged", stories.acknowledged());
}

#[tokio::test]
async fn a_stop_finishes_the_request_in_flight() {
    let site = Site::on_sqlite();
    let key = site.account(EMAIL);
    let (mut serving, _) = site.serve("");
    let address = serving.address.replace("http://", "");
    let mut upload = TcpStream::connect(&address).await.unwrap();
    let head = format!(
        "POST /api/v1/documents?name=late.csv HTTP/1.1\r\nHost: localhost\r\n\
         Authorization: Bearer {key}\r\nContent-Length: 7\r\nExpect: 100-continue\r\n\r\n"
    );
    upload.write_all(head.as_bytes()).await.unwrap();
    upload.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();

    terminate(&serving);
    until(async || TcpStream::connect(&address).await.is_err()).await;
    upload.write_all(b"a,b\n1,2").await.unwrap();
    let mut answer = String::new();
    upload.read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
    assert!(serving.process.wait().unwrap().success());
    assert_eq!(site.folder.list("data"), ["textport.db"]);
}

#[tokio::test]
#[ignore = "needs root, to mount a small disk"]
async fn a_full_disk_is_named_and_writes_resume_once_there_is_room() {
    let (site, stories) = (Site::on_sqlite(), Stories::default());
    let key = site.account(EMAIL);
    // The disk exists in the server's own mount namespace, and so goes away with it.
    let script = r#"mkdir disk && mount -t tmpfs -o size=24m none disk && cp -a data disk/ &&
        head -c 22M /dev/zero >disk/ballast &&
        exec "$0" serve --data disk/data --listen 127.0.0.1:0 --rate-limit 0 2>disk/log"#;
    let mut command = Command::new("unshare");
    command.args(["--mount", "sh", "-c", script, PROGRAM]).current_dir(site.folder.path());
    let (serving, visitor) = start(command.env_clear().env("PATH", "/usr/bin:/bin"));
    let owner = visitor.bearer(&key);

    assert_eq!(stories.write_until_failure(&owner).await, [507; WRITERS]);
    assert!(stories.acknowledged() > 0);
    let refused = owner.post("/api/v1/documents").body("word ".repeat(100_000)).await;
    assert!(refused.expect(507).text().contains("disk is full"));
    stories.check(&owner).await;

    std::fs::remove_file(format!("/proc/{}/cwd/disk/ballast", serving.process.id())).unwrap();
    stories.write_one(&owner).await.unwrap();
    stories.check(&owner).await;
}

#[tokio::test]
#[ignore = "needs root and PostgreSQL"]
async fn a_postgres_crash_answers_503_and_the_server_recovers_by_itself() {
    let (postgres, stories) = (Postgres::create(), Stories::default());
    let site = Site::on(&postgres.url);
    let key = site.account(EMAIL);
    let (_serving, visitor) = site.serve("");
    let owner = visitor.bearer(&key);
    let crashing = async {
        stories.wait_for(20).await;
        assert!(postgres.crash().status.success());
        visitor.get("/api/health").await
    };
    let (failures, health) = tokio::join!(stories.write_until_failure(&owner), crashing);
    assert_eq!(failures, [503; WRITERS]);
    assert_eq!(health.expect(503).json()["code"], "database");
    assert_eq!(health.header("retry-after"), "5");

    postgres.start();
    stories.write_one(&owner).await.unwrap();
    stories.check(&owner).await;
}
