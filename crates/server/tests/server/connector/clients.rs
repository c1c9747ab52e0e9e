//! Registration, and what real clients are known to send.

use serde_json::json;
use tp_server::Config;

use super::{start, works};
use crate::harness::{CALLBACK, Flow, Rights, Server, Tokens, connect, returned};

#[tokio::test]
async fn rule_03_a_client_registers_and_never_gets_a_secret() {
    let server = Server::start().await;
    let register = |metadata| server.anonymous().post("/api/oauth/register").json(metadata);
    let unusable = [
        "javascript:alert(1)",
        "data:text/html,x",
        "file:///x",
        "http://example.com/",
        "https://example.com/#x",
    ];
    let metadata = json!({
        "redirect_uris": [unusable[0], CALLBACK],
        "token_endpoint_auth_method": "client_secret_post",
        "grant_types": ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"],
        "scope": "",
    });
    let client = register(metadata).await.expect(201).json();
    assert_eq!(client["token_endpoint_auth_method"], "none");
    assert_eq!(client["redirect_uris"], json!([CALLBACK]));
    assert_eq!(client.get("client_secret"), None);
    assert_eq!(
        register(json!({ "redirect_uris": unusable })).await.json()["error"],
        "invalid_redirect_uri"
    );
}

#[tokio::test]
async fn metadata_documents_can_be_turned_off() {
    let config = Config { client_documents: false, ..Config::default() };
    let server = Server::with(config, tp_fetch::Options::default()).await;
    let metadata = server.anonymous().get("/.well-known/oauth-authorization-server").await.json();
    assert_eq!(metadata["client_id_metadata_document_supported"], false);
}

#[tokio::test]
async fn each_known_client_connects() {
    let (server, browser, _) = start().await;
    let resource = format!("{}/api/mcp", server.origin);
    let (resource, slashed) = (("resource", resource.as_str()), format!("{resource}/"));
    let offline = ("scope", "documents:read documents:write offline_access");
    let (claude, chatgpt) = (
        "https://claude.ai/api/mcp/auth_callback",
        "https://chatgpt.com/connector_platform_oauth_redirect",
    );
    let cursor = "cursor://anysphere.cursor-mcp/oauth/callback";
    // The client, the address that it registers, the one that it uses, and what else it sends.
    let clients: [(_, _, _, &[_]); 10] = [
        ("Claude", claude, claude, &[offline, resource]),
        ("Claude Code", "http://localhost/callback", "http://localhost:51234/callback", &[offline]),
        ("ChatGPT", chatgpt, chatgpt, &[resource, ("ui_locales", "de-DE")]),
        (
            "Codex",
            "http://127.0.0.1/callback/x1",
            "http://127.0.0.1:1455/callback/x1",
            &[resource, resource],
        ),
        ("Cursor", cursor, cursor, &[("state", "")]),
        ("VS Code", "http://127.0.0.1:33418", "http://127.0.0.1:50000/", &[("resource", &slashed)]),
        (
            "VS Code on the web",
            "https://vscode.dev/redirect",
            "https://vscode.dev/redirect",
            &[resource],
        ),
        (
            "Gemini CLI",
            "http://localhost:7777/oauth/callback",
            "http://localhost:4/oauth/callback",
            &[("scope", " ")],
        ),
        (
            "Inspector",
            "http://[::1]:6276/oauth/callback",
            "http://[::1]:6277/oauth/callback",
            &[("prompt", "consent")],
        ),
        (
            "mcp-remote",
            "http://localhost/oauth/callback",
            "http://localhost:9/oauth/callback",
            &[("scope", "openid email profile")],
        ),
    ];
    for (name, registered, used, parameters) in clients {
        let flow =
            Flow { redirect: used.into(), ..Flow::register(&server.anonymous(), registered).await };
        let answer = connect(&browser, &flow.open(&browser, parameters).await, Rights::Write).await;
        assert!(answer.header("location").starts_with(used), "{name}");
        let tokens = Tokens::from(&flow.exchange(&returned(&answer, "code").unwrap()).await);
        assert_eq!(tokens.scope, "documents:read documents:write", "{name}");
        assert!(works(&flow.assistant, &tokens.access).await, "{name}");
    }
}

#[tokio::test]
async fn only_a_loopback_port_may_differ_from_the_registered_address() {
    let (server, browser, _) = start().await;
    let near_misses = [
        (CALLBACK, "https://assistant.example.com:8443/callback"),
        (CALLBACK, "https://assistant.example.com/callback/"),
        (CALLBACK, "https://assistant.example.com/callback?x=1"),
        (CALLBACK, "https://assistant.example.com/x/../callback"),
        ("http://localhost/callback", "http://localhost:1/other"),
        ("http://localhost/callback", "http://localhost.example.com/callback"),
    ];
    for (registered, used) in near_misses {
        let flow = Flow::register(&server.anonymous(), registered).await;
        assert_eq!(flow.open(&browser, &[("redirect_uri", used)]).await.status, 400, "{used}");
    }
}

#[tokio::test]
async fn a_clients_name_stays_text() {
    let (server, browser, flow) = start().await;
    let metadata = json!({ "client_name": "<b>Bold\u{202e}</b>", "redirect_uris": [CALLBACK] });
    let client = server.anonymous().post("/api/oauth/register").json(metadata).await.json();
    let page =
        flow.open(&browser, &[("client_id", client["client_id"].as_str().unwrap())]).await.text();
    assert!(page.contains("Bold") && !page.contains("<b>") && !page.contains('\u{202e}'));
}
