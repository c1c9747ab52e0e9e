use std::sync::atomic::Ordering;
use std::time::Duration;

use tp_access::Registration;
use tp_server::{Entry, Language, Mailer};
use tp_store::sql;

use super::mock_smtp::MockSmtp;
use super::{ADMIN, READER, home, keeping, serve, share, sign_in, visitor};
use crate::harness::{Client, PASSWORD, Server};

async fn with_mail(registration: Registration) -> (Server, MockSmtp, Client) {
    let smtp = MockSmtp::start().await;
    let server = serve(
        Entry { mailer: smtp.mailer(), registration, ..Entry::default() },
        Default::default(),
    )
    .await;
    server.user(ADMIN).await;
    let admin = sign_in(&server, ADMIN).await;
    (server, smtp, admin)
}

async fn choose_password(server: &Server, link: &str) -> Client {
    keeping(&visitor(server), &visitor(server).post(link).form(&[("password", PASSWORD)]).await)
}

async fn claim(server: &Server, email: &str) {
    server.app.access.add_unverified_account(email, PASSWORD, [127, 0, 0, 1].into()).await.unwrap();
}

/// Waits until the query finds a row.
async fn until(server: &Server, query: &'static str) {
    let wait = async {
        while sql(query).optional(&server.store).await.unwrap().is_none() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.unwrap();
}

const ALL_SETTLED: &str = "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM mails)";

#[tokio::test]
async fn an_invitation_is_mailed_and_a_refusal_is_shown_beside_the_link() {
    let (server, mut smtp, admin) = with_mail(Registration::Closed).await;
    let invite = |email| admin.post("/admin/invite").form(&[("email", email)]);
    assert!(
        invite(" Reader@example.com").await.text().contains("It was mailed to reader@example.com.")
    );
    let mail = smtp.next().await;
    assert_eq!(mail.recipients, [READER]);
    let (_, page) = share(&admin, "Plan", READER).await;
    choose_password(&server, mail.link()).await.get(&page).await.expect(200);

    smtp.status.store(550, Ordering::SeqCst);
    let refused = invite("gone@example.com").await.text();
    assert!(refused.contains("could not be mailed") && refused.contains("/welcome/"), "{refused}");
}

#[tokio::test]
async fn a_reset_reaches_only_a_verified_account_with_a_password_and_names_the_public_address() {
    let (server, mut smtp, admin) = with_mail(Registration::Closed).await;
    claim(&server, READER).await;
    server.user("sso@example.com").await;
    let no_password = "UPDATE accounts SET password_hash = NULL WHERE email = 'sso@example.com'";
    sql(no_password).run(&server.store).await.unwrap();
    let preview =
        server.anonymous().with("host", "one.preview.example.com").with("accept-language", "de");
    let ask = |email| preview.post("/forgot").form(&[("email", email)]);

    let usual = ask("nobody@example.com").await.expect(200).text();
    for email in [READER, "sso@example.com"] {
        assert_eq!(ask(email).await.text(), usual);
    }
    until(&server, ALL_SETTLED).await;
    assert_eq!(ask(ADMIN).await.text(), usual);
    let mail = smtp.next().await;
    assert_eq!(
        (&mail.recipients[0][..], &mail.subject[..]),
        (ADMIN, "Neues Passwort für Textport wählen")
    );
    choose_password(&server, mail.link()).await.get("/account").await.expect(200);
    admin.get("/account").await.expect(303);
    visitor(&server).get(mail.link()).await.expect(410);

    for status in [200, 200, 200, 200, 429] {
        ask("nobody@example.com").await.expect(status);
    }
}

#[tokio::test]
async fn registration_makes_no_account_before_the_mail_is_answered() {
    let (server, mut smtp, admin) =
        with_mail(Registration::Domains(vec!["example.com".into()])).await;
    let register = |email| {
        visitor(&server).post("/register").form(&[("email", email), ("password", PASSWORD)])
    };
    register("reader@example.org").await.expect(403);
    let usual = register(ADMIN).await.expect(200).text();
    assert_eq!(smtp.next().await.link(), "/sign-in");
    assert_eq!(register(READER).await.text(), usual);
    let mail = smtp.next().await;
    visitor(&server)
        .post("/sign-in")
        .form(&[("email", READER), ("password", PASSWORD)])
        .await
        .expect(401);
    let (_, page) = share(&admin, "Plan", READER).await;
    choose_password(&server, mail.link()).await.get(&page).await.expect(200);
}

#[tokio::test]
async fn verification_takes_both_the_mail_and_the_account() {
    let (server, mut smtp, admin) = with_mail(Registration::Closed).await;
    claim(&server, READER).await;
    let reader = sign_in(&server, READER).await;
    reader.post("/account/verify").await.expect(200);
    let mail = smtp.next().await;
    let (_, page) = share(&admin, "Plan", READER).await;
    visitor(&server).get(mail.link()).await.expect(303);
    admin.get(mail.link()).await.expect(410);
    reader.get("/account/verify/guessed").await.expect(410);
    reader.get(&page).await.expect(403);
    reader.get(mail.link()).await.expect(200);
    reader.get(&page).await.expect(200);
}

#[tokio::test]
async fn a_notice_keeps_a_name_as_text() {
    let (_server, mut smtp, admin) = with_mail(Registration::Closed).await;
    let (_, page) = share(&admin, "Größe <b> {$link}\r\nBcc: other@example.com", READER).await;
    let mail = smtp.next().await;
    assert_eq!((mail.recipients.clone(), mail.link()), (vec![READER.to_owned()], page.as_str()));
    assert!(mail.subject.starts_with("admin@example.com shared “Größe <b> {$link}"), "{mail:?}");
    let (head, _) = mail.raw.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("Content-Type: text/plain") && !head.contains("\nBcc:"), "{mail:?}");
    assert_eq!(mail.text.trim().lines().count(), 4, "{mail:?}");
}

#[tokio::test]
async fn a_notice_is_tried_again_unless_its_reader_lost_access_or_its_owner_is_unverified() {
    let (server, mut smtp, admin) = with_mail(Registration::Closed).await;
    smtp.status.store(451, Ordering::SeqCst);
    let (withdrawn, _) = share(&admin, "Withdrawn", READER).await;
    // A failure puts a mail off by less than a claim does.
    let both_failed = "SELECT 1 WHERE 2 = (SELECT COUNT(*) FROM mails WHERE attempts = 1 AND due_at < created_at + 120000)";
    let (_, page) = share(&admin, "Kept", READER).await;
    until(&server, both_failed).await;
    let private = serde_json::json!({ "mode": "private" });
    admin.put(&format!("/api/v1/documents/{withdrawn}/share")).json(private).await.expect(200);
    smtp.status.store(250, Ordering::SeqCst);
    claim(&server, "claimed@example.com").await;
    share(&sign_in(&server, "claimed@example.com").await, "Claimed", READER).await;
    sql("UPDATE mails SET due_at = 0").run(&server.store).await.unwrap();
    until(&server, ALL_SETTLED).await;

    let (_, last) = share(&admin, "Last", READER).await;
    assert_eq!([smtp.next().await.link(), smtp.next().await.link()], [page, last]);
}

#[test]
fn a_wrong_setting_is_named_without_its_password() {
    for server in [
        "mail.example.com",
        "https://a:hunter2@mail.example.com",
        "smtp://a:hunter2@mail.example.com?tls=no",
    ] {
        let problem =
            Mailer::new(server, "docs@example.com", Language::English, home()).unwrap_err();
        assert!(!problem.contains("hunter2"), "{problem}");
    }
}
