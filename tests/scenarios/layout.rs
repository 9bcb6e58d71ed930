//! The crates depend on one another only as `docs/architecture.md` says.

mod modules;
mod source;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// A crate may depend only on crates of an earlier layer. Every other crate is an actor.
const LAYERS: [&[&str]; 8] = [
    &["plugins", "types"],
    &["config", "content", "dat", "runtime", "wire"],
    &["automation", "rules", "world"],
    &["animation", "api", "collision", "sample"],
    &["pathfinding", "records", "shared", "state"],
    &["client", "compiler", "game", "server"],
    &["scene"],
    &["ui"],
];
/// Logic that knows nothing of actors, so that its tests need none.
const PLAIN: [&str; 15] = [
    "automation",
    "pathfinding",
    "animation",
    "api",
    "collision",
    "compiler",
    "content",
    "game",
    "records",
    "rules",
    "sample",
    "scene",
    "state",
    "ui",
    "world",
];
const OF_ACTORS: [&str; 4] = ["client", "runtime", "server", "shared"];

fn manifest(dir: &Path) -> toml::Table {
    fs::read_to_string(dir.join("Cargo.toml")).unwrap().parse().unwrap()
}

/// Each of our crates, with those of ours that it depends on.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workspace = manifest(root);
    let listed = workspace["workspace"]["dependencies"].as_table().unwrap();
    let folders: BTreeMap<&String, PathBuf> = (listed.iter())
        .filter_map(|(name, source)| Some((name, root.join(source.get("path")?.as_str()?))))
        .collect();
    assert!(folders.len() > 20, "{folders:?}");
    let used_by = |folder: &Path| {
        let manifest = manifest(folder);
        let all =
            manifest.get("dependencies").and_then(toml::Value::as_table).into_iter().flatten();
        all.map(|(name, _)| name.clone()).filter(|name| folders.contains_key(name)).collect()
    };
    folders.iter().map(|(&name, folder)| (name.clone(), used_by(folder))).collect()
}

#[test]
fn no_actor_depends_on_another_and_no_layer_on_a_later_one() {
    let layer =
        |name: &str| LAYERS.iter().position(|layer| layer.contains(&name)).unwrap_or(LAYERS.len());
    for (name, used) in dependencies() {
        for used in used {
            assert!(layer(&used) < layer(&name), "{name} must not depend on {used}");
        }
    }
}

#[test]
fn plain_logic_knows_neither_the_runtime_nor_the_actors_messages() {
    let dependencies = dependencies();
    for name in PLAIN {
        for used in &dependencies[name] {
            assert!(!OF_ACTORS.contains(&used.as_str()), "{name} must not depend on {used}");
        }
    }
}
