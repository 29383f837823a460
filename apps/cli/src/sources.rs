//! The options that choose a universe.

use std::path::PathBuf;

use clap::Args;
use farpoint::Universe;
use farpoint::galaxy::Catalogue;
use farpoint::harness::Error;
use farpoint::universe::{Library, PackError};

use crate::failure::Failure;

/// For what names its own universe: a save or a recording.
#[derive(Args)]
#[command(next_help_heading = "Universe")]
pub struct Packs {
    /// A folder of packs: star catalogues, shapes and authored systems
    #[arg(long, value_name = "FOLDER")]
    packs: Option<PathBuf>,
}

/// For a scenario.
#[derive(Args)]
pub struct Stock {
    #[command(flatten)]
    packs: Packs,
    /// The real stars, unless a scenario names its own: nearby, hipparcos or a star pack's name
    #[arg(long, value_name = "NAME", help_heading = "Universe")]
    catalogue: Option<String>,
}

/// For a look-up, which has no scenario.
#[derive(Args)]
pub struct Sources {
    #[command(flatten)]
    pub stock: Stock,
    /// The seed of all that is generated
    #[arg(long, default_value = Universe::DEFAULT_SEED, help_heading = "Universe")]
    seed: String,
}

impl Packs {
    pub fn library(&self) -> Result<Library, Failure> {
        self.packs.iter().try_fold(Library::default(), Library::with_folder).map_err(in_pack)
    }
}

impl Stock {
    pub fn library(&self) -> Result<Library, Failure> {
        let library = self.packs.library()?;
        let chosen = self.catalogue.as_ref().map(|name| library.catalogue(name)).transpose()?;
        Ok(chosen.into_iter().fold(library, Library::with_catalogue))
    }
}

impl Sources {
    /// With no `--catalogue`, it has the largest that is built in.
    pub fn universe(&self) -> Result<Universe, Failure> {
        let builder = self.stock.library()?.builder().seed(&self.seed);
        let largest = self.stock.catalogue.is_none().then(Catalogue::largest);
        Ok(largest.into_iter().fold(builder, |builder, stars| builder.catalogue(stars)).build()?)
    }
}

fn in_pack(fault: PackError) -> Failure {
    let advised = |error: Error| fault.help().into_iter().fold(error, Error::with_help);
    match fault.excerpt() {
        Some((text, span)) => {
            Failure::in_text(advised(Error::new(fault.message()).at(span)), fault.file(), text, 1)
        }
        None => advised(Error::new(&fault)).into(),
    }
}
