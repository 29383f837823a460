//! Each crate states its layer, and depends only on lower ones.

use std::collections::BTreeMap;

use toml::{Table, Value};

/// Every breach of the rule among these manifests. Tests may reach upward, so dev-dependencies are free.
fn breaches(manifests: &[Table]) -> Vec<String> {
    let layer_of = |manifest: &Table| {
        manifest["package"].get("metadata")?.get("farpoint")?.get("layer")?.as_integer()
    };
    let name_of = |manifest: &Table| manifest["package"]["name"].as_str().unwrap().to_owned();
    let layers: BTreeMap<_, _> = manifests.iter().map(|m| (name_of(m), layer_of(m))).collect();

    let mut found = Vec::new();
    for manifest in manifests {
        let name = name_of(manifest);
        let Some(layer) = layers[&name] else {
            found.push(format!("{name} states no layer"));
            continue;
        };
        let targets =
            manifest.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let scopes = targets.filter_map(Value::as_table).chain([manifest]);
        let lists =
            scopes.flat_map(|scope| [scope.get("dependencies"), scope.get("build-dependencies")]);
        for (key, entry) in lists.flatten().filter_map(Value::as_table).flatten() {
            let used = entry.get("package").and_then(Value::as_str).unwrap_or(key);
            if let Some(Some(other)) = layers.get(used).filter(|other| **other >= Some(layer)) {
                found.push(format!("{name} (layer {layer}) depends on {used} (layer {other})"));
            }
        }
    }
    found
}

#[test]
fn every_crate_depends_only_on_lower_layers() {
    let manifests: Vec<_> = crate::crates().into_iter().map(|(_, manifest)| manifest).collect();
    assert_eq!(breaches(&manifests), [""; 0]);
}

#[test]
fn the_rule_catches_upward_sideways_renamed_and_unstated_layers() {
    let manifests = [
        "package = { name = 'a', metadata.farpoint.layer = 0 }\ndependencies.b = '1'",
        "package = { name = 'b', metadata.farpoint.layer = 1 }\ndependencies.a = '1'",
        "package = { name = 'c', metadata.farpoint.layer = 1 }\ntarget.x.dependencies.z.package = 'b'",
        "package = { name = 'd' }",
    ];
    assert_eq!(
        breaches(&manifests.map(|text| text.parse().unwrap())),
        [
            "a (layer 0) depends on b (layer 1)",
            "c (layer 1) depends on b (layer 1)",
            "d states no layer"
        ],
    );
}
