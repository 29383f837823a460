//! `farpoint run` and `farpoint resume`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use farpoint::harness::{Error, Plot, SessionBuilder, summary, summary_text};
use farpoint::{Session, Span, Tick};

use crate::failure::Failure;
use crate::input;
use crate::output::{self, Output};
use crate::progress::{Bar, speed};
use crate::setup::{self, Compute};
use crate::sources::Stock;

#[derive(Args)]
pub struct Options {
    /// Stop this long after the scenario's start, such as 90s, 15min, 2h, 4d or 3y
    #[arg(long, value_name = "DURATION", allow_hyphen_values = true)]
    until: Option<Span>,
    /// Save the world at the end, with the commands still to come
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the run, for `replay` and `diff`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the flight
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    stock: Stock,
    #[command(flatten)]
    compute: Compute,
}

impl Options {
    /// Refuses, before a long run, files that could not be written after it or would replace each other.
    fn builder(&self, scenario: Option<&Path>) -> Result<SessionBuilder, Failure> {
        let mut taken: Vec<_> =
            scenario.and_then(|path| path.canonicalize().ok()).into_iter().collect();
        for path in [&self.save, &self.record, &self.plot].into_iter().flatten() {
            let place = output::destination(path)?;
            if taken.contains(&place) && (place.is_file() || !place.exists()) {
                return Err(Failure::new(format!(
                    "{} is given for two different files",
                    path.display()
                )));
            }
            taken.push(place);
        }
        Ok(Session::builder().settings(self.compute.settings()).record(self.record.is_some()))
    }
}

pub fn run(scenario: &Path, options: &Options, output: Output) -> Result<(), Failure> {
    finish(
        setup::open(scenario, &options.stock, options.builder(Some(scenario))?)?,
        &input::name(scenario),
        options,
        output,
    )
}

pub fn resume(save: &Path, options: &Options, output: Output) -> Result<(), Failure> {
    finish(
        setup::resume(save, &options.stock, options.builder(None)?)?,
        &input::name(save),
        options,
        output,
    )
}

fn finish(
    mut session: Session,
    name: &str,
    options: &Options,
    output: Output,
) -> Result<(), Failure> {
    let from = session.world().tick();
    let until = match (options.until, session.planned_end()) {
        (Some(span), _) if Tick::ZERO + span < from => {
            let error =
                Error::new(format!("{name} is at {} already", Span::from_ticks(from.get())));
            return Err(error.with_help("--until counts from the scenario's start").into());
        }
        (Some(span), _) => Tick::ZERO + span,
        (None, Some(end)) => end.max(from),
        (None, None) => {
            let error = Error::new(format!("{name} has no duration"));
            return Err(error
                .with_help("pass --until 2h, or put duration = \"2h\" in the scenario")
                .into());
        }
    };
    if let Some(path) = &options.plot {
        output::write_file(path, Plot::new(session.world(), until)?.to_svg(name).as_bytes())?;
    }

    let mut bar = Bar::default();
    session.watch(move |progress| {
        bar.follow(progress);
        true
    });
    let began = Instant::now();
    let events = session.run_to(until);
    let speed = speed(session.world(), from, began.elapsed());

    if let Some(path) = &options.save {
        output::write_file(path, &session.save().to_bytes())?;
    }
    if let Some((path, recording)) = options.record.as_ref().zip(session.finish_recording()) {
        output::write_file(path, &recording.to_bytes())?;
    }
    match output.json {
        true => output.print_either(&"", &summary(session.world(), &events)),
        false => {
            let text = summary_text(session.world(), &events);
            output.print_either(&format_args!("{}\n{speed}", text.trim_end()), &())
        }
    }
}
