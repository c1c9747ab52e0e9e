//! The commands that work on a server's library through REST.

mod api;
mod documents;
mod folders;
mod login;
mod output;
mod pull;
mod push;
mod share;
mod trash;
mod upload;

use std::process::ExitCode;

use api::Api;
use output::Output;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Save an API key for a server
    Login(With<login::Args>),
    /// Forget the key saved for a server
    Logout(With<Nothing>),
    /// Save files of any format, and whole exports, in the library
    Push(With<push::Args>),
    /// Download a document in any format, or a folder as a zip
    Pull(With<pull::Args>),
    /// List documents, newest first
    List(With<documents::List>),
    /// Search names and text
    Search(With<documents::Search>),
    /// List the documents that --replaces connects to this one
    Versions(With<documents::One>),
    /// List a document's earlier texts
    Revisions(With<documents::One>),
    /// Show how much the account holds
    Usage(With<Nothing>),
    /// Move documents to the trash
    Rm(With<trash::Ids>),
    /// List the trash, or empty it
    Trash(With<trash::Args>),
    /// Bring documents back from the trash
    Restore(With<trash::Ids>),
    /// Show the folders as a tree
    Folders(With<folders::Show>),
    /// Make folders, with any that are missing above them
    Mkdir(With<folders::Make>),
    /// Move documents and folders into a folder
    Mv(With<folders::Move>),
    /// Delete folders; what they hold moves up one level
    Rmdir(With<folders::Remove>),
    /// Share a document, or make it private
    Share(With<share::Document>),
    /// Share a folder and all below it, or make it private
    ShareFolder(With<share::Folder>),
    /// List what the account shares, or what others share with it
    Shared(With<share::List>),
}

// A command's own arguments, and those that all share. As a doc comment, this would be every command's help.
#[derive(clap::Args)]
pub struct With<T: clap::Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    server: Server,
}

#[derive(clap::Args)]
pub struct Nothing {}

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
struct Server {
    /// The server's address [default: that of the last login, or http://127.0.0.1:8080]
    #[arg(long, env = "TP_HOST", value_name = "URL")]
    host: Option<String>,
    /// An API key, instead of the saved one
    #[arg(long, env = "TP_API_KEY", value_name = "KEY", hide_env_values = true)]
    key: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl<T: clap::Args> With<T> {
    async fn run<R>(
        self,
        work: impl AsyncFnOnce(T, &Api, Output) -> anyhow::Result<R>,
    ) -> anyhow::Result<R> {
        work(self.args, &login::api(&self.server)?, Output { json: self.server.json }).await
    }
}

pub async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Login(with) => login::login(with.args, with.server).await?,
        Command::Logout(with) => login::logout(&with.server)?,
        Command::Push(with) => return with.run(push::run).await,
        Command::Pull(with) => with.run(pull::run).await?,
        Command::List(with) => with.run(documents::list).await?,
        Command::Search(with) => with.run(documents::search).await?,
        Command::Versions(with) => with.run(documents::versions).await?,
        Command::Revisions(with) => with.run(documents::revisions).await?,
        Command::Usage(with) => with.run(documents::usage).await?,
        Command::Rm(with) => return with.run(trash::remove).await,
        Command::Trash(with) => return with.run(trash::run).await,
        Command::Restore(with) => return with.run(trash::restore).await,
        Command::Folders(with) => with.run(folders::show).await?,
        Command::Mkdir(with) => with.run(folders::make).await?,
        Command::Mv(with) => with.run(folders::move_into).await?,
        Command::Rmdir(with) => with.run(folders::remove).await?,
        Command::Share(with) => with.run(share::document).await?,
        Command::ShareFolder(with) => with.run(share::folder).await?,
        Command::Shared(with) => with.run(share::list).await?,
    }
    Ok(ExitCode::SUCCESS)
}
