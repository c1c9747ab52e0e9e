//! One installation: its data, and the commands that work on it.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::http::{Client, Request, visitor};
use crate::serving::{PASSWORD, Serving};
use crate::support::{Finished, Folder, finish, tp};

pub const EMAIL: &str = "owner@example.com";

pub struct Site {
    pub folder: Folder,
    database: String,
}

impl Site {
    pub fn on_sqlite() -> Self {
        Self::on("")
    }

    pub fn on(database: &str) -> Self {
        Self { folder: Folder::with(&[]), database: database.into() }
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = tp();
        command.current_dir(self.folder.path()).args(arguments.split_whitespace());
        command.env("TP_DATA", self.data()).env("TP_DATABASE", &self.database);
        command.envs([("TP_LISTEN", "127.0.0.1:0"), ("TP_RATE_LIMIT", "0"), ("TP_LOG", "off")]);
        command
    }

    pub fn admin(&self, arguments: &str) -> Finished {
        finish(&mut self.command(&format!("admin {arguments}")), PASSWORD)
    }

    #[track_caller]
    pub fn admin_succeeds(&self, arguments: &str) -> Finished {
        let finished = self.admin(arguments);
        assert_eq!(finished.code, Some(0), "{}", finished.stderr);
        finished
    }

    /// Makes an account and returns an API key for it.
    pub fn account(&self, email: &str) -> String {
        self.admin_succeeds(&format!("add-user {email}"));
        self.admin_succeeds(&format!("add-key {email}")).stdout.trim().into()
    }

    pub fn serve(&self, flags: &str) -> (Serving, Client) {
        start(&mut self.command(&format!("serve {flags}")))
    }
}

pub fn start(command: &mut Command) -> (Serving, Client) {
    let serving = Serving::of(command);
    let visitor = visitor(&serving.address);
    (serving, visitor)
}

pub fn sign_in(visitor: &Client, password: &str) -> Request {
    visitor.post("/sign-in").form(&[("email", EMAIL), ("password", password)])
}

/// The `Cookie` header of a browser that has signed in.
pub async fn cookie(visitor: &Client) -> String {
    let answer = sign_in(visitor, PASSWORD).await;
    answer.expect(303).header("set-cookie").split(';').next().unwrap().into()
}

/// Asks the server to stop, as a service manager does.
pub fn terminate(serving: &Serving) {
    let kill = format!("kill -TERM {}", serving.process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub async fn until(mut condition: impl AsyncFnMut() -> bool) {
    let waiting = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(Duration::from_mins(3), waiting).await.expect("it never happened");
}
