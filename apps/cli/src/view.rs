//! `farpoint view`.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use farpoint::harness::{Error, SessionBuilder};
use farpoint::save::{FileStore, Stored};
use farpoint::{Date, Session, World};
use farpoint_render::viewer::Viewer;
use farpoint_render::window::Window;

use crate::drawing::{Drawing, parse_size};
use crate::failure::Failure;
use crate::input;
use crate::output::Output;
use crate::remote::Remote;
use crate::setup::{self, Compute};
use crate::sources::Stock;

#[derive(Args)]
pub struct Options {
    /// A TOML file, a built-in name (orbit, moonshot, hop, skirmish or outpost), a save or a recording
    #[arg(default_value = "orbit", value_name = "SCENARIO|SAVE|RECORDING")]
    scenario: PathBuf,
    /// A verb to carry out first, such as "mode map". It can be repeated
    #[arg(long = "do", value_name = "VERB")]
    verbs: Vec<String>,
    /// The folder of saves and recordings
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    saves: PathBuf,
    /// The window's size, in points
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// The share of the window's width and height at which the world is drawn. Panels stay sharp
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = parse_resolution)]
    resolution: f32,
    #[command(flatten)]
    remote: Remote,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    stock: Stock,
    #[command(flatten)]
    compute: Compute,
}

pub fn main(options: Options, output: Output) -> Result<(), Failure> {
    let builder = Session::builder()
        .settings(options.compute.settings())
        .store(FileStore::new(&options.saves));
    let mut viewer = Viewer::new(match options.remote.is_wanted() {
        true => options.remote.join(&options.stock, options.compute.settings(), builder)?,
        false => open(&options.scenario, &options.stock, builder)?,
    });
    for (index, line) in options.verbs.iter().enumerate() {
        viewer.execute(line).map_err(|error| Failure::in_text(error, "--do", line, index + 1))?;
    }
    viewer.set_resolution(options.resolution);
    let drawing = options.drawing.options(farpoint_render::Options::default().cell_pixels);
    let mut printed = Ok(());
    let shown =
        Window::new("Farpoint").size(options.size).options(drawing).run_with(viewer, |viewer| {
            printed = viewer
                .take_log()
                .iter()
                .filter(|_| output.json)
                .try_for_each(|it| output.print(it));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    shown.map_err(with_ways_round)?;
    printed
}

fn with_ways_round(error: Error) -> Error {
    let ways = "`farpoint shot earth -o earth.png` draws a picture with no window, \
                and `farpoint console` flies without one";
    let help = error.help().map_or(ways.into(), |help| format!("{help}; {ways}"));
    error.with_help(help)
}

fn parse_resolution(text: &str) -> Result<f32, String> {
    let share = text.parse().ok().filter(|share| (0.1..=1.0).contains(share));
    share.ok_or_else(|| "give a number from 0.1 to 1".into())
}

fn open(path: &Path, stock: &Stock, builder: SessionBuilder) -> Result<Session, Failure> {
    if !is_stored(path) {
        return setup::open(path, stock, builder);
    }
    let builder = builder.library(stock.library()?);
    let opened = match input::read_stored(path, Stored::from_bytes)? {
        Stored::Save(save) => builder.resume(save),
        Stored::Recording(recording) => {
            let mut session = builder.adopt(World::new(Date::J2000));
            session.play_back(&recording).map(|()| session)
        }
        _ => return Err(input::in_file(path, "it is neither a save nor a recording")),
    };
    opened.map_err(|error| input::about_file(path, error))
}

/// Whether a file is named as a save or a recording, or starts as one: with a short MessagePack array.
fn is_stored(path: &Path) -> bool {
    let mut first = [0];
    let mut peek = || std::fs::File::open(path)?.read_exact(&mut first);
    path.extension().is_some_and(|ending| ending == "save" || ending == "rec")
        || (path.is_file() && peek().is_ok() && first[0] >> 4 == 0x9)
}
