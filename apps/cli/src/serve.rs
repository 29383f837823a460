//! `farpoint serve`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::Args;
use farpoint::Session;
use farpoint::harness::Error;
use farpoint_server::{Builder, Limits, Server};
use serde_json::json;
use tracing::Level;

use crate::failure::Failure;
use crate::output::{self, Output};
use crate::remote::Token;
use crate::setup::{self, Compute};
use crate::sources::Stock;

pub const DATA: &str = "farpoint-data";

#[derive(Args)]
#[command(after_help = "\
Examples:
  farpoint serve moonshot
  farpoint view --connect localhost
  curl localhost:8877/v1/worlds/default/verbs --json '{\"line\": \"inspect ship\"}'")]
pub struct Options {
    /// Makes a world of a TOML file, a built-in name or a save, unless the data already has one so named
    #[arg(value_name = "SCENARIO|SAVE")]
    first: Option<PathBuf>,
    /// That world's name
    #[arg(long, value_name = "NAME", default_value = "default", requires = "first")]
    world: String,
    /// The port, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = Server::PORT)]
    port: u16,
    /// The address to listen on. Any but loopback needs a token
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// The folder that worlds are kept in
    #[arg(long, value_name = "FOLDER", default_value = DATA)]
    #[cfg_attr(feature = "cluster", arg(conflicts_with = "cluster"))]
    data: PathBuf,
    #[command(flatten)]
    token: Token,
    /// A name that clients may reach it by, besides localhost and addresses. It can be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The origin of web pages that may call it, such as https://game.example. It can be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Changes a limit, as in worlds=8. It can be repeated
    #[arg(long = "limit", value_name = "NAME=N")]
    limits: Vec<String>,
    /// The least that is logged: error, warn, info, or debug for every request. --json logs JSON
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: Level,
    /// Print the OpenAPI document, and serve nothing
    #[arg(long)]
    openapi: bool,
    #[command(flatten)]
    stock: Stock,
    #[command(flatten)]
    compute: Compute,
    #[cfg(feature = "cluster")]
    #[command(flatten)]
    nats: crate::cluster::Nats,
}

impl Options {
    /// With where its data is, in words.
    fn builder(&self) -> Result<(Builder, String), Failure> {
        #[cfg(feature = "cluster")]
        if let Some(cluster) = self.nats.cluster()? {
            return Ok((Server::in_cluster(cluster), "the cluster".into()));
        }
        Ok((Server::builder(&self.data), self.data.display().to_string()))
    }
}

pub fn main(options: Options, output: Output) -> Result<(), Failure> {
    if options.openapi {
        return output::write(|out| writeln!(out, "{}", farpoint_server::openapi()));
    }
    let log = tracing_subscriber::fmt().with_max_level(options.log).with_target(false);
    let log = log.with_writer(std::io::stderr).log_internal_errors(false);
    if output.json {
        log.json().flatten_event(true).init()
    } else {
        log.init()
    }

    let (builder, place) = options.builder()?;
    let mut builder = builder
        .address((options.bind, options.port).into())
        .library(options.stock.library()?)
        .settings(options.compute.settings())
        .limits(limits(&options.limits)?);
    builder = options.token.read()?.into_iter().fold(builder, |builder, it| builder.token(it));
    builder = options.allow_host.iter().fold(builder, |builder, it| builder.allow_host(it));
    builder = options.allow_origin.iter().fold(builder, |builder, it| builder.allow_origin(it));
    if let Some(path) = &options.first {
        let session = setup::open_or_resume(path, &options.stock, Session::builder())?;
        builder = builder.world(&options.world, session.world().clone());
    }
    let mut printed = Ok(());
    let served = builder.run(|server| {
        let url = format!("http://{}", server.address());
        let text = format!("Serving {url}, with its data in {place}. Ctrl-C stops it.");
        printed =
            output.print_either(&text, &json!({ "url": url, "port": server.address().port() }));
        Ok(())
    });
    served.map_err(advised).and(printed)
}

fn limits(changes: &[String]) -> Result<Limits, Failure> {
    let mut limits = json!(Limits::default());
    for change in changes {
        let read = change.split_once('=').and_then(|(name, value)| {
            let value = value.trim().parse().ok().filter(|&value: &usize| value > 0)?;
            limits.get_mut(name.trim().replace('-', "_")).map(|limit| *limit = value.into())
        });
        if read.is_none() {
            let names =
                limits.as_object().into_iter().flat_map(|all| all.keys().map(String::as_str));
            return Err(Error::new(format!("{change:?} is not a limit and a whole number over 0"))
                .with_help(format!("the limits are {}", Vec::from_iter(names).join(", ")))
                .into());
        }
    }
    serde_json::from_value(limits).map_err(Failure::new)
}

fn advised(error: farpoint_server::Error) -> Failure {
    let help = match error {
        farpoint_server::Error::NeedsToken(_) | farpoint_server::Error::BadToken => {
            "set FARPOINT_TOKEN or give --token-file; `openssl rand -hex 24` makes a token"
        }
        farpoint_server::Error::Listen(..) => "choose another with --port or --bind",
        _ => return Failure::new(error),
    };
    Error::new(error).with_help(help).into()
}
