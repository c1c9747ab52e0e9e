//! `tp admin`, for whoever can open the database. It works while the server runs.

use std::io::IsTerminal as _;

use tp_access::{Access, NewKey};

use crate::backup;
use crate::database::Database;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Accounts(AccountCommand),
    #[command(flatten)]
    Data(backup::Command),
}

#[derive(clap::Subcommand)]
enum AccountCommand {
    /// Create an account. The password comes from a prompt or standard input
    AddUser { email: String },
    /// Print a new API key
    AddKey {
        email: String,
        /// What the account page calls the key
        #[arg(long, default_value = "tp admin")]
        name: String,
        /// The key cannot save, share or delete
        #[arg(long)]
        read_only: bool,
        /// The key expires after so many days
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
        days: Option<u16>,
    },
    /// Replace an account's password, and sign its browsers out
    SetPassword { email: String },
    /// Forget which user of the OpenID provider an account belongs to
    Unlink { email: String },
    /// Stop all of an account's sign-ins, keys and connections from working
    Disable { email: String },
    /// Let a disabled account back in
    Enable { email: String },
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let store = args.database.open().await?;
    let outcome = match args.command {
        Command::Accounts(command) => apply(&Access::new(store.clone()), command).await,
        Command::Data(command) => backup::run(command, &store, &args.database).await,
    };
    store.close().await;
    outcome
}

async fn apply(access: &Access, command: AccountCommand) -> anyhow::Result<()> {
    match command {
        AccountCommand::AddUser { email } => {
            let account = access.add_account(&email, &read_password()?).await?;
            let kind = if account.admin { "administrator's account" } else { "account" };
            eprintln!("Created the {kind} {}.", account.email);
        }
        AccountCommand::AddKey { email, name, read_only, days } => {
            let key = access.add_key_for(&email, NewKey { name, read_only, days }).await?;
            println!("{}", key.as_str());
        }
        AccountCommand::SetPassword { email } => {
            access.set_password(&email, &read_password()?).await?
        }
        AccountCommand::Unlink { email } => access.unlink(&email).await?,
        AccountCommand::Disable { email } => access.set_disabled(&email, true).await?,
        AccountCommand::Enable { email } => access.set_disabled(&email, false).await?,
    }
    Ok(())
}

fn read_password() -> anyhow::Result<String> {
    if !std::io::stdin().is_terminal() {
        return Ok(std::io::stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let password = rpassword::prompt_password("Password: ")?;
    anyhow::ensure!(rpassword::prompt_password("Again: ")? == password, "the passwords differ");
    Ok(password)
}
