//! Runs the golden scenes through the invariance suite, and compares them with `pinned.txt`.
//!
//! It prints what that file should hold. The exit status is 0, or the number of the first line that
//! differs, which is all that a wasm32 build can say. With `--once` it leaves out the suite.

mod lifeboats;
mod places;
mod scenes;

use std::process::ExitCode;

use scenes::Depth;

const PINNED: &str = include_str!("../pinned.txt");

fn main() -> ExitCode {
    let mut first_wrong = None;
    let once = std::env::args().any(|word| word == "--once");
    let depth = if once { Depth::Once } else { Depth::EveryWay };
    for (index, line) in scenes::lines(depth).enumerate() {
        println!("{line}");
        if PINNED.lines().nth(index) != Some(&line) {
            eprintln!("error: line {} of pinned.txt is not as above", index + 1);
            first_wrong.get_or_insert(index as u8 + 1);
        }
    }
    first_wrong.map_or(ExitCode::SUCCESS, ExitCode::from)
}

#[test]
fn every_scene_is_invariant_and_gives_its_pinned_hash() {
    assert_eq!(
        scenes::lines(Depth::EveryWay).collect::<Vec<_>>(),
        PINNED.lines().collect::<Vec<_>>()
    );
}
