//! `farpoint probe`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use farpoint::Vec3;
use farpoint::harness::{Attrition, Error, Probe, Sighting, parse_length};
use farpoint::save::{Recording, Replay};
use serde::Deserialize;
use serde_json::json;

use crate::failure::Failure;
use crate::input;
use crate::output::Output;
use crate::sources::Packs;

const MAX_BYTES: usize = 1 << 30;

#[derive(Args)]
#[command(after_help = "\
Each line of the log is a position or a hit:
  {\"tick\": 64.5, \"entity\": \"ship\", \"position\": {\"x\": 1, \"y\": 2, \"z\": 3}, \"frame\": \"earth\"}
  {\"tick\": 70, \"entity\": \"ship\", \"kind\": \"contact\", \"other\": \"#12\"}

The exit status is 0 if they agree, and otherwise 1.")]
pub struct Options {
    /// What a client drew, as JSON lines, or - for standard input
    log: PathBuf,
    /// The recording of the same time
    recording: PathBuf,
    /// How far off a position may be
    #[arg(long, value_name = "LENGTH", default_value = "0.01")]
    tolerance: String,
    /// How many ticks early or late a hit may be
    #[arg(long, value_name = "TICKS", default_value_t = 1)]
    slack: u16,
    #[command(flatten)]
    packs: Packs,
}

#[derive(Deserialize)]
struct Line {
    tick: f64,
    entity: String,
    position: Option<Vec3>,
    frame: Option<String>,
    kind: Option<String>,
    other: Option<String>,
}

pub fn main(options: &Options, output: Output) -> Result<ExitCode, Failure> {
    let mut probe = Probe::default();
    (probe.tolerance, probe.slack) = (parse_length(&options.tolerance)?, options.slack.into());
    let (lines, sightings): (Vec<_>, Vec<_>) = read(&options.log)?.into_iter().unzip();
    let recording = input::read_stored(&options.recording, Recording::from_bytes)?;
    let replay = Replay::with_library(&recording, Attrition::ruleset(), &options.packs.library()?);
    let replay = replay.map_err(|error| input::in_file(&options.recording, error))?;
    let found =
        probe.run(replay, &sightings).map_err(|error| input::about_file(&options.log, error))?;

    let line = found.as_ref().and_then(|found| Some(lines[found.sighting?]));
    let text = match (&found, line) {
        (Some(found), Some(line)) => format!("They part at line {line}: {found}"),
        (Some(found), None) => format!("They part {found}"),
        (None, _) => format!("All {} sightings agree with the recording", sightings.len()),
    };
    let divergence = found.as_ref().map(|it| {
        json!({ "tick": it.tick, "entity": it.entity, "kind": it.kind, "detail": it.detail, "line": line })
    });
    let data =
        json!({ "same": found.is_none(), "sightings": sightings.len(), "divergence": divergence });
    output.print_either(&text, &data)?;
    Ok(if found.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each sighting with its line. Events of other kinds are passed over, so a client can log all it hears.
fn read(path: &Path) -> Result<Vec<(usize, Sighting)>, Failure> {
    let (text, mut sightings) = (input::read_text(path, MAX_BYTES)?, Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let fault = |why: &str| {
            let error = Error::new(format!("line {number}: {why}"));
            input::about_file(path, error.with_help("`farpoint probe --help` shows a log's lines"))
        };
        let read = serde_json::from_str(line)
            .map_err(|it| fault(&it.to_string().replace(" at line 1", ", at")))?;
        let Line { tick, entity, position, frame, kind, other } = read;
        match (kind.as_deref(), position) {
            (Some("contact"), _) => sightings.push((number, Sighting::hit(tick, entity, other))),
            (Some(_), _) => {}
            (None, Some(position)) => {
                sightings.push((number, Sighting::position(tick, entity, position, frame)))
            }
            (None, None) => return Err(fault("it has neither a position nor a kind")),
        }
    }
    if sightings.is_empty() {
        Err(input::in_file(path, "it has no position and no hit"))
    } else {
        Ok(sightings)
    }
}
