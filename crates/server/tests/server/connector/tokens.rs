use futures_util::future::join_all;

use super::{age, assert_invalid_grant, start, works};
use crate::harness::{Rights, Tokens};

#[tokio::test]
async fn rule_08_a_code_lives_five_minutes_and_one_attempt() {
    let (server, browser, flow) = start().await;
    let late = flow.code(&browser, Rights::Write).await;
    age(&server, "authorizations", "expires_at", 301).await;
    assert_invalid_grant(&flow.exchange(&late).await);

    let burnt = flow.code(&browser, Rights::Write).await;
    assert_invalid_grant(&flow.exchange_with(&burnt, "the wrong verifier").await);
    assert_invalid_grant(&flow.exchange(&burnt).await);

    let code = flow.code(&browser, Rights::Write).await;
    age(&server, "authorizations", "expires_at", 240).await;
    let tokens = Tokens::from(&flow.exchange(&code).await);
    assert_invalid_grant(&flow.exchange(&code).await);
    age(&server, "authorizations", "used_at", 11).await;
    assert_invalid_grant(&flow.exchange_with(&code, "the wrong verifier").await);
    assert!(
        works(&flow.assistant, &tokens.access).await,
        "neither a quick retry nor an onlooker ends it"
    );
    assert_invalid_grant(&flow.exchange(&code).await);
    assert!(!works(&flow.assistant, &tokens.access).await);
    assert_invalid_grant(&tokens.refresh(&flow.assistant).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_fifty_simultaneous_exchanges_one_wins() {
    let (_server, browser, flow) = start().await;
    let code = flow.code(&browser, Rights::Write).await;
    let answers = join_all((0..50).map(|_| flow.exchange(&code).into_future())).await;
    let (won, lost): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|answer| answer.status == 200);
    assert_eq!(won.len(), 1);
    lost.iter().for_each(assert_invalid_grant);
    assert!(works(&flow.assistant, &Tokens::from(&won[0]).access).await);
}

#[tokio::test]
async fn a_code_is_bound_to_its_client_redirect_and_resource() {
    let (_server, browser, flow) = start().await;
    let faults = [
        (("client_id", "another"), "invalid_grant"),
        (("redirect_uri", "https://assistant.example.com/other"), "invalid_grant"),
        (("resource", "https://other.example.com/api/mcp"), "invalid_target"),
    ];
    for (fault, error) in faults {
        let code = flow.code(&browser, Rights::Write).await;
        let fields = [
            ("grant_type", "authorization_code"),
            ("code", &code),
            ("code_verifier", crate::harness::VERIFIER),
            fault,
        ];
        assert_eq!(
            flow.assistant.post("/api/oauth/token").form(&fields).await.json()["error"],
            error
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn rule_09_refresh_tokens_rotate_and_a_reused_one_ends_the_grant() {
    let (_server, browser, flow) = start().await;
    let assistant = &flow.assistant;
    let first = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Write).await).await);
    let burst = join_all((0..5).map(|_| first.refresh(assistant).into_future())).await;
    let second = Tokens::from(&burst[0]);
    assert!(burst.iter().all(|answer| Tokens::from(answer) == second));
    assert_ne!(second.refresh, first.refresh);
    let third = Tokens::from(&second.refresh(assistant).await);
    for tokens in [&first, &second, &third] {
        assert!(works(assistant, &tokens.access).await);
    }

    assert_invalid_grant(&second.refresh(assistant).await);
    for tokens in [&third, &second, &first] {
        assert!(!works(assistant, &tokens.access).await);
        assert_invalid_grant(&tokens.refresh(assistant).await);
    }
    assert!(browser.get("/account/connector").await.text().contains("may have been copied"));
}

#[tokio::test]
async fn tokens_run_out_and_one_kind_is_no_use_as_the_other() {
    let (server, browser, flow) = start().await;
    let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Write).await).await);
    assert!(!works(&flow.assistant, &tokens.refresh).await);
    assert_invalid_grant(
        &Tokens { refresh: tokens.access.clone(), ..tokens.clone() }.refresh(&flow.assistant).await,
    );
    age(&server, "access_tokens", "expires_at", 86_401).await;
    assert!(!works(&flow.assistant, &tokens.access).await);
    age(&server, "grants", "expires_at", 91 * 86_400).await;
    assert_invalid_grant(&tokens.refresh(&flow.assistant).await);
}

#[tokio::test]
async fn codes_tokens_and_keys_are_stored_as_hashes() {
    let (server, browser, flow) = start().await;
    let code = flow.code(&browser, Rights::Write).await;
    let tokens = Tokens::from(&flow.exchange(&code).await);
    let key =
        server.app.access.add_key_for(super::EMAIL, tp_access::NewKey::default()).await.unwrap();
    let stored = [
        ("code_hash FROM authorizations", code.as_str()),
        ("token_hash FROM access_tokens", &tokens.access),
        ("token_hash FROM refresh_tokens", &tokens.refresh),
        ("token_hash FROM api_keys", key.as_str()),
    ];
    for (column, secret) in stored {
        let value: String =
            tp_store::sql(format!("SELECT {column}")).scalar(&server.store).await.unwrap();
        let digest = <sha2::Sha256 as sha2::Digest>::digest(secret);
        assert_eq!(value, digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    }
}
