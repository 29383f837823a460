//! `farpoint replay`, `farpoint inspect` and `farpoint diff`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;
use farpoint::harness::{Attrition, summary, summary_text};
use farpoint::save::{self, Recording, Replay, Stored};
use farpoint::{Span, Tick};
use serde_json::json;

use crate::failure::Failure;
use crate::input::{self, about_file};
use crate::output::{self, Output};
use crate::progress::{Bar, speed};
use crate::setup::Compute;
use crate::sources::Packs;

/// Work between updates of the progress bar.
const SLICE: u64 = 4_000_000;

#[derive(Args)]
pub struct ReplayOptions {
    /// A recording, as `run --record` makes
    file: PathBuf,
    /// Start this long after the scenario's start, from the nearest keyframe
    #[arg(long, value_name = "DURATION")]
    from: Option<Span>,
    /// Stop this long after the scenario's start
    #[arg(long, value_name = "DURATION")]
    until: Option<Span>,
    #[command(flatten)]
    packs: Packs,
    #[command(flatten)]
    compute: Compute,
}

pub fn replay(options: &ReplayOptions, output: Output) -> Result<(), Failure> {
    let recording = input::read_stored(&options.file, Recording::from_bytes)?;
    let failed = |error: save::Error| about_file(&options.file, error.into());
    let mut replay =
        Replay::with_library(&recording, Attrition::ruleset(), &options.packs.library()?)
            .map_err(failed)?;
    replay.set_settings(options.compute.settings());
    if let Some(from) = options.from {
        replay.seek(Tick::ZERO + from).map_err(failed)?;
    }

    let (from, until) =
        (replay.world().tick(), options.until.map_or(recording.end(), |span| Tick::ZERO + span));
    let (began, mut bar) = (Instant::now(), Bar::default());
    while !replay.run_within(until, SLICE).map_err(failed)? {
        bar.show(from, replay.world().tick(), until);
    }
    drop(bar);
    let speed = speed(replay.world(), from, began.elapsed());

    let events = replay.take_events();
    let verdict = match replay.is_comparable() {
        true => format!("{} hashes match the recording", replay.hashes_checked()),
        false => {
            "no hash is comparable, since another version made it; its keyframes were used".into()
        }
    };
    if !output.json {
        let text = summary_text(replay.world(), &events);
        let text = format_args!("{}\n{speed}\ncheck  {verdict}", text.trim_end());
        return output.print_either(&text, &());
    }
    let mut data = json!(summary(replay.world(), &events));
    data["comparable"] = replay.is_comparable().into();
    data["hashes_checked"] = replay.hashes_checked().into();
    output.print_either(&"", &data)
}

pub fn inspect(file: &Path, output: Output) -> Result<(), Failure> {
    let stored = input::read_stored(file, Stored::from_bytes)?;
    match output.json {
        true => output.print_either(&"", &stored),
        false => output::write(|out| {
            serde_json::to_writer_pretty(&mut *out, &stored).map(|()| writeln!(out))?
        }),
    }
}

/// Fails, with no message, if there is a difference.
pub fn diff(a: &Path, b: &Path, packs: &Packs, output: Output) -> Result<ExitCode, Failure> {
    let (a, b) =
        (input::read_stored(a, Stored::from_bytes)?, input::read_stored(b, Stored::from_bytes)?);
    let difference = save::diff_with(&a, &b, Attrition::ruleset(), &packs.library()?)?;
    let text = difference
        .as_ref()
        .map_or("no difference".into(), |found| format!("first difference: {found}"));
    let mut data = difference.as_ref().map_or(json!({}), |found| json!(found));
    data["same"] = difference.is_none().into();
    output.print_either(&text, &data)?;
    Ok(if difference.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
