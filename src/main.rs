//! The `tp` command: parse, call, print.

mod admin;
mod backup;
mod capacity;
mod client;
mod convert;
mod database;
mod doctor;
mod logging;
mod mcp;
mod memory;
mod serve;
mod sign_in;
mod typesetter;
mod worker;

use std::process::ExitCode;

use clap::{CommandFactory as _, Parser, Subcommand};

use self::convert::report::say;
use self::memory::{Pages, use_pages};

/// Any document to Markdown and back, with a searchable library, share links and an MCP connector.
#[derive(Parser)]
#[command(name = "tp", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Convert files, folders, addresses or standard input
    Convert(convert::Args),
    /// Serve the web app, the REST API and the MCP connector
    Serve(serve::Args),
    /// Serve the assistant's tools on standard input and output
    Mcp(mcp::Args),
    /// Manage accounts, keys and backups
    Admin(admin::Args),
    #[command(flatten)]
    Client(client::Command),
    /// Check that an assistant can connect to a server, and name the fix if it cannot
    Doctor(doctor::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Worker(worker::Args),
}

/// The command line asks for something that cannot be. It ends the program with status 2, as clap's errors do.
#[derive(Debug)]
struct WrongUsage(String);

impl std::fmt::Display for WrongUsage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongUsage {}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let _nowhere_to_say_it = say(&format!("tp: {error:#}"));
        ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
    })
}

fn run(command: Option<Command>) -> anyhow::Result<ExitCode> {
    match command {
        Some(Command::Serve(_) | Command::Mcp(_)) => use_pages(Pages::Small),
        Some(Command::Worker(_)) => use_pages(Pages::Huge),
        _ => {}
    }
    match command {
        None => Cli::command().print_help()?,
        Some(Command::Convert(args)) => return convert::run(args),
        Some(Command::Serve(args)) => runtime()?.block_on(serve::run(args))?,
        Some(Command::Mcp(args)) => runtime()?.block_on(mcp::run(args))?,
        Some(Command::Admin(args)) => runtime()?.block_on(admin::run(args))?,
        Some(Command::Client(command)) => return runtime()?.block_on(client::run(command)),
        Some(Command::Doctor(args)) => return runtime()?.block_on(doctor::run(args)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tp", &mut script);
            std::io::Write::write_all(&mut std::io::stdout(), &script)?;
        }
        Some(Command::Worker(args)) => worker::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// For the commands that wait on a network or a database. The others start no runtime.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().enable_all().build()
}
