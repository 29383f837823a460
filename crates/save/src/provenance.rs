//! The names of all that decides results, besides the state itself.

use farpoint_math::portable::fingerprint;
use farpoint_sim::SIMULATION_VERSION;
use farpoint_universe::{Identity, Library, Universe};
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    simulation: u32,
    /// A digest of the portable functions' results, in hexadecimal.
    math: String,
    universe: Identity,
}

fn math() -> String {
    static MATH: std::sync::LazyLock<u64> = std::sync::LazyLock::new(fingerprint);
    format!("{:016x}", *MATH)
}

impl Provenance {
    pub fn of(universe: &Universe) -> Self {
        Self { simulation: SIMULATION_VERSION, math: math(), universe: universe.identity() }
    }

    /// Its universe, unless this build or the library cannot make it. An older simulation or other
    /// math opens: the state is whole, though what follows from it may differ.
    pub fn universe(&self, library: &Library) -> Result<Universe, Error> {
        if self.simulation > SIMULATION_VERSION {
            let (what, supported) = ("the simulation".into(), SIMULATION_VERSION);
            return Err(Error::Newer { what, found: self.simulation, supported });
        }
        Ok(library.universe(&self.universe)?)
    }

    /// How this build would compute otherwise, if it would.
    pub fn mismatch(&self) -> Option<String> {
        let (theirs, ours) = (self.simulation, SIMULATION_VERSION);
        if theirs != ours {
            return Some(format!(
                "its simulation is version {theirs}, and this program's is {ours}"
            ));
        }
        (self.math != math())
            .then(|| "its math functions give other results than this program's".into())
    }

    /// Whether the two name the same simulation and math.
    pub fn computes_as(&self, other: &Self) -> bool {
        (self.simulation, &self.math) == (other.simulation, &other.math)
    }
}
