//! Which hosts the server answers for.

use tp_server::Config;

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

#[tokio::test]
async fn a_forwarded_host_counts_only_from_a_trusted_proxy() {
    for (proxy, believed) in [("127.0.0.0/8", true), ("192.0.2.1", false)] {
        let config = Config {
            public_urls: vec!["https://docs.example.com".parse().unwrap()],
            trusted_proxies: vec![proxy.parse().unwrap()],
            ..Config::default()
        };
        let server = Server::with(config, tp_fetch::Options::default()).await;
        let client = server.anonymous().with("x-forwarded-host", "docs.example.com");
        let metadata = client.get("/.well-known/oauth-authorization-server").await.json();
        assert_eq!(
            metadata["issuer"],
            if believed { "https://docs.example.com" } else { &server.origin }
        );
    }
}
