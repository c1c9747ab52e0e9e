//! What needs no HTTP. The server's tests go through the OAuth rules as a client does.

use std::time::Duration;

use tp_access::{Access, Allowance, Error, network_of, normal_email};

#[test]
fn an_address_has_one_stored_form() {
    assert_eq!(normal_email(" Owner@Example.COM\n").as_deref(), Some("owner@example.com"));
    for typed in
        ["", "owner", "@example.com", "a@b@example.com", "a b@example.com", "a\u{200b}@example.com"]
    {
        assert_eq!(normal_email(typed), None, "{typed:?}");
    }
}

#[test]
fn a_client_is_one_ipv4_address_or_one_ipv6_network() {
    let network = |address: &str| network_of(address.parse().expect("an address"));
    assert_eq!(network("2001:db8::1"), network("2001:db8::ffff:2"));
    assert_ne!(network("2001:db8::1"), network("2001:db8:0:1::1"));
    assert_eq!(network("::ffff:192.0.2.1"), network("192.0.2.1"));
    assert_ne!(network("::ffff:192.0.2.1"), network("::ffff:192.0.2.2"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_throttle_counts_parallel_attempts_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let access = Access::new(tp_store::scratch::store(folder.path()).await.unwrap());
    let allowance = Allowance { attempts: 5, window: Duration::from_hours(1) };
    let attempts = (0..20).map(|_| {
        let access = access.clone();
        async move { access.throttle("key", allowance).await }
    });
    let outcomes = attempts.collect::<tokio::task::JoinSet<_>>().join_all().await;
    let refused = outcomes.iter().filter(|outcome| matches!(outcome, Err(Error::Throttled { .. })));
    assert_eq!((outcomes.iter().flatten().count(), refused.count()), (5, 15));
    access.throttle("another key", allowance).await.unwrap();
}
