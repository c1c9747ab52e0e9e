use super::{EMAIL, age, start};
use crate::harness::{CALLBACK, Flow, PASSWORD, Rights, VERIFIER, connect, form_secret, returned};

#[tokio::test]
async fn rule_04_only_an_s256_challenge_is_accepted() {
    let (_server, browser, flow) = start().await;
    let faults: [&[_]; 4] = [
        &[("code_challenge_method", "plain"), ("code_challenge", VERIFIER)],
        &[("code_challenge_method", "")],
        &[("code_challenge", "")],
        &[("code_challenge", "short")],
    ];
    for fault in faults {
        let answer = flow.open(&browser, fault).await;
        assert_eq!(returned(&answer, "error").unwrap(), "invalid_request", "{fault:?}");
        assert_eq!(returned(&answer, "code"), None);
    }
}

#[tokio::test]
async fn rule_05_sign_in_leads_to_one_page_that_names_everyone() {
    let (server, _, flow) = start().await;
    let visitor = server.anonymous();
    let sent_away = flow.open(&visitor, &[]).await;
    let (_, query) = sent_away.expect(303).header("location").split_once("/sign-in?").unwrap();
    let (_, next) = url::form_urlencoded::parse(query.as_bytes()).next().unwrap();
    let signed_in = visitor
        .post("/sign-in")
        .form(&[("email", EMAIL), ("password", PASSWORD), ("next", &next)])
        .await;
    let browser = visitor.with("cookie", signed_in.header("set-cookie").split(';').next().unwrap());

    let page = browser.get(signed_in.header("location")).await;
    for expected in ["Test assistant", "assistant.example.com", EMAIL, r#"name="read_only""#] {
        assert!(page.expect(200).text().contains(expected), "{expected}");
    }
    assert_eq!(page.text().matches(">Connect</button>").count(), 1);
    let answer = connect(&browser, &page, Rights::Write).await;
    assert_eq!(returned(&answer, "state").unwrap(), "the state");
    assert_eq!(returned(&answer, "iss").unwrap(), server.origin);
}

#[tokio::test]
async fn rule_06_only_the_shown_form_of_the_same_account_approves() {
    let (server, browser, flow) = start().await;
    let page = flow.open(&browser, &[]).await;
    let fields = [("form", &*form_secret(&page)), ("decision", "connect")];

    assert_eq!(flow.open(&browser, &fields).await.expect(200).header("location"), "", "a link");
    let strangers = [
        browser.with("origin", "https://other.example.com").with("sec-fetch-site", "cross-site"),
        browser.with("origin", "https://other.example.com").without("sec-fetch-site"),
        browser.with("origin", "null").without("sec-fetch-site"),
        browser.with("sec-fetch-site", "same-site"),
        browser.without("cookie"),
        server.user("other@example.com").await.browser().await,
    ];
    for stranger in strangers {
        connect(&stranger, &page, Rights::Write).await.expect(403);
    }
    browser
        .post("/api/oauth/authorize")
        .form(&[("form", "made-up"), ("decision", "connect")])
        .await
        .expect(400);
    let codes = tp_store::sql("SELECT COUNT(code_hash) FROM authorizations");
    assert_eq!(codes.scalar::<i64>(&server.store).await.unwrap(), 0);

    let private_browser = browser.with("origin", "null");
    assert!(returned(&connect(&private_browser, &page, Rights::Write).await, "code").is_some());
}

#[tokio::test]
async fn rule_07_the_page_lets_its_own_form_through_and_no_other() {
    let (server, browser, _) = start().await;
    let targets = [
        (CALLBACK, "'self' https://assistant.example.com/callback"),
        ("https://assistant.example.com/back?x=1", "'self' https://assistant.example.com/back"),
        ("https://assistant.example.com/a;script-src,b", "'self' https://assistant.example.com"),
        ("http://localhost:8787/callback", "'self' http://localhost:8787/callback"),
        ("http://[::1]:8787/callback", "'self'"),
        ("cursor://anysphere.cursor-mcp/oauth/callback", "'self' cursor:"),
    ];
    for (redirect, form_action) in targets {
        let page = Flow::register(&server.anonymous(), redirect).await.open(&browser, &[]).await;
        let policy = page.header("content-security-policy");
        assert_eq!(policy.split_once("form-action ").unwrap().1, form_action);
        assert!(policy.contains("frame-ancestors 'none'"));
        assert_eq!(page.header("referrer-policy"), "same-origin");
        assert_eq!(page.header("cross-origin-opener-policy"), "");

        let way_back =
            connect(&browser.with("sec-fetch-mode", "navigate"), &page, Rights::Write).await;
        assert!(way_back.expect(200).header("refresh").starts_with(&format!("0;url={redirect}")));
        assert_eq!(way_back.header("referrer-policy"), "no-referrer");
        assert_eq!(way_back.header("cache-control"), "no-store");
    }
}

#[tokio::test]
async fn a_double_click_gives_the_first_answer_again() {
    let (_server, browser, flow) = start().await;
    let page = flow.open(&browser, &[]).await;
    let code = returned(&connect(&browser, &page, Rights::Read).await, "code");
    assert_eq!(returned(&connect(&browser, &page, Rights::Write).await, "code"), code);
    assert_eq!(flow.exchange(&code.unwrap()).await.json()["scope"], "documents:read");
    assert!(connect(&browser, &page, Rights::Write).await.text().contains("Already connected"));
}

#[tokio::test]
async fn a_doubtful_request_never_redirects_by_itself() {
    let (server, browser, flow) = start().await;
    for fault in [("client_id", "unknown"), ("redirect_uri", "https://other.example.com/callback")]
    {
        assert!(!flow.open(&browser, &[fault]).await.expect(400).text().contains("href=\"https:"));
    }
    let visitor = flow.open(&server.anonymous(), &[("response_type", "token")]).await;
    assert!(visitor.expect(400).text().contains(&format!("href=\"{CALLBACK}?error=")));
}

#[tokio::test]
async fn pending_requests_and_unused_clients_are_bounded_and_swept() {
    let (server, browser, flow) = start().await;
    let count = async |table| {
        tp_store::sql(format!("SELECT COUNT(*) FROM {table}"))
            .scalar::<i64>(&server.store)
            .await
            .unwrap()
    };
    flow.code(&browser, Rights::Read).await;
    for _ in 0..105 {
        flow.open(&browser, &[]).await.expect(200);
    }
    assert_eq!(count("authorizations").await, 101);
    for _ in 1..120 {
        Flow::register(&server.anonymous(), CALLBACK).await;
    }
    let one_more = server.anonymous().post("/api/oauth/register");
    let refused = one_more.json(serde_json::json!({ "redirect_uris": [CALLBACK] })).await;
    assert_ne!(refused.expect(429).header("retry-after"), "");

    age(&server, "authorizations", "expires_at", 25 * 3600).await;
    age(&server, "oauth_clients", "created_at", 31 * 86_400).await;
    server.app.access.sweep().await.unwrap();
    assert_eq!((count("authorizations").await, count("oauth_clients").await), (0, 1));
}
