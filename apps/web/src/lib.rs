//! The viewer's bindings for a page. `site/` has the page itself: its clock, events, files and address.

#![cfg(target_arch = "wasm32")]

mod input;
mod screen;
mod viewer;
