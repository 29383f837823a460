//! Capability checks: the architecture's claims, measured on the machine at hand.

mod flight;
mod galaxy;
mod grid;
mod ground;
mod invariance;
mod render_space;
mod space;
mod swarm;

use core::fmt;

use farpoint_sim::World;
use farpoint_universe::BodyRef;
use serde::Serialize;

use crate::Error;

/// One claim, with a measurement and a prediction that does not come from the code under test.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// A short name that never changes.
    pub name: &'static str,
    /// Whether the measurement is within the tolerance of the prediction.
    pub pass: bool,
    /// What the engine gave, unless the check could not run.
    pub measured: Option<f64>,
    /// What it should give.
    pub predicted: Option<f64>,
    /// The largest difference that passes.
    pub tolerance: Option<f64>,
    /// The unit of those three.
    pub unit: &'static str,
    /// What is measured, and where the prediction comes from.
    pub claim: &'static str,
    /// Why the check could not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

struct Measurement {
    measured: f64,
    predicted: f64,
    tolerance: f64,
}

struct Definition {
    name: &'static str,
    unit: &'static str,
    claim: &'static str,
    measure: fn() -> Result<Measurement, Error>,
}

const CHECKS: &[&[Definition]] = &[
    galaxy::CHECKS,
    space::CHECKS,
    render_space::CHECKS,
    flight::CHECKS,
    ground::CHECKS,
    swarm::CHECKS,
    grid::CHECKS,
    invariance::CHECKS,
];

/// Runs every check, each in a world of its own. One that fails leaves the others alone.
pub fn run_checks() -> Vec<Check> {
    CHECKS.iter().copied().flatten().map(judge).collect()
}

fn judge(definition: &Definition) -> Check {
    let Definition { name, unit, claim, measure } = *definition;
    let outcome = measure();
    let figures = outcome.as_ref().ok();
    Check {
        name,
        pass: figures.is_some_and(|m| (m.measured - m.predicted).abs() <= m.tolerance),
        measured: figures.map(|m| m.measured),
        predicted: figures.map(|m| m.predicted),
        tolerance: figures.map(|m| m.tolerance),
        unit,
        claim,
        error: outcome.as_ref().err().map(Error::to_string),
    }
}

fn empty_world() -> Result<World, Error> {
    Ok(World::new("2026-03-01T00:00:00Z".parse()?))
}

fn body<'w>(world: &'w World, name: &str) -> Result<BodyRef<'w>, Error> {
    Ok(world.universe().body(world.universe().find(name)?))
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Seven significant digits.
        fn short(number: f64) -> f64 {
            format!("{number:.6e}").parse().unwrap_or(number)
        }
        writeln!(f, "{}  {}: {}", if self.pass { "pass" } else { "FAIL" }, self.name, self.claim)?;
        match (self.measured.map(short), self.predicted.map(short), self.tolerance.map(short)) {
            (Some(measured), Some(predicted), Some(tolerance)) => {
                write!(
                    f,
                    "      measured {measured} {}, predicted {predicted} ± {tolerance}",
                    self.unit
                )
            }
            _ => write!(f, "      could not run: {}", self.error.as_deref().unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_fails_on_a_miss_a_nan_or_an_error() {
        let passes = |measure| judge(&Definition { name: "", unit: "", claim: "", measure }).pass;
        assert!(passes(|| Ok(Measurement { measured: 1.5, predicted: 1.0, tolerance: 0.5 })));
        assert!(!passes(|| Ok(Measurement { measured: 1.6, predicted: 1.0, tolerance: 0.5 })));
        assert!(!passes(|| Ok(Measurement { measured: f64::NAN, predicted: 1.0, tolerance: 0.5 })));
        assert!(!passes(|| Err(Error::new("no world"))));
    }
}
