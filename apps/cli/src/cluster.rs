//! `farpoint cluster`, and the options that reach NATS.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use farpoint::harness::Error;
use farpoint_server::{Cluster, ClusterStatus};
use serde_json::json;

use crate::failure::Failure;
use crate::input;
use crate::output::Output;

const CREDENTIALS_BYTES: usize = 1 << 20;

#[derive(Args)]
#[command(next_help_heading = "Cluster")]
pub struct Nats {
    /// The NATS servers that keep the worlds, as nats://HOST:PORT or tls://HOST:PORT, with commas between
    #[arg(long, value_name = "URLS")]
    cluster: Option<String>,
    /// The cluster's name. Several can share one NATS
    #[arg(long, value_name = "NAME", default_value = Cluster::NAME, requires = "cluster")]
    cluster_name: String,
    /// For a new cluster: how many streams share its logs
    #[arg(long, value_name = "N", default_value_t = Cluster::SHARDS, requires = "cluster")]
    cluster_shards: usize,
    /// For a new cluster: how many copies NATS keeps [default: 3, or 1 on a lone NATS server]
    #[arg(long, value_name = "N", requires = "cluster")]
    cluster_replicas: Option<usize>,
    /// A .creds file, or one with an NKey seed, USER:PASSWORD or a token
    #[arg(long, value_name = "FILE", requires = "cluster")]
    nats_credentials: Option<PathBuf>,
    /// Insist on TLS, and trust this authority's PEM certificate
    #[arg(long, value_name = "FILE", requires = "cluster")]
    nats_ca: Option<PathBuf>,
    /// Insist on TLS, and show NATS this PEM certificate
    #[arg(long, value_name = "FILE", requires_all = ["cluster", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List a cluster's servers, worlds and streams
    #[command(after_help = "The exit status is 0 if it is healthy, and otherwise 1.")]
    Status(Nats),
    /// Move a world from a stopped server's folder to a cluster
    Import(Move),
    /// Move a world from a cluster to a stopped server's folder
    Export(Move),
}

#[derive(Args)]
#[command(
    after_help = "If it is cut short, the world is served from neither place. Run it again to finish."
)]
pub struct Move {
    /// The world
    #[arg(default_value = "default")]
    world: String,
    /// Its name once it is moved
    #[arg(long = "as", value_name = "NAME")]
    new_name: Option<String>,
    /// The folder that a lone server keeps its worlds in
    #[arg(long, value_name = "FOLDER", default_value = crate::serve::DATA)]
    data: PathBuf,
    #[command(flatten)]
    nats: Nats,
}

impl Nats {
    pub fn cluster(&self) -> Result<Option<Cluster>, Failure> {
        let Some(urls) = &self.cluster else { return Ok(None) };
        let mut cluster = Cluster::new(urls).name(&self.cluster_name).shards(self.cluster_shards);
        cluster = self.cluster_replicas.into_iter().fold(cluster, Cluster::replicas);
        if let Some(file) = &self.nats_credentials {
            cluster = cluster.credentials(input::read_text(file, CREDENTIALS_BYTES)?);
        }
        // The NATS client's own error for a missing file does not name it.
        for file in [&self.nats_ca, &self.nats_cert, &self.nats_key].into_iter().flatten() {
            input::read_bytes(file, CREDENTIALS_BYTES)?;
        }
        cluster = self.nats_ca.iter().fold(cluster, Cluster::certificate_authority);
        if let Some((certificate, key)) = self.nats_cert.as_ref().zip(self.nats_key.as_ref()) {
            cluster = cluster.client_certificate(certificate, key);
        }
        Ok(Some(cluster))
    }

    fn required(&self) -> Result<Cluster, Failure> {
        let help = "add --cluster nats://HOST:PORT";
        self.cluster()?.ok_or_else(|| Error::new("which cluster?").with_help(help).into())
    }
}

pub fn main(command: Command, output: Output) -> Result<ExitCode, Failure> {
    let (options, is_import) = match command {
        Command::Status(nats) => {
            let status = nats.required()?.status().map_err(Failure::new)?;
            let mut data = json!(status);
            data["healthy"] = json!(status.is_healthy());
            output.print_either(&describe(&status), &data)?;
            return Ok(if status.is_healthy() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
        Command::Import(options) => (options, true),
        Command::Export(options) => (options, false),
    };
    let Move { world, new_name, data, nats } = &options;
    let (cluster, name) = (nats.required()?, new_name.as_ref().unwrap_or(world));
    let (moved, place) = match is_import {
        true => (cluster.import(data, world, name), "the cluster".into()),
        false => (cluster.export(data, world, name), data.display().to_string()),
    };
    let partitions = moved.map_err(Failure::new)?;
    let text = format!("The world {name:?} is now in {place}. Partitions copied: {partitions}.");
    output.print_either(&text, &json!({ "world": name, "partitions": partitions }))?;
    Ok(ExitCode::SUCCESS)
}

fn describe(status: &ClusterStatus) -> String {
    let mut text =
        format!("{:<28}{:<24}{:<10}{:>10}\n", "node", "address", "version", "partitions");
    for node in &status.nodes {
        let (id, address, version, count) =
            (&node.id, &node.address, &node.version, node.partitions);
        let remark = if node.leaving { "  stopping" } else { "" };
        _ = writeln!(text, "{id:<28}{address:<24}{version:<10}{count:>10}{remark}");
    }
    _ = writeln!(text, "\n{:<28}{:>8}{:>10}{:>10}", "world", "running", "waiting", "resting");
    for world in &status.worlds {
        let (name, remark) = (&world.name, if world.moving { "  being moved" } else { "" });
        _ = writeln!(
            text,
            "{name:<28}{:>8}{:>10}{:>10}{remark}",
            world.running, world.waiting, world.resting
        );
    }
    _ = writeln!(text, "\n{:<28}{:>8}{:>10}{:>10}  leader", "stream", "copies", "messages", "kB");
    for stream in &status.streams {
        let (name, leader) = (&stream.name, stream.leader.as_deref().unwrap_or("-"));
        let copies = format!("{} of {}", stream.current, stream.replicas);
        _ = writeln!(
            text,
            "{name:<28}{copies:>8}{:>10}{:>10}  {leader}",
            stream.messages,
            stream.bytes / 1000
        );
    }
    text + if status.is_healthy() {
        "\nHealthy."
    } else {
        "\nNot healthy: a partition has no server, or a stream lacks a copy."
    }
}
