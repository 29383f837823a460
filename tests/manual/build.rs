//! Writes the Rust of each page to a file of its own, and a list that names the test of each.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=../../docs\ncargo::rerun-if-changed=../../README.md");
    let (out, mut names) = (PathBuf::from(env::var_os("OUT_DIR").unwrap()), Vec::new());
    let pages = fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .chain(["../../README.md".into()])
        .filter(|it| it.extension().is_some_and(|it| it == "md"))
    {
        let text = fs::read_to_string(&page).unwrap().replace('\r', "");
        let code = String::from_iter(
            text.split("```rust\n").skip(1).flat_map(|rest| rest.split("```").next()),
        );
        let name = page.file_stem().unwrap().to_string_lossy().to_lowercase();
        if !code.is_empty() {
            fs::write(out.join(format!("{name}.rs")), format!("{{\n{code}}}\n")).unwrap();
            names.push(name);
        }
    }
    fs::write(out.join("all.rs"), format!("[{}]", names.join(", "))).unwrap();
}
