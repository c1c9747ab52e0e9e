use std::collections::HashMap;

use serde_json::{Value, json};
use tp_access::Registration;
use tp_server::Entry;
use tp_store::sql;
use url::Url;

use super::mock_provider::{CLIENT_ID, CLIENT_SECRET, MockProvider, code};
use super::{ADMIN, HOME, READER, keeping, serve, sign_in, visitor};
use crate::harness::{Answer, CALLBACK, Client, Flow, PASSWORD, Rights, Server, connect, returned};

/// A browser that is at the provider.
struct Visit {
    browser: Client,
    query: HashMap<String, String>,
    issuer: String,
}

impl Visit {
    async fn begin(browser: &Client, next: &str) -> Self {
        let answer = browser.get("/sign-in/oidc").query(&[("next", next)]).await;
        let address = Url::parse(answer.expect(303).header("location")).unwrap();
        let query = address.query_pairs().into_owned().collect();
        Self {
            browser: keeping(browser, &answer),
            query,
            issuer: address.origin().ascii_serialization(),
        }
    }

    /// `changes` replace the claims of an honest token for the administrator.
    async fn come_back(&self, changes: Value, key: &str) -> Answer {
        let now = jiff::Timestamp::now().as_second();
        let mut claims = json!({
            "iss": self.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 600, "nonce": self.query["nonce"],
            "sub": "first", "email": ADMIN, "email_verified": true,
        });
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let code = code(&self.query["code_challenge"], &claims, key);
        self.callback(&self.browser, ("code", &code)).await
    }

    async fn callback(&self, browser: &Client, outcome: (&str, &str)) -> Answer {
        browser
            .get("/sign-in/oidc/callback")
            .query(&[("state", &self.query["state"]), outcome])
            .await
    }
}

async fn with_provider(entry: Entry) -> Server {
    let provider = MockProvider::start().await;
    let server = serve(Entry { provider: provider.settings(), ..entry }, provider.allowed()).await;
    server.user(ADMIN).await;
    server
}

async fn arrive(server: &Server, claims: Value) -> Answer {
    Visit::begin(&visitor(server), "/").await.come_back(claims, CLIENT_SECRET).await
}

/// The account that the claims open.
async fn opened(server: &Server, claims: Value) -> String {
    let answer = arrive(server, claims).await;
    let cookie = answer.expect(303).header("set-cookie").split(['=', ';']).nth(1).unwrap();
    server.app.access.caller_by_cookie(cookie, HOME).await.unwrap().unwrap().email().to_owned()
}

#[tokio::test]
async fn it_leads_back_into_a_pending_connect() {
    let server = with_provider(Entry::default()).await;
    let (browser, state) = (visitor(&server), "s&".repeat(600));
    let flow = Flow::register(&browser, CALLBACK).await;
    let asked = flow.open(&browser, &[("state", &state)]).await;
    let page = browser.get(asked.expect(303).header("location")).await;
    assert!(page.text().contains("Sign in with &#60;Staff&#62;"));
    let link = page.between("href=\"/sign-in/oidc?", "\"");
    let (_, next) = url::form_urlencoded::parse(link.as_bytes()).next().unwrap();

    let visit = Visit::begin(&browser, &next).await;
    assert_eq!(visit.query["redirect_uri"], format!("{HOME}/sign-in/oidc/callback"));
    let back = visit.come_back(json!({}), CLIENT_SECRET).await;
    let browser = keeping(&browser, &back);
    let consent = browser.get(back.header("location")).await;
    let decided = connect(&browser, &consent, Rights::Write).await;
    assert_eq!(returned(&decided, "state"), Some(state));
    flow.exchange(&returned(&decided, "code").unwrap()).await.expect(200);
}

#[tokio::test]
async fn only_a_verified_address_links_and_then_the_subject_counts() {
    let server = with_provider(Entry::default()).await;
    server.user("kim@example.com").await;
    for claims in [
        json!({ "email_verified": false }),
        json!({ "email_verified": null }),
        json!({ "email": null }),
        json!({ "email": "\u{212a}im@example.com" }),
    ] {
        assert!(
            arrive(&server, claims).await.expect(403).text().contains("no verified e-mail address")
        );
    }
    assert_eq!(opened(&server, json!({ "email": "Admin@Example.com" })).await, ADMIN);
    assert_eq!(opened(&server, json!({ "email": "kim@example.com" })).await, ADMIN);
    server.app.access.set_disabled(ADMIN, true).await.unwrap();
    assert_eq!(arrive(&server, json!({})).await.expect(403).header("set-cookie"), "");
}

#[tokio::test]
async fn a_reassigned_address_does_not_open_its_former_holders_account() {
    let server = with_provider(Entry::default()).await;
    assert_eq!(opened(&server, json!({})).await, ADMIN);
    let answer = arrive(&server, json!({ "sub": "second" })).await;
    assert!(answer.expect(403).text().contains("belongs to another user"));
    server.app.access.unlink(ADMIN).await.unwrap();
    assert_eq!(opened(&server, json!({ "sub": "second" })).await, ADMIN);
    arrive(&server, json!({})).await.expect(403);
}

