//! The options that `shot` and `view` share.

use clap::{Args, ValueEnum};
use farpoint_render::{Options, Producer};

/// Pixels along a side, and in all.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 7680 * 4320;

#[derive(Args)]
#[command(next_help_heading = "Terrain (none of these changes the world)")]
pub struct Drawing {
    /// What makes heightfields [default: gpu, or cpu where drawing is in software]
    #[arg(long, value_enum, ignore_case = true)]
    producer: Option<Maker>,
    /// The most pixels that a cell of terrain may cover, from 1 to 64. Less is finer and slower
    /// [default: 2 in a shot, 4 in the viewer]
    #[arg(long, value_name = "PIXELS", value_parser = parse_detail)]
    detail: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Maker {
    Cpu,
    Gpu,
}

impl Drawing {
    /// `detail` stands unless another was asked for.
    pub fn options(&self, detail: f64) -> Options {
        let mut options = Options::default();
        options.cell_pixels = self.detail.unwrap_or(detail);
        options.workers = std::thread::available_parallelism().map_or(1, usize::from);
        options.producer = match self.producer {
            Some(Maker::Cpu) => Producer::Cpu,
            Some(Maker::Gpu) => Producer::Gpu,
            None => Producer::Auto,
        };
        options
    }
}

pub fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) =
        sides.ok_or(format!("write one like 1920x1080, from 1 to {LONGEST_SIDE} each way"))?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err("a picture has at most as many pixels as 7680x4320".into());
    }
    Ok([width, height])
}

fn parse_detail(text: &str) -> Result<f64, &'static str> {
    let pixels = text.parse().ok().filter(|pixels| (1.0..=64.0).contains(pixels));
    pixels.ok_or("give a number from 1 to 64")
}
