//! The `farpoint` command.

mod check;
#[cfg(feature = "cluster")]
mod cluster;
mod console;
mod drawing;
mod failure;
mod import;
mod input;
mod locate;
mod lookup;
mod map;
mod output;
mod probe;
mod progress;
mod propagate;
mod remote;
mod run;
mod serve;
mod setup;
mod shot;
mod sources;
mod step;
mod stored;
mod table;
mod view;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use farpoint_server::ymir;

use crate::output::Output;

/// A deterministic engine for space games: the same commands give the same world at any warp.
#[derive(Parser)]
#[command(name = "farpoint", version, after_help = "Start with: farpoint run moonshot")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scenario as fast as possible
    Run {
        /// A TOML file, or a built-in name: moonshot, skirmish, hop, outpost or orbit
        scenario: PathBuf,
        #[command(flatten)]
        options: run::Options,
    },
    /// Go on from a save, with the commands that were still to come
    Resume {
        /// A save, as `run --save` makes
        #[arg(id = "saved", value_name = "SAVE")]
        save: PathBuf,
        #[command(flatten)]
        options: run::Options,
    },
    /// Run a recording again, and check its hashes
    Replay(stored::ReplayOptions),
    /// Print a save or a recording as JSON
    Inspect {
        /// A save or a recording
        file: PathBuf,
    },
    /// Name the first tick, entity and field in which two saves or recordings differ
    #[command(after_help = "The exit status is 0 if they are the same, and otherwise 1.")]
    Diff {
        /// A save or a recording
        a: PathBuf,
        /// Another, of either kind
        b: PathBuf,
        #[command(flatten)]
        packs: sources::Packs,
    },
    /// Drive a world with verbs, at a prompt or from a script on standard input
    Console(console::Options),
    /// Fly, plan burns and tour the galaxy, in a window
    View(view::Options),
    /// Draw a picture of a body, a craft or the galaxy, with no window
    Shot(Box<shot::Options>),
    /// Serve worlds over HTTP and WebSocket
    Serve(Box<serve::Options>),
    /// Look at a cluster of servers, or move a world to or from one
    #[cfg(feature = "cluster")]
    #[command(subcommand)]
    Cluster(Box<cluster::Command>),
    /// Compare what a client drew with a recording, and name the first place where they part
    Probe(probe::Options),
    /// Give a body's position and velocity on a date
    Where(locate::Options),
    /// List the bodies and stars near a body
    Targets(lookup::Targets),
    /// Find stars and bodies by name
    Search(lookup::Search),
    /// Show what is known of a star or a body
    Dossier(lookup::Page),
    /// Draw a map of a system, of the stars nearby, or of a body's ground
    Map(map::Options),
    /// Move the states in a CSV file along their two-body orbits
    Propagate(propagate::Options),
    /// Step discs in the plane once, in Ymir's JSON
    Step(step::Options),
    /// Ymir's verb: step a sample world
    #[command(hide = true)]
    StepSample,
    /// Ymir's verb: step a sample world, and store it
    #[command(hide = true)]
    SaveSample {
        /// The store
        #[arg(long, default_value = ".ymir/worlds.cc")]
        path: PathBuf,
    },
    /// Ymir's verb: print the provider advertisement
    #[command(hide = true)]
    Provider,
    /// Ymir's verb: print the operator state
    #[command(hide = true)]
    OperatorState,
    /// Make a pack from published data
    #[command(subcommand)]
    Import(import::Import),
    /// Measure the engine's claims on this machine
    Check,
    /// Print the script that completes these commands in a shell
    #[command(after_help = "Example: source <(farpoint completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    if std::env::args_os().len() == 1 {
        return Cli::command().print_help().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    let outcome = match cli.command {
        Command::Run { scenario, options } => run::run(&scenario, &options, output),
        Command::Resume { save, options } => run::resume(&save, &options, output),
        Command::Replay(options) => stored::replay(&options, output),
        Command::Inspect { file } => stored::inspect(&file, output),
        Command::Diff { a, b, packs } => {
            return stored::diff(&a, &b, &packs, output).unwrap_or_else(|failure| failure.report());
        }
        Command::Console(options) => console::main(options, output),
        Command::View(options) => view::main(options, output),
        Command::Shot(options) => shot::main(&options, output),
        Command::Serve(options) => serve::main(*options, output),
        #[cfg(feature = "cluster")]
        Command::Cluster(command) => {
            return cluster::main(*command, output).unwrap_or_else(|failure| failure.report());
        }
        Command::Probe(options) => {
            return probe::main(&options, output).unwrap_or_else(|failure| failure.report());
        }
        Command::StepSample => step::sample(None),
        Command::SaveSample { path } => step::sample(Some(&path)),
        Command::Provider => output::write(|out| writeln!(out, "{}", ymir::provider())),
        Command::OperatorState => output::write(|out| writeln!(out, "{}", ymir::operator_state())),
        Command::Where(options) => locate::main(options, output),
        Command::Targets(options) => lookup::targets(options, output),
        Command::Search(options) => lookup::search(options, output),
        Command::Dossier(options) => lookup::dossier(options, output),
        Command::Map(options) => map::main(options, output),
        Command::Propagate(options) => propagate::main(options, output),
        Command::Step(options) => step::main(options, output),
        Command::Import(import) => import::main(import, output),
        Command::Check => check::main(output),
        Command::Completions { shell } => {
            // The generator panics if its output is closed.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "farpoint", &mut script);
            output::write(|out| out.write_all(&script))
        }
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
