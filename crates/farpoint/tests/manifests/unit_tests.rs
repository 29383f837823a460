//! A crate with no unit tests says `test = false`, which spares compiling it twice.

use std::path::Path;

use toml::Value;

fn has_tests(path: &Path) -> bool {
    match path.read_dir() {
        Ok(mut entries) => entries.any(|entry| has_tests(&entry.unwrap().path())),
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap_or_default();
            text.contains("#[test]") || text.contains("#[cfg(test)]")
        }
    }
}

#[test]
fn unit_tests_are_built_exactly_where_there_are_some() {
    for (folder, manifest) in crate::crates() {
        let target = manifest.get("lib").or_else(|| manifest.get("bin")?.get(0));
        let is_built = target.and_then(|it| it.get("test")).and_then(Value::as_bool);
        assert_eq!(is_built.unwrap_or(true), has_tests(&folder.join("src")), "{folder:?}");
    }
}
