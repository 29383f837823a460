//! Prints one line for each public item in a file of rustdoc's JSON.

use std::collections::BTreeSet;
use std::error::Error;

/// Nearly every type has these, so of all of them only a lack of `Send` or `Sync` is listed.
const AUTOMATIC: [&str; 8] = [
    "Send",
    "Sync",
    "Freeze",
    "Unpin",
    "UnsafeUnpin",
    "UnwindSafe",
    "RefUnwindSafe",
    "StructuralPartialEq",
];

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("give a file of rustdoc's JSON")?;
    let api = public_api::Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    let trait_impls: BTreeSet<_> =
        api.items().filter(|it| trait_of(&it.to_string()).is_some()).map(|it| it.id()).collect();
    let mut seen = BTreeSet::new();
    for item in api.items() {
        let line = without_modules(&item.to_string());
        let is_implied = line.starts_with("pub fn ")
            && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_automatic = trait_of(&line).is_some_and(|name| {
            !["!Send", "!Sync"].contains(&name) && AUTOMATIC.contains(&name.trim_start_matches('!'))
        });
        if !is_implied && !is_automatic && seen.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}

/// The last word before `for`, if the line is an implementation of a trait.
fn trait_of(line: &str) -> Option<&str> {
    line.strip_prefix("impl")?.split_once(" for ")?.0.rsplit(' ').next()
}

/// Drops the modules before each type's name, so that moving a private one changes no line. A module
/// that holds the item itself is in the line `pub mod`.
fn without_modules(line: &str) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let shorten = |piece: &'_ str| {
        let is_type = |part: &&str| part.starts_with(char::is_uppercase);
        let parts = Vec::from_iter(piece.split("::"));
        parts[parts.iter().position(is_type).unwrap_or(0)..].join("::")
    };
    let is_declaration =
        ["struct", "enum", "trait", "type", "const", "use"].map(|it| format!("pub {it} "));
    let mut keeps_next = is_declaration.iter().any(|start| line.contains(start.as_str()));
    let pieces = line.split_inclusive(|letter| !is_in_path(letter)).map(|piece| {
        let is_kept = piece.contains("::") && core::mem::take(&mut keeps_next);
        if is_kept { piece.to_owned() } else { shorten(piece) }
    });
    pieces.collect()
}
