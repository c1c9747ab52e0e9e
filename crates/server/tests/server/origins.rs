//! Which hosts the server answers for.

use crate::harness::Server;

#[tokio::test]
async fn an_unknown_host_is_refused_by_naming_the_setting() {
    let server = Server::start().await;
    let stranger = server.anonymous().with("host", "other.example.com");
    let refusal = stranger.get("/account").await.expect(421).json();
    assert_eq!(refusal["code"], "unknown_host");
    assert!(refusal["error"].as_str().unwrap().contains("--public-url"));
    stranger.get("/api/health").await.expect(200);
}
