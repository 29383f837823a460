//! `farpoint import stars`.

use std::path::{Path, PathBuf};

use clap::Args;
use farpoint::galaxy::import::{Format, Import, ImportError, Summary};
use farpoint::galaxy::{Catalogue, limits};
use farpoint::harness::Error;
use farpoint::math::units::{LIGHT_YEAR, LightYears};
use serde_json::json;

use crate::failure::Failure;
use crate::input;
use crate::output::{self, Output};

/// The most bytes of a bad line to show.
const SHOWN: usize = 600;

#[derive(Args)]
pub struct Options {
    /// CSV files of HYG, Hipparcos or SSCore, which are joined into one catalogue
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The pack to write, such as packs/hyg.stars [default: only report]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to call the catalogue [default: as the pack's file is called]
    #[arg(long)]
    name: Option<String>,
    /// Generate nothing within so many light-years of Sol [default: estimated]
    #[arg(long, value_name = "LIGHT_YEARS")]
    complete_within: Option<f64>,
    /// Generate nothing that is this bright from Sol, or brighter [default: estimated]
    #[arg(long, value_name = "MAGNITUDE")]
    complete_to: Option<f64>,
    /// Whose data it is, and on what terms [default: the usual for its format]
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
}

pub fn main(options: &Options, output: Output) -> Result<(), Failure> {
    if let Some(path) = &options.output {
        let destination = Some(output::destination(path)?);
        if options.files.iter().any(|file| file.canonicalize().ok() == destination) {
            return Err(Failure::new(format!("{} is a file to read", path.display())));
        }
    }
    let mut import = start(options);
    let mut formats = Vec::new();
    for path in &options.files {
        let text = input::read_text(path, limits::FILE_BYTES)?;
        formats.push(import.read(&text).map_err(|error| at_its_line(&error, path, &text))?);
    }
    let (catalogue, summary) = import.finish().map_err(|error| advised(&error.message, &error))?;
    if let Some(path) = &options.output {
        output::write_file(path, &catalogue.to_pack())?;
    }
    let report = Report { formats, catalogue, summary, pack: options.output.as_deref() };
    output.print_either(&report.words(), &report.data())
}

fn start(options: &Options) -> Import {
    let stem =
        options.output.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
    let mut import = Import::new(options.name.as_deref().or(stem.as_deref()).unwrap_or("imported"));
    if let Some(credit) = &options.credit {
        import = import.credit(credit);
    }
    if let Some(light_years) = options.complete_within {
        import = import.complete_within(light_years * LIGHT_YEAR);
    }
    options.complete_to.into_iter().fold(import, Import::complete_to)
}

fn advised(message: &str, error: &ImportError) -> Error {
    error.help.into_iter().fold(Error::new(message), Error::with_help)
}

fn at_its_line(error: &ImportError, path: &Path, text: &str) -> Failure {
    let name = input::name(path);
    let Some(number) = error.line else {
        return advised(&format!("{name}: {}", error.message), error).into();
    };
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let line = &line[..line.floor_char_boundary(SHOWN)];
    let cell =
        error.cell.as_deref().filter(|cell| !cell.is_empty() && line.matches(cell).count() == 1);
    let span = cell.and_then(|cell| line.find(cell).map(|at| at..at + cell.len()));
    Failure::in_text(
        span.into_iter().fold(advised(&error.message, error), Error::at),
        &name,
        line,
        number,
    )
}

struct Report<'a> {
    formats: Vec<Format>,
    catalogue: Catalogue,
    summary: Summary,
    pack: Option<&'a Path>,
}

impl Report<'_> {
    fn formats(&self) -> Vec<String> {
        self.formats.iter().map(Format::to_string).collect()
    }

    fn words(&self) -> String {
        let Self { catalogue, summary, pack, .. } = self;
        let coverage = catalogue.coverage();
        let radius = LightYears::from_metres(coverage.radius);
        let rows = [
            ("name", catalogue.name().into()),
            ("rows", format!("{} of {}", summary.rows, self.formats().join(", "))),
            (
                "joined",
                format!(
                    "{} (companions, repeats, and stars of the built-in table)",
                    summary.joined
                ),
            ),
            (
                "left out",
                format!(
                    "{} with no usable distance, {} nearer than Proxima",
                    summary.unplaced, summary.too_near
                ),
            ),
            ("systems", format!("{}, with Sol and the built-in table", catalogue.stubs().len())),
            ("complete", format!("within {radius:.1}, and to magnitude {}", coverage.magnitude)),
            ("credit", catalogue.credit().into()),
            ("digest", format!("{:016x}", catalogue.digest())),
            (
                "pack",
                pack.map_or("not written; -o FILE.stars writes it".into(), |path| {
                    path.display().to_string()
                }),
            ),
        ];
        rows.map(|(label, value)| format!("{label:10}{value}")).join("\n")
    }

    fn data(&self) -> serde_json::Value {
        let Self { catalogue, summary, pack, .. } = self;
        json!({
            "name": catalogue.name(),
            "formats": self.formats(),
            "rows": summary.rows,
            "joined": summary.joined,
            "unplaced": summary.unplaced,
            "too_near": summary.too_near,
            "systems": catalogue.stubs().len(),
            "complete_within": catalogue.coverage().radius,
            "complete_to": catalogue.coverage().magnitude,
            "credit": catalogue.credit(),
            "digest": format!("{:016x}", catalogue.digest()),
            "pack": pack.map(|path| path.display().to_string()),
        })
    }
}
