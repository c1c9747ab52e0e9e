//! Two `tp serve` on one PostgreSQL behind nginx, which sends requests to each in turn.

use futures_util::future::join_all;
use serde_json::json;

use super::http::{CALLBACK, Client, Flow, Nginx, Rights, Tokens, text, visitor, works};
use super::isolation::zip;
use super::postgres::Postgres;
use super::site::{EMAIL, Site, cookie, sign_in, until};
use super::stories::{Stories, WRITERS};
use crate::serving::{PASSWORD, Serving};

struct Cluster {
    visitor: Client,
    key: String,
    nginx: Nginx,
    nodes: Vec<Serving>,
    _site: (Site, Postgres),
}

fn cluster() -> Cluster {
    let postgres = Postgres::create();
    let site = Site::on(&postgres.url);
    // Together, so that both try to make the tables.
    let nodes = std::thread::scope(|scope| {
        let starting = [(); 2].map(|()| scope.spawn(|| site.serve("--trusted-proxy 127.0.0.1").0));
        Vec::from(starting.map(|node| node.join().unwrap()))
    });
    let nginx = Nginx::before(&[&nodes[0].address, &nodes[1].address]);
    let (visitor, key) = (visitor(&nginx.origin), site.account(EMAIL));
    Cluster { visitor, key, nginx, nodes, _site: (site, postgres) }
}

#[tokio::test]
#[ignore = "needs root, PostgreSQL and nginx"]
async fn sign_ins_codes_refreshes_revocation_and_throttles_hold_across_nodes() {
    let Cluster { visitor, nginx, .. } = &cluster();
    let browser = visitor.with("cookie", &cookie(visitor).await);
    let flow = Flow::register(visitor, CALLBACK).await;
    let works_on_each =
        async |token: &str| [works(visitor, token).await, works(visitor, token).await];

    let code = flow.code(&browser, Rights::Write).await;
    let answered = nginx.nodes_that_answered();
    assert!(answered.len() > 2 && answered.windows(2).all(|pair| pair[0] != pair[1]));
    let mut race = join_all((0..50).map(|_| flow.exchange(&code).into_future())).await;
    race.retain(|answer| answer.status != 400);
    assert_eq!(race.len(), 1);

    let first = Tokens::from(&race[0]);
    let burst = join_all((0..4).map(|_| first.refresh(visitor).into_future())).await;
    let second = Tokens::from(&burst[0]);
    assert!(burst.iter().all(|answer| Tokens::from(answer) == second));
    let third = Tokens::from(&second.refresh(visitor).await);
    assert_eq!(works_on_each(&third.access).await, [true; 2]);
    first.refresh(visitor).await.expect(400);
    assert_eq!(works_on_each(&third.access).await, [false; 2], "a replay ends the grant");

    let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Write).await).await);
    assert_eq!(works_on_each(&tokens.access).await, [true; 2]);
    visitor.post("/api/oauth/revoke").form(&[("token", &tokens.refresh)]).await.expect(200);
    assert_eq!(works_on_each(&tokens.access).await, [false; 2]);

    for _ in 0..10 {
        sign_in(visitor, "not the password").await.expect(401);
    }
    for _ in 0..2 {
        sign_in(visitor, PASSWORD).await.expect(429);
    }
}

#[tokio::test]
#[ignore = "needs root, PostgreSQL and nginx"]
async fn losing_a_node_fails_only_its_requests_in_flight() {
    let (mut cluster, stories) = (cluster(), Stories::default());
    let owner = cluster.visitor.bearer(&cluster.key);
    let done = std::cell::Cell::new(false);
    let writer = || async {
        let mut failures = 0;
        while !done.get() {
            failures += usize::from(stories.write_one(&owner).await.is_err());
        }
        failures
    };
    let losing = async {
        stories.wait_for(20).await;
        cluster.nodes.pop();
        stories.wait_for(40).await;
        done.set(true);
    };
    let (failures, ()) = tokio::join!(join_all((0..WRITERS).map(|_| writer())), losing);
    assert!(failures.iter().all(|count| *count <= 1), "{failures:?}");
    stories.check(&owner).await;
}

#[tokio::test]
#[ignore = "needs root, PostgreSQL and nginx"]
async fn an_import_outlives_the_node_that_took_it() {
    const PAGES: usize = 600;
    let mut cluster = cluster();
    let owner = cluster.visitor.bearer(&cluster.key);
    let vault = zip((0..PAGES).map(|page| (format!("{page}.md"), "Text".as_bytes())));
    let doomed = visitor(&cluster.nodes[1].address).bearer(&cluster.key);
    let accepted = doomed.post("/api/v1/documents?name=Notes.zip").body(vault).await;
    let address = format!("/api/v1/imports/{}", text(&accepted.expect(202).json()["import"]["id"]));
    cluster.nodes.pop();

    until(async || owner.get(&address).await.json()["import"]["state"] != json!("running")).await;
    assert_eq!(owner.get("/api/v1/usage").await.json()["documents"], PAGES);
}
