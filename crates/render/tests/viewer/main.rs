//! The viewer's controls and panels, driven by made-up input. None of it needs a GPU.

#![cfg(feature = "panels")]

mod flight;
mod map;
mod panels;
mod planetarium;
mod rig;
