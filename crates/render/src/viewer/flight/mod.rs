//! The instruments.

mod ball;
mod cluster;
mod markers;
mod readings;
mod readout;
mod sights;

pub(super) use cluster::cluster;
pub(super) use markers::Marker;
pub(super) use readings::{Readings, orbital_axes};
pub(super) use readout::{events, readout};
pub(super) use sights::{bracket, sights};
