//! Clients that are slow, send too much, or come too many at once.

use std::time::Duration;

use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tokio::net::TcpStream;
use tp_access::NewKey;
use tp_library::NewUpload;
use tp_server::{Config, Limits, Refusal};

use crate::harness::{Rights, Server};

const EMAIL: &str = "ada@example.com";
const SAVE: &str = "/api/v1/documents";

async fn start(limits: Limits) -> (Server, String) {
    let server = Server::with(Config { limits, ..Config::default() }, Default::default()).await;
    server.user(EMAIL).await;
    let key = server.app.access.add_key_for(EMAIL, NewKey::default()).await.unwrap();
    (server, key.as_str().into())
}

fn impatient() -> Limits {
    Limits { client_timeout: Duration::from_millis(500), ..Limits::default() }
}

async fn send(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.origin.replace("http://", "")).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    stream
}

fn head_of_upload(key: &str, length: u64) -> String {
    format!(
        "POST {SAVE} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\
         Content-Length: {length}\r\n\r\n"
    )
}

async fn status(mut stream: impl tokio::io::AsyncRead + Unpin) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).await.unwrap();
    String::from_utf8_lossy(&start[9..]).into()
}

#[tokio::test]
async fn a_head_that_never_ends_is_cut_off() {
    let (server, _) = start(impatient()).await;
    let mut stream = send(&server, "GET /api/health HTTP/1.1\r\nHost: loc").await;
    assert_eq!(stream.read(&mut [0]).await.unwrap(), 0);
}

#[tokio::test]
async fn a_body_that_stalls_or_trickles_is_cut_off_and_saves_nothing() {
    let (server, key) = start(impatient()).await;
    let stalled = send(&server, &(head_of_upload(&key, 5000) + "# Half")).await;
    let (trickled, mut tap) = send(&server, &head_of_upload(&key, 5000)).await.into_split();
    tokio::spawn(async move {
        while tap.write_all(b"a").await.is_ok() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    });
    assert_eq!([status(stalled).await, status(trickled).await], ["408", "408"]);
    let usage = server.anonymous().bearer(&key).get("/api/v1/usage").await.json();
    assert_eq!(usage["documents"], 0);
}

#[tokio::test]
async fn an_oversized_or_unauthorized_upload_is_refused_before_its_body() {
    let (server, key) = start(Limits::default()).await;
    assert_eq!(status(send(&server, &head_of_upload(&key, 3 << 30)).await).await, "413");
    assert_eq!(status(send(&server, &head_of_upload("wrong", 1 << 20)).await).await, "401");
}

#[tokio::test]
async fn one_accounts_uploads_get_half_the_memory_and_then_a_503() {
    let (server, key) = start(Limits { upload_bytes: 200_000, ..Limits::default() }).await;
    let greedy = server.anonymous().bearer(&key);
    let text = "word ".repeat(14_000);
    let mut uploads = Vec::new();
    for _ in 0..2 {
        uploads.push(send(&server, &(head_of_upload(&key, text.len() as u64 + 1) + &text)).await);
    }
    let answers = uploads.iter_mut().map(|upload| Box::pin(status(upload)));
    let (first_answer, refused, _) = futures_util::future::select_all(answers).await;
    assert_eq!(first_answer, "503");

    let answer = greedy.post(SAVE).body(text.clone()).await;
    assert_eq!(
        (answer.expect(503).header("retry-after"), &answer.json()["code"]),
        ("5", &"busy".into())
    );
    greedy.post(SAVE).body("A small one").await.expect(201);
    let other = server.user("bob@example.com").await.key(Rights::Write).await;
    other.post(SAVE).body(text.clone()).await.expect(201);

    let held = &mut uploads[1 - refused];
    held.write_all(b".").await.unwrap();
    assert_eq!(status(held).await, "201");
    greedy.post(SAVE).body(text).await.expect(201);
}

#[tokio::test]
async fn an_upload_link_counts_for_its_own_account() {
    let (server, key) = start(Limits { upload_bytes: 200_000, ..Limits::default() }).await;
    let link = async |email| {
        let caller = server.app.access.local_caller(Some(email), &server.origin).await.unwrap();
        let new = NewUpload {
            name: "a.md".into(),
            folder: None,
            read: Default::default(),
            confirm: false,
        };
        server.app.library.request_upload(&caller.writer().unwrap(), new).await.unwrap().url
    };
    let (text, host) = ("word ".repeat(14_000), server.origin.replace("http://", ""));
    let mut uploads = Vec::new();
    for _ in 0..2 {
        let (path, length) = (link(EMAIL).await.replace(&server.origin, ""), text.len() + 1);
        let head =
            format!("PUT {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n");
        uploads.push(send(&server, &(head + &text)).await);
    }
    let answers = uploads.iter_mut().map(|upload| Box::pin(status(upload)));
    assert_eq!(futures_util::future::select_all(answers).await.0, "503");

    server.anonymous().bearer(&key).post(SAVE).body(text.clone()).await.expect(503);
    server.user("bob@example.com").await;
    server.anonymous().put(&link("bob@example.com").await).body(text).await.expect(201);
}

#[test]
fn a_full_queue_answers_503_with_retry_after() {
    let refusal = Refusal::from(tp_library::Error::Conversion(tp_workers::Error::Busy));
    let answer = refusal.with_body(());
    assert_eq!(answer.status(), 503);
    assert_eq!(answer.headers()["retry-after"], "2");
}
