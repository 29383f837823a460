//! From the command line's words to a session.

use std::path::Path;

use clap::Args;
use farpoint::harness::SessionBuilder;
use farpoint::{Save, Scenario, Session, Settings};

use crate::failure::Failure;
use crate::input;
use crate::sources::Stock;

/// How to compute a world. None of these changes a result.
#[derive(Args)]
#[command(next_help_heading = "Speed (none of these changes a result)")]
pub struct Compute {
    /// Test every entity on every tick, instead of jumping between events
    #[arg(long)]
    no_jump: bool,
    /// Use no vector instructions
    #[arg(long)]
    no_simd: bool,
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Compute {
    pub fn settings(&self) -> Settings {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        Settings::default().jump(!self.no_jump).simd(!self.no_simd).threads(threads)
    }
}

/// Opens a scenario file or, if there is no such file, the built-in scenario of that name.
pub fn open(path: &Path, stock: &Stock, builder: SessionBuilder) -> Result<Session, Failure> {
    let name = input::name(path);
    let is_bare_word = !name.contains(['.', '/', '\\']) && path != "-";
    let text = if is_bare_word && !path.is_file() {
        Scenario::built_in(&name)
            .map_err(|error| {
                let names = Scenario::built_in_names().collect::<Vec<_>>().join(", ");
                error.with_help(format!("give a TOML file, or a built-in name: {names}"))
            })?
            .source()
            .into()
    } else {
        input::read_text(path, Scenario::MAX_BYTES)?
    };
    let library = stock.library()?;
    Scenario::parse_with(&text, &library)
        .and_then(|scenario| builder.library(library).open(&scenario))
        .map_err(|error| Failure::in_text(error, &name, &text, 1))
}

pub fn resume(path: &Path, stock: &Stock, builder: SessionBuilder) -> Result<Session, Failure> {
    builder
        .library(stock.library()?)
        .resume(input::read_stored(path, Save::from_bytes)?)
        .map_err(|error| input::about_file(path, error))
}

/// Opens a save, and anything else as a scenario.
pub fn open_or_resume(
    path: &Path,
    stock: &Stock,
    builder: SessionBuilder,
) -> Result<Session, Failure> {
    let is_named =
        |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_save = path.is_file()
        && !is_named("toml")
        && (is_named("save") || input::read_stored(path, Save::from_bytes).is_ok());
    if is_save { resume(path, stock, builder) } else { open(path, stock, builder) }
}