#[tokio::test]
async fn a_token_that_is_not_for_this_visit_opens_nothing() {
    let server = with_provider(Entry::default()).await;
    for (claims, key) in [
        (json!({}), "another key"),
        (json!({ "nonce": "another" }), CLIENT_SECRET),
        (json!({ "iss": "https://other.example.com" }), CLIENT_SECRET),
        (json!({ "aud": "another" }), CLIENT_SECRET),
        (json!({ "aud": [CLIENT_ID, "another"] }), CLIENT_SECRET),
        (json!({ "azp": "another" }), CLIENT_SECRET),
        (json!({ "exp": 1 }), CLIENT_SECRET),
    ] {
        let answer =
            Visit::begin(&visitor(&server), "/").await.come_back(claims.clone(), key).await;
        assert_eq!((answer.status, answer.header("set-cookie")), (502, ""), "{claims}");
    }
    assert_eq!(
        opened(&server, json!({ "aud": [CLIENT_ID, "another"], "azp": CLIENT_ID })).await,
        ADMIN
    );
}

#[tokio::test]
async fn a_visit_ends_once_in_time_and_only_in_its_own_browser() {
    let server = with_provider(Entry::default()).await;
    let first = Visit::begin(&visitor(&server), "//other.example.com").await;
    let second_tab = Visit::begin(&first.browser, "/account").await;
    let stranger = Visit::begin(&visitor(&server), "/").await;
    for browser in [&stranger.browser, &visitor(&server)] {
        first.callback(browser, ("code", "any")).await.expect(400);
    }
    assert_eq!(first.come_back(json!({}), CLIENT_SECRET).await.expect(303).header("location"), "/");
    first.come_back(json!({}), CLIENT_SECRET).await.expect(400);

    let cancelled = second_tab.callback(&first.browser, ("error", "access_denied")).await;
    assert!(cancelled.expect(403).text().contains("/sign-in?next=%2Faccount"));
    sql("UPDATE provider_visits SET expires_at = 1").run(&server.store).await.unwrap();
    stranger.come_back(json!({}), CLIENT_SECRET).await.expect(400);
}

#[tokio::test]
async fn a_newcomer_needs_an_invitation_or_open_registration() {
    let newcomer = |email: &str| json!({ "sub": email, "email": email });
    let closed = with_provider(Entry::default()).await;
    assert!(arrive(&closed, newcomer(READER)).await.expect(403).text().contains("no account for"));
    sign_in(&closed, ADMIN)
        .await
        .post("/admin/invite")
        .form(&[("email", READER)])
        .await
        .expect(200);
    assert_eq!(opened(&closed, newcomer(READER)).await, READER);

    let registration = Registration::Domains(vec!["example.com".into()]);
    let open = with_provider(Entry { registration, ..Entry::default() }).await;
    assert_eq!(opened(&open, newcomer(READER)).await, READER);
    for outsider in ["a@example.org", "a@sub.example.com", "a@notexample.com"] {
        arrive(&open, newcomer(outsider)).await.expect(403);
    }
    visitor(&open)
        .post("/register")
        .form(&[("email", "b@example.com"), ("password", PASSWORD)])
        .await
        .expect(403);
}

#[tokio::test]
async fn an_account_that_someone_only_claimed_is_not_linked() {
    let server =
        with_provider(Entry { registration: Registration::Open, ..Entry::default() }).await;
    visitor(&server)
        .post("/register")
        .form(&[("email", READER), ("password", PASSWORD)])
        .await
        .expect(303);
    let answer = arrive(&server, json!({ "email": READER })).await;
    assert!(answer.expect(403).text().contains("has not verified its address"));
}

#[tokio::test]
async fn it_can_replace_passwords() {
    let entry = Entry { no_passwords: true, registration: Registration::Open, ..Entry::default() };
    let server = with_provider(entry).await;
    let browser = visitor(&server);
    assert!(!browser.get("/sign-in").await.expect(200).text().contains("type=\"password\""));
    let admin = keeping(&browser, &arrive(&server, json!({})).await);
    let invited = admin.post("/admin/invite").form(&[("email", READER)]).await;
    let welcome = format!("/welcome/{}", invited.between("/welcome/", "<"));
    assert_eq!(browser.get(&welcome).await.expect(303).header("location"), "/sign-in");
    for path in ["/sign-in", "/register", "/forgot", "/account/password", &welcome] {
        let answer = admin.post(path).form(&[("email", ADMIN), ("password", PASSWORD)]).await;
        assert!(answer.expect(403).text().contains("Passwords are turned off"), "{path}");
    }
}

#[tokio::test]
async fn it_stays_at_the_first_public_address_and_behind_the_guard() {
    let provider = MockProvider::start().await;
    let server =
        serve(Entry { provider: provider.settings(), ..Entry::default() }, Default::default())
            .await;
    let preview =
        server.anonymous().with("host", "one.preview.example.com").get("/sign-in/oidc").await;
    assert!(preview.expect(200).text().contains(&format!("href=\"{HOME}/sign-in\"")));
    visitor(&server).get("/sign-in/oidc").await.expect(502);
}
