//! Rules that the crates' manifests keep.

mod layers;
mod unit_tests;

use std::path::{Path, PathBuf};

use toml::Table;

/// The folder and the manifest of each library and program.
fn crates() -> Vec<(PathBuf, Table)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let found: Vec<_> = ["crates", "apps", "bindings"]
        .into_iter()
        .flat_map(|group| root.join(group).read_dir().unwrap())
        .map(|folder| {
            let folder = folder.unwrap().path();
            let text = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
            (folder, text.parse().unwrap())
        })
        .collect();
    assert!(found.len() >= 8, "only {} crates were found", found.len());
    found
}
