//! The options that reach a server.

use std::path::PathBuf;

use clap::Args;
use farpoint::harness::{Attrition, SessionBuilder};
use farpoint::{Session, Settings};

use crate::failure::Failure;
use crate::input;
use crate::sources::Stock;

const TOKEN_BYTES: usize = 4096;

#[derive(Args)]
pub struct Token {
    /// A file that holds the token. Without it, FARPOINT_TOKEN is used if it is set
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
}

impl Token {
    pub fn read(&self) -> Result<Option<String>, Failure> {
        let filed = self.token_file.as_ref().map(|path| input::read_text(path, TOKEN_BYTES));
        let set = || std::env::var("FARPOINT_TOKEN").ok().filter(|token| !token.is_empty());
        Ok(filed.transpose()?.or_else(set).map(|token| token.trim().into()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Online")]
pub struct Remote {
    /// Join a server's world, such as localhost:8877/default
    #[arg(long, value_name = "HOST[:PORT][/WORLD]", conflicts_with = "scenario")]
    connect: Option<String>,
    /// The craft to fly, and to follow from system to system [default: the player's first]
    #[arg(long, value_name = "ENTITY", requires = "connect")]
    follow: Option<String>,
    #[command(flatten)]
    token: Token,
}

impl Remote {
    pub fn is_wanted(&self) -> bool {
        self.connect.is_some()
    }

    pub fn join(
        &self,
        stock: &Stock,
        settings: Settings,
        builder: SessionBuilder,
    ) -> Result<Session, Failure> {
        let url = self.connect.as_deref().unwrap_or_default();
        let mut joining = farpoint_server::connect(url).map_err(Failure::new)?;
        joining = joining.rules(Attrition::ruleset()).library(stock.library()?).settings(settings);
        joining = self.token.read()?.into_iter().fold(joining, |joining, it| joining.token(it));
        joining = self.follow.iter().fold(joining, |joining, it| joining.follow(it.as_str()));
        let authority =
            joining.join().map_err(|error| Failure::new(format!("cannot join: {error}")))?;
        Ok(builder.join(authority))
    }
}
