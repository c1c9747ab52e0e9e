//! A mail server that keeps what it gets, or refuses when told to.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use mail_parser::MessageParser;
use tokio::io::{AsyncBufReadExt as _, AsyncWriteExt as _, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tp_server::{Language, Mailer};

#[derive(Debug)]
pub struct Mail {
    pub recipients: Vec<String>,
    pub subject: String,
    pub text: String,
    pub raw: String,
}

impl Mail {
    /// The path of the link that stands on a line of its own.
    pub fn link(&self) -> &str {
        self.text.lines().find_map(|line| line.strip_prefix(super::HOME)).unwrap()
    }
}

pub struct MockSmtp {
    address: String,
    /// The answer to a recipient.
    pub status: Arc<AtomicU16>,
    arrivals: mpsc::UnboundedReceiver<Mail>,
}

impl MockSmtp {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("smtp://{}", listener.local_addr().unwrap());
        let (status, (sender, arrivals)) =
            (Arc::new(AtomicU16::new(250)), mpsc::unbounded_channel());
        let answer = status.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let _hung_up = talk(stream, answer.load(Ordering::SeqCst), &sender).await;
            }
        });
        Self { address, status, arrivals }
    }

    pub fn mailer(&self) -> Option<Mailer> {
        Some(
            Mailer::new(&self.address, "docs@example.com", Language::English, super::home())
                .unwrap(),
        )
    }

    pub async fn next(&mut self) -> Mail {
        tokio::time::timeout(Duration::from_secs(60), self.arrivals.recv()).await.unwrap().unwrap()
    }
}

async fn talk(
    stream: TcpStream,
    status: u16,
    sender: &mpsc::UnboundedSender<Mail>,
) -> std::io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let (mut lines, mut recipients) = (BufReader::new(reader).lines(), Vec::new());
    writer.write_all(b"220 mock\r\n").await?;
    while let Some(line) = lines.next_line().await? {
        let mut answer = 250;
        if let Some(recipient) = line.strip_prefix("RCPT TO:") {
            recipients.push(recipient.trim_matches(['<', '>']).to_owned());
            answer = status;
        } else if line == "DATA" {
            writer.write_all(b"354 go on\r\n").await?;
            let mut raw = String::new();
            while let Some(line) = lines.next_line().await?.filter(|line| line != ".") {
                raw.extend([&line, "\r\n"]);
            }
            let parsed = MessageParser::default().parse(&raw).unwrap();
            let (subject, text) =
                (parsed.subject().unwrap().into(), parsed.body_text(0).unwrap().into());
            sender
                .send(Mail { recipients: recipients.clone(), subject, text, raw: raw.clone() })
                .unwrap();
        }
        writer.write_all(format!("{answer} mock\r\n").as_bytes()).await?;
    }
    Ok(())
}
