//! Which server to talk to, and the key saved for it.

use std::collections::BTreeMap;
use std::io::{ErrorKind, IsTerminal as _, Write as _};
use std::path::PathBuf;

use anyhow::{Context as _, bail};
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::output::{Output, text};
use super::{Api, Server};
use crate::WrongUsage;

const DEFAULT_HOST: &str = "http://127.0.0.1:8080";

#[derive(clap::Args)]
pub struct Args {
    /// The key. Without it, the page that makes one opens and you paste it
    #[arg(value_name = "KEY")]
    given: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Logins {
    /// The server of the last login.
    host: Option<String>,
    /// By origin.
    keys: BTreeMap<String, String>,
}

impl Logins {
    fn folder() -> anyhow::Result<PathBuf> {
        Ok(dirs::config_dir().context("this user has no configuration folder")?.join("textport"))
    }

    fn load() -> anyhow::Result<Self> {
        let file = Self::folder()?.join("logins.json");
        let read = match std::fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            other => other.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        read.with_context(|| format!("cannot read {}", file.display()))
    }

    fn save(&self) -> anyhow::Result<()> {
        let folder = Self::folder()?;
        let mut folders = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&folder)?;
        // A temporary file is private from its first byte.
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        draft.write_all(&serde_json::to_vec_pretty(self)?)?;
        draft.persist(folder.join("logins.json"))?;
        Ok(())
    }

    fn host(&self, server: &Server) -> anyhow::Result<Url> {
        let given = server.host.as_deref().filter(|host| !host.is_empty());
        let typed = given.or(self.host.as_deref()).unwrap_or(DEFAULT_HOST);
        let url = tp_fetch::typed_address(typed);
        let wrong =
            || WrongUsage(format!("{typed} is not an address such as https://docs.example.com"));
        Ok(Url::parse(&origin(&url.ok_or_else(wrong)?))?)
    }
}

fn origin(host: &Url) -> String {
    host.origin().ascii_serialization()
}

fn given_key(server: &Server) -> Option<String> {
    server.key.as_deref().map(str::trim).filter(|key| !key.is_empty()).map(String::from)
}

pub fn api(server: &Server) -> anyhow::Result<Api> {
    let mut logins = Logins::load()?;
    let host = logins.host(server)?;
    let Some(key) = given_key(server).or_else(|| logins.keys.remove(&origin(&host))) else {
        bail!("no key is saved for {}; run `tp login`, or set TP_API_KEY", origin(&host));
    };
    Api::new(host, key)
}

pub async fn login(args: Args, server: Server) -> anyhow::Result<()> {
    let mut logins = Logins::load()?;
    let host = logins.host(&server)?;
    let key = match args.given.or_else(|| given_key(&server)) {
        Some(key) => key,
        None => ask_for_key(&host)?,
    };
    let key = key.trim().to_owned();
    let api = Api::new(host, key.clone())?;
    let usage = api.json(api.get(&["usage"])).await.context("the key was not saved")?;
    logins.keys.insert(api.origin(), key);
    logins.host = Some(api.origin());
    logins.save()?;
    Output { json: server.json }
        .one(&json!({ "host": api.origin(), "email": usage["email"] }), |who| {
            format!("Signed in to {} as {}.", text(&who["host"]), text(&who["email"]))
        })
}

fn ask_for_key(host: &Url) -> anyhow::Result<String> {
    let page = host.join("/account/keys")?;
    eprintln!("Make a key at {page} and paste it here.");
    if std::io::stdin().is_terminal() {
        let _the_address_is_printed = open::that_detached(page.as_str());
        return Ok(rpassword::prompt_password("Key: ")?);
    }
    std::io::stdin().lines().next().context("no key came on standard input")?.map_err(Into::into)
}

pub fn logout(server: &Server) -> anyhow::Result<()> {
    let mut logins = Logins::load()?;
    let host = origin(&logins.host(server)?);
    logins.keys.remove(&host).with_context(|| format!("no key is saved for {host}"))?;
    logins.host.take_if(|last| *last == host);
    logins.save()?;
    Output { json: server.json }.one(&json!({ "host": host }), |_| {
        format!("Forgot the key for {host}. It works until you revoke it on the account page.")
    })
}
