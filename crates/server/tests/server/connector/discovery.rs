use serde_json::json;
use tp_server::Config;

use super::{EMAIL, initialize, start, works};
use crate::harness::{CALLBACK, Flow, Rights, Server, Tokens};

#[tokio::test]
async fn rule_01_every_message_needs_a_connector_token() {
    let server = Server::start().await;
    let user = server.user(EMAIL).await;
    let anonymous = server.anonymous();
    let metadata = format!(
        r#"resource_metadata="{}/.well-known/oauth-protected-resource/api/mcp""#,
        server.origin
    );
    for caller in [
        anonymous.clone(),
        anonymous.bearer("made-up"),
        user.key(Rights::Write).await,
        user.browser().await,
    ] {
        let requests = [
            initialize(&caller, "2025-11-25"),
            caller.mcp("server/discover", json!({})),
            caller.mcp("tools/list", json!({})),
            caller.post("/api/mcp").body("not JSON"),
            caller.get("/api/mcp"),
            caller.delete("/api/mcp"),
        ];
        for request in requests {
            let answer = request.await;
            let challenge = answer.expect(401).header("www-authenticate");
            assert!(
                challenge.starts_with("Bearer ") && challenge.contains(&metadata),
                "{challenge}"
            );
            assert!(challenge.contains(r#"scope="documents:read documents:write""#));
            assert!(
                !answer.text().to_lowercase().contains("textport")
                    && !answer.text().contains(EMAIL)
            );
        }
    }
    initialize(&user.connector(Rights::Read).await, "2025-11-25").await.expect(200);
}

#[tokio::test]
async fn rule_02_discovery_leads_from_the_resource_to_the_endpoints() {
    let server = Server::start().await;
    let client = server.anonymous();
    for suffix in ["", "/api/mcp"] {
        let resource =
            client.get(&format!("/.well-known/oauth-protected-resource{suffix}")).await.json();
        assert_eq!(resource["resource"], format!("{}/api/mcp", server.origin));
        assert_eq!(resource["authorization_servers"], json!([server.origin]));
    }
    let metadata = client.get("/.well-known/oauth-authorization-server").await.json();
    assert_eq!(metadata["issuer"], server.origin);
    assert_eq!(metadata["code_challenge_methods_supported"], json!(["S256"]));
    assert_eq!(metadata["token_endpoint_auth_methods_supported"], json!(["none"]));
    assert_eq!(metadata["client_id_metadata_document_supported"], true);
    for (method, name) in [
        ("GET", "authorization"),
        ("POST", "token"),
        ("POST", "registration"),
        ("POST", "revocation"),
    ] {
        client
            .request(method, metadata[format!("{name}_endpoint")].as_str().unwrap())
            .await
            .expect(400);
    }
    client.get("/.well-known/openid-configuration").await.expect(404);
}

#[tokio::test]
async fn rule_15_addresses_are_built_from_the_request() {
    let config =
        Config { public_urls: vec!["https://*.example.com".parse().unwrap()], ..Config::default() };
    let server = Server::with(config, tp_fetch::Options::default()).await;
    let user = server.user(EMAIL).await;
    let cookie = server.app.access.start_sign_in(&user.account).await.unwrap();
    for host in ["one.example.com", "two.example.com"] {
        let (origin, client) = (format!("https://{host}"), server.anonymous().with("host", host));
        assert_eq!(
            client.get("/.well-known/oauth-authorization-server").await.json()["issuer"],
            origin
        );
        assert!(client.get("/api/mcp").await.header("www-authenticate").contains(&origin));

        let browser = client.with("cookie", &format!("__Host-tp_sign_in={}", cookie.as_str()));
        let flow = Flow::register(&client, CALLBACK).await;
        let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Read).await).await);
        let identity = initialize(&client.bearer(&tokens.access), "2025-11-25").await.json();
        assert_eq!(
            identity["result"]["serverInfo"]["icons"][0]["src"],
            format!("{origin}/icon-192.png")
        );

        let elsewhere = client.with("host", "three.example.com");
        assert!(!works(&elsewhere, &tokens.access).await);
        tokens.refresh(&elsewhere).await.expect(400);
    }
    server.anonymous().with("host", "a.b.example.com").get("/api/mcp").await.expect(421);
}

#[tokio::test]
async fn a_client_in_a_browser_can_read_the_challenge() {
    let (server, ..) = start().await;
    let page = server.anonymous().with("origin", "http://localhost:6274");
    for path in ["/api/mcp", "/api/oauth/token", "/api/oauth/register", "/api/oauth/revoke"] {
        let preflight =
            page.request("OPTIONS", path).header("access-control-request-method", "POST");
        let answer =
            preflight.header("access-control-request-headers", "authorization,mcp-name").await;
        assert_eq!(
            answer.expect(200).header("access-control-allow-headers"),
            "authorization,mcp-name"
        );
        assert_eq!(answer.header("access-control-allow-credentials"), "");
    }
    assert!(
        page.get("/api/mcp")
            .await
            .header("access-control-expose-headers")
            .contains("www-authenticate")
    );
    page.with("origin", "https://other.example.com").post("/api/mcp").await.expect(403);
}
